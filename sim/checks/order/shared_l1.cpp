#include "sim/checks/order/shared_l1.hpp"

namespace tensim::order {
namespace {

constexpr size_t kMostClaims = 128;
constexpr size_t kMostClosed = 8;

}  // namespace

SharedL1::Standing SharedL1::standing_of(const Claim& claim, const Clock& clock) const {
    if (clock.knows(claim.transfer->agent(), claim.transfer->done)) {
        return Standing::Complete;
    }
    Standing standing = Standing::Open;
    for (uint8_t slot = 0; slot < kAgentsPerCore; ++slot) {
        if (const Claim::Witness& witness = claim.witnesses[slot]; clock.knows({core_, slot}, witness.epoch)) {
            standing = std::max(standing, witness.by_habit ? Standing::ByHabit : Standing::Complete);
        }
    }
    return standing;
}

void SharedL1::claim(const TransferPtr& transfer, const Touch& touch, bool counted) {
    if (!counted && transfer->agent().core != core_) {
        check_logs(*transfer, touch);
    }
    std::erase_if(claims_, [&](const Claim& old) {
        return touch.range.holds(old.range) &&
               (touch.writes() || (!old.writes && old.transfer->agent() == transfer->agent()));
    });
    if (claims_.size() == kMostClaims) {
        claims_.erase(claims_.begin(), claims_.begin() + kMostClaims / 4);
    }
    claims_.push_back({touch.range, touch.writes(), counted, transfer});
}

void SharedL1::claim_closed(const TransferPtr& transfer, L1Range range, bool writes) {
    if (closed_.size() == kMostClosed) {
        closed_.erase(closed_.begin());
    }
    closed_.push_back({range, writes, false, transfer});
}

void SharedL1::check_logs(Transfer& transfer, const Touch& touch) {
    for (uint8_t slot = 0; slot < kAgentsPerCore; ++slot) {
        const Agent other{core_, slot};
        for_each_unknown(slot, order_.clock(touch.agent()).of(other), [&](const Touch& earlier) {
            if (earlier.writes() == touch.writes() || !earlier.range.overlaps(touch.range)) {
                return;
            }
            if (!touch.is_small_transfer()) {
                reports_.unordered(earlier, touch, l1_of(core_));
                return;
            }
            transfer.is_flag = true;
            if (!touch.writes()) {
                order_.assume(other, touch.agent());
            }
        });
    }
}

bool SharedL1::may_conflict(Agent agent, L1Range range, bool writes) const {
    const auto meets = [&](const Claim& claim) { return claim.writes != writes && claim.range.overlaps(range); };
    const auto is_open = [&](const Claim& claim) {
        return meets(claim) && standing_of(claim, order_.clock(agent)) != Standing::Complete;
    };
    return std::ranges::any_of(claims_, is_open) || std::ranges::any_of(closed_, meets);
}

void SharedL1::check_claim(const Claim& claim, const Touch& touch) {
    Transfer& transfer = *claim.transfer;
    const Clock& clock = order_.clock(touch.agent());
    const Standing standing = standing_of(claim, clock);
    // A page of another sender's may be pushed early, if its consumer then waits for it.
    if (standing == Standing::Complete || claim.counted ||
        (touch.how == Touch::How::Push && transfer.agent() != touch.agent())) {
        return;
    }
    const L1Range shared = claim.range.common(touch.range);
    const bool told = clock.knows(transfer.agent(), transfer.issued);
    if (transfer.is_flag || (!told && (claim.range.size() <= kFlagBytes || touch.is_small_transfer()))) {
        transfer.is_flag = true;
        claim.writes ? order_.assume(transfer.agent(), touch.agent()) : order_.assume(touch.agent(), transfer.agent());
    } else if (!claim.writes) {
        reports_.source_reused(transfer.call, touch, l1_of(core_), shared);
    } else if (told || touch.range.holds(claim.range) || claim.range.holds(touch.range)) {
        reports_.write_not_landed(transfer, touch, l1_of(core_), shared,
                                  standing == Standing::ByHabit ? Severity::Note : Severity::Error);
    }
}

void SharedL1::check_closed(const Claim& claim, const Touch& touch) {
    const Transfer& transfer = *claim.transfer;
    const Clock& clock = order_.clock(touch.agent());
    const auto is_heard = [&](const Transfer::Witness& witness) { return clock.knows(witness.agent, witness.epoch); };
    if (!clock.knows(transfer.agent(), transfer.issued) || clock.knows(transfer.agent(), transfer.sent) ||
        std::ranges::any_of(transfer.witnesses, is_heard)) {
        return;
    }
    if (claim.writes) {
        reports_.read_not_landed(transfer.call, touch, l1_of(core_), claim.range.common(touch.range));
    } else {
        reports_.source_reused(transfer.call, touch, l1_of(core_), claim.range.common(touch.range));
    }
}

void SharedL1::check(const Touch& touch) {
    const auto meets = [&](const Claim& claim) {
        return claim.writes != touch.writes() && claim.range.overlaps(touch.range);
    };
    for (const Claim& claim : claims_) {
        if (meets(claim)) {
            check_claim(claim, touch);
        }
    }
    for (const Claim& claim : closed_) {
        if (meets(claim)) {
            check_closed(claim, touch);
        }
    }
}

// The ISA promises the order only of a write that was flushed before the next one.
void SharedL1::witness(Agent agent, const Transfer& signal) {
    for (Claim& claim : claims_) {
        Transfer& data = *claim.transfer;
        Claim::Witness& witness = claim.witnesses[agent.slot];
        if (!claim.writes || data.issued > signal.issued || !data.travels_with(signal)) {
            continue;
        }
        const bool by_habit =
            &data != &signal && (signal.call.kind == TransferKind::Increment || data.sent > signal.issued);
        if (witness.epoch == kNotYet) {
            data.witnesses.push_back({agent, order_.now(agent)});
        }
        witness = {std::min(witness.epoch, order_.now(agent)),
                   by_habit && (witness.epoch == kNotYet || witness.by_habit)};
    }
}

const Transfer* SharedL1::take_word(Agent agent, L1Range word) {
    const Transfer* last = nullptr;
    for (const Claim& claim : claims_) {
        if (claim.writes && !claim.counted && claim.range.overlaps(word) &&
            claim.witnesses[agent.slot].epoch == kNotYet) {
            last = claim.transfer.get();
            order_.clock(agent).join(last->clock);
            witness(agent, *last);
        }
    }
    return last;
}

void SharedL1::take_stores(Agent agent, L1Range loaded) {
    for (uint8_t slot = 0; slot < kAgentsPerCore; ++slot) {
        const Epoch known = order_.clock(agent).of({core_, slot});
        bool found = false;
        if (last_stores_[slot] > known) {
            for_each_unknown(slot, known, [&](const Touch& earlier) {
                found = found || (earlier.how == Touch::How::Store && earlier.range.overlaps(loaded));
            });
        }
        if (found) {
            order_.assume({core_, slot}, agent);
        }
    }
}

}  // namespace tensim::order
