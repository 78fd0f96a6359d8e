// Reduces a block of results at a time, each in its own DEST slot. Compile-time: [pool, axis, unit].
#include "api/compute/add_int_sfpu.h"
#include "api/compute/binary_max_min.h"
#include "api/compute/cb_api.h"
#include "api/compute/common.h"
#include "api/compute/compute_kernel_api.h"
#include "api/compute/compute_kernel_hw_startup.h"
#include "api/compute/eltwise_binary.h"
#include "api/compute/eltwise_binary_sfpu.h"
#include "api/compute/eltwise_unary/binop_with_scalar.h"
#include "api/compute/pack.h"
#include "api/compute/reconfig_data_format.h"
#include "api/compute/reduce.h"
#include "api/compute/tile_move_copy.h"
#include "common.h"

constexpr bool kSums = static_cast<Pool>(get_compile_time_arg_val(0)) == Pool::Sum;
constexpr auto kAxis = static_cast<Axis>(get_compile_time_arg_val(1));
constexpr bool kOnFpu = static_cast<Unit>(get_compile_time_arg_val(2)) == Unit::Fpu;
constexpr bool kIntegers = static_cast<DataFormat>(unpack_src_format[kInputCb]) == DataFormat::Int32;

constexpr PoolType kPool = kSums ? PoolType::SUM : PoolType::MAX;
constexpr ReduceDim kDim = kAxis == Axis::Width
                               ? ReduceDim::REDUCE_ROW
                               : (kAxis == Axis::Height ? ReduceDim::REDUCE_COL : ReduceDim::REDUCE_SCALAR);
constexpr uint32_t kSpareSlot = 3;  // The SFPU's second operand.
constexpr uint32_t kOne = 0x3F800000;

inline void start_folding() {
    if constexpr (kAxis == Axis::Planes) {
        add_init(kInputCb, kScalerCb, true);
    } else if constexpr (kOnFpu) {
        // A sum along the width is a product with the scaler, which is then the first source.
        constexpr bool kSwapped = kSums && kAxis == Axis::Width;
        reconfig_data_format(kSwapped ? kScalerCb : kInputCb, kSwapped ? kInputCb : kScalerCb);
        reduce_init<kPool, kDim>(kInputCb, kScalerCb, kOutputCb);
    } else {
        reconfig_data_format_srca(kInputCb);
        copy_init(kInputCb);
        if constexpr (kIntegers) {
            kSums ? add_int_tile_init() : binary_max_int32_tile_init();
        } else {
            kSums ? add_binary_tile_init() : binary_max_tile_init();
        }
    }
}

inline void fold(uint32_t slot, bool first) {
    cb_wait_front(kInputCb, 1);
    if constexpr (kAxis == Axis::Planes) {
        add_tiles(kInputCb, kScalerCb, 0, 0, slot);
    } else if constexpr (kOnFpu) {
        reduce_tile<kPool, kDim>(kInputCb, kScalerCb, 0, 0, slot);
    } else if (first) {
        copy_tile(kInputCb, 0, slot);
    } else {
        copy_tile(kInputCb, 0, kSpareSlot);
        if constexpr (kIntegers) {
            kSums ? add_int_tile<DataFormat::Int32>(slot, kSpareSlot, slot)
                  : binary_max_int32_tile(slot, kSpareSlot, slot);
        } else {
            kSums ? add_binary_tile(slot, kSpareSlot, slot) : binary_max_tile(slot, kSpareSlot, slot);
        }
    }
    cb_pop_front(kInputCb, 1);
}

template <ReduceDim kAlong>
inline void reduce_in_dest(uint32_t count) {
    constexpr DataFormat kFormat = kIntegers ? DataFormat::Int32 : DataFormat::Float32;
    sfpu_reduce_init<kPool, kFormat>();
    for (uint32_t slot = 0; slot < count; ++slot) {
        sfpu_reduce<kPool, kFormat, kAlong>(slot);
    }
}

inline void finish_folding(uint32_t count, uint32_t factor) {
    if constexpr (!kOnFpu && kAxis != Axis::Width) {
        reduce_in_dest<ReduceDim::REDUCE_COL>(count);
    }
    if constexpr (!kOnFpu && kAxis != Axis::Height) {
        reduce_in_dest<ReduceDim::REDUCE_ROW>(count);
    }
    if (factor != kOne) {
        binop_with_scalar_tile_init();
        for (uint32_t slot = 0; slot < count; ++slot) {
            mul_unary_tile(slot, factor);
        }
    }
    if constexpr (!kOnFpu) {  // Only for its mask, by which the packer zeroes what lies beside the results.
        reduce_init<kPool, kDim>(kScalerCb, kScalerCb, kOutputCb);
    }
}

inline void load_partials(uint32_t count, uint32_t pages) {
    reconfig_data_format_srca(kPartialCb);
    copy_init(kPartialCb);
    cb_wait_front(kPartialCb, pages);
    for (uint32_t slot = 0; slot < count; ++slot) {
        copy_tile(kPartialCb, slot, slot);
    }
    cb_pop_front(kPartialCb, pages);
}

inline void pack_results(uint32_t cb, uint32_t count, uint32_t pages) {
    cb_reserve_back(cb, pages);
    tile_regs_wait();
    for (uint32_t slot = 0; slot < count; ++slot) {
        pack_tile(slot, cb);
    }
    tile_regs_release();
    cb_push_back(cb, pages);
}

void kernel_main() {
    const auto job = common_args<Reduce>();
    const uint32_t results = core_args<Share>().columns;
    compute_kernel_hw_startup(kInputCb, kScalerCb, kOutputCb);
    if constexpr (kOnFpu) {
        cb_wait_front(kScalerCb, 1);
    }
    for (uint32_t done = 0; done < results; done += job.block) {
        const uint32_t count = smaller(job.block, results - done);
        for (uint32_t step = 0; step < job.depth;) {
            const uint32_t end = smaller(job.depth, step + job.chunk);
            tile_regs_acquire();
            if (step > 0) {
                load_partials(count, job.block);
            }
            start_folding();
            for (; step < end; ++step) {
                for (uint32_t slot = 0; slot < count; ++slot) {
                    fold(slot, step == 0);
                }
            }
            finish_folding(count, end == job.depth ? job.factor : kOne);
            tile_regs_commit();
            pack_results(end == job.depth ? kOutputCb : kPartialCb, count, job.block);
            if constexpr (kAxis != Axis::Planes) {
                reduce_uninit();
            }
        }
    }
    if constexpr (kOnFpu) {
        cb_pop_front(kScalerCb, 1);
    }
}
