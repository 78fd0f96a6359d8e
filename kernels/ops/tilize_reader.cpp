// Lays the 32 rows of each block side by side, and pads them. Compile-time: [whether rows are staged, accessor].
#include <type_traits>

#include "rows.h"

constexpr uint32_t kElementBytes = get_tile_size(kInputCb) / (kSide * kSide);
constexpr uint32_t kAccessor = 1;

// A short read costs DRAM as much as a long one. Every eighth row follows the last in its bank, so one read for each
// bank brings many whole rows, which are then put in order by copies within L1.
class Stage {
public:
    Stage(const Relayout& job, const Share& share) : tensor_(job.rows.tensor), capacity_(job.staged_rows) {
        const RowRun last = run_in<kElementBytes>(job.rows, share.first_row + share.rows - 1, 0, 1);
        limit_ = smaller(last.first_row + last.rows, job.rows_end);
    }

    void read(const RowRun& run, uint32_t local, uint32_t local_stride) {
        if (run.rows == 0) {
            return;
        }
        if (run.first_row < first_ || run.first_row + run.rows > end_) {
            fetch(run.first_row, run.rows);
        }
        noc_async_read_one_packet_set_state(get_noc_addr(base_), run.bytes);
        for (uint32_t row = 0; row < smaller(run.rows, NUM_DRAM_BANKS); ++row) {
            const uint32_t index = run.first_row + row - first_;
            uint32_t from =
                start_of(index % NUM_DRAM_BANKS) + index / NUM_DRAM_BANKS * tensor_.page_stride + run.first_byte;
            uint32_t to = local + row * local_stride;
            for (uint32_t next = row; next < run.rows; next += NUM_DRAM_BANKS) {
                noc_async_read_one_packet_with_state(from, to);
                from += tensor_.page_stride;
                to += NUM_DRAM_BANKS * local_stride;
            }
        }
    }

private:
    uint32_t start_of(uint32_t bank) const { return base_ + bank * (capacity_ / NUM_DRAM_BANKS) * tensor_.page_stride; }

    void fetch(uint32_t first, uint32_t needed) {
        const auto pages = TensorAccessor(TensorAccessorArgs<kAccessor>(), tensor_.address, tensor_.page_stride);
        const uint32_t rows = limit_ > first + needed ? smaller(limit_ - first, capacity_) : needed;
        const uint32_t first_bank = starting_bank();
        for (uint32_t i = 0; i < NUM_DRAM_BANKS; ++i) {
            if (const uint32_t bank = (first_bank + i) % NUM_DRAM_BANKS; bank < rows) {
                const uint32_t count = (rows - bank + NUM_DRAM_BANKS - 1) / NUM_DRAM_BANKS;
                noc_async_read<NOC_MAX_BURST_SIZE>(pages.get_noc_addr(first + bank), start_of(bank),
                                                   count * tensor_.page_stride);
            }
        }
        first_ = first;
        end_ = first + rows;
        noc_async_read_barrier();
    }

    RowMajorTensor tensor_;
    uint32_t capacity_;
    uint32_t base_ = get_write_ptr(kScratchCb);
    uint32_t limit_ = 0;  // This core needs no row from here on.
    uint32_t first_ = 0;
    uint32_t end_ = 0;
};

struct Direct {
    Direct(const Relayout& job, const Share& /*share*/) : tensor(job.rows.tensor) {}

    void read(const RowRun& run, uint32_t local, uint32_t local_stride) const {
        move_rows<Direction::Read, kAccessor>(tensor, run, local, local_stride);
    }

    RowMajorTensor tensor;
};

void kernel_main() {
    const auto job = common_args<Relayout>();
    const auto share = core_args<Share>();
    std::conditional_t<get_compile_time_arg_val(0) != 0, Stage, Direct> rows(job, share);
    for_each_block(share, job.tiles.block, [&](uint32_t band, uint32_t column, uint32_t width) {
        const RowRun run = run_in<kElementBytes>(job.rows, band, column, width);
        const uint32_t stride = width * kSide * kElementBytes;
        cb_reserve_back(kInputCb, job.tiles.block);
        const uint32_t local = get_write_ptr(kInputCb);
        rows.read(run, local, stride);
        pad_rows(run, local, stride, stride, job.pad_word);
        if (run.rows < kSide) {
            fill_up_to(local + run.rows * stride, local + kSide * stride, job.pad_word);
        }
        noc_async_read_barrier();
        cb_push_back(kInputCb, job.tiles.block);
    });
}
