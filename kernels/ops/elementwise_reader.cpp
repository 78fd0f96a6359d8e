// Gives each tile of the result one whole tile of each operand. Compile-time: [operands, an accessor for each].
#include <type_traits>

#include "l1.h"

constexpr uint32_t kOperands = get_compile_time_arg_val(0);
constexpr uint32_t kFaceRows = 4 * kFaceSide;

// A tile as 64 rows of faces, each of which is `kValues` values of `kBytes`.
template <uint32_t kBytes, uint32_t kValues>
inline void spread_in(uint32_t tile, Spread spread) {
    constexpr uint32_t kRowBytes = kBytes * kValues;
    constexpr uint32_t kRepeat = kBytes == 4 ? 1 : (kBytes == 2 ? 0x00010001 : 0x01010101);
    const auto values = elements_at<kBytes>(tile);
    for (uint32_t face_row = 0; face_row < kFaceRows; ++face_row) {
        const uint32_t at = tile + face_row * kRowBytes;
        const uint32_t top = face_row & kFaceSide;
        const uint32_t source = spread == Spread::FirstRow ? top : (spread == Spread::FirstColumn ? face_row - top : 0);
        if constexpr (kValues == 1) {
            values[face_row] = values[source];
        } else if (spread != Spread::FirstRow) {
            store_up_to(at, at + kRowBytes, values[source * kValues] * kRepeat);
        } else if (face_row != source) {
            noc_async_read<kRowBytes>(get_noc_addr(tile + source * kRowBytes), at, kRowBytes);
        }
    }
}

template <uint32_t kIndex, uint32_t kAccessorOffset>
class Reader {
public:
    static constexpr auto kLayout = TensorAccessorArgs<kAccessorOffset>();
    static constexpr uint32_t kCb = kInputCb + kIndex;
    static constexpr uint32_t kTileBytes = get_tile_size(kCb);

    explicit Reader(const Elementwise& job) : operand_(job.operands[kIndex]), block_(job.block), next_(job) {}

    void start(uint32_t first, uint32_t count) {
        const auto tiles = TensorAccessor(kLayout, operand_.address, kTileBytes);
        cb_reserve_back(kCb, block_);
        uint32_t local = get_write_ptr(kCb);
        for (uint32_t tile = first; tile < first + count; ++tile, local += kTileBytes) {
            const uint32_t page = offset_of(tile, operand_.tiles);
            if (operand_.spread == Spread::None) {
                noc_async_read<kTileBytes>(tiles.get_noc_addr(page), local, kTileBytes);
                continue;
            }
            const uint32_t spare = get_write_ptr(kScratchCb + kIndex);
            if (page != spread_page_) {
                noc_async_read_barrier();
                make_whole(tiles, page, spare);
                noc_async_read_barrier();
                spread_page_ = page;
            }
            noc_async_read<kTileBytes>(get_noc_addr(spare), local, kTileBytes);
        }
        next_.start(first, count);
    }

    void push() {
        cb_push_back(kCb, block_);
        next_.push();
    }

private:
    struct End {
        explicit End(const Elementwise& /*job*/) {}
        void start(uint32_t /*first*/, uint32_t /*count*/) {}
        void push() {}
    };

    template <typename Accessor>
    void make_whole(const Accessor& tiles, uint32_t page, uint32_t tile) {
        if (operand_.spread == Spread::Constant) {
            fill_up_to(tile, tile + kTileBytes, operand_.address);
            return;
        }
        noc_async_read<kTileBytes>(tiles.get_noc_addr(page), tile, kTileBytes);
        noc_async_read_barrier();
        if (operand_.flushes != 0) {
            const bool is_row = operand_.spread == Spread::FirstRow;
            const uint32_t second_face = tile + kTileBytes / (is_row ? 4 : 2);
            flush_bfloat16(tile, kFaceSide, is_row ? 1 : kFaceSide);
            flush_bfloat16(second_face, kFaceSide, is_row ? 1 : kFaceSide);
        }
        if constexpr (kTileBytes == kFaceRows + kSide * kSide) {  // bfloat8_b, whose exponents come first.
            spread_in<1, 1>(tile, operand_.spread);
            spread_in<1, kFaceSide>(tile + kFaceRows, operand_.spread);
        } else if constexpr (kTileBytes % (kSide * kSide) == 0) {
            spread_in<kTileBytes / (kSide * kSide), kFaceSide>(tile, operand_.spread);
        }
    }

    Operand operand_;
    uint32_t block_;
    uint32_t spread_page_ = ~0U;
    std::conditional_t<kIndex + 1 < kOperands, Reader<kIndex + 1, kLayout.next_compile_time_args_offset()>, End> next_;
};

void kernel_main() {
    const auto job = common_args<Elementwise>();
    Reader<0, 1> readers(job);
    for_each_block(core_args<Share>(), job.block, [&](uint32_t /*row*/, uint32_t first, uint32_t count) {
        readers.start(first, count);
        noc_async_read_barrier();
        readers.push();
    });
}
