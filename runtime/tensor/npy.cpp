#include "runtime/tensor/npy.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/diagnostic.hpp"
#include "runtime/base/files.hpp"
#include "runtime/base/text.hpp"
#include "runtime/tensor/npy_header.hpp"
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

// Checked before any memory is taken, so that a header cannot ask for more than the file holds.
std::vector<uint8_t> read_rest(std::istream& stream, uint64_t bytes) {
    const std::streampos start = stream.tellg();
    const auto available = static_cast<uint64_t>(stream.seekg(0, std::ios::end).tellg() - start);
    if (available != bytes) {
        throw BadInput("", fmt::format("it has {} bytes of data, and its header promises {}", available, bytes));
    }
    std::vector<uint8_t> data(bytes);
    if (!stream.seekg(start).read(reinterpret_cast<char*>(data.data()), static_cast<std::streamsize>(bytes))) {
        throw BadInput("", "its data cannot be read");
    }
    return data;
}

std::vector<uint8_t> from_fortran_order(const std::vector<uint8_t>& data, std::vector<uint64_t> shape, size_t size) {
    std::erase(shape, 1);
    std::vector<uint8_t> ordered(data.size());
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

std::vector<uint8_t> rounded_to_bf16(const HostTensor& wide) {
    std::vector<uint8_t> narrow(wide.bytes.size() / 2);
    for (uint64_t i = 0; i < wide.elements(); ++i) {
        const uint16_t bits = numerics::host_to_bf16(wide.bits_at(i));
        std::memcpy(&narrow[i * 2], &bits, 2);
    }
    return narrow;
}

}  // namespace

HostTensor read_npy(std::istream& stream, const Paging& paging) {
    const DataFormat format = paging.spec().format;
    const NpyHeader header = read_npy_header(stream);
    check_type(header.type, format);
    check_count(header, paging);
    const auto size = static_cast<size_t>(header.type[1] - '0');
    std::vector<uint8_t> data = read_rest(stream, host_bytes_of(paging) / host_element_bytes(format) * size);
    for (size_t start = 0; header.big_endian && start < data.size(); start += size) {
        std::reverse(&data[start], &data[start] + size);
    }
    if (header.fortran_order) {
        data = from_fortran_order(data, header.shape, size);
    }
    if (size != host_element_bytes(format)) {
        data = rounded_to_bf16({DataFormat::Float32, std::move(data)});
    }
    return {format, std::move(data)};
}

HostTensor load_npy(const fs::path& path, const Paging& paging) {
    std::ifstream stream = open_file(path);
    try {
        return read_npy(stream, paging);
    } catch (const BadInput& error) {
        throw BadInput("", fmt::format("cannot use {}: {}", shown(path), error.what()));
    }
}

void save_npy(const fs::path& path, const HostTensor& tensor, const Shape& shape) {
    write_file(path, {npy_header_bytes(stored_type(tensor.format), shape),
                      {reinterpret_cast<const char*>(tensor.bytes.data()), tensor.bytes.size()}});
}

}  // namespace tensim
