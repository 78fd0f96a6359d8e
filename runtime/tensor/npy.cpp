#include "runtime/tensor/npy.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

#include "runtime/base/diagnostic.hpp"
#include "runtime/base/files.hpp"
#include "runtime/base/text.hpp"
#include "sim/numerics/host_formats.hpp"

namespace tensim {
namespace {

std::string stored_type(DataFormat format) {
    if (format == DataFormat::Float32 || facts_of(format).block_float) {
        return "f4";
    }
    return fmt::format("{}{}", format == DataFormat::Int32 ? 'i' : 'u', host_element_bytes(format));
}

std::string numpy_name(const std::string& type) {
    const size_t kind = type.size() == 2 ? std::string_view("fiu").find(type[0]) : std::string_view::npos;
    if (kind == std::string_view::npos || type[1] < '1' || type[1] > '8') {
        return type == "b1" ? "bool" : in_quotes(type);
    }
    constexpr std::array<std::string_view, 3> kKinds{"float", "int", "uint"};
    return fmt::format("{}{}", kKinds[kind], (type[1] - '0') * 8);
}

// ml_dtypes saves its bfloat16 as two bytes with no type.
void check_type(const std::string& type, DataFormat format) {
    const bool bf16 = format == DataFormat::Bfloat16;
    if (type != stored_type(format) && !(bf16 && (type == "f4" || type == "V2"))) {
        throw BadInput("",
                       fmt::format("its dtype is {}, and a {} tensor needs {}", numpy_name(type), facts_of(format).name,
                                   bf16 ? "uint16 (the raw bits) or float32" : numpy_name(stored_type(format))));
    }
}

void check_count(const NpyHeader& header, const Paging& paging) {
    uint64_t count = 1;
    bool overflow = false;
    for (const uint64_t extent : header.shape) {
        overflow = __builtin_mul_overflow(count, extent, &count) || overflow;
    }
    if (overflow || count != paging.elements()) {
        throw BadInput(
            "", fmt::format("its shape [{}] does not have the {} elements of the tensor's shape [{}]",
                            fmt::join(header.shape, ", "), paging.elements(), fmt::join(paging.spec().shape, ", ")));
    }
}

void check_length(std::istream& stream, uint64_t bytes) {
    const std::streampos start = stream.tellg();
    const auto available = static_cast<uint64_t>(stream.seekg(0, std::ios::end).tellg() - start);
    if (available != bytes) {
        throw BadInput("", fmt::format("it has {} bytes of data, and its header promises {}", available, bytes));
    }
    stream.seekg(start);
}

std::string from_fortran_order(const std::vector<uint8_t>& data, std::vector<uint64_t> shape, size_t size) {
    std::erase(shape, 1);
    std::string ordered(data.size(), '\0');
    for (size_t from = 0; from < data.size() / size; ++from) {
        uint64_t to = 0;
        uint64_t rest = from;
        for (const uint64_t extent : shape) {
            to = to * extent + rest % extent;
            rest /= extent;
        }
        std::memcpy(&ordered[to * size], &data[from * size], size);
    }
    return ordered;
}

}  // namespace

NpyReader::NpyReader(const fs::path& path, const Paging& paging)
    : NpyReader(std::make_unique<std::ifstream>(open_file(path)), shown(path), paging) {}

NpyReader::NpyReader(std::unique_ptr<std::istream> stream, std::string name, const Paging& paging)
    : stream_(std::move(stream)), name_(std::move(name)) {
    const DataFormat format = paging.spec().format;
    try {
        header_ = read_npy_header(*stream_);
        check_type(header_.type, format);
        check_count(header_, paging);
        item_bytes_ = static_cast<size_t>(header_.type[1] - '0');
        data_bytes_ = host_bytes_of(paging) / host_element_bytes(format) * item_bytes_;
        check_length(*stream_, data_bytes_);
    } catch (const BadInput& error) {
        throw BadInput("", fmt::format("cannot use {}: {}", name_, error.what()));
    }
}

void NpyReader::read_bytes(std::span<uint8_t> bytes) {
    if (!stream_->read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()))) {
        throw BadInput("", fmt::format("cannot read all of {}", name_));
    }
}

// Fortran order cannot be read in bands.
void NpyReader::reorder() {
    std::vector<uint8_t> data(data_bytes_);
    read_bytes(data);
    stream_ = std::make_unique<std::istringstream>(from_fortran_order(data, header_.shape, item_bytes_));
    header_.fortran_order = false;
}

void NpyReader::read(const Band& band) {
    if (header_.fortran_order) {
        reorder();
    }
    const bool rounds = item_bytes_ != host_element_bytes(band.format);
    wide_.resize(rounds ? band.elements() * item_bytes_ : 0);
    const std::span<uint8_t> items = rounds ? wide_ : band.bytes;
    read_bytes(items);
    for (size_t start = 0; header_.big_endian && start < items.size(); start += item_bytes_) {
        std::reverse(&items[start], &items[start] + item_bytes_);
    }
    for (size_t i = 0; rounds && i < items.size() / sizeof(uint32_t); ++i) {
        uint32_t wide = 0;
        std::memcpy(&wide, &items[i * sizeof wide], sizeof wide);
        const uint16_t bits = numerics::host_to_bf16(wide);
        std::memcpy(&band.bytes[i * sizeof bits], &bits, sizeof bits);
    }
}

void save_npy(const fs::path& path, DataFormat format, const Shape& shape, std::span<const uint8_t> elements) {
    write_file(path, {npy_header_bytes(stored_type(format), shape),
                      {reinterpret_cast<const char*>(elements.data()), elements.size()}});
}

}  // namespace tensim
