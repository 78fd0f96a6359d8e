// Moving the same bytes of several rows between a row-major tensor and L1.
#pragma once

#include "l1.h"

struct RowRun {
    uint32_t first_row;
    uint32_t row_step;
    uint32_t rows;
    uint32_t first_byte;
    uint32_t bytes;  // Of each row. It fits one packet.
};

// The rows of a window that lie in `rows` x `width` tiles of a band, from its row `top`.
template <uint32_t kElementBytes>
inline RowRun run_in(const Window& window, uint32_t band, uint32_t column, uint32_t width, uint32_t top = 0,
                     uint32_t rows = kSide) {
    const uint32_t plane = band < window.bands_per_plane ? 0 : band / window.bands_per_plane;
    const uint32_t row = (band - plane * window.bands_per_plane) * kSide + top;
    const uint32_t byte = column * kSide * kElementBytes;
    const uint32_t bytes = part_of(window.row_bytes, byte, width * kSide * kElementBytes);
    return {window.first_row + (plane == 0 ? 0 : offset_of(plane, window.planes)) + row * window.row_step,
            window.row_step, bytes == 0 ? 0 : part_of(window.height, row, rows), window.first_byte + byte, bytes};
}

enum class Direction { Read, Write };

template <Direction kDirection>
inline void transfer(uint64_t remote, uint32_t local, uint32_t bytes) {
    if constexpr (kDirection == Direction::Read) {
        noc_async_read<NOC_MAX_BURST_SIZE>(remote, local, bytes);
    } else {
        noc_async_write<NOC_MAX_BURST_SIZE>(local, remote, bytes);
    }
}

// Every eighth row is in the same DRAM bank, so one command's state serves them all.
template <Direction kDirection, typename Accessor>
inline __attribute__((always_inline)) void move_by_bank(const Accessor& pages, uint32_t page_stride, const RowRun& run,
                                                        uint32_t local, uint32_t local_stride) {
    const uint32_t first_bank = starting_bank();
    const uint32_t remote_step = run.row_step * page_stride;
    for (uint32_t bank = 0; bank < NUM_DRAM_BANKS; ++bank) {
        uint32_t row = (first_bank + bank) % NUM_DRAM_BANKS;
        const uint64_t first = pages.get_noc_addr(run.first_row + row * run.row_step, run.first_byte);
        if constexpr (kDirection == Direction::Read) {
            noc_async_read_one_packet_set_state(first, run.bytes);
        } else {
            noc_async_write_one_packet_set_state(first, run.bytes);
        }
        uint32_t remote = static_cast<uint32_t>(first);
        uint32_t here = local + row * local_stride;
        do {
            if constexpr (kDirection == Direction::Read) {
                noc_async_read_one_packet_with_state(remote, here);
            } else {
                noc_async_write_one_packet_with_state(here, remote);
            }
            remote += remote_step;
            here += NUM_DRAM_BANKS * local_stride;
            row += NUM_DRAM_BANKS;
        } while (row < run.rows);
    }
}

template <Direction kDirection, uint32_t kAccessorOffset>
inline __attribute__((always_inline)) void move_rows(const RowMajorTensor& tensor, const RowRun& run, uint32_t local,
                                                     uint32_t local_stride) {
    constexpr auto kLayout = TensorAccessorArgs<kAccessorOffset>();
    const auto pages = TensorAccessor(kLayout, tensor.address, tensor.page_stride);
    if constexpr (kLayout.is_sharded) {
        for (uint32_t row = 0; row < run.rows; ++row) {
            uint32_t page =
                (run.first_row + row * run.row_step) * tensor.pages_across + run.first_byte / tensor.page_bytes;
            uint32_t offset = run.first_byte % tensor.page_bytes;
            for (uint32_t done = 0; done < run.bytes; ++page, offset = 0) {
                const uint32_t bytes = smaller(run.bytes - done, tensor.page_bytes - offset);
                transfer<kDirection>(pages.get_noc_addr(page, offset), local + row * local_stride + done, bytes);
                done += bytes;
            }
        }
    } else if (kLayout.is_dram && run.rows >= 2 * NUM_DRAM_BANKS) {
        move_by_bank<kDirection>(pages, tensor.page_stride, run, local, local_stride);
    } else {
        for (uint32_t row = 0; row < run.rows; ++row) {
            transfer<kDirection>(pages.get_noc_addr(run.first_row + row * run.row_step, run.first_byte),
                                 local + row * local_stride, run.bytes);
        }
    }
}

// Pads each row from the end of the run up to `padded_bytes`.
inline void pad_rows(const RowRun& run, uint32_t local, uint32_t local_stride, uint32_t padded_bytes, uint32_t word) {
    for (uint32_t row = 0; run.bytes < padded_bytes && row < run.rows; ++row, local += local_stride) {
        store_up_to(local + run.bytes, local + padded_bytes, word);
    }
}
