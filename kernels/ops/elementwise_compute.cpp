// Folds its operands from the left, and packs each step's result, as a chain of ttnn's operations would.
// Compile-time: [steps, then each step's arithmetic and unit].
#include "api/compute/add_int_sfpu.h"
#include "api/compute/cb_api.h"
#include "api/compute/common.h"
#include "api/compute/compute_kernel_hw_startup.h"
#include "api/compute/eltwise_binary.h"
#include "api/compute/eltwise_binary_sfpu.h"
#include "api/compute/mul_int_sfpu.h"
#include "api/compute/pack.h"
#include "api/compute/reconfig_data_format.h"
#include "api/compute/sub_int_sfpu.h"
#include "api/compute/tile_move_copy.h"
#include "common.h"

constexpr uint32_t kSteps = get_compile_time_arg_val(0);
constexpr auto kFormat = static_cast<DataFormat>(unpack_src_format[kInputCb]);
constexpr bool kIntegers =
    kFormat == DataFormat::Int32 || kFormat == DataFormat::UInt32 || kFormat == DataFormat::UInt16;

template <Arithmetic kArithmetic>
inline void fpu_init(uint32_t a, uint32_t b) {
    if constexpr (kArithmetic == Arithmetic::Add) {
        add_init(a, b);
    } else if constexpr (kArithmetic == Arithmetic::Subtract) {
        sub_init(a, b);
    } else {
        mul_init(a, b);
    }
}

template <Arithmetic kArithmetic>
inline void fpu_tile(uint32_t a, uint32_t b, uint32_t tile) {
    if constexpr (kArithmetic == Arithmetic::Add) {
        add_tiles(a, b, tile, tile, tile);
    } else if constexpr (kArithmetic == Arithmetic::Subtract) {
        sub_tiles(a, b, tile, tile, tile);
    } else {
        mul_tiles(a, b, tile, tile, tile);
    }
}

template <Arithmetic kArithmetic, DataFormat kOf>
inline void integer_tiles(uint32_t count) {
    if constexpr (kArithmetic == Arithmetic::Add) {
        add_int_tile_init();
    } else if constexpr (kArithmetic == Arithmetic::Subtract) {
        sub_int_tile_init();
    } else {
        mul_int_tile_init<kOf>();
    }
    for (uint32_t slot = 0; slot < 2 * count; slot += 2) {
        if constexpr (kArithmetic == Arithmetic::Add) {
            add_int_tile<kOf>(slot, slot + 1, slot);
        } else if constexpr (kArithmetic == Arithmetic::Subtract) {
            sub_int_tile<kOf>(slot, slot + 1, slot);
        } else {
            mul_int_tile<kOf>(slot, slot + 1, slot);
        }
    }
}

template <Arithmetic kArithmetic>
inline void float_tiles(uint32_t count) {
    if constexpr (kArithmetic == Arithmetic::Add) {
        add_binary_tile_init();
    } else if constexpr (kArithmetic == Arithmetic::Subtract) {
        sub_binary_tile_init();
    } else {
        mul_binary_tile_init();
    }
    for (uint32_t slot = 0; slot < 2 * count; slot += 2) {
        if constexpr (kArithmetic == Arithmetic::Add) {
            add_binary_tile<DstRoundingMode::NearestEven>(slot, slot + 1, slot);
        } else if constexpr (kArithmetic == Arithmetic::Subtract) {
            sub_binary_tile<DstRoundingMode::NearestEven>(slot, slot + 1, slot);
        } else {
            mul_binary_tile(slot, slot + 1, slot);
        }
    }
}

inline void copy_to_alternate_slots(uint32_t cb, uint32_t count, uint32_t first_slot) {
    reconfig_data_format_srca(cb);
    copy_init(cb);
    for (uint32_t tile = 0; tile < count; ++tile) {
        copy_tile(cb, tile, 2 * tile + first_slot);
    }
}

template <uint32_t kStep>
inline void run_steps(uint32_t count, uint32_t pages, bool first_block) {
    constexpr auto kArithmetic = static_cast<Arithmetic>(get_compile_time_arg_val(1 + 2 * kStep));
    constexpr bool kOnFpu = static_cast<Unit>(get_compile_time_arg_val(2 + 2 * kStep)) == Unit::Fpu;
    constexpr uint32_t kLeft = kStep == 0 ? kInputCb : kPartialCb + kStep - 1;
    constexpr uint32_t kRight = kInputCb + kStep + 1;
    constexpr uint32_t kResult = kStep + 1 == kSteps ? kOutputCb : kPartialCb + kStep;
    if constexpr (kSteps > 1) {
        pack_reconfig_data_format(kResult);
    }
    if (kOnFpu && (kSteps > 1 || first_block)) {
        reconfig_data_format(kLeft, kRight);
        fpu_init<kArithmetic>(kLeft, kRight);
    }
    cb_wait_front(kLeft, pages);
    cb_wait_front(kRight, pages);
    tile_regs_acquire();
    if constexpr (kOnFpu) {
        for (uint32_t tile = 0; tile < count; ++tile) {
            fpu_tile<kArithmetic>(kLeft, kRight, tile);
        }
    } else {
        copy_to_alternate_slots(kLeft, count, 0);
        copy_to_alternate_slots(kRight, count, 1);
        if constexpr (kIntegers) {
            integer_tiles<kArithmetic, kFormat>(count);
        } else {
            float_tiles<kArithmetic>(count);
        }
    }
    tile_regs_commit();
    cb_pop_front(kLeft, pages);
    cb_pop_front(kRight, pages);
    cb_reserve_back(kResult, pages);
    tile_regs_wait();
    for (uint32_t tile = 0; tile < count; ++tile) {
        pack_tile(kOnFpu ? tile : 2 * tile, kResult);
    }
    tile_regs_release();
    cb_push_back(kResult, pages);
    if constexpr (kStep + 1 < kSteps) {
        run_steps<kStep + 1>(count, pages, first_block);
    }
}

void kernel_main() {
    const uint32_t block = common_args<Elementwise>().block;
    const uint32_t tiles = core_args<Share>().columns;
    compute_kernel_hw_startup(kInputCb, kInputCb + 1, kOutputCb);
    for (uint32_t done = 0; done < tiles; done += block) {
        run_steps<0>(smaller(block, tiles - done), block, done == 0);
    }
}
