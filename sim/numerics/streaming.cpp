#include "sim/numerics/streaming.hpp"

#include <cstring>

#include "sim/numerics/simd_targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/numerics/streaming.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tensim::numerics::HWY_NAMESPACE {

void stream_lines(uint8_t* to, const uint8_t* from, size_t bytes) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
    namespace hn = hwy::HWY_NAMESPACE;
    const hn::ScalableTag<uint8_t> tag;
    HWY_UNROLL(4)
    for (size_t done = 0; done < bytes; done += hn::MaxLanes(tag)) {
        hn::Stream(hn::LoadU(tag, from + done), tag, to + done);
    }
#else
    std::memcpy(to, from, bytes);
#endif
}

}  // namespace tensim::numerics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tensim::numerics {

HWY_EXPORT(stream_lines);

void copy_past_caches(uint8_t* to, const uint8_t* from, size_t bytes) {
    constexpr size_t kHostLine = 64;
    if ((reinterpret_cast<uintptr_t>(to) | bytes) % kHostLine == 0) {
        HWY_DYNAMIC_DISPATCH(stream_lines)(to, from, bytes);
    } else {
        std::memcpy(to, from, bytes);
    }
}

}  // namespace tensim::numerics
#endif
