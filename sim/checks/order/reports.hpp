// The messages of the race checks.
#pragma once

#include <set>

#include "sim/checks/buffers.hpp"
#include "sim/checks/order/open_transfers.hpp"
#include "sim/checks/order/order.hpp"
#include "sim/machine/finding.hpp"

namespace tensim::order {

// A read as the other functions take a transfer.
TransferIssued call_of(const OpenRead& read);

// `use` touches the bytes `shared` of `node`, in which a transfer is still at work.
class Reports {
public:
    Reports(Findings& findings, const BufferMap& buffers, const Order& order)
        : findings_(findings), buffers_(buffers), order_(order) {}

    [[nodiscard]] Finding not_landed(const TransferIssued& read, const Touch& use, const Node& node,
                                     L1Range shared) const;
    void read_not_landed(const TransferIssued& read, const Touch& use, const Node& node, L1Range shared);
    void source_reused(const TransferIssued& transfer, const Touch& use, const Node& node, L1Range shared);

    // A note if only the order of one NOC channel protects the use.
    void write_not_landed(const Transfer& write, const Touch& use, const Node& node, L1Range shared, Severity severity);

    // The transfer `late` has just been issued, and nothing puts `earlier` before it.
    void unordered(const Touch& earlier, const Touch& late, const Node& node);

    [[nodiscard]] std::optional<Finding> in_flight(const Origin& end, OpenTransfers& open) const;

private:
    [[nodiscard]] std::string bytes_of(const Node& node, L1Range range) const {
        return buffers_.describe(node, range.first, range.size());
    }

    Findings& findings_;
    const BufferMap& buffers_;
    const Order& order_;
    std::set<ProcessorId> noted_;  // A habit is met at every access, and worded once.
};

}  // namespace tensim::order
