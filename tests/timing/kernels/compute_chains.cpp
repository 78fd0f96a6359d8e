// Evaluates CHAIN, one of the functions below, over tiles that stay in L1. Compile-time: [tiles, block, passes].
#include "api/compute/common.h"
#include "api/compute/eltwise_binary.h"
#include "api/compute/eltwise_binary_sfpu.h"
#include "api/compute/eltwise_unary/exp.h"
#include "api/compute/eltwise_unary/recip.h"
#include "api/compute/eltwise_unary/sqrt.h"
#include "api/compute/reduce.h"
#include "api/compute/tile_move_copy.h"

constexpr uint32_t kTiles = get_compile_time_arg_val(0);
constexpr uint32_t kBlock = get_compile_time_arg_val(1);
constexpr uint32_t kPasses = get_compile_time_arg_val(2);
enum Cb : uint32_t { kX = 0, kY = 1, kZ = 2, kOut = 16, kFirst = 24, kSecond = 25 };
constexpr auto kFromDest = EltwiseBinaryReuseDestType::DEST_TO_SRCA;

#define INLINE __attribute__((always_inline)) inline

// The tiles of one acquire. Each has a slot, and a second one `size` further on.
struct Block {
    template <typename Step>
    INLINE void each(Step step) const {
        for (uint32_t slot = 0; slot < size; ++slot) {
            step(first + slot, slot);
        }
    }

    INLINE void copy(uint32_t cb, uint32_t offset = 0) const {
        each([&](uint32_t tile, uint32_t slot) { copy_tile(cb, tile, offset + slot); });
    }
    INLINE void sqrt() const {
        each([](uint32_t, uint32_t slot) { sqrt_tile(slot); });
    }
    INLINE void exp() const {
        each([](uint32_t, uint32_t slot) { exp_tile(slot); });
    }
    INLINE void sfpu_add() const {
        each([&](uint32_t, uint32_t slot) { add_binary_tile(slot, size + slot, slot); });
    }
    INLINE void add(uint32_t a, uint32_t b) const {
        each([&](uint32_t tile, uint32_t slot) { add_tiles(a, b, tile, tile, slot); });
    }
    INLINE void multiply_dest(uint32_t cb) const {
        mul_reuse_dest_init<kFromDest>(cb);
        each([&](uint32_t tile, uint32_t slot) { mul_reuse_dest_tiles<kFromDest>(cb, tile, slot); });
    }

    uint32_t first;
    uint32_t size;
};

// A stage reserves all its output first, and pushes it at the end.
template <uint32_t kCount = kTiles, uint32_t kSlots = 1, typename Compute>
INLINE void stage(uint32_t out, Compute compute) {
    constexpr uint32_t kMost = kBlock * kSlots <= 8 ? kBlock : 8 / kSlots;
    const auto run = [&](Block block) __attribute__((always_inline)) {
        tile_regs_acquire();
        compute(block);
        tile_regs_commit();
        tile_regs_wait();
        block.each([&](uint32_t, uint32_t slot) { pack_tile(slot, out); });
        tile_regs_release();
    };
    cb_reserve_back(out, kCount);
    for (uint32_t first = 0; first + kMost <= kCount; first += kMost) {
        run({first, kMost});
    }
    if constexpr (kCount % kMost != 0) {
        run({kCount / kMost * kMost, kCount % kMost});
    }
    cb_push_back(out, kCount);
}

// A stage of one operation needs its inits only once. Where operations alternate, each block repeats them.
INLINE void sqrt_stage() {
    copy_init(kX);
    sqrt_tile_init();
    stage(kFirst, [](Block block) {
        block.copy(kX);
        block.sqrt();
    });
}

INLINE void multiply_stage(uint32_t cb) {
    mul_init(kFirst, cb);
    cb_wait_front(kFirst, kTiles);
    stage(kOut, [&](Block block) {
        block.each([&](uint32_t tile, uint32_t slot) { mul_tiles(kFirst, cb, tile, tile, slot); });
    });
    cb_pop_front(kFirst, kTiles);
}

INLINE void sqrt_of_x(Block block) {
    copy_init(kX);
    block.copy(kX);
    sqrt_tile_init();
    block.sqrt();
}

// Each returns the tiles of its result.
INLINE uint32_t sfpu_chain_fused() {
    stage<kTiles, 2>(kOut, [](Block block) {
        sqrt_of_x(block);
        block.copy(kY, block.size);
        add_binary_tile_init();
        block.sfpu_add();
        exp_tile_init();
        block.exp();
    });
    return kTiles;
}

INLINE uint32_t sfpu_chain_unfused() {
    sqrt_stage();
    copy_init(kFirst);
    add_binary_tile_init();
    cb_wait_front(kFirst, kTiles);
    stage<kTiles, 2>(kSecond, [](Block block) {
        block.copy(kFirst);
        block.copy(kY, block.size);
        block.sfpu_add();
    });
    cb_pop_front(kFirst, kTiles);
    copy_init(kSecond);
    exp_tile_init();
    cb_wait_front(kSecond, kTiles);
    stage(kOut, [](Block block) {
        block.copy(kSecond);
        block.exp();
    });
    cb_pop_front(kSecond, kTiles);
    return kTiles;
}

INLINE uint32_t fpu_sfpu_dstreuse() {
    stage(kOut, [](Block block) {
        sqrt_of_x(block);
        block.multiply_dest(kY);
    });
    return kTiles;
}

INLINE uint32_t fpu_sfpu_sfpu() {
    stage<kTiles, 2>(kOut, [](Block block) {
        sqrt_of_x(block);
        block.copy(kY, block.size);
        mul_binary_tile_init();
        block.each([&](uint32_t, uint32_t slot) { mul_binary_tile(slot, block.size + slot, slot); });
    });
    return kTiles;
}

INLINE uint32_t fpu_sfpu_unfused() {
    sqrt_stage();
    multiply_stage(kY);
    return kTiles;
}

INLINE uint32_t fpu_chain_dstreuse() {
    stage(kOut, [](Block block) {
        add_init(kX, kY);
        block.add(kX, kY);
        block.multiply_dest(kZ);
    });
    return kTiles;
}

INLINE uint32_t fpu_chain_unfused() {
    add_init(kX, kY);
    stage(kFirst, [](Block block) { block.add(kX, kY); });
    multiply_stage(kZ);
    return kTiles;
}

// CB kY holds the scaler.
template <bool kReciprocal>
INLINE void row_sum_stage(uint32_t out) {
    reduce_init<PoolType::SUM, ReduceDim::REDUCE_ROW>(kX, kY, out);
    stage<1>(out, [](Block) {
        for (uint32_t tile = 0; tile < kTiles; ++tile) {
            reduce_tile<PoolType::SUM, ReduceDim::REDUCE_ROW>(kX, kY, tile, 0, 0);
        }
        if constexpr (kReciprocal) {
            recip_tile_init();
            recip_tile(0);
        }
    });
    reduce_uninit();
}

INLINE uint32_t reduce_recip_fused() {
    row_sum_stage<true>(kOut);
    return 1;
}

INLINE uint32_t reduce_recip_unfused() {
    row_sum_stage<false>(kFirst);
    copy_init(kFirst);
    recip_tile_init();
    cb_wait_front(kFirst, 1);
    stage<1>(kOut, [](Block block) {
        block.copy(kFirst);
        recip_tile(0);
    });
    cb_pop_front(kFirst, 1);
    return 1;
}

void kernel_main() {
    compute_kernel_hw_startup(kX, kY, kOut);
    for (uint32_t cb = kX; cb <= kZ; ++cb) {
        cb_reserve_back(cb, kTiles);
        cb_push_back(cb, kTiles);
        cb_wait_front(cb, kTiles);
    }
    for (uint32_t pass = 0; pass < kPasses; ++pass) {
        const uint32_t results = CHAIN();
        if (pass + 1 < kPasses) {
            cb_wait_front(kOut, results);
            cb_pop_front(kOut, results);
        }
    }
}
