#include "runtime/ops/cost.hpp"
#include "runtime/ops/launch.hpp"
#include "runtime/ops/operations.hpp"
#include "runtime/tensor/host_tensor.hpp"

namespace tensim::ops {
namespace {

// Long rows are cut into pieces of this size, so that a vector is shared among cores too.
constexpr uint32_t kPieceBytes = 4096;

args::BlockFloatFill block_float_fill(const Held& result, uint32_t bits) {
    const Paging pair({{2}, format_of(result)}, Grid{});
    auto elements = std::bit_cast<std::array<uint8_t, 8>>(std::array{bits, bits});
    std::vector<uint8_t> tile(pair.page_bytes());
    encode_page(pair, 0, {format_of(result), 0, elements}, tile);
    return {{result->address, result->paging.pages_across()},
            plane_of(result),
            tile[0],
            tile[exponent_bytes({format_of(result)})]};
}

}  // namespace

Held fill(Context& context, const Shape& shape, uint32_t bits, const FillOptions& options) {
    const bool block_float = facts_of(options.format).block_float;
    const Layout layout = options.layout.value_or(block_float ? Layout::Tile : infer_layout(shape));
    Held result = context.allocate(shape, options.format, layout, options.memory);
    const Paging& paging = result->paging;
    const auto piece = std::min(kPieceBytes, static_cast<uint32_t>(round_up(paging.page_bytes(), p150::kL1Alignment)));
    const Extent units = block_float
                             ? pages_of(result)
                             : Extent{paging.pages(), static_cast<uint32_t>(divide_up(paging.page_bytes(), piece))};
    Step step{.name = "fill", .units = units, .unit = layout == Layout::Tile ? "tile" : "run"};
    add_plans(step, std::nullopt, context.cores(), context.choices(), FillCost{units, {options.memory.kind, piece}});
    context.run(std::move(step), [&](const Plan& plan) {
        ProgramBuilder program(context, units, plan.parts);
        if (block_float) {
            program.cb(args::kScratchCb, options.format, 1);
            program.kernel("fill_block_float.cpp", kWriterConfig, words_of(block_float_fill(result, bits)), {},
                           {result});
        } else {
            const args::Fill job{result->address, paging.page_stride(), paging.page_bytes(), piece,
                                 repeated(options.format, bits)};
            program.scratch(args::kScratchCb, piece);
            program.kernel("fill.cpp", kWriterConfig, words_of(job), {}, {result});
        }
        return program.finish();
    });
    return result;
}

}  // namespace tensim::ops
