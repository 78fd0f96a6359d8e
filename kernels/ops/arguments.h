// What the host tells the library's kernels. Each struct is laid out as argument words, and the host includes this too.
#pragma once

#include <cstdint>

namespace tensim::ops::args {

inline constexpr uint32_t kInputCb = 0;  // Further inputs follow it.
inline constexpr uint32_t kMaxInputs = 4;
inline constexpr uint32_t kScalerCb = 1;
inline constexpr uint32_t kScratchCb = 4;  // One for each input, or for each data-movement processor.
inline constexpr uint32_t kPartialCb = 8;  // And the next.
inline constexpr uint32_t kOutputCb = 16;

inline constexpr uint32_t kMaxBlock = 8;

// A core's rectangle of the work. These are the only per-core arguments.
struct Share {
    uint32_t first_row;
    uint32_t rows;
    uint32_t first_column;
    uint32_t columns;
};

// Turns an index into an offset. Its pairs of extent and stride, innermost first, follow the common arguments' struct.
struct Walk {
    uint32_t first_word;
    uint32_t dims;
};

struct TiledTensor {
    uint32_t address;
    uint32_t tiles_across;
};

struct RowMajorTensor {
    uint32_t address;
    uint32_t page_stride;
    uint32_t page_bytes;
    uint32_t pages_across;
};

// Whole tiles between a tensor and a CB, which moves by `block` pages even for a tail.
struct Stream {
    TiledTensor tensor;
    uint32_t block;
};

// The part of a row-major tensor that corresponds to a tiled one. A band is a row of tiles.
struct Window {
    RowMajorTensor tensor;
    uint32_t first_row;
    uint32_t row_step;
    Walk planes;  // In rows.
    uint32_t bands_per_plane;
    uint32_t height;
    uint32_t first_byte;
    uint32_t row_bytes;
};

struct Relayout {
    Stream tiles;
    Window rows;
    uint32_t pad_word;
    uint32_t staged_rows;  // How many whole rows the staged form reads at once.
    uint32_t rows_end;
};

struct Fill {
    uint32_t address;
    uint32_t page_stride;
    uint32_t page_bytes;
    uint32_t piece_bytes;  // A share's rows are pages, and its columns are pieces of them.
    uint32_t word;
};

struct Plane {
    uint32_t bands;
    uint32_t height;
    uint32_t width;
};

struct FlushEdges {
    uint32_t source_address;
    TiledTensor target;
    Plane plane;
};

// The padding of a block float stays zero.
struct BlockFloatFill {
    TiledTensor tensor;
    Plane plane;
    uint32_t exponent;
    uint32_t mantissas;  // One byte of them.
};

enum class Arithmetic : uint8_t { Add, Subtract, Multiply };
enum class Unit : uint8_t { Fpu, Sfpu };

// What an operand's tile lacks, and is given by repeating what it has.
// NOLINTNEXTLINE(performance-enum-size): it is an argument word.
enum class Spread : uint32_t { None, FirstRow, FirstColumn, FirstElement, Constant };

struct Operand {
    uint32_t address;  // Or a constant's word.
    Spread spread;
    Walk tiles;
    uint32_t flushes;  // ttnn spreads some bfloat16 in the FPU, which changes NaN, -0 and subnormals.
};

struct Elementwise {
    uint32_t block;
    Operand operands[kMaxInputs];  // NOLINT(*-avoid-c-arrays): <array> would slow each kernel's build.
};

enum class Pool : uint8_t { Sum, Max };

// `Planes` adds whole tiles. `All` leaves one value in the first place of a tile.
enum class Axis : uint8_t { Width, Height, All, Planes };

// The input is outer x `extent` x `inner` tiles. Each of `slices` takes `depth` of the extent, and gives one tile.
struct Reduce {
    uint32_t block;
    uint32_t address;
    uint32_t extent;
    uint32_t inner;
    uint32_t slices;
    uint32_t depth;
    uint32_t last_rows;  // What is not padding in the extent's last tile.
    uint32_t last_columns;
    uint32_t vector_bytes;  // If not 0, the input is one page of this size, which is cut into tiles.
    uint32_t identity_word;
    uint32_t scaler_word;
    uint32_t chunk;   // After so many tiles the result is packed, and loaded again.
    uint32_t factor;  // A float32 that multiplies the result.
};

// The first row of each tile goes into a row-major tensor.
struct FirstRows {
    uint32_t block;
    RowMajorTensor tensor;
    uint32_t tiles_across;
    uint32_t row_bytes;
};

// A tensor that is one element wide becomes the rows of a row-major one.
struct Gather {
    uint32_t source_address;
    uint32_t source_stride;
    uint32_t source_height;  // 1 if it is row-major.
    RowMajorTensor target;
    uint32_t target_width;
};

// All in tiles, but `last_depth`. A round gives each core `block_rows` x `block_columns` of the result.
struct Matmul {
    uint32_t a_address;
    uint32_t b_address;
    uint32_t out_address;
    uint32_t batches;
    uint32_t rows;
    uint32_t depth;
    uint32_t columns;
    uint32_t last_depth;  // The elements of the last tile along the depth.
    uint32_t block_rows;
    uint32_t block_depth;
    uint32_t block_columns;
    uint32_t row_rounds;
    uint32_t column_rounds;
};

// Follows a matmul core's share. The cores of a line take one operand from one of them.
struct Line {
    uint32_t sends;
    uint32_t cores;
    uint32_t sender_x;
    uint32_t sender_y;
    uint32_t start_x;  // The line's ends, in the order that the kernel's NOC needs.
    uint32_t start_y;
    uint32_t end_x;
    uint32_t end_y;
};

}  // namespace tensim::ops::args
