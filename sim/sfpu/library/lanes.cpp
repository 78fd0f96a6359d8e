#include "sim/sfpu/library/lanes.hpp"

namespace tensim::sfpu {

Routine& at_tile(Routine& r) {
    r.cover(static_cast<uint32_t>(VectorMode::RC));
    return r;
}

Routine& at_entry(Routine& r, uint32_t entry) {
    r.cover(tabulate(kLanes, [entry](uint32_t lane) { return element_of_lane(entry, lane); }));
    return r;
}

Routine& at_row(Routine& r, uint32_t row) {
    r.cover(tabulate(kLanes, [row](uint32_t lane) {
        return element_at(row, lane / 16 * 16 + lane % kGroupLanes * 2 + lane / kGroupLanes % 2);
    }));
    return r;
}

Routine& at_alternate_columns(Routine& r, uint32_t first) {
    r.cover(tabulate(kSide * kGroupLanes, [first](uint32_t lane) {
        return element_at(lane / kGroupLanes, first + lane % kGroupLanes * 2);
    }));
    return r;
}

Routine& at_pair_members(Routine& r, uint32_t member) {
    r.cover(tabulate(kElements / 2, [member](uint32_t pair) { return 2 * pair + member; }));
    return r;
}

Float rotate(Routine& r, Float value, uint32_t lanes, uint32_t distance) {
    return r.permute(value, tabulate(lanes, [distance](uint32_t lane) {
                         return lane / kGroupLanes * kGroupLanes + (lane - distance) % kGroupLanes;
                     }));
}

void store_for_uint16_pack(Routine& r, uint32_t slot, Int value) {
    r.store_int(slot, Int(emit(LaneOp::StoreRaw, value << 16 | value >> 16)));
}

void exchange(Ranked& high, Ranked& low, bool swap_ties) {
    const Mask greater = swap_ties ? high.value > low.value : low.value > high.value;
    const Ranked& if_greater = swap_ties ? high : low;
    const Ranked& otherwise = swap_ties ? low : high;
    const Ranked winner{max(high.value, low.value), select(greater, if_greater.index, otherwise.index)};
    low = {min(high.value, low.value), select(greater, otherwise.index, if_greater.index)};
    high = winner;
}

}  // namespace tensim::sfpu
