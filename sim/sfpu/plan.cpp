#include "sim/sfpu/plan.hpp"

#include <algorithm>
#include <cstring>

namespace tensim::sfpu {
namespace {

using numerics::HalfTile;
using numerics::kTileValues;
using numerics::Tile;

constexpr uint32_t kValues = 1U << 16;

// A table takes 256 KiB, and a kernel may have a program for each of thousands of scalars.
constexpr int kMostTables = 128;
std::atomic<int> tables_alive = 0;

bool moves_whole_tile(const Step& step) {
    return step.width == kTileValues && step.indices.empty() && step.value % kTileValues == 0;
}

}  // namespace

Plan::~Plan() { tables_alive -= has_table_ ? 1 : 0; }

bool Plan::count_run(const Steps& steps) const {
    const uint32_t run = runs_ < kRunsBeforeTable ? runs_.fetch_add(1) + 1 : 0;
    if (run == kRunsBeforeTable && tables_alive < kMostTables) {
        make_table(steps);
    }
    return has_table_;
}

void Plan::make_table(const Steps& steps) const {
    table_.reserve(kValues);
    Tile in;
    Tile out;
    for (uint32_t first = 0; first < kValues; first += kTileValues) {
        for (uint32_t lane = 0; lane < kTileValues; ++lane) {
            in.lanes[lane] = (first + lane) << 16;
        }
        steps(in, out);
        table_.insert(table_.end(), out.lanes.begin(), out.lanes.end());
    }
    if (std::ranges::all_of(table_, [](uint32_t lane) { return lane % kValues == 0; })) {
        half_table_.resize(kValues);
        std::ranges::transform(table_, half_table_.begin(),
                               [](uint32_t lane) { return static_cast<uint16_t>(lane >> 16); });
        table_ = {};
    }
    ++tables_alive;
    has_table_ = true;
}

// Gathering in a vector spares the host a store for each value.
void Plan::look_up(const HalfTile& in, HalfTile& out) const {
    using Eight = uint16_t __attribute__((vector_size(16)));
    const uint16_t* table = half_table_.data();
#pragma GCC unroll 4
    for (size_t first = 0; first < kTileValues; first += 8) {
        Eight found{};
#pragma GCC unroll 8
        for (size_t lane = 0; lane < 8; ++lane) {
            found[lane] = table[in.lanes[first + lane]];
        }
        std::memcpy(&out.lanes[first], &found, sizeof found);
    }
}

void Plan::look_up(const HalfTile& in, Tile& out) const {
    const uint32_t* table = table_.data();
#pragma GCC unroll 16
    for (size_t lane = 0; lane < kTileValues; ++lane) {
        out.lanes[lane] = table[in.lanes[lane]];
    }
}

bool tables_are_scarce() { return tables_alive > kMostTables / 2; }

std::shared_ptr<const Plan> plan_for(const Program& program) {
    constexpr ptrdiff_t kFewestPrimitives = 4;
    const std::vector<Step>& steps = program.steps;
    const auto count = [&](Step::Kind kind) { return std::ranges::count(steps, kind, &Step::kind); };
    const ptrdiff_t primitives = count(Step::Kind::Lanewise);
    const auto load = std::ranges::find(steps, Step::Kind::Load, &Step::kind);
    const bool fits = primitives >= kFewestPrimitives &&
                      primitives + count(Step::Kind::Constant) + 2 == std::ssize(steps) && load != steps.end() &&
                      steps.back().kind == Step::Kind::Store && moves_whole_tile(*load) &&
                      moves_whole_tile(steps.back());
    return fits ? std::make_shared<const Plan>(load->value, steps.back().value) : nullptr;
}

}  // namespace tensim::sfpu
