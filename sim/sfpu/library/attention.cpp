// The routines of SDPA's running softmax.
#include "sim/sfpu/library.hpp"
#include "sim/sfpu/library/exponential.hpp"
#include "sim/sfpu/library/roots.hpp"

namespace tensim::sfpu {
namespace {

// The even or the odd columns of the first 8 rows of each face that the mode visits.
Routine& at_columns(Routine& r, uint32_t vector_mode, uint32_t odd) {
    constexpr uint32_t kPairs = 64;
    Indices elements;
    for (const uint32_t face : faces_of(vector_mode)) {
        for (uint32_t pair = 0; pair < kPairs; ++pair) {
            elements.push_back(face * 256 + pair * 2 + odd);
        }
    }
    r.cover(std::move(elements));
    return r;
}

// slot, scale in bfloat16, vector mode, whether to normalize
// Two slots hold maxima in even columns and sums in odd ones. Each maximum gives way to the weight of its side.
void merge_softmax(Routine& r) {
    const uint32_t slot = r.arg(0);
    const Float scale = as_float(r.arg(1) << 16);
    const Float first_sum = at_columns(r, r.arg(2), 1).load(slot);
    const Float second_sum = r.load(slot + 1);
    const Float first_max = at_columns(r, r.arg(2), 0).load(slot);
    const Float second_max = r.load(slot + 1);
    const Float maximum = select(first_max < second_max, second_max, first_max);
    const Float first = exp_for(r.wide(), (first_max - maximum) * scale);
    const Float second = exp_for(r.wide(), (second_max - maximum) * scale);
    const Float sum = mad(second, second_sum, first * first_sum);
    if (r.flag(3)) {
        init_reciprocal(r);
        const Float share = reciprocal(r, sum, 2);
        r.store(slot, first * share);
        r.store(slot + 1, second * share);
        return;
    }
    r.store(slot, first);
    r.store(slot + 1, second);
    r.store(slot + 2, maximum);
    at_columns(r, r.arg(2), 1).store(slot + 2, sum);
}

// Address mode 6 steps over 8 rows of DEST.
void init_weighted_steps(Routine& r) { r.set_stepping(4); }

}  // namespace

std::span<const Entry> attention_entries() {
    static constexpr Entry kEntries[] = {{"fused_max_sub_exp_add_tile", merge_softmax},
                                         {"weighted_reduce_addrmod_init", init_weighted_steps}};
    return kEntries;
}

}  // namespace tensim::sfpu
