#include "sim/explain/slicer.hpp"

#include <utility>

namespace tensim::explain {
namespace {

using Kind = Value::Kind;

// Past the first, only the element's own chain is followed. They keep a trace within a few hundred MB.
constexpr size_t kRoomyValues = 200'000;
constexpr size_t kMostValues = 500'000;

Cell overlap_of(const Cell& a, const Cell& b) {
    const uint64_t bit = std::max(a.bit, b.bit);
    return {a.space, a.unit, bit, static_cast<uint32_t>(std::min(a.end(), b.end()) - bit)};
}

}  // namespace

Slicer::Slicer(const Cell& element, uint32_t programs, uint32_t depth) : program_(programs - 1), depth_(depth) {
    want(element, 0);
}

void Slicer::read(const Journal& journal) {
    journal.backwards([this](const auto&... record) { step(record...); });
}

ValueId Slicer::add(const Cell& cell, uint32_t level) {
    trace_.push_back({.cell = cell, .level = level});
    return static_cast<ValueId>(trace_.size() - 1);
}

ValueId Slicer::want(const Cell& cell, uint32_t level) {
    ValueId& id = last_wanted_[cell.lane() % last_wanted_.size()];
    const bool still_wanted =
        cell.is_register() && id != kNoValue && trace_[id].kind == Kind::Initial && trace_[id].cell == cell;
    if (!still_wanted) {
        const auto [entry, is_new] = wanted_.try_emplace(cell, 0);
        if (is_new) {
            entry->second = add(cell, level);
        }
        id = entry->second;
    }
    trace_[id].level = std::min(trace_[id].level, level);
    return id;
}

void Slicer::withdraw(const Cell& range, std::vector<ValueId>& ids) {
    const Cell lowest{range.space, range.unit, range.bit - std::min<uint64_t>(range.bit, 31)};
    const Cell highest{range.space, range.unit, range.end()};
    for (auto entry = wanted_.lower_bound(lowest); entry != wanted_.end() && entry->first < highest;) {
        if (entry->first.overlaps(range)) {
            ids.push_back(entry->second);
            entry = wanted_.erase(entry);
        } else {
            ++entry;
        }
    }
}

Value& Slicer::settle(ValueId id, Kind kind, uint64_t record, const Origin& origin) {
    Value& value = trace_[id];
    value.kind = kind;
    value.record = record;
    value.program = program_;
    value.origin = origin;
    return value;
}

// The bits that the parts leave out were written earlier.
void Slicer::join(ValueId id, std::vector<ValueId> parts) {
    const Cell whole = trace_[id].cell;
    std::ranges::sort(parts, {}, [this](ValueId part) { return trace_[part].cell; });
    std::vector<ValueId> sources;
    uint64_t bit = whole.bit;
    const auto fill_up_to = [&](uint64_t end) {
        if (bit < end) {
            sources.push_back(want({whole.space, whole.unit, bit, static_cast<uint32_t>(end - bit)}, trace_[id].level));
        }
    };
    for (const ValueId part : parts) {
        fill_up_to(trace_[part].cell.bit);
        sources.push_back(part);
        bit = std::max(bit, trace_[part].cell.end());
    }
    fill_up_to(whole.end());
    trace_[id].kind = Kind::Joined;
    trace_[id].sources = std::move(sources);
}

// A program starts with fresh registers.
void Slicer::step(uint64_t record) {
    std::erase_if(wanted_, [&](const auto& entry) {
        const Cell& cell = entry.first;
        const bool argument = cell.space == Space::L1 && cell.byte() < p150::kFirstFreeL1.offset;
        if (cell.is_register() || argument) {
            settle(entry.second, argument ? Kind::Argument : Kind::Fresh, record, {});
        }
        return cell.is_register() || argument;
    });
    --program_;
}

void Slicer::step(uint64_t record, const BytesWritten& write) {
    using Cause = BytesWritten::Cause;
    const Cell range = bytes_at(write.to, write.bytes);
    std::vector<ValueId> ids;
    withdraw(range, ids);
    for (ValueId id : ids) {
        const Cell cell = overlap_of(trace_[id].cell, range);
        if (cell != trace_[id].cell) {
            const ValueId part = add(cell, trace_[id].level);
            join(std::exchange(id, part), {part});
        }
        const bool moved = write.cause != Cause::Store && write.cause != Cause::Word;
        settle(id, moved ? Kind::Moved : Kind::Written, record, write.origin).cause = write.cause;
        if (moved) {
            Cell from = bytes_at(write.from, 0);
            from.bit += cell.bit - range.bit;
            from.bits = cell.bits;
            const ValueId source = want(from, trace_[id].level);
            trace_[id].sources = {source};
        }
    }
}

void Slicer::step(uint64_t record, const TileOpIssued& issued) {
    std::vector<ValueId> ids;
    for (const Cell& range : Recipes::reach_of(issued)) {
        withdraw(range, ids);
    }
    if (ids.empty()) {
        return;
    }
    const auto shared = std::make_shared<const TileOpIssued>(issued);
    if (!Recipes::knows(issued)) {
        for (const ValueId id : ids) {
            settle(id, Kind::Unexplained, record, issued.origin).issued = shared;
        }
        return;
    }
    const std::vector<Cell>& results = recipes_.results_of(issued);
    std::map<size_t, ValueId> made;
    std::vector<std::pair<ValueId, std::vector<ValueId>>> joins;
    for (const ValueId id : ids) {
        const Cell cell = trace_[id].cell;
        std::vector<ValueId> parts;
        for (size_t index = results.size(); index-- > 0 && (parts.empty() || trace_[parts[0]].cell != cell);) {
            if (results[index].overlaps(cell)) {
                const auto [entry, is_new] = made.try_emplace(index, id);
                if (is_new && results[index] != cell) {
                    entry->second = add(results[index], trace_[id].level);
                }
                parts.push_back(entry->second);
            }
        }
        if (parts.empty()) {
            wanted_.emplace(cell, id);
        } else if (parts != std::vector{id}) {
            joins.emplace_back(id, std::move(parts));
        }
    }
    // Only now is it safe to want more: what this operation left alone is back among the wanted.
    for (auto& [id, parts] : joins) {
        join(id, std::move(parts));
    }
    for (const auto& [index, id] : made) {
        settle(id, Kind::Computed, record, issued.origin).issued = shared;
    }
    for (const auto& [index, id] : made) {
        compute(id, index);
    }
}

void Slicer::compute(ValueId id, size_t index) {
    auto stage = std::make_unique<Stage>();
    const Recipe& recipe = stage->recipe;
    recipes_.fill(*trace_[id].issued, index, stage->recipe);
    if (const auto* op = std::get_if<tensix::VectorOp>(&trace_[id].issued->op)) {
        trace_[id].origin = recipes_.map_of(*op).origin_of(index, trace_[id].origin);
    }
    const uint32_t level = trace_[id].level;
    if (recipe.wide && level / 2 >= depth_) {
        trace_[id].kind = Kind::TooDeep;
        return;
    }
    if (trace_.size() > (level == 0 ? kMostValues : kRoomyValues)) {
        trace_[id].kind = Kind::TooMany;
        return;
    }
    std::vector<ValueId> sources;
    sources.reserve(recipe.operands.size());
    for (const auto& [element, role] : recipe.operands) {
        const uint32_t fanned = recipe.wide && role != Operand::Role::Carried ? level | 1 : level;
        sources.push_back(role == Operand::Role::Context
                              ? kNoValue
                              : want(element.cell, element.cell.is_register() ? fanned : fanned + fanned % 2));
    }
    trace_[id].sources = std::move(sources);
    trace_[id].stage = std::move(stage);
}

}  // namespace tensim::explain
