// Changes of layout into a tensor that exists, which the other operations use too.
#pragma once

#include "runtime/ops/launch.hpp"

namespace tensim::ops {

// Where the rows of a tiled tensor lie in a row-major one.
struct Window {
    uint32_t first_row = 0;
    uint32_t row_step = 1;
    std::vector<Stride> planes{};  // In rows.
    uint32_t first_column = 0;
    Extent size{};  // What each plane has of them. The rest is padding.
};

// What a change of layout does to values.
enum class Passage : uint8_t {
    Exact,
    AsTtnn,       // bfloat16 goes through the FPU's registers.
    ThroughSrcA,  // So does float32, which becomes tf32.
};

struct Relayout {
    Held rows;
    Held tiles;
    std::optional<Window> window{};  // By default all rows, in their order.
    uint32_t pad_bits = 0;
    Passage passage = Passage::Exact;
    Choices choices{};
};

void rows_to_tiles(Context& context, const Relayout& relayout);
void tiles_to_rows(Context& context, const Relayout& relayout);

// The tensor itself if it has that layout, and otherwise an interleaved copy.
Held in_layout(Context& context, const Held& tensor, Layout layout, Passage passage = Passage::Exact);

}  // namespace tensim::ops
