// Reading the arguments, and the order in which all kernels of a core go through its share.
#pragma once

#include "arguments.h"

using namespace tensim::ops::args;

constexpr uint32_t kSide = 32;
constexpr uint32_t kFaceSide = 16;

constexpr uint32_t smaller(uint32_t a, uint32_t b) { return a < b ? a : b; }

// How much of `extent` lies in the `size` places from `first`.
constexpr uint32_t part_of(uint32_t extent, uint32_t first, uint32_t size) {
    return extent > first ? smaller(extent - first, size) : 0;
}

template <typename T, typename WordAt>
inline __attribute__((always_inline)) T from_words(WordAt word_at) {
    uint32_t words[sizeof(T) / 4];
#pragma GCC unroll 32
    for (uint32_t i = 0; i < sizeof(T) / 4; ++i) {
        words[i] = word_at(i);
    }
    T value;
    __builtin_memcpy(&value, words, sizeof(T));
    return value;
}

template <typename T>
inline __attribute__((always_inline)) T common_args() {
    return from_words<T>([](uint32_t i) { return get_common_arg_val<uint32_t>(i); });
}

template <typename T>
inline __attribute__((always_inline)) T core_args(uint32_t first = 0) {
    return from_words<T>([first](uint32_t i) { return get_arg_val<uint32_t>(first + i); });
}

inline uint32_t offset_of(uint32_t index, const Walk& walk) {
    uint32_t offset = 0;
    for (uint32_t dim = 0; dim < walk.dims; ++dim) {
        const uint32_t extent = get_common_arg_val<uint32_t>(walk.first_word + 2 * dim);
        const uint32_t outer = index < extent ? 0 : index / extent;
        offset += (index - outer * extent) * get_common_arg_val<uint32_t>(walk.first_word + 2 * dim + 1);
        index = outer;
    }
    return offset;
}

// Each core starts at another of eight banks, or all that are in step would queue at the same one.
inline uint32_t starting_bank() { return (get_absolute_logical_x() + 3 * get_absolute_logical_y()) % 8; }

// Gives `visit` each tile of a block, from a place that differs between cores.
template <typename Visit>
inline __attribute__((always_inline)) void for_each_staggered(uint32_t width, Visit visit) {
    uint32_t tile = starting_bank() * width / 8;
    for (uint32_t left = width; left > 0; --left) {
        visit(tile);
        tile = tile + 1 == width ? 0 : tile + 1;
    }
}

// Gives `visit` the row, first column and width of each block. The tails come last, so the width changes only once.
template <typename Visit>
inline __attribute__((always_inline)) void for_each_block(const Share& share, uint32_t block, Visit visit) {
    const uint32_t end = share.first_column + share.columns;
    for (uint32_t first = share.first_column; first < end;) {
        const uint32_t width = smaller(block, end - first);
        const uint32_t stop = end - (end - first) % width;
        for (uint32_t row = share.first_row; row < share.first_row + share.rows; ++row) {
            for (uint32_t column = first; column < stop; column += width) {
                visit(row, column, width);
            }
        }
        first = stop;
    }
}
