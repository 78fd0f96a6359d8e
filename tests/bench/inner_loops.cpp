// The inner loops, each beside its limit: `memcpy` for transfers, and a plain float loop for tile arithmetic.
//
// A benchmark's name is GROUP/LOOP, and a group's limit comes first. Tile loops run on each instruction set of the
// host.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <functional>
#include <random>
#include <string>

#include "sim/machine/memories.hpp"
#include "sim/sfpu/library.hpp"
#include "sim/sfpu/library/exponential.hpp"
#include "sim/sfpu/program_cache.hpp"
#include "sim/sfpu/routine.hpp"
#include "sim/tensix/tile_op.hpp"
#include "tests/sim/instruction_sets.hpp"

// Like the tile loops, the limits are built for each instruction set.
#if defined(__x86_64__) && defined(__linux__)
#define TENSIM_FOR_EACH_TARGET [[gnu::target_clones("avx512f", "arch=haswell", "default")]]
#else
#define TENSIM_FOR_EACH_TARGET
#endif

namespace tensim::tensix {
namespace {

using numerics::kTileValues;
using Floats = std::array<float, kTileValues>;

constexpr size_t kSide = p150::kTileSide;
constexpr uint32_t kTileBytes = 2048;
constexpr L1Addr kAddress{0x20000};

TENSIM_FOR_EACH_TARGET void add_floats(const Floats& a, const Floats& b, Floats& __restrict out) {
    for (size_t i = 0; i < kTileValues; ++i) {
        out[i] = a[i] + b[i];
    }
}

TENSIM_FOR_EACH_TARGET void multiply_matrices(const Floats& a, const Floats& b, Floats& __restrict out) {
    for (size_t row = 0; row < kSide; ++row) {
        std::array<float, kSide> sums{};
        for (size_t k = 0; k < kSide; ++k) {
#ifndef __clang__  // GCC would unroll the row before it could vectorise it.
#pragma GCC unroll 1
#endif
            for (size_t column = 0; column < kSide; ++column) {
                sums[column] += a[row * kSide + k] * b[k * kSide + column];
            }
        }
        std::ranges::copy(sums, &out[row * kSide]);
    }
}

// Normally distributed bfloat16 values, in every place that a loop reads.
struct Data {
    Data() {
        std::mt19937 random(1);
        std::normal_distribution<float> normal;
        for (size_t i = 0; i < kTileValues; ++i) {
            registers.sources.modify(tensix::Source::A).lanes[i] =
                std::bit_cast<uint32_t>(a[i] = normal(random)) & numerics::kBf16Mask;
            registers.sources.modify(tensix::Source::B).lanes[i] =
                std::bit_cast<uint32_t>(b[i] = normal(random)) & numerics::kBf16Mask;
        }
        for (const Source source : {Source::A, Source::B}) {  // As an unpack and a copy leave them.
            const Tile tile = registers.sources.tile(source);
            numerics::narrow(tile.lanes.data(), registers.sources.overwrite_halves(source));
            numerics::narrow(tile.lanes.data(), registers.dest.overwrite_halves({static_cast<uint32_t>(source)}));
        }
        numerics::pack_bf16_tile(registers.src_a(), bytes().data());
        memories.dram.write({}, bytes());
    }

    std::span<uint8_t> bytes(uint32_t core = 0) { return memories.l1[core].span(kAddress, kTileBytes); }

    alignas(64) Floats a{};
    alignas(64) Floats b{};
    alignas(64) Floats out{};
    Registers registers;
    Memories memories{Grid{}};
};

void add(const std::string& name, const std::function<void(Data&)>& loop, int64_t target = 0) {
    benchmark::RegisterBenchmark(name.c_str(), [loop, target](benchmark::State& state) {
        hwy::SetSupportedTargetsForTest(target);
        const auto data = std::make_unique<Data>();
        while (state.KeepRunning()) {
            loop(*data);
            benchmark::ClobberMemory();
        }
    });
}

void add_operations(const std::string& name, const std::vector<TileOp>& ops) {
    const auto loop = [ops](Data& data) {
        for (const TileOp& op : ops) {
            execute(op, data.registers, data.memories.l1[0]);
        }
    };
    for (const int64_t target : instruction_sets()) {
        add(name + "/" + hwy::TargetName(target), loop, target);
    }
}

// From slots 0 and 1 into slot 2, so that the inputs stay as they are.
template <auto kFunction>
VectorOp routine(DestWidth width) {
    static constexpr sfpu::Entry kEntry{"", [](sfpu::Routine& r) { binary(r, kFunction); }};
    return {sfpu::ProgramCache().get(kEntry, {.arguments = {0, 1, 2}, .width = width}, {}), {}, width};
}

VectorOp library_routine(std::string_view name) {
    const sfpu::Entry& entry = *std::ranges::find(sfpu::library(), name, &sfpu::Entry::name);
    return {sfpu::ProgramCache().get(entry, {.arguments = {0, 1, 2}}, {}), {}, DestWidth::Bits16};
}

sfpu::Float exponential_of(sfpu::Float a, sfpu::Float /*b*/) { return sfpu::exp_for(false, a); }
sfpu::Float exponential_of_product(sfpu::Float a, sfpu::Float b) { return sfpu::exp_fine(a * b); }

FpuProduct matmul(uint8_t phases, DestWidth width) {
    const std::array<numerics::FaceProduct, 4> faces{
        {{0, {0, 2}, {0, 1}}, {16, {1, 3}, {0, 1}}, {32, {0, 2}, {2, 3}}, {48, {1, 3}, {2, 3}}}};
    return {{.width = width, .phases = phases, .count = 4, .products = faces}, {2}};
}

void add_all() {
    constexpr DestWidth kNarrow = DestWidth::Bits16;
    add("transfer/limit: memcpy", [](Data& d) { std::memcpy(d.out.data(), d.a.data(), kTileBytes); });
    add("transfer/DRAM to L1", [](Data& d) { d.memories.read({Node::Kind::Dram, 0}, 0, d.bytes()); });
    add("transfer/L1 to DRAM", [](Data& d) { d.memories.write({Node::Kind::Dram, 0}, 0, d.bytes()); });
    add("transfer/L1 to L1", [](Data& d) { d.memories.read({Node::Kind::Worker, 0}, kAddress.offset, d.bytes(1)); });
    add_operations("transfer/unpack", {Unpack{Source::A, {kAddress}, kNarrow}});
    add_operations("transfer/move", {Move{{2}, kNarrow, false}});
    add_operations("transfer/pack", {Pack{{0}, {kAddress}}});

    add("elementwise/limit: float add", [](Data& d) { add_floats(d.a, d.b, d.out); });
    add_operations("elementwise/FPU add", {FpuBinary{{}, {2}}});
    add_operations("elementwise/FPU HiFi4 multiply", {FpuBinary{{BinaryOp::Multiply, kNarrow, false, 4}, {2}}});
    add_operations("elementwise/SFPU multiply", {library_routine("mul_binary_tile")});

    add("exp/limit: expf",
        [](Data& d) { std::ranges::transform(d.a, d.out.begin(), [](float x) { return std::exp(x); }); });
    add_operations("exp/bfloat16", {routine<exponential_of>(kNarrow)});
    add_operations("exp/float32", {routine<exponential_of_product>(DestWidth::Bits32)});

    add("matmul/limit: float", [](Data& d) { multiply_matrices(d.a, d.b, d.out); });
    add_operations("matmul/LoFi", {ClearDest{{2}, 1}, matmul(1, kNarrow)});
    add_operations("matmul/HiFi4", {ClearDest{{2}, 1}, matmul(4, kNarrow)});
    add_operations("matmul/HiFi4, 32-bit DEST", {ClearDest{{2}, 1}, matmul(4, DestWidth::Bits32)});
}

}  // namespace
}  // namespace tensim::tensix

int main(int argc, char** argv) {
    tensim::tensix::add_all();
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) {
        return 2;
    }
    benchmark::RunSpecifiedBenchmarks();
    return 0;
}
