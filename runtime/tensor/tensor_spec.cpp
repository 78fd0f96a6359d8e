#include "runtime/tensor/tensor_spec.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "runtime/base/diagnostic.hpp"

namespace tensim {
namespace {

constexpr uint32_t kMaxPages = UINT32_MAX;
constexpr uint32_t kMaxPageBytes = uint32_t{1} << 30;
constexpr Grid kDramBanksAsGrid{p150::kDramBanks, 1};

uint32_t count_of(uint32_t extent, uint32_t unit) { return static_cast<uint32_t>(divide_up(extent, unit)); }

std::vector<CoreCoord> shard_banks(const ShardSpec& shard, Extent shards, const Grid& grid, bool in_order) {
    std::vector<CoreCoord> banks = cores_of(shard.cores, grid, shard.orientation);
    if (in_order || shard.scheme != ShardScheme::Block) {
        if (const uint64_t count = uint64_t{shards.height} * shards.width; count > banks.size()) {
            throw BadInput("", fmt::format("the tensor has {} shards, and there are {} cores", count, banks.size()));
        }
        return banks;
    }
    if (shard.cores.size() != 1) {
        throw BadInput("", "block shards need one rectangle of cores");
    }
    const auto [start, end] = shard.cores.front();
    const Extent used = shard.orientation == CoreOrder::RowMajor ? shards : Extent{shards.width, shards.height};
    if (used.width > end.x - start.x + 1 || used.height > end.y - start.y + 1) {
        throw BadInput("",
                       fmt::format("the shards need a rectangle {} cores wide and {} high", used.width, used.height));
    }
    return cores_of({{start, {start.x + used.width - 1, start.y + used.height - 1}}}, grid, shard.orientation);
}

}  // namespace

Paging::Paging(TensorSpec spec, const Grid& grid) : spec_(std::move(spec)), grid_(grid) {
    if (facts_of(spec_.format).block_float && spec_.layout != Layout::Tile) {
        throw BadInput("layout", fmt::format("{} exists only in tiles", facts_of(spec_.format).name));
    }
    if (spec_.shard && (spec_.shard->shape.height == 0 || spec_.shard->shape.width == 0)) {
        throw BadInput("shard.shape", "a shard cannot be empty");
    }
    if (spec_.page_width && (spec_.layout != Layout::RowMajor || spec_.page_width == 0U)) {
        throw BadInput("page_width", "only a row-major tensor can have one, and it cannot be 0");
    }
    at_key("shape", [&] { cut_into_pages(); });
    if (spec_.shard) {
        at_key("shard", [&] { cut_into_shards(*spec_.shard); });
    } else {
        banks_ = spec_.memory == MemoryKind::L1 ? grid.l1_banks()
                                                : cores_of({{{0, 0}, {p150::kDramBanks - 1, 0}}}, kDramBanksAsGrid);
    }
}

void Paging::cut_into_pages() {
    const Shape& shape = spec_.shape;
    const size_t rank = shape.size();
    if (rank > kMaxRank) {
        throw BadInput("", fmt::format("there are {} dimensions, and the limit is {}", rank, kMaxRank));
    }
    if (std::find(shape.begin(), shape.end(), 0U) != shape.end()) {
        throw BadInput("", "a dimension cannot be 0");
    }
    plane_ = {rank >= 2 ? shape[rank - 2] : 1, rank >= 1 ? shape[rank - 1] : 1};
    const bool tiled = spec_.layout == Layout::Tile;
    page_ = tiled ? Extent{p150::kTileSide, p150::kTileSide}
                  : Extent{1, spec_.page_width.value_or(spec_.shard ? spec_.shard->shape.width : plane_.width)};
    pages_ = {count_of(plane_.height, page_.height), count_of(plane_.width, page_.width)};
    const uint64_t bytes =
        tiled ? tile_bytes({spec_.format}) : uint64_t{page_.width} * facts_of(spec_.format).value_bits / 8;
    uint64_t pages = uint64_t{pages_.height} * pages_.width;
    for (size_t dim = 0; dim + 2 < rank && pages <= kMaxPages; ++dim) {
        pages *= shape[dim];
        planes_ *= shape[dim];
    }
    if (pages > kMaxPages || bytes > kMaxPageBytes) {
        throw BadInput("", fmt::format("[{}] is too large for any device", fmt::join(shape, ", ")));
    }
    pages_.height *= planes_;
    page_bytes_ = static_cast<uint32_t>(bytes);
}

void Paging::cut_into_shards(const ShardSpec& shard) {
    if (shard.shape.height % page_.height != 0 || shard.shape.width % page_.width != 0) {
        throw BadInput("shape", spec_.page_width ? "a shard must be whole pages"
                                                 : "a shard of a tiled tensor must be whole tiles of 32 x 32");
    }
    shard_ = {shard.shape.height / page_.height, shard.shape.width / page_.width};
    if (uint64_t{shard_.height} * shard_.width > kMaxPages) {
        throw BadInput("shape", "the shard is too large for any device");
    }
    if (shard.scheme == ShardScheme::Height && shard_.width != pages_.width) {
        throw BadInput("shape", fmt::format("a height shard must be as wide as the tensor, {}",
                                            round_up(plane_.width, page_.height)));
    }
    if (shard.scheme == ShardScheme::Width && shard_.height != pages_.height) {
        throw BadInput("shape", fmt::format("a width shard must be as high as all the tensor's rows, {}",
                                            uint64_t{pages_.height} * page_.height));
    }
    const Extent shards{count_of(pages_.height, shard_.height), count_of(pages_.width, shard_.width)};
    if (spec_.memory == MemoryKind::Dram &&
        !std::all_of(shard.cores.begin(), shard.cores.end(),
                     [](const CoreRange& range) { return kDramBanksAsGrid.contains(range.end); })) {
        throw BadInput("cores", "in DRAM these name the banks, (0,0) to (7,0); for cores, set \"memory\" to \"l1\"");
    }
    const bool in_order = spec_.page_width.has_value();  // Metalium's buffers fill any set of cores one by one.
    banks_ = at_key("cores", [&] {
        return shard_banks(shard, shards, spec_.memory == MemoryKind::Dram ? kDramBanksAsGrid : grid_, in_order);
    });
}

uint32_t Paging::page_stride() const {
    return static_cast<uint32_t>(
        round_up(page_bytes_, spec_.memory == MemoryKind::Dram ? p150::kDramAlignment : p150::kL1Alignment));
}

uint64_t Paging::bytes_per_bank() const {
    return (spec_.shard ? uint64_t{shard_.height} * shard_.width : divide_up(pages(), banks_.size())) * page_stride();
}

Paging::Window Paging::window_of(uint32_t page) const {
    const uint32_t page_row = page / pages_.width;
    const uint64_t plane = page_row / page_rows_per_plane();
    const uint32_t row = page_row % page_rows_per_plane() * page_.height;
    const uint32_t column = page % pages_.width * page_.width;
    return {(plane * plane_.height + row) * plane_.width + column,
            {std::min(page_.height, plane_.height - row), std::min(page_.width, plane_.width - column)}};
}

Paging::Place Paging::place_of(uint64_t element) const {
    const auto column = static_cast<uint32_t>(element % plane_.width);
    const auto row = static_cast<uint32_t>(element / plane_.width % plane_.height);
    const auto plane = static_cast<uint32_t>(element / plane_.width / plane_.height);
    return {(plane * page_rows_per_plane() + row / page_.height) * pages_.width + column / page_.width,
            row % page_.height, column % page_.width};
}

Paging::Home Paging::home_of(uint32_t page) const {
    size_t bank = page % banks_.size();
    uint64_t slot = page / banks_.size();
    if (spec_.shard) {
        const uint32_t row = page / pages_.width;
        const uint32_t column = page % pages_.width;
        bank = row / shard_.height * count_of(pages_.width, shard_.width) + column / shard_.width;
        slot = row % shard_.height * shard_.width + column % shard_.width;
    }
    return {spec_.memory == MemoryKind::Dram ? Node{Node::Kind::Dram, banks_[bank].x} : grid_.worker(banks_[bank]),
            slot * page_stride()};
}

Words Paging::accessor_words() const {
    const bool in_dram = spec_.memory == MemoryKind::Dram;
    Words words{(spec_.shard ? 1U : 0U) | (in_dram ? 2U : 0U), page_stride()};
    if (!spec_.shard) {
        return words;
    }
    const auto banks = static_cast<uint32_t>(banks_.size());
    // The two dimensions merge where every shard is one run of consecutive pages.
    if (shard_.width == pages_.width ||
        (shard_.height == 1 && (pages_.width % shard_.width == 0 || pages_.height == 1))) {
        words.insert(words.end(), {1, banks, pages(), shard_.height * shard_.width});
    } else {
        words.insert(words.end(), {2, banks, pages_.height, pages_.width, shard_.height, shard_.width});
    }
    for (uint32_t bank = 0; bank < banks; ++bank) {
        const NocCoord coord = in_dram ? NocCoord{banks_[bank].x, 0} : noc_coord_of(banks_[bank]);
        if (bank % 2 == 0) {
            words.push_back(0);
        }
        words.back() |= (coord.x << 8 | coord.y) << (bank % 2 * 16);
    }
    return words;
}

}  // namespace tensim
