#include "sim/tensix/tile_op.hpp"

#include <algorithm>

namespace tensim::tensix {
namespace {

constexpr numerics::Tile kZeroTile{};

uint8_t* stored_tile(L1& l1, L1Addr address, DataFormat format) {
    return l1.span(address, tile_bytes({format})).data();
}

}  // namespace

void Registers::execute(const TileOp& op, L1& l1) {
    std::visit([this, &l1](const auto& record) { this->run(record, l1); }, op);
}

const numerics::Tile& Registers::dest(DestSlot slot) const {
    return written_[slot.index] ? dest_[slot.index] : kZeroTile;
}

numerics::Tile& Registers::overwrite(DestSlot slot) {
    written_[slot.index] = true;
    return dest_[slot.index];
}

void Registers::run(const Unpack& op, L1& l1) {
    numerics::Tile& source = op.source == Source::A ? src_a_ : src_b_;
    if (op.format == DataFormat::Bfloat16) {
        numerics::unpack_bf16_tile(stored_tile(l1, op.address, op.format), source);
    } else {
        numerics::unpack_fp32_tile(stored_tile(l1, op.address, op.format), op.width, source);
    }
}

void Registers::run(const Move& op, L1& /*l1*/) {
    numerics::fpu_move_tile(src_a_, op.width, op.keep_denormals, overwrite(op.dest));
}

void Registers::run(const FpuBinary& op, L1& /*l1*/) {
    numerics::FpuMode mode = op.mode;
    mode.accumulate = mode.accumulate && written_[op.dest.index];
    numerics::fpu_binary_tile(mode, src_a_, src_b_, overwrite(op.dest));
}

void Registers::run(const SfpuBinary& op, L1& /*l1*/) {
    const numerics::Tile& a = dest(op.a);
    const numerics::Tile& b = dest(op.b);
    numerics::sfpu_binary_tile(op.op, a, b, op.width, op.rounding, overwrite(op.dest));
}

void Registers::run(const Pack& op, L1& l1) const {
    if (op.format == DataFormat::Bfloat16) {
        numerics::pack_bf16_tile(dest(op.source), stored_tile(l1, op.address, op.format));
    } else {
        numerics::pack_fp32_tile(dest(op.source), op.width, stored_tile(l1, op.address, op.format));
    }
}

void Registers::run(const ClearDest& op, L1& /*l1*/) { std::fill_n(&written_[op.first.index], op.count, false); }

}  // namespace tensim::tensix
