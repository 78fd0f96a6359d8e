// Follows the bytes that a timing-only run has not computed or copied, and stops a kernel that depends on them.
//
// They are followed as undefined data is, but whatever a packer writes is skipped, so no lanes are.
#pragma once

#include <deque>

#include "sim/checks/data/scalar.hpp"

namespace tensim::undefined {

class SkippedData : public Observer<TransferIssued>, public Observer<TileOpIssued>, public Observer<OrderingEdge> {
public:
    // This takes the place of any other follower of the processors. In `skipped`, a real byte counts as defined.
    SkippedData(Machine& machine, const ProgramLaunch& launch, const Grid& grid, Shadow& skipped);
    ~SkippedData() override { skipped_.forget_history(); }

    void on(const TransferIssued& event) override;
    void on_many(const LocalReads& run) override;
    void on(const TileOpIssued& event) override;
    void on(const OrderingEdge& event) override;

private:
    Shadow& skipped_;
    BufferMap buffers_;
    Histories histories_;
    std::deque<ScalarFollower> followers_;
    std::vector<Tag> moved_;
};

// For a full run after a timing-only one. It stops a kernel that reads skipped bytes, as its results would look real.
class SkippedInputs : public Observer<TransferIssued>,
                      public Observer<TileOpIssued>,
                      public Observer<OrderingEdge>,
                      public Observer<L1Accessed> {
public:
    SkippedInputs(Findings& findings, const ProgramLaunch& launch, Shadow& skipped);

    void on(const TransferIssued& event) override;
    void on(const TileOpIssued& event) override;
    void on(const OrderingEdge& event) override;
    void on(const L1Accessed& event) override;

private:
    void read(const Node& node, uint64_t offset, uint64_t bytes, const Origin& origin);

    Findings& findings_;
    Shadow& skipped_;
};

}  // namespace tensim::undefined
