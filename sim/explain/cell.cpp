#include "sim/explain/cell.hpp"

#include <cstring>

#include "sim/numerics/random.hpp"

namespace tensim::explain {
namespace {

using numerics::kSfpuLanes;
using numerics::kTileValues;

tensix::DestSlot slot_of(const Cell& cell) { return {static_cast<uint32_t>(cell.lane() / kTileValues)}; }
size_t row_of(const Cell& cell) { return cell.lane() % kTileValues / tensix::kRowLanes; }

std::span<uint8_t> bytes_of(L1& l1, const Cell& cell) {
    return l1.span(L1Addr{static_cast<uint32_t>(cell.byte())}, static_cast<uint32_t>(divide_up(cell.bits, 8)));
}

}  // namespace

uint32_t CoreState::bits_in(const Cell& cell) const {
    switch (cell.space) {
        case Space::SrcA: return registers.src_a().lanes[cell.lane()];
        case Space::SrcB: return registers.src_b().lanes[cell.lane()];
        case Space::Dest: return registers.dest.tile(slot_of(cell)).lanes[cell.lane() % kTileValues];
        case Space::Kept:
            return numerics::random_after(registers.kept[cell.lane() / kSfpuLanes][cell.lane() % kSfpuLanes],
                                          is_random_state(cell) ? registers.random_steps_due : 0);
        default: break;
    }
    const std::span<uint8_t> bytes = bytes_of(l1, cell);
    uint32_t word = 0;
    std::memcpy(&word, bytes.data(), bytes.size());
    return low_bits(word >> cell.bit % 8, cell.bits);
}

Number CoreState::number_in(const Element& element) const {
    const uint32_t bits = bits_in(element.cell);
    if (element.cell.is_register()) {
        return {element.encoding, bits};
    }
    return stored_number(element.encoding, bits,
                         is_block(element.encoding) ? l1.span(L1Addr{element.exponent_at}, 1)[0] : 0);
}

bool CoreState::is_blank(const Cell& cell) const {
    return cell.space == Space::Dest && !registers.dest.row_written(slot_of(cell), row_of(cell));
}

void transplant(const CoreState& from, const Element& element, tensix::Registers& registers, L1& l1) {
    const Cell& cell = element.cell;
    const uint32_t bits = from.bits_in(cell);
    if (from.is_blank(cell)) {
        registers.dest.clear_row(slot_of(cell), row_of(cell));
        return;
    }
    switch (cell.space) {
        case Space::SrcA: registers.sources.modify(tensix::Source::A).lanes[cell.lane()] = bits; break;
        case Space::SrcB: registers.sources.modify(tensix::Source::B).lanes[cell.lane()] = bits; break;
        case Space::Dest:
            registers.dest.modify_rows(slot_of(cell), row_of(cell), 1).lanes[cell.lane() % kTileValues] = bits;
            break;
        case Space::Kept: registers.kept[cell.lane() / kSfpuLanes][cell.lane() % kSfpuLanes] = bits; break;
        default: std::ranges::copy(bytes_of(from.l1, cell), bytes_of(l1, cell).begin());
    }
    registers.random_steps_due = 0;
    if (is_block(element.encoding)) {
        l1.span(L1Addr{element.exponent_at}, 1)[0] = from.l1.span(L1Addr{element.exponent_at}, 1)[0];
    }
}

}  // namespace tensim::explain
