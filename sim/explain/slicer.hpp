// Reads journals backwards, to find the last writer of each cell that an element depends on.
#pragma once

#include <map>
#include <vector>

#include "sim/explain/journal.hpp"
#include "sim/explain/trace.hpp"

namespace tensim::explain {

class Slicer {
public:
    // It follows the operands of `depth` wide sums in a row, such as two matmuls.
    Slicer(const Cell& element, uint32_t programs, uint32_t depth);

    // Each journal must end where the last began.
    void read(const Journal& journal);

    [[nodiscard]] bool wants_more() const { return !wanted_.empty(); }
    Trace take() { return std::move(trace_); }

private:
    ValueId add(const Cell& cell, uint32_t level);
    ValueId want(const Cell& cell, uint32_t level);
    void withdraw(const Cell& range, std::vector<ValueId>& ids);
    Value& settle(ValueId id, Value::Kind kind, uint64_t record, const Origin& origin);
    void join(ValueId id, std::vector<ValueId> parts);

    void step(uint64_t record);
    void step(uint64_t record, const BytesWritten& write);
    void step(uint64_t record, const TileOpIssued& issued);
    void compute(ValueId id, size_t index);

    uint32_t program_;
    uint32_t depth_;
    Trace trace_;
    std::map<Cell, ValueId> wanted_;  // Values whose writer is still to be found.
    // By lane. The results of one operation often want the same operands.
    std::vector<ValueId> last_wanted_ = std::vector(size_t{p150::kDestTiles} * numerics::kTileValues, kNoValue);
    Recipes recipes_;
};

}  // namespace tensim::explain
