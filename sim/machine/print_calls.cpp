// Handlers for prints. They turn the kernel's words into pieces, which an observer makes into text.
#include <fmt/format.h>

#include <bit>
#include <cmath>

#include "sim/arch/faces.hpp"
#include "sim/machine/api_rows.hpp"
#include "sim/machine/literals.hpp"

namespace tensim::calls {
namespace {

using abi::PrintPiece;

void emit(const CallContext& context, PrintPiece piece, uint64_t bits, std::string_view text = {}) {
    context.chip.observers.notify(PiecePrinted{context.origin, piece, bits, text});
}

void begin_print(CallContext& context) { context.processor.print_began = context.origin.cycle; }

// Gives back the time that the arguments took. A load from L1 among them may have moved the clock on.
void end_print(CallContext& context) {
    Cycles& time = context.processor.hart.time;
    time = std::min(time, std::max(std::exchange(context.processor.print_began, kNever), context.chip.now));
}

void put_piece(CallContext& context) {
    constexpr size_t kLongest = 4096;
    const auto piece = static_cast<PrintPiece>(std::min(context.argument(0), uint32_t{UINT8_MAX}));
    const uint64_t bits = uint64_t{context.argument(2)} << 32 | context.argument(1);
    if (piece != PrintPiece::Text && piece != PrintPiece::Format && piece != PrintPiece::Waypoint) {
        emit(context, piece, bits);
    } else if (const auto text = literal_at(context.processor, context.argument(1), kLongest)) {
        emit(context, piece, bits, *text);
    } else {
        emit(context, piece, bits, fmt::format("{:#x}", bits));
    }
}

struct Element {
    PrintPiece piece;
    uint64_t bits;
};

// The index counts in the order of memory.
Element element_of(std::span<const uint8_t> tile, const TileFormat& format, uint32_t index) {
    const uint32_t width = facts_of(format.format).value_bits;
    uint32_t bits = 0;
    std::memcpy(&bits, &tile[exponent_bytes(format) + index * width / 8], divide_up(width, 8U));
    if (facts_of(format.format).block_float) {
        constexpr int kBias = 127;
        bits = bits >> (index * width % 8) << (8 - width);
        const float magnitude = std::ldexp(static_cast<float>(bits & 0x7F), tile[index / p150::kFaceSide] - kBias - 6);
        return {PrintPiece::Float, std::bit_cast<uint32_t>((bits & 0x80) != 0 ? -magnitude : magnitude)};
    }
    switch (format.format) {
        case DataFormat::Bfloat16: return {PrintPiece::Float, bits << 16};
        case DataFormat::Float32: return {PrintPiece::Float, bits};
        case DataFormat::Int32: return {PrintPiece::Signed, static_cast<uint64_t>(static_cast<int32_t>(bits))};
        default: return {PrintPiece::Unsigned, bits};
    }
}

// CB, its pointer, tile, whether rows end in newlines, whether to untilize, and start, end and step of rows and
// columns.
void put_slice(CallContext& context) {
    const uint32_t cb = context.argument(0);
    const std::optional<TileFormat> format =
        cb < p150::kCbCount ? (*context.processor.kernel.formats)[cb] : std::nullopt;
    if (!format) {
        emit(context, PrintPiece::Text, 0, fmt::format("(CB {} is not declared)", cb));
        return;
    }
    const L1Addr address{context.argument(1) + context.argument(2) * tile_bytes(*format)};
    if (!L1::contains(address.offset, tile_bytes(*format))) {
        emit(context, PrintPiece::Text, 0, fmt::format("(the tile at {:#x} is not in L1)", address.offset));
        return;
    }
    context.require_real(address, tile_bytes(*format));
    const auto tile = context.l1().span(address, tile_bytes(*format));
    const auto step = [&](size_t argument) { return std::clamp(context.argument(argument), 1U, p150::kTileSide); };
    const uint32_t columns = std::min(context.argument(9), format->shape.width);
    for (uint32_t row = context.argument(5); row < std::min(context.argument(6), format->shape.height);
         row += step(7)) {
        for (uint32_t column = context.argument(8); column < columns; column += step(10)) {
            const uint32_t index = context.argument(4) != 0 ? index_in_faces(format->shape, row, column)
                                                            : row * format->shape.width + column;
            const Element element = element_of(tile, *format, index);
            emit(context, element.piece, element.bits,
                 context.argument(3) != 0 && column + step(10) >= columns ? "\n" : " ");
        }
    }
    emit(context, PrintPiece::Text, 0);
}

}  // namespace

std::span<const ApiCall> print_rows() {
    // clang-format off
    static constexpr ApiCall kRows[] = {
        {"the start of a print", &timing::kFreeCall, {begin_print, begin_print, begin_print, begin_print}},
        {"the end of a print", &timing::kFreeCall, {end_print, end_print, end_print, end_print}, always},
        {"a piece of a print", &timing::kFreeCall, {put_piece, put_piece, put_piece, put_piece}, always},
        {"TileSlice", &timing::kFreeCall, {put_slice, put_slice, put_slice, put_slice}, always},
    };
    // clang-format on
    return kRows;
}

}  // namespace tensim::calls
