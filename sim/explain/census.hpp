// Counts what each place in a kernel does to the elements that it writes, and can stop at a new NaN or infinity.
#pragma once

#include <array>
#include <map>
#include <memory>

#include "sim/explain/recipe.hpp"
#include "sim/machine/finding.hpp"
#include "sim/machine/memories.hpp"

namespace tensim::kind {
inline constexpr std::string_view kNonFinite = "non-finite";
}

namespace tensim::explain {

class Census : public Observer<TileOpRun> {
public:
    struct Entry {
        Origin origin;  // Of the first such operation.
        std::string_view call;
        std::string_view stage;
        std::array<uint64_t, kOutcomes> elements{};
    };

    struct Options {
        bool count = false;
        bool stop_at_non_finite = false;
    };

    Census(Memories& memories, Findings& findings, Options options)
        : memories_(memories), findings_(findings), options_(options) {}

    void on(const TileOpRun& run) override;

    // In the order in which they first ran.
    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

private:
    Entry& entry_of(const Origin& origin, abi::Call call, std::string_view stage);
    // Returns whether the run is to stop there.
    bool judge_sum(const TileOpIssued& issued, size_t index, const CoreState& before, const CoreState& after,
                   Entry& entry);
    void judge_sums(const TileOpIssued& issued, const CoreState& before, const CoreState& after);
    void judge_routine(const TileOpIssued& issued, const CoreState& before, const CoreState& after);
    void stop(const TileOpIssued& issued, size_t index, const CoreState& before, const CoreState& after);

    Memories& memories_;
    Findings& findings_;
    Options options_;
    Recipes recipes_;
    Recipe recipe_;
    Recipe row_end_;
    std::vector<std::optional<Exact>> operands_;
    std::unique_ptr<tensix::Registers> old_registers_ = std::make_unique<tensix::Registers>();
    L1 old_l1_{0};
    std::vector<Entry> entries_;
    std::map<std::tuple<uint32_t, StackId, std::string_view>, size_t> places_;
};

}  // namespace tensim::explain
