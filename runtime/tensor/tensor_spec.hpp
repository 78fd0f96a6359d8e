// A tensor's description, and how it is cut into pages and dealt to banks, as tt-metal does.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/program/program.hpp"
#include "sim/arch/data_format.hpp"

namespace tensim {

using Shape = std::vector<uint32_t>;

enum class Layout : uint8_t { Tile, RowMajor };
enum class MemoryKind : uint8_t { Dram, L1 };
enum class ShardScheme : uint8_t { Height, Width, Block };

struct Extent {
    uint32_t height = 1;
    uint32_t width = 1;
};

struct ShardSpec {
    ShardScheme scheme = ShardScheme::Height;
    CoreSet cores{};
    Extent shape{};  // In elements.
    CoreOrder orientation = CoreOrder::RowMajor;
};

struct TensorSpec {
    Shape shape{};
    DataFormat format = DataFormat::Bfloat16;
    Layout layout = Layout::Tile;
    MemoryKind memory = MemoryKind::Dram;
    std::optional<ShardSpec> shard{};
    std::optional<uint32_t> page_width{};  // Of a row-major tensor, if not that of a row or a shard.
};

// Metalium's buffer, which is pages of bytes and has no shape or format.
inline TensorSpec paged_buffer(uint32_t pages, uint32_t page_bytes, MemoryKind memory) {
    return {{pages, page_bytes}, DataFormat::UInt8, Layout::RowMajor, memory, std::nullopt, page_bytes};
}

inline constexpr size_t kMaxRank = 32;

// A tensor is a stack of planes, and each plane is a grid of pages.
class Paging {
public:
    // Throws `BadInput` for a description that tt-metal refuses, or that no device could hold.
    Paging(TensorSpec spec, const Grid& grid);

    [[nodiscard]] const TensorSpec& spec() const { return spec_; }
    [[nodiscard]] uint64_t elements() const { return uint64_t{planes_} * plane_.height * plane_.width; }
    [[nodiscard]] Extent plane() const { return plane_; }  // In elements, without padding.
    [[nodiscard]] Extent page() const { return page_; }    // In elements.
    [[nodiscard]] uint32_t pages() const { return pages_.height * pages_.width; }
    [[nodiscard]] uint32_t pages_across() const { return pages_.width; }
    [[nodiscard]] uint32_t page_bytes() const { return page_bytes_; }
    [[nodiscard]] uint64_t stored_bytes() const { return uint64_t{pages()} * page_bytes_; }
    [[nodiscard]] uint32_t page_stride() const;
    [[nodiscard]] uint64_t bytes_per_bank() const;

    // The part of the tensor that a page holds; the rest of the page is padding.
    struct Window {
        uint64_t first_element;
        Extent size;
    };
    [[nodiscard]] Window window_of(uint32_t page) const;

    struct Place {
        uint32_t page;
        uint32_t row;
        uint32_t column;
    };
    [[nodiscard]] Place place_of(uint64_t element) const;

    struct Home {
        Node node;
        uint64_t offset;  // From the tensor's address.
    };
    [[nodiscard]] Home home_of(uint32_t page) const;

    // The compile-time words of `TensorAccessorArgs`.
    [[nodiscard]] Words accessor_words() const;

private:
    void cut_into_pages();
    void cut_into_shards(const ShardSpec& shard);
    [[nodiscard]] uint32_t page_rows_per_plane() const { return pages_.height / planes_; }

    TensorSpec spec_;
    Grid grid_;
    uint32_t planes_ = 1;
    Extent plane_;
    Extent page_;
    Extent pages_;  // All planes, one above the other.
    Extent shard_;  // In pages.
    uint32_t page_bytes_ = 0;
    std::vector<CoreCoord> banks_;  // A DRAM bank is (bank, 0).
};

// An array of a tensor's pages, one row of bytes for each.
inline Paging stored_form(const Paging& paging) {
    return {paged_buffer(paging.pages(), paging.page_bytes(), MemoryKind::Dram), Grid{}};
}

}  // namespace tensim
