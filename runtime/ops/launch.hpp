// Puts a program together from the library's kernels.
#pragma once

#include <bit>
#include <initializer_list>

#include "kernels/ops/arguments.h"
#include "runtime/ops/context.hpp"

namespace tensim::ops {

inline constexpr uint32_t kSide = p150::kTileSide;

constexpr uint32_t tiles_in(uint32_t elements) { return static_cast<uint32_t>(divide_up(elements, kSide)); }

// Of the last tile along an extent, without its padding.
constexpr uint32_t last_elements(uint32_t elements) { return (elements - 1) % kSide + 1; }

constexpr uint32_t element_bytes(DataFormat format) { return facts_of(format).value_bits / 8; }

constexpr bool is_integer(DataFormat format) { return format >= DataFormat::Int32; }

inline DataFormat format_of(const Held& tensor) { return tensor->paging.spec().format; }
inline Layout layout_of(const Held& tensor) { return tensor->paging.spec().layout; }
inline const Shape& shape_of(const Held& tensor) { return tensor->paging.spec().shape; }

// In pages.
inline Extent pages_of(const Held& tensor) {
    return {tensor->paging.pages() / tensor->paging.pages_across(), tensor->paging.pages_across()};
}

inline args::Plane plane_of(const Held& tensor) {
    const Extent plane = tensor->paging.plane();
    return {tiles_in(plane.height), plane.height, plane.width};
}

// A value as an element on the host, where block floats are float32. Throws `BadInput` if an integer does not fit.
uint32_t element_bits(DataFormat format, double value);

// An element, repeated to fill a word.
uint32_t repeated(DataFormat format, uint32_t bits);

// Throws `Error` if the pages of a row break the NOC's alignment.
args::RowMajorTensor rows_of(const Held& tensor);

template <typename Arguments>
Words words_of(const Arguments& arguments) {
    const auto words = std::bit_cast<std::array<uint32_t, sizeof(Arguments) / 4>>(arguments);
    return {words.begin(), words.end()};
}

// The dimensions of every `Walk` of one struct of arguments, which they follow.
class Walks {
public:
    explicit Walks(size_t struct_bytes) : first_word_(static_cast<uint32_t>(struct_bytes / 4)) {}

    args::Walk add(std::span<const Stride> dims);

    [[nodiscard]] Words after(Words arguments) const;

private:
    uint32_t first_word_;
    Words words_;
};

class ProgramBuilder {
public:
    // Each part goes to the next core, row by row. `row_length` cores make a row, by default as many as the grid's.
    ProgramBuilder(Context& context, Extent units, Extent parts, uint32_t row_length = 0);

    void cb(uint32_t index, DataFormat format, uint32_t tiles);
    void scratch(uint32_t index, uint32_t bytes);
    void semaphore(uint32_t id);

    // The compile-time arguments are `constants` and then an accessor for each tensor. A null one is never used.
    KernelSpec& kernel(std::string_view file, const decltype(KernelSpec::config)& config, Words common,
                       Words constants = {}, const std::vector<Held>& tensors = {});

    Program finish() { return std::move(program_); }

private:
    Context& context_;
    std::vector<CoreArgs> shares_;
    CoreSet cores_;
    Program program_;
};

}  // namespace tensim::ops
