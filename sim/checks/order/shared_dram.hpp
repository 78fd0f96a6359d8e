// The last write and the last read of recently used pages of DRAM.
#pragma once

#include "sim/checks/order/reports.hpp"

namespace tensim::order {

// Pages share a fixed number of places, so a race may be missed if thousands of others come between its two sides.
class SharedDram {
public:
    SharedDram(const BufferMap& buffers, Order& order, Reports& reports)
        : buffers_(buffers), order_(order), reports_(reports) {}

    void read(const Touch& touch, const Node& bank);
    void write(const Touch& touch, const Node& bank, const TransferPtr& transfer);

private:
    static constexpr size_t kPlaces = 4096;

    struct Read {
        Touch touch;
        Epoch epoch = 0;
        uint32_t bank = 0;
    };

    // Calls `visit(place)` for each page, and cuts the range at the end of its tensor.
    template <typename Visit>
    void for_each_page(const Node& bank, L1Range& range, Visit visit) const;

    [[gnu::noinline]] void check_read(const Touch& touch, const Node& bank, Transfer& write);

    const BufferMap& buffers_;
    Order& order_;
    Reports& reports_;
    L1Range written_;  // It holds every write, and spares most reads of inputs a look at the table.
    std::vector<Read> reads_{kPlaces};
    std::vector<TransferPtr> writes_{kPlaces};
};

}  // namespace tensim::order
