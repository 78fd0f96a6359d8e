// Streams the tiles of a block of results, one of each in turn, with the identity in place of all padding.
// Compile-time: [whether there is a scaler, accessor].
#include "l1.h"

constexpr uint32_t kTileBytes = get_tile_size(kInputCb);
constexpr uint32_t kElementBytes = kTileBytes / (kSide * kSide);

// Only the first row of each face counts.
inline void push_scaler(uint32_t word) {
    constexpr uint32_t kFaceBytes = get_tile_size(kScalerCb) / 4;
    cb_reserve_back(kScalerCb, 1);
    for (uint32_t face = 0; face < 4; ++face) {
        const uint32_t start = get_write_ptr(kScalerCb) + face * kFaceBytes;
        fill_up_to(start + kFaceBytes / kFaceSide, start + kFaceBytes, 0);
        store_up_to(start, start + kFaceBytes / kFaceSide, word);
    }
    noc_async_read_barrier();
    cb_push_back(kScalerCb, 1);
}

// Up to `kMaxBlock` reads share a barrier.
class Batch {
public:
    explicit Batch(const Reduce& job) : job_(job) {}

    uint32_t add(bool needs_padding) {
        if (count_ == kMaxBlock) {
            push();
        }
        if (count_ == 0) {
            cb_reserve_back(kInputCb, kMaxBlock);
        }
        to_pad_ |= static_cast<uint32_t>(needs_padding) << count_;
        return get_write_ptr(kInputCb) + count_++ * kTileBytes;
    }

    void push() {
        if (scaler_is_due_) {
            push_scaler(job_.scaler_word);
            scaler_is_due_ = false;
        }
        noc_async_read_barrier();
        for (uint32_t tile = get_write_ptr(kInputCb); to_pad_ != 0; to_pad_ >>= 1, tile += kTileBytes) {
            if (to_pad_ & 1) {
                pad_tile<kElementBytes>(tile, job_.last_rows, job_.last_columns, job_.identity_word);
            }
        }
        noc_async_read_barrier();
        cb_push_back(kInputCb, count_);
        count_ = 0;
    }

private:
    const Reduce& job_;
    uint32_t count_ = 0;
    uint32_t to_pad_ = 0;  // A bit for each tile.
    bool scaler_is_due_ = get_compile_time_arg_val(0) != 0;
};

void kernel_main() {
    const auto job = common_args<Reduce>();
    const auto tiles = TensorAccessor(TensorAccessorArgs<1>(), job.address, kTileBytes);
    const bool padded = job.last_rows < kSide || job.last_columns < kSide;
    Batch batch(job);
    for_each_block(core_args<Share>(), job.block, [&](uint32_t /*row*/, uint32_t first, uint32_t count) {
        uint32_t first_steps[kMaxBlock];
        uint32_t first_pages[kMaxBlock];
        for (uint32_t i = 0; i < count; ++i) {
            const uint32_t slice = (first + i) / job.inner;
            first_steps[i] = slice % job.slices * job.depth;
            first_pages[i] = (slice / job.slices * job.extent + first_steps[i]) * job.inner + (first + i) % job.inner;
        }
        for (uint32_t k = 0; k < job.depth; ++k) {
            for (uint32_t i = 0; i < count; ++i) {
                const uint32_t step = first_steps[i] + k;
                const uint32_t local = batch.add(padded && step + 1 == job.extent);
                if (step >= job.extent) {
                    fill_up_to(local, local + kTileBytes, job.identity_word);
                } else if (job.vector_bytes != 0) {
                    const uint32_t bytes = smaller(job.vector_bytes - step * kTileBytes, kTileBytes);
                    noc_async_read<kTileBytes>(tiles.get_noc_addr(0, step * kTileBytes), local, bytes);
                    fill_up_to(local + bytes, local + kTileBytes, job.identity_word);
                } else {
                    noc_async_read<kTileBytes>(tiles.get_noc_addr(first_pages[i] + k * job.inner), local, kTileBytes);
                }
            }
        }
    });
    batch.push();
}
