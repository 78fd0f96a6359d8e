#include "sim/tensix/backlog.hpp"

#include <utility>

#include "sim/sfpu/plan.hpp"

namespace tensim::tensix {
namespace {

// Costs are rough tenths of a microsecond of the host's time. Handing over lighter work would cost more than it saves.
constexpr uint32_t kHeavyOperation = 20;
constexpr uint32_t kFullBatch = 300;
constexpr uint32_t kLanding = 2;

// Waits with no pack between them show that something else reads what lands, such as a multicast.
constexpr uint32_t kMostWaitsSincePack = 3;
constexpr uint32_t kLeastLandingBytes = 512;

uint32_t cost_of(const TileOp& op) {
    if (const auto* product = std::get_if<FpuProduct>(&op)) {
        const numerics::ProductMode& mode = product->mode;
        const uint32_t rows = uint32_t{mode.count} * mode.depth * mode.rows;
        return rows * (mode.phases + 1U) / 8 * (mode.integers ? 100 : 1);
    }
    if (const auto* vector = std::get_if<VectorOp>(&op);
        vector != nullptr && !vector->program->plan && !vector->program->arithmetic) {
        return vector->program->instructions / numerics::kSfpuLanes + 1;
    }
    return 1;
}

}  // namespace

Backlog::~Backlog() {
    Backlog::finish();
    line_.l1.take_back();
}

void Backlog::submit(const TileOp& op) {
    const uint32_t cost = cost_of(op);
    if (!behind_ && cost < kHeavyOperation) {
        execute(op, line_.registers, line_.l1);
        return;
    }
    const auto* pack = std::get_if<Pack>(&op);
    uint8_t* bytes = nullptr;
    if (const auto* unpack = std::get_if<Unpack>(&op)) {
        bytes = bytes_for(*unpack);
    } else if (pack != nullptr) {
        bytes = line_.l1.lend(pack->to.address, static_cast<uint32_t>(pack->to.extent()), *this);
        waits_since_pack_ = waits_since_pack_ > kMostWaitsSincePack ? waits_since_pack_ : 0;
    }
    behind_ = true;
    open_batch().add(op, bytes);
    open_cost_ += cost;
    // What is packed will soon be asked for.
    if (open_cost_ >= (pack != nullptr ? 2 * kHeavyOperation : kFullBatch)) {
        post();
    }
}

bool Backlog::takes_landing(DramAddr from, L1Addr to, uint32_t bytes) {
    const bool pays = behind_ && bytes >= kLeastLandingBytes && waits_since_pack_ <= kMostWaitsSincePack;
    const uint8_t* source = pays ? crew_.dram().lend(from, bytes) : nullptr;
    if (source == nullptr) {
        return false;
    }
    open_batch().add_landing({source, bytes}, line_.l1.lend(to, bytes, *this));
    open_cost_ += kLanding;
    if (open_cost_ >= kFullBatch) {
        post();
    }
    return true;
}

void Backlog::finish() {
    if (std::exchange(behind_, false)) {
        open_cost_ = 0;
        waits_since_pack_ += waits_since_pack_ <= kMostWaitsSincePack ? 1U : 0U;
        crew_.catch_up(line_, std::exchange(open_, nullptr));
    }
}

Batch& Backlog::open_batch() {
    open_ = open_ != nullptr ? open_ : &crew_.take_batch();
    return *open_;
}

uint8_t* Backlog::bytes_for(const Unpack& op) {
    const auto extent = static_cast<uint32_t>(op.from.extent());
    if (extent > sizeof(Tile) || line_.l1.is_lent(op.from.address, extent)) {
        return line_.l1.lend(op.from.address, extent, *this);
    }
    if (!open_batch().has_room_for(extent)) {
        post();
    }
    return open_batch().keep_copy({line_.l1.view(op.from.address, extent), extent});
}

void Backlog::post() {
    open_cost_ = 0;
    crew_.post(line_, *std::exchange(open_, nullptr));
}

}  // namespace tensim::tensix
