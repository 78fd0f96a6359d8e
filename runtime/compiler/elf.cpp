#include "runtime/compiler/elf.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <optional>

#include "runtime/base/diagnostic.hpp"
#include "runtime/compiler/kernel_settings.hpp"

namespace tensim {
namespace {

// The start of a 32-bit ELF file, and an entry of its program header table. macOS has no <elf.h>.
struct FileHeader {
    std::array<char, 16> ident;
    uint16_t type;
    uint16_t machine;
    uint32_t version;
    uint32_t entry;
    uint32_t segments_offset;
    uint32_t sections_offset;
    std::array<uint8_t, 8> unused;
    uint16_t segment_count;
    uint16_t section_entry_bytes;
    uint16_t section_count;
};

struct Section {
    uint32_t name;
    uint32_t type;
    uint32_t flags;
    uint32_t address;
    uint32_t offset;
    uint32_t bytes;
};

struct Segment {
    uint32_t type;
    uint32_t offset;
    uint32_t address;
    uint32_t physical_address;
    uint32_t file_bytes;
    uint32_t memory_bytes;
    uint32_t flags;
    uint32_t alignment;
};

constexpr std::string_view kElf32LittleEndian = "\177ELF\1\1";
constexpr uint16_t kRiscv = 243;
constexpr uint32_t kLoadable = 1;

std::string_view slice(std::string_view file, uint64_t offset, uint64_t size) {
    if (offset > file.size() || size > file.size() - offset) {
        throw BadInput("", "the ELF file is cut short");
    }
    return file.substr(offset, size);
}

template <typename T>
T read_at(std::string_view file, uint64_t offset) {
    T value{};
    const std::string_view bytes = slice(file, offset, sizeof value);
    std::memcpy(&value, bytes.data(), bytes.size());
    return value;
}

std::vector<uint8_t> contents_of(std::string_view file, const Segment& segment) {
    const std::string_view bytes = slice(file, segment.offset, segment.file_bytes);
    return {bytes.begin(), bytes.end()};
}

uint32_t constants_in(std::string_view file, const FileHeader& header, const Segment& text) {
    constexpr uint32_t kExecutable = 4;
    uint64_t bytes = 0;
    for (uint64_t i = 0; i < header.section_count; ++i) {
        const auto section = read_at<Section>(file, header.sections_offset + i * header.section_entry_bytes);
        bytes +=
            section.address - text.address < text.file_bytes && (section.flags & kExecutable) == 0 ? section.bytes : 0;
    }
    return static_cast<uint32_t>(std::min<uint64_t>(bytes, text.file_bytes));
}

}  // namespace

KernelImage load_elf(std::string_view file) {
    const auto header = read_at<FileHeader>(file, 0);
    if (!file.starts_with(kElf32LittleEndian) || header.machine != kRiscv) {
        throw BadInput("", "the linker did not make a 32-bit RISC-V ELF file");
    }
    std::optional<Segment> text;
    Segment data{};
    for (uint64_t i = 0; i < header.segment_count; ++i) {
        const auto segment = read_at<Segment>(file, header.segments_offset + i * sizeof(Segment));
        if (segment.type != kLoadable || segment.memory_bytes == 0) {
            continue;
        }
        if (segment.address == p150::kLocalMemoryBase && segment.file_bytes <= segment.memory_bytes) {
            data = segment;
        } else if (!text && segment.address >= p150::kL1Bytes &&
                   segment.address < p150::kLocalMemoryBase - kMaxTextBytes && segment.address % 4 == 0) {
            text = segment;
        } else {
            throw BadInput("", fmt::format("it has a section at {:#x}, where tensim can load none", segment.address));
        }
    }
    if (!text || header.entry - text->address >= text->file_bytes || header.entry % 4 != 0) {
        throw BadInput("", "its entry point is not in its code");
    }
    if (text->file_bytes > kMaxTextBytes) {
        throw BadInput("", fmt::format("its code and constants take {} bytes, and the limit is {}", text->file_bytes,
                                       kMaxTextBytes));
    }
    return {riscv::Text(text->address, contents_of(file, *text)), header.entry, contents_of(file, data),
            data.memory_bytes, constants_in(file, header, *text)};
}

}  // namespace tensim
