// What starts a routine on each face of a tile, and its init. They work on the math and on the pack thread.
#pragma once

#include "llk_sfpu_types.h"
#include "sfpi.h"
#include "tensim/vector/raw.h"

// Most of tt-metal's headers for the SFPU open the namespace, and kernels rely on it. Functions follow their arguments.
using sfpi::dst_reg, sfpi::l_reg, sfpi::vFloat, sfpi::vInt, sfpi::vUInt, sfpi::RoundMode;

TENSIM_API void _llk_math_eltwise_sfpu_start_(uint32_t dst_index) {
    tensim::vector::issue_with(dst_index, tensim::vector::Op::Begin);
}

TENSIM_API void _llk_math_eltwise_sfpu_done_() { tensim::vector::issue(tensim::vector::Op::End); }

TENSIM_API void _llk_math_eltwise_sfpu_inc_dst_face_addr_() {
    ckernel::math::inc_dst_addr();
    ckernel::math::inc_dst_addr();
}

// Any other mode than these three calls the routine once.
template <typename Routine, typename... Args>
TENSIM_API void _llk_math_eltwise_sfpu_apply_vector_mode_(Routine&& routine, ckernel::VectorMode mode, Args&&... args) {
    const bool halves = mode == ckernel::VectorMode::R || mode == ckernel::VectorMode::C;
    if (!halves && mode != ckernel::VectorMode::RC) {
        routine(static_cast<Args&&>(args)...);
        return;
    }
#pragma nounroll
    for (int face = 0; face < 4; ++face) {
        if (!halves || (mode == ckernel::VectorMode::R ? face < 2 : face % 2 == 0)) {
            routine(args...);
        }
        _llk_math_eltwise_sfpu_inc_dst_face_addr_();
    }
}

namespace tensim::vector {

// Older releases gave the mode as a number.
struct Faces {
    TENSIM_API Faces(ckernel::VectorMode given = ckernel::VectorMode::RC) : mode(given) {}
    TENSIM_API Faces(int number) : mode(static_cast<ckernel::VectorMode>(number)) {}
    ckernel::VectorMode mode;
};

template <typename Routine, typename... Args>
TENSIM_API void launch(Routine&& routine, uint32_t slot, Faces faces, Args&&... args) {
    _llk_math_eltwise_sfpu_start_(slot);
    _llk_math_eltwise_sfpu_apply_vector_mode_(routine, faces.mode, static_cast<Args&&>(args)...);
    _llk_math_eltwise_sfpu_done_();
}

TENSIM_API void set_stepping(int16_t entries = 1) {
    ckernel::addr_mod_t{.dest = {.incr = static_cast<int16_t>(2 * entries)}}.set(ckernel::ADDR_MOD_6);
}

template <SfpuType kType, SfpuType... kList>
constexpr bool kAmong = ((kType == kList) || ...);

// By how many entries the init makes address mode 6 step, if it sets it.
template <SfpuType kType, int kOperands>
constexpr int16_t stepping_of() {
    using enum SfpuType;
    if (kOperands == 1) {
        return kType == topk_local_sort
                   ? 16
                   : kAmong<kType, reciprocal, typecast, signbit, unary_max, unary_min, unary_max_int32,
                            unary_min_int32, unary_max_uint32, unary_min_uint32, equal_zero, not_equal_zero,
                            less_than_zero, greater_than_zero, less_than_equal_zero, greater_than_equal_zero>;
    }
    if (kOperands == 2) {
        return kAmong<kType, mul_int32, mul_uint16, max, min, max_int32, min_int32, max_uint32, min_uint32, lt, gt, le,
                      ge, eq, ne, lt_int, gt_int, le_int, ge_int, eq_int, ne_int>;
    }
    return kType == where;
}

template <SfpuType kType = SfpuType::unused, int kOperands = 1>
TENSIM_API void init() {
    ckernel::sfpu::_init_sfpu_config_reg();
    ckernel::addr_mod_t{}.set(ckernel::ADDR_MOD_7);
    if constexpr (constexpr int16_t kEntries = stepping_of<kType, kOperands>(); kEntries != 0) {
        set_stepping(kEntries);
    }
    ckernel::math::reset_counters(ckernel::p_setrwc::SET_ABD_F);
}

}  // namespace tensim::vector

template <typename Routine, typename... Args>
TENSIM_API void _llk_math_eltwise_unary_sfpu_params_(Routine&& routine, uint32_t dst_index,
                                                     tensim::vector::Faces faces = {}, Args&&... args) {
    tensim::vector::launch(routine, dst_index, faces, static_cast<Args&&>(args)...);
}

template <typename Routine, typename... Args>
TENSIM_API void _llk_math_eltwise_binary_sfpu_params_(Routine&& routine, uint32_t in0, uint32_t in1, uint32_t out,
                                                      tensim::vector::Faces faces = {}, Args&&... args) {
    tensim::vector::launch(routine, 0, faces, in0, in1, out, static_cast<Args&&>(args)...);
}

template <typename Routine, typename... Args>
TENSIM_API void _llk_math_eltwise_ternary_sfpu_params_(Routine&& routine, uint32_t in0, uint32_t in1, uint32_t in2,
                                                       uint32_t out, tensim::vector::Faces faces = {}, Args&&... args) {
    tensim::vector::launch(routine, 0, faces, in0, in1, in2, out, static_cast<Args&&>(args)...);
}

// Each kind of wrapper has the same inits. Older releases gave them all a template argument for approximation.
#define TENSIM_WRAPPER_FORMS(kind, operands)                                              \
    template <SfpuType sfpu_op>                                                           \
    TENSIM_API void _llk_math_eltwise_##kind##_sfpu_init_() {                             \
        tensim::vector::init<sfpu_op, operands>();                                        \
    }                                                                                     \
    template <bool APPROXIMATE, typename... Args>                                         \
    TENSIM_REMOVED("the same call without its template argument")                         \
    TENSIM_API void _llk_math_eltwise_##kind##_sfpu_params_(Args&&... args) {             \
        _llk_math_eltwise_##kind##_sfpu_params_(static_cast<Args&&>(args)...);            \
    }                                                                                     \
    namespace ckernel {                                                                   \
    template <SfpuType sfpu_op, typename Init, typename... Args>                          \
    TENSIM_API void llk_math_eltwise_##kind##_sfpu_init(Init&& init, Args&&... args) {    \
        tensim::vector::init<sfpu_op, operands>();                                        \
        init(static_cast<Args&&>(args)...);                                               \
    }                                                                                     \
    template <SfpuType sfpu_op, bool APPROXIMATE, typename Init, typename... Args>        \
    TENSIM_REMOVED("the same call without its second template argument")                  \
    TENSIM_API void llk_math_eltwise_##kind##_sfpu_init(Init&& init, Args&&... args) {    \
        llk_math_eltwise_##kind##_sfpu_init<sfpu_op>(init, static_cast<Args&&>(args)...); \
    }                                                                                     \
    template <bool APPROXIMATE, typename... Args>                                         \
    TENSIM_REMOVED("_llk_math_eltwise_" #kind "_sfpu_params_")                            \
    TENSIM_API void llk_math_eltwise_##kind##_sfpu_params(Args&&... args) {               \
        _llk_math_eltwise_##kind##_sfpu_params_(static_cast<Args&&>(args)...);            \
    }                                                                                     \
    }
TENSIM_WRAPPER_FORMS(unary, 1)
TENSIM_WRAPPER_FORMS(binary, 2)
TENSIM_WRAPPER_FORMS(ternary, 3)
#undef TENSIM_WRAPPER_FORMS

namespace ckernel {

// Of the operations that it can name, only these have an init that loads anything.
template <SfpuType sfpu_op, bool is_fp32_dest_acc_en>
TENSIM_API void llk_math_eltwise_unary_sfpu_init() {
    using enum SfpuType;
    tensim::vector::init<sfpu_op>();
    tensim::refuse_if(tensim::vector::kAmong<sfpu_op, asin, acos, square, softcap>,
                      "`llk_math_eltwise_unary_sfpu_init` for an operation that has constants of its own");
}

template <SfpuType sfpu_op, bool APPROXIMATE = false>
TENSIM_API void llk_math_eltwise_binary_sfpu_init() {
    tensim::vector::init<sfpu_op, 2>();
}

template <SfpuType sfpu_op, bool APPROXIMATE = false>
TENSIM_API void llk_math_eltwise_ternary_sfpu_init() {
    tensim::vector::init<sfpu_op, 3>();
}

}  // namespace ckernel

// The first two arguments of a call serve only an assertion, which the check of DEST's slots replaces.
#define TENSIM_LIST(...) __VA_ARGS__

#define SFPU_UNARY_CALL_NO_TEMPLATE_ARGS(sync, fp32, routine, ...) \
    _llk_math_eltwise_unary_sfpu_params_(::ckernel::sfpu::routine, __VA_ARGS__)
#define SFPU_UNARY_CALL(sync, fp32, routine, templates, ...) \
    _llk_math_eltwise_unary_sfpu_params_(::ckernel::sfpu::routine<TENSIM_LIST templates>, __VA_ARGS__)
#define SFPU_UNARY_INIT(type) ::ckernel::llk_math_eltwise_unary_sfpu_init<::SfpuType::type, DST_ACCUM_MODE>()
#define SFPU_UNARY_INIT_FN(type, init, templates, ...)                                                       \
    ::ckernel::llk_math_eltwise_unary_sfpu_init<::SfpuType::type>(init<TENSIM_LIST templates> __VA_OPT__(, ) \
                                                                      __VA_ARGS__)
#define SFPU_UNARY_INIT_FN_ARGS SFPU_UNARY_INIT_FN

#define SFPU_BINARY_CALL_NO_TEMPLATE_ARGS(sync, fp32, routine, ...) \
    _llk_math_eltwise_binary_sfpu_params_(::ckernel::sfpu::routine, __VA_ARGS__)
#define SFPU_BINARY_CALL(sync, fp32, routine, templates, ...) \
    _llk_math_eltwise_binary_sfpu_params_(::ckernel::sfpu::routine<TENSIM_LIST templates>, __VA_ARGS__)
#define SFPU_BINARY_INIT(type) ::ckernel::llk_math_eltwise_binary_sfpu_init<::SfpuType::type>()
#define SFPU_BINARY_INIT_FN_NO_ARGS(type, init) ::ckernel::llk_math_eltwise_binary_sfpu_init<::SfpuType::type>(init)
#define SFPU_BINARY_INIT_FN(type, init, templates, ...)                                                       \
    ::ckernel::llk_math_eltwise_binary_sfpu_init<::SfpuType::type>(init<TENSIM_LIST templates> __VA_OPT__(, ) \
                                                                       __VA_ARGS__)
#define SFPU_BINARY_INIT_FN_ARGS SFPU_BINARY_INIT_FN

#define SFPU_TERNARY_CALL_NO_TEMPLATE_ARGS(sync, fp32, routine, ...) \
    _llk_math_eltwise_ternary_sfpu_params_(::ckernel::sfpu::routine, __VA_ARGS__)
#define SFPU_TERNARY_CALL(sync, fp32, routine, templates, ...) \
    _llk_math_eltwise_ternary_sfpu_params_(::ckernel::sfpu::routine<TENSIM_LIST templates>, __VA_ARGS__)
#define SFPU_TERNARY_INIT(type) ::ckernel::llk_math_eltwise_ternary_sfpu_init<::SfpuType::type>()
#define SFPU_TERNARY_INIT_FN_NO_ARGS(type, init) ::ckernel::llk_math_eltwise_ternary_sfpu_init<::SfpuType::type>(init)
#define SFPU_TERNARY_INIT_FN(type, init, templates, ...)                                                       \
    ::ckernel::llk_math_eltwise_ternary_sfpu_init<::SfpuType::type>(init<TENSIM_LIST templates> __VA_OPT__(, ) \
                                                                        __VA_ARGS__)
#define SFPU_TERNARY_INIT_FN_ARGS SFPU_TERNARY_INIT_FN
