#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <numeric>

#include "runtime/base/diagnostic.hpp"
#include "runtime/ops/cost.hpp"
#include "runtime/ops/reduce_stages.hpp"
#include "runtime/ops/relayout.hpp"

namespace tensim::ops {
namespace {

using args::Axis;

// A vector lies in one bank, which feeds no more cores than this.
constexpr uint32_t kMostLinearSlices = 8;

uint32_t product(std::span<const uint32_t> extents) {
    return std::accumulate(extents.begin(), extents.end(), 1U, std::multiplies{});
}

bool is_transposed(const ReduceStage& stage) {
    return stage.axis == Axis::Height && !stage.linear && stage.dim + 2 < stage.shape.size();
}

// The work of one stage, without its addresses.
args::Reduce geometry_of(const ReduceStage& stage, DataFormat format) {
    const std::span<const uint32_t> shape = stage.shape;
    const uint32_t height = shape[shape.size() - 2];
    args::Reduce job{};
    job.extent = tiles_in(shape[stage.dim]);
    job.inner = 1;
    job.slices = stage.slices;
    job.last_rows = job.last_columns = kSide;
    if (stage.linear) {
        job.extent = tiles_in(job.extent);
        job.vector_bytes = shape.back() * element_bytes(format);
    } else if (stage.axis == Axis::Planes) {
        job.extent = shape[stage.dim];
        job.inner =
            product(shape.first(shape.size() - 2).subspan(stage.dim + 1)) * tiles_in(height) * tiles_in(shape.back());
    } else if (stage.axis == Axis::Height) {
        job.inner = tiles_in(shape.back());
        job.last_rows = last_elements(shape[stage.dim]);
    } else {
        job.last_rows = stage.axis == Axis::All ? height : kSide;
        job.last_columns = last_elements(shape.back());
    }
    job.depth = static_cast<uint32_t>(divide_up(job.extent, job.slices));
    job.chunk = stage.chunk == 0 ? job.depth : stage.chunk;
    job.factor = std::bit_cast<uint32_t>(stage.factor);
    return job;
}

StreamCost cost_of(const ReduceStage& stage, const TensorSpec& input, uint32_t results) {
    const uint32_t depth = geometry_of(stage, input.format).depth;
    return {results,
            depth,
            depth,
            stage.unit == Unit::Sfpu ? depth + 1 : 0,
            false,
            {input.memory, tile_bytes({input.format})},
            {MemoryKind::Dram, tile_bytes({stage.result})}};
}

// The spatial split of a vector: the perfect factor of its tiles, or a count that leaves a tail, or none.
ReduceRecipe best_linear_recipe(Reduction reduction, const TensorSpec& input, float scalar, uint32_t cores) {
    ReduceRecipe best;
    Cycles fewest = kNever;
    for (const uint32_t slices :
         block_sizes(tiles_in(tiles_in(input.shape.back())), std::min(cores, kMostLinearSlices))) {
        ReduceRecipe recipe = linear_recipe(reduction, input, scalar, slices);
        Cycles cycles;
        for (const ReduceStage& stage : recipe.stages) {
            cycles += cost_of(stage, input, stage.slices)({.parts = {1, stage.slices}});
        }
        if (cycles < fewest) {
            fewest = cycles;
            best = std::move(recipe);
        }
    }
    return best;
}

class Reducer {
public:
    Reducer(Context& context, Reduction reduction, Held input, Held result)
        : context_(context), reduction_(reduction), current_(std::move(input)), result_(std::move(result)) {}

    void run(const std::vector<ReduceStage>& stages) {
        for (size_t i = 0; i < stages.size(); ++i) {
            const ReduceStage& stage = stages[i];
            const bool last = i + 1 == stages.size();
            const Held input = input_for(stage);
            Shape shape = shape_of(input);
            shape[is_transposed(stage) ? 1 : stage.dim] = stage.slices * (stage.linear && !last ? kSide : 1);
            if (stage.axis == Axis::All) {
                shape[shape.size() - 2] = 1;
            }
            const bool has_rows = stage.axis == Axis::Height || stage.axis == Axis::All;
            const bool wants_tiles = last ? is_result(shape, Layout::Tile)
                                          : stage.slices == 1 && !is_transposed(stage) && !is_transposed(stages[i + 1]);
            current_ = place(shape, stage.result, has_rows && !wants_tiles ? Layout::RowMajor : Layout::Tile, last);
            launch(stage, input, i == 0 ? context_.choices() : Choices{});
        }
        reshape_into_result();
    }

private:
    // Whether such a tensor has the very pages of the result.
    [[nodiscard]] bool is_result(const Shape& shape, Layout layout) const {
        const Extent plane = result_->paging.plane();
        const uint32_t height = shape.size() >= 2 ? shape[shape.size() - 2] : 1;
        return layout == layout_of(result_) && (shape.empty() ? 1 : shape.back()) == plane.width &&
               (layout == Layout::RowMajor || height == plane.height);
    }

    Held place(const Shape& shape, DataFormat format, Layout layout, bool finished) {
        return finished && is_result(shape, layout) ? context_.view(result_, shape)
                                                    : context_.allocate(shape, format, layout, {});
    }

    Held input_for(const ReduceStage& stage) {
        if (stage.linear) {
            return context_.view(current_, stage.shape);
        }
        if (!is_transposed(stage)) {
            return in_layout(context_, context_.view(current_, stage.shape), Layout::Tile, stage.passage);
        }
        // The reduced dimension becomes the height, as the tiles are made from rows that lie a step apart.
        const std::span<const uint32_t> leading = std::span(stage.shape).first(stage.shape.size() - 1);
        const uint32_t inner = product(leading.subspan(stage.dim + 1));
        const uint32_t outer = product(leading.first(stage.dim));
        const Extent size{stage.shape[stage.dim], stage.shape.back()};
        Held tiles = context_.allocate({outer * inner, size.height, size.width}, format_of(current_), Layout::Tile, {});
        rows_to_tiles(context_,
                      {in_layout(context_, current_, Layout::RowMajor), tiles,
                       Window{.row_step = inner, .planes = {{inner, 1}, {outer, inner * size.height}}, .size = size}, 0,
                       stage.passage});
        return tiles;
    }

    [[nodiscard]] uint32_t identity_of(DataFormat format) const {
        const double lowest = is_integer(format) ? INT32_MIN : -std::numeric_limits<double>::infinity();
        return repeated(format, element_bits(format, reduction_ == Reduction::Max ? lowest : 0));
    }

    void launch(const ReduceStage& stage, const Held& input, const Choices& choices) {
        const DataFormat format = format_of(input);
        const bool on_fpu = stage.unit == Unit::Fpu;
        const DataFormat scaler =
            format == DataFormat::Float32 && stage.axis != Axis::Planes ? format : DataFormat::Bfloat16;
        args::Reduce job = geometry_of(stage, format);
        job.address = input->address;
        job.identity_word = identity_of(format);
        job.scaler_word = repeated(scaler, std::bit_cast<uint32_t>(stage.scaler) >> (32 - facts_of(scaler).value_bits));
        const uint32_t results = (stage.linear ? 1 : input->paging.pages() / job.extent) * stage.slices;

        ComputeConfig config{.fp32_dest_acc_en = true};
        for (const auto& [cb, held] : {std::pair{args::kInputCb, format}, std::pair{args::kPartialCb, stage.result}}) {
            config.unpack_to_dest_fp32 |= !on_fpu && element_bytes(held) == 4 ? uint64_t{1} << cb : 0;
        }
        Step step{
            .name = name_of(stage), .units = {1, results}, .block_limit = dest_capacity(config) - (on_fpu ? 0 : 1)};
        add_list_plans(step, context_.cores(), choices, cost_of(stage, input->paging.spec(), results));
        context_.run(std::move(step), [&](const Plan& plan) {
            job.block = plan.block;
            ProgramBuilder program(context_, {1, results}, plan.parts);
            program.cb(args::kInputCb, format, 2 * args::kMaxBlock);
            program.cb(args::kScalerCb, scaler, 1);
            program.cb(args::kPartialCb, stage.result, plan.block);
            program.cb(args::kOutputCb, stage.result, 2 * plan.block);
            const args::Pool pool = reduction_ == Reduction::Max ? args::Pool::Max : args::Pool::Sum;
            program.kernel("reduce_reader.cpp", kReaderConfig, words_of(job), {on_fpu ? 1U : 0U}, {input});
            program.kernel(
                "reduce_compute.cpp", config, words_of(job),
                {static_cast<uint32_t>(pool), static_cast<uint32_t>(stage.axis), static_cast<uint32_t>(stage.unit)});
            add_writer(program, plan.block);
            return program.finish();
        });
    }

    [[nodiscard]] std::string name_of(const ReduceStage& stage) const {
        constexpr std::array<std::string_view, 4> kAxes{"along the width", "down the height", "of each tile",
                                                        "of planes"};
        return fmt::format("{} {}{} on the {}", reduction_ == Reduction::Max ? "max" : "sum",
                           stage.linear ? "of a vector" : kAxes[static_cast<size_t>(stage.axis)],
                           stage.slices > 1 ? fmt::format(" in {} slices", stage.slices) : "",
                           stage.unit == Unit::Fpu ? "FPU" : "SFPU");
    }

    void add_writer(ProgramBuilder& program, uint32_t block) const {
        if (layout_of(current_) == Layout::Tile) {
            program.kernel("write_tiles.cpp", kWriterConfig, words_of(args::Stream{{current_->address, 0}, block}), {},
                           {current_});
        } else {
            const args::FirstRows rows{block, rows_of(current_), tiles_in(shape_of(current_).back()),
                                       current_->paging.page_bytes()};
            program.kernel("write_first_rows.cpp", kWriterConfig, words_of(rows), {}, {current_});
        }
    }

    // Dropping dimensions moves elements: by way of rows, which are gathered if the width was dropped.
    void reshape_into_result() {
        if (current_->id == result_->id) {
            return;
        }
        const bool gathers = current_->paging.plane().width != result_->paging.plane().width;
        if (gathers || layout_of(current_) == Layout::Tile) {
            const Held source =
                std::exchange(current_, place(shape_of(result_), format_of(result_), Layout::RowMajor, true));
            gathers ? gather(source) : tiles_to_rows(context_, {current_, source});
        }
        if (current_->id != result_->id) {
            rows_to_tiles(context_, {current_, result_});
        }
    }

    void gather(const Held& source) {
        const uint32_t bytes = element_bytes(format_of(source));
        const uint32_t width = current_->paging.plane().width;
        const args::Gather job{source->address, source->paging.page_stride(),
                               layout_of(source) == Layout::Tile ? source->paging.plane().height : 1, rows_of(current_),
                               width};
        const Extent units{current_->paging.pages(), tiles_in(width)};
        Step step{.name = "gather a column into rows", .units = units, .unit = "run"};
        add_plans(
            step, std::nullopt, context_.cores(), {},
            CopyCost{units, std::min(width, kSide), {MemoryKind::Dram, bytes}, {MemoryKind::Dram, bytes * kSide}});
        context_.run(std::move(step), [&](const Plan& plan) {
            ProgramBuilder program(context_, units, plan.parts);
            program.scratch(args::kScratchCb, kSide * (p150::kDramAlignment + bytes));
            program.kernel("gather.cpp", kReaderConfig, words_of(job), {bytes}, {source, current_});
            return program.finish();
        });
    }

    Context& context_;
    Reduction reduction_;
    Held current_;
    Held result_;
};

Held with_flushed_edges(Context& context, const Held& input) {
    Held copy = context.allocate(shape_of(input), format_of(input), Layout::Tile, {});
    Step step{.name = "pad as ttnn does", .units = pages_of(input)};
    const Access tile{MemoryKind::Dram, input->paging.page_bytes()};
    add_plans(step, std::nullopt, context.cores(), {}, CopyCost{step.units, 1, tile, tile});
    context.run(std::move(step), [&](const Plan& plan) {
        ProgramBuilder program(context, pages_of(input), plan.parts);
        program.scratch(args::kScratchCb, tile.tile_bytes);
        const args::FlushEdges job{input->address, {copy->address, copy->paging.pages_across()}, plane_of(input)};
        program.kernel("flush_edges.cpp", kReaderConfig, words_of(job), {}, {input, copy});
        return program.finish();
    });
    return copy;
}

void check(Reduction reduction, const TensorSpec& input, const Memory& memory, float scalar) {
    const std::string_view name = kReductionNames[static_cast<size_t>(reduction)];
    if (input.shape.empty()) {
        throw BadInput("", fmt::format("{} needs a tensor of at least one dimension", name));
    }
    const bool counts = input.format == DataFormat::Int32 && reduction != Reduction::Mean && scalar == 1;
    if (input.format != DataFormat::Bfloat16 && input.format != DataFormat::Float32 && !counts) {
        refuse(
            fmt::format("{} of {} is not implemented; reductions take bfloat16 and float32, and sum and max take int32 "
                        "with no scalar",
                        name, facts_of(input.format).name));
    }
    if (reduction == Reduction::Max && scalar < 0) {
        refuse("max with a negative scalar, which is a minimum, is not implemented");
    }
    if (memory.shard) {
        refuse(fmt::format("{} into a sharded result is not implemented; give an interleaved memory_config", name));
    }
}

}  // namespace

Held reduce(Context& context, Reduction reduction, const Held& input, const ReduceOptions& options) {
    const TensorSpec& spec = input->paging.spec();
    const Memory memory = options.memory.value_or(memory_of(*input));
    check(reduction, spec, memory, options.scalar);
    const std::vector<uint32_t> dims = normal_dims(spec.shape, options.dims);
    const bool linear = !options.as_ttnn && spec.layout == Layout::RowMajor && !spec.shard &&
                        input->paging.pages() == 1 && dims.back() + 1 == spec.shape.size();
    // ttnn reduces the rows of a sharded tensor as tiles.
    const Held source = spec.shard ? in_layout(context, input, Layout::Tile) : input;
    const ReduceRecipe recipe = linear ? best_linear_recipe(reduction, spec, options.scalar, context.cores())
                                       : ttnn_recipe(reduction, source->paging.spec(), dims, options);
    const Layout layout =
        options.layout.value_or(options.as_ttnn ? recipe.layout : infer_reduce_layouts(spec.shape, dims).output);
    Held result = context.allocate(reduced_shape(spec.shape, dims, options.keepdim), spec.format, layout, memory);
    const Extent plane = source->paging.plane();
    const bool padded = layout_of(source) == Layout::Tile && (plane.height % kSide != 0 || plane.width % kSide != 0);
    const bool flushes =
        options.as_ttnn && padded && spec.format == DataFormat::Bfloat16 && reduction != Reduction::Max;
    Reducer(context, reduction, flushes ? with_flushed_edges(context, source) : source, result).run(recipe.stages);
    return result;
}

}  // namespace tensim::ops
