// Notices when a condition other than a breakpoint is met.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/debug/conditions.hpp"
#include "sim/machine/chip.hpp"

namespace tensim::debug {

// How many points of a run have been reached; see `Tracer`.
using Position = uint64_t;

struct Hit {
    std::string what{};
    bool is_done = true;             // Otherwise it is about to happen.
    std::optional<Origin> origin{};  // Of the instruction that is to blame, which may lie well in the past.
    std::optional<Position> origin_position{};
    std::optional<Watch> watch{};
};

class Triggers : public Observer<BytesWritten>, public Observer<OrderingEdge>, public Observer<TileOpRun> {
public:
    Triggers(Chip& chip, const Conditions& conditions) : chip_(chip), conditions_(conditions) {}

    // Before the run goes on, since the conditions may have changed.
    void prepare();
    // After a change that no processor is to blame for.
    void accept_values();

    void at_point(Processor* arrived);
    // After a store or a call.
    void after_write(const Origin& origin, Position position, std::optional<abi::Call> call);

    void on(const BytesWritten& event) override;
    void on(const OrderingEdge& edge) override;
    void on(const TileOpRun& event) override;

    [[nodiscard]] const std::vector<Hit>& hits() const { return hits_; }
    void clear_hits() { hits_.clear(); }

private:
    [[nodiscard]] std::vector<uint8_t> value_of(const Watch& watch) const;
    bool has_changed(const Watch& watch);

    Chip& chip_;
    const Conditions& conditions_;
    std::map<uint32_t, std::vector<uint8_t>> values_;  // By watch.
    std::array<size_t, p150::kDestTiles> nans_{};      // In each slot, before the operation that is running.
    std::optional<Cycles> cycle_reached_;
    std::vector<Hit> hits_;
};

// Whether DEST holds integers, as far as the formats tell.
bool holds_integers(const tensix::Engine& engine);

}  // namespace tensim::debug
