#include "sim/arch/grid.hpp"

#include <array>
#include <numeric>
#include <random>
#include <utility>

namespace tensim {
namespace {

constexpr NocCoord kFirstDramPort{17, 12};
constexpr uint32_t kPortsPerBank = 3;
constexpr uint32_t kBanksPerColumn = 4;

// The physical row of each port, for the banks of either DRAM column.
constexpr std::array<uint32_t, 12> kDramPortRows{0, 1, 11, 2, 10, 3, 9, 4, 8, 5, 7, 6};

// tt-metal deals the banks with libstdc++'s shuffle. Other libraries shuffle differently, so its draws are spelt out.
std::vector<uint32_t> shuffled_banks(uint32_t count) {
    std::minstd_rand0 engine(0);
    const auto draw_below = [&engine](uint32_t bound) {
        const auto bucket = (std::minstd_rand0::max() - std::minstd_rand0::min()) / bound;
        for (;;) {
            if (const auto drawn = (engine() - std::minstd_rand0::min()) / bucket; drawn < bound) {
                return static_cast<uint32_t>(drawn);
            }
        }
    };
    std::vector<uint32_t> banks(count);
    std::iota(banks.begin(), banks.end(), 0U);
    uint32_t next = 1;
    if (count % 2 == 0) {
        std::swap(banks[next++], banks[draw_below(2)]);
    }
    for (; next < count; next += 2) {
        const uint32_t both = draw_below((next + 1) * (next + 2));
        std::swap(banks[next], banks[both / (next + 2)]);
        std::swap(banks[next + 1], banks[both % (next + 2)]);
    }
    return banks;
}

}  // namespace

NocCoord noc_coord_of(CoreCoord core) { return {core.x + (core.x < 7 ? 1 : 3), core.y + 2}; }

NocCoord dram_port(uint32_t bank, uint32_t noc) {
    const uint32_t noc0_port = bank >= 1 && bank <= 3 ? 0 : 2;
    return {kFirstDramPort.x + bank / kBanksPerColumn,
            kFirstDramPort.y + bank % kBanksPerColumn * kPortsPerBank + (noc == 0 ? noc0_port : 1)};
}

Node Grid::worker(CoreCoord core) const {
    // Disabled columns vary by card. Up to 12 wide, this is a known 120-tile card, which lacks columns 7 and 10.
    const uint32_t column = width <= 12 ? core.x + (core.x < 6 ? 1 : 5) : noc_coord_of(core).x;
    return {Node::Kind::Worker, index_of(core), {column, core.y + 2}};
}

std::optional<Node> Grid::node_at(NocCoord coord) const {
    const uint32_t dram_column = coord.x - kFirstDramPort.x;
    const uint32_t port = coord.y - kFirstDramPort.y;
    if (dram_column < 2 && port < kDramPortRows.size()) {
        return Node{Node::Kind::Dram,
                    dram_column * kBanksPerColumn + port / kPortsPerBank,
                    {dram_column * 9, kDramPortRows[port]}};
    }
    const CoreCoord core{coord.x - (coord.x < 8 ? 1 : 3), coord.y - 2};
    if (contains(core) && noc_coord_of(core) == coord) {
        return worker(core);
    }
    return std::nullopt;
}

std::vector<CoreCoord> Grid::l1_banks() const {
    const std::vector<uint32_t> bank_of_core = shuffled_banks(cores());
    std::vector<CoreCoord> banks(cores());
    for (uint32_t core = 0; core < cores(); ++core) {
        banks[bank_of_core[core]] = core_at(core);
    }
    return banks;
}

}  // namespace tensim
