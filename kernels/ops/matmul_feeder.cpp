// Feeds one operand to a line of cores: one reads it and multicasts it, and the others receive it. Operand 0
// goes along the rows of cores and operand 1 down the columns. The feeder of operand 1 also writes the result.
// Compile-time: [operand, its accessor, the result's accessor].
#include "l1.h"
#include "matmul.h"

constexpr uint32_t kOperand = get_compile_time_arg_val(0);
constexpr auto kLayout = TensorAccessorArgs<1>();
constexpr auto kResultLayout = TensorAccessorArgs<kLayout.next_compile_time_args_offset()>();
constexpr uint32_t kCb = kInputCb + kOperand;
constexpr uint32_t kTileBytes = get_tile_size(kCb);

// A block of operand 0 is `block_rows` x `block_depth` tiles, and one of operand 1 `block_depth` x `block_columns`.
inline void read_block(const Matmul& job, const Round& round, uint32_t first_step, uint32_t local) {
    const auto tiles = TensorAccessor(kLayout, kOperand == 0 ? job.a_address : job.b_address, kTileBytes);
    const uint32_t steps = smaller(job.block_depth, job.depth - first_step);
    const uint32_t count = kOperand == 0 ? round.tiles.rows : round.tiles.columns;
    const auto place_of = [&](uint32_t i, uint32_t step) {
        return local + (kOperand == 0 ? i * job.block_depth + step : step * job.block_columns + i) * kTileBytes;
    };
    for (uint32_t step = 0; step < steps; ++step) {
        for (uint32_t i = 0; i < count; ++i) {
            const uint32_t k = first_step + step;
            const uint32_t page = kOperand == 0
                                      ? (round.batch * job.rows + round.tiles.first_row + i) * job.depth + k
                                      : (round.batch * job.depth + k) * job.columns + round.tiles.first_column + i;
            noc_async_read<kTileBytes>(tiles.get_noc_addr(page), place_of(i, step), kTileBytes);
        }
    }
    noc_async_read_barrier();
    if constexpr (kTileBytes % (kSide * kSide) == 0) {
        if (job.last_depth < kSide && first_step + steps == job.depth) {
            for (uint32_t i = 0; i < count; ++i) {
                pad_tile<kTileBytes / (kSide * kSide)>(place_of(i, steps - 1), kOperand == 0 ? kSide : job.last_depth,
                                                       kOperand == 0 ? job.last_depth : kSide, 0);
            }
            noc_async_read_barrier();
        }
    }
}

// Both semaphores only count up: the receivers' invitations on the sender, and the blocks sent on each receiver.
class Multicast {
public:
    explicit Multicast(const Line& line) : line_(line) {}

    void send(uint32_t local, uint32_t bytes) {
        const uint32_t receivers = line_.cores - 1;
        if (receivers > 0) {
            noc_semaphore_wait_min(l1_at<uint32_t>(invited_), ++blocks_ * receivers);
            noc_async_write_multicast(local, receivers_at(local), bytes, receivers);
            noc_async_writes_flushed();
            noc_semaphore_set(l1_at<uint32_t>(sent_), blocks_);
            noc_semaphore_set_multicast(sent_, receivers_at(sent_), receivers);
        }
    }

    void receive() {
        noc_semaphore_inc(get_noc_addr(line_.sender_x, line_.sender_y, invited_), 1);
        noc_semaphore_wait_min(l1_at<uint32_t>(sent_), ++blocks_);
    }

private:
    uint64_t receivers_at(uint32_t address) const {
        return get_noc_multicast_addr(line_.start_x, line_.start_y, line_.end_x, line_.end_y, address);
    }

    Line line_;
    uint32_t invited_ = get_semaphore(2 * kOperand);
    uint32_t sent_ = get_semaphore(2 * kOperand + 1);
    uint32_t blocks_ = 0;
};

inline void write_result(const Matmul& job, const Round& round) {
    constexpr uint32_t kBytes = get_tile_size(kOutputCb);
    const auto tiles = TensorAccessor(kResultLayout, job.out_address, kBytes);
    if (round.tiles.rows == 0 || round.tiles.columns == 0) {
        return;
    }
    cb_wait_front(kOutputCb, job.block_rows * job.block_columns);
    uint32_t local = get_read_ptr(kOutputCb);
    for_each_block(round.tiles, 1, [&](uint32_t row, uint32_t column, uint32_t /*width*/) {
        noc_async_write<kBytes>(local, tiles.get_noc_addr((round.batch * job.rows + row) * job.columns + column),
                                kBytes);
        local += kBytes;
    });
    noc_async_writes_flushed();
    cb_pop_front(kOutputCb, job.block_rows * job.block_columns);
}

void kernel_main() {
    const auto job = common_args<Matmul>();
    const auto line = core_args<Line>(sizeof(Share) / 4);
    const uint32_t pages = job.block_depth * (kOperand == 0 ? job.block_rows : job.block_columns);
    Multicast multicast(line);
    Round unwritten{};  // A round's result is written after the next has been fed, so that compute never waits for it.
    for_each_round(job, core_args<Share>(), [&](const Round& round) {
        const bool wanted = (kOperand == 0 ? round.tiles.rows : round.tiles.columns) > 0;
        for (uint32_t step = 0; wanted && step < job.depth; step += job.block_depth) {
            cb_reserve_back(kCb, pages);
            if (line.sends != 0) {
                read_block(job, round, step, get_write_ptr(kCb));
                multicast.send(get_write_ptr(kCb), pages * kTileBytes);
            } else {
                multicast.receive();
            }
            cb_push_back(kCb, pages);
        }
        if constexpr (kOperand == 1) {
            write_result(job, unwritten);
            unwritten = round;
        }
    });
    if constexpr (kOperand == 1) {
        write_result(job, unwritten);
    }
    noc_async_write_barrier();
    noc_async_atomic_barrier();
}
