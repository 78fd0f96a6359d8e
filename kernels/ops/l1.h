// Filling and padding in a core's own L1. A read barrier must follow before the bytes are used.
#pragma once

#include "api/dataflow/dataflow_api.h"
#include "common.h"

template <typename T>
inline volatile tt_l1_ptr T* l1_at(uint32_t address) {
    return reinterpret_cast<volatile tt_l1_ptr T*>(address);
}

// `end` is a multiple of 16, and `word` repeats one element.
inline void store_up_to(uint32_t at, uint32_t end, uint32_t word) {
    if (at & 1) {
        *l1_at<uint8_t>(at) = static_cast<uint8_t>(word);
        at += 1;
    }
    if (at & 2) {
        *l1_at<uint16_t>(at) = static_cast<uint16_t>(word);
        at += 2;
    }
    for (; at & 15; at += 4) {
        *l1_at<uint32_t>(at) = word;
    }
    for (; at < end; at += 16) {
        volatile tt_l1_ptr uint32_t* words = l1_at<uint32_t>(at);
        words[0] = word;
        words[1] = word;
        words[2] = word;
        words[3] = word;
    }
}

// The NOC is faster than stores for all but a few bytes. It copies the firmware's zeros, or what is already filled.
inline void fill_up_to(uint32_t at, uint32_t end, uint32_t word) {
    constexpr uint32_t kStoredBytes = 256;
    const uint32_t aligned = (at + 15) & ~15U;
    if (end - at <= (word == 0 ? kStoredBytes / 4 : 2 * kStoredBytes)) {
        store_up_to(at, end, word);
    } else if (word == 0) {
        store_up_to(at, aligned, 0);
        for (at = aligned; at < end; at += MEM_ZEROS_SIZE) {
            noc_async_read(get_noc_addr(MEM_ZEROS_BASE), at, smaller(end - at, MEM_ZEROS_SIZE));
        }
    } else {
        store_up_to(at, aligned + kStoredBytes, word);
        for (at = aligned + kStoredBytes; at < end; at += kStoredBytes) {
            noc_async_read(get_noc_addr(aligned), at, smaller(end - at, kStoredBytes));
        }
    }
}

// Overwrites all of a tile but its first `rows` x `columns` elements.
template <uint32_t kElementBytes>
inline void pad_tile(uint32_t tile, uint32_t rows, uint32_t columns, uint32_t word) {
    constexpr uint32_t kRowBytes = kFaceSide * kElementBytes;
    for (uint32_t face = 0; face < 4; ++face) {
        const uint32_t start = tile + face * kFaceSide * kRowBytes;
        const uint32_t kept_columns = part_of(columns, face % 2 * kFaceSide, kFaceSide);
        const uint32_t kept_rows = kept_columns == 0 ? 0 : part_of(rows, face / 2 * kFaceSide, kFaceSide);
        fill_up_to(start + kept_rows * kRowBytes, start + kFaceSide * kRowBytes, word);
        for (uint32_t row = 0; kept_columns < kFaceSide && row < kept_rows; ++row) {
            const uint32_t at = start + row * kRowBytes;
            store_up_to(at + kept_columns * kElementBytes, at + kRowBytes, word);
        }
    }
}

// What a trip through DEST does to bfloat16: a NaN becomes an infinity, and -0 and subnormals become 0.
// It has no branch, so values that nothing has written do no harm.
inline void flush_bfloat16(uint32_t first, uint32_t count, uint32_t step) {
    constexpr uint32_t kExponent = 0x7F80;
    constexpr uint32_t kFraction = 0x7F;
    const auto values = l1_at<uint16_t>(first);
    for (uint32_t i = 0; i < count * step; i += step) {
        const uint32_t value = values[i];
        const uint32_t is_normal = ((value & kExponent) + kExponent) >> 15;
        const uint32_t is_special = ((value & kExponent) + kFraction + 1) >> 15;
        values[i] = static_cast<uint16_t>(value & (0 - is_normal) & ~(is_special * kFraction));
    }
}

template <uint32_t kBytes>
struct Unsigned;
template <>
struct Unsigned<1> {
    using Type = uint8_t;
};
template <>
struct Unsigned<2> {
    using Type = uint16_t;
};
template <>
struct Unsigned<4> {
    using Type = uint32_t;
};

template <uint32_t kElementBytes>
inline volatile tt_l1_ptr typename Unsigned<kElementBytes>::Type* elements_at(uint32_t address) {
    return l1_at<typename Unsigned<kElementBytes>::Type>(address);
}
