#include "runtime/ops/relayout.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "runtime/base/diagnostic.hpp"
#include "runtime/ops/cost.hpp"
#include "runtime/ops/operations.hpp"

namespace tensim::ops {
namespace {

constexpr uint32_t kLongestStagedRow = 2048;
constexpr uint32_t kLongRead = 1024;

class Conversion {
public:
    Conversion(Context& context, const Relayout& relayout, bool tilizes)
        : context_(context),
          job_(relayout),
          tilizes_(tilizes),
          plane_(job_.tiles->paging.plane()),
          units_(pages_of(job_.tiles)),
          bytes_(element_bytes(format_of(job_.rows))),
          window_(job_.window.value_or(
              Window{.planes = {{units_.height / tiles_in(plane_.height), plane_.height}}, .size = plane_})) {}

    void run() {
        Step step{.name = tilizes_ ? "tilize" : "untilize",
                  .units = units_,
                  .block_limit = dest_capacity(compute_config()),
                  .simulates_close_calls = !tilizes_};
        const RelayoutCost cost{tilizes_,
                                units_,
                                {job_.rows->paging.spec().memory, bytes_ * kSide * kSide},
                                {job_.tiles->paging.spec().memory, job_.tiles->paging.page_bytes()},
                                static_cast<double>(window_.size.height) / tiles_in(plane_.height),
                                units_.height / tiles_in(plane_.height) * window_.size.height,
                                window_.size.width * bytes_,
                                job_.rows->paging.page_stride(),
                                staged_rows()};
        for (const Form form : {Form::Packer, Form::Staged, Form::Movement}) {
            const std::string_view obstacle = obstacle_to(form);
            if (job_.choices.form == form && !obstacle.empty()) {
                throw BadInput("form", std::string(obstacle));
            }
            if (obstacle.empty() && job_.choices.form.value_or(form) == form) {
                add_plans(step, form, context_.cores(), job_.choices, cost);
            }
        }
        rows_of(job_.rows);
        context_.run(std::move(step), [this](const Plan& plan) {
            ProgramBuilder program(context_, units_, plan.parts);
            plan.form == Form::Movement ? add_movement_form(program, plan.block)
                                        : add_packer_form(program, plan.block, plan.form == Form::Staged);
            return program.finish();
        });
    }

private:
    [[nodiscard]] bool converts_values() const {
        return facts_of(format_of(job_.tiles)).block_float || job_.passage == Passage::ThroughSrcA ||
               (job_.passage == Passage::AsTtnn && format_of(job_.tiles) == DataFormat::Bfloat16);
    }

    [[nodiscard]] std::string_view obstacle_to(Form form) const {
        const TensorSpec& rows = job_.rows->paging.spec();
        const bool from_dram = rows.memory == MemoryKind::Dram;
        const uint32_t alignment = from_dram && form == Form::Packer ? p150::kDramAlignment : p150::kL1Alignment;
        if (form == Form::Movement) {
            return converts_values() ? "only the packer converts values" : "";
        }
        const bool short_rows =
            from_dram && !rows.shard && window_.row_step == 1 && job_.rows->paging.page_stride() <= kLongestStagedRow;
        if (form == Form::Staged && !(tilizes_ && short_rows)) {
            return "the staged form only tilizes, from interleaved DRAM, and rows of at most 2,048 bytes";
        }
        if (bytes_ == 1) {
            return "the packer's form takes elements of 16 or 32 bits";
        }
        return window_.first_column * bytes_ % alignment == 0
                   ? ""
                   : "the packer's form needs a window that starts at an aligned column";
    }

    // In these formats every bit passes through compute unchanged.
    [[nodiscard]] DataFormat cb_format(const Held& tensor) const {
        return converts_values() ? format_of(tensor) : (bytes_ == 4 ? DataFormat::Float32 : DataFormat::UInt16);
    }

    [[nodiscard]] ComputeConfig compute_config() const {
        return {.fp32_dest_acc_en = bytes_ == 4,
                .unpack_to_dest_fp32 = bytes_ == 4 && !converts_values() ? 1U << args::kInputCb : 0U};
    }

    // Enough whole bands that each bank's read is a long one.
    [[nodiscard]] uint32_t staged_rows() const {
        return static_cast<uint32_t>(
            round_up(divide_up(p150::kDramBanks * kLongRead, job_.rows->paging.page_stride()), kSide));
    }

    [[nodiscard]] args::Stream stream(uint32_t block) const { return {{job_.tiles->address, units_.width}, block}; }

    [[nodiscard]] Words arguments(uint32_t block) const {
        Walks walks(sizeof(args::Relayout));
        const args::Window rows{rows_of(job_.rows),
                                window_.first_row,
                                window_.row_step,
                                walks.add(window_.planes),
                                tiles_in(plane_.height),
                                window_.size.height,
                                window_.first_column * bytes_,
                                window_.size.width * bytes_};
        return walks.after(words_of(args::Relayout{stream(block), rows, repeated(format_of(job_.rows), job_.pad_bits),
                                                   staged_rows(), job_.rows->paging.pages()}));
    }

    void add_packer_form(ProgramBuilder& program, uint32_t block, bool staged) const {
        program.cb(args::kInputCb, cb_format(tilizes_ ? job_.rows : job_.tiles), 2 * block);
        program.cb(args::kOutputCb, cb_format(tilizes_ ? job_.tiles : job_.rows), 2 * block);
        const Words tiles = words_of(stream(block));
        if (staged) {
            program.scratch(args::kScratchCb, staged_rows() * job_.rows->paging.page_stride());
        }
        if (tilizes_) {
            program.kernel("tilize_reader.cpp", kReaderConfig, arguments(block), {staged ? 1U : 0U}, {job_.rows});
            program.kernel("tilize_compute.cpp", compute_config(), tiles);
            program.kernel("write_tiles.cpp", kWriterConfig, tiles, {}, {job_.tiles});
        } else {
            program.kernel("read_tiles.cpp", kReaderConfig, tiles, {}, {job_.tiles});
            program.kernel("untilize_compute.cpp", compute_config(), tiles);
            program.kernel("untilize_writer.cpp", kWriterConfig, arguments(block), {}, {job_.rows});
        }
    }

    void add_movement_form(ProgramBuilder& program, uint32_t block) const {
        for (const uint32_t half : {0U, 1U}) {
            program.scratch(args::kScratchCb + half,
                            block * kSide * kSide * bytes_ + p150::kFaceSide * 3 * p150::kDramAlignment);
            program.kernel(tilizes_ ? "tilize_movement.cpp" : "untilize_movement.cpp",
                           half == 0 ? kReaderConfig : kWriterConfig, arguments(block), {half, bytes_},
                           {job_.rows, job_.tiles});
        }
    }

    Context& context_;
    const Relayout& job_;
    bool tilizes_;
    Extent plane_;
    Extent units_;
    uint32_t bytes_;
    Window window_;
};

Passage passage_of(const LayoutOptions& options) { return options.as_ttnn ? Passage::AsTtnn : Passage::Exact; }

void require_layout(const Held& tensor, Layout layout) {
    if (layout_of(tensor) != layout) {
        throw BadInput("", fmt::format("the tensor is {} already", layout == Layout::Tile ? "row-major" : "tiled"));
    }
}

Shape cropped_shape(const Shape& whole, const Shape& start, const std::optional<Shape>& wanted) {
    Shape shape = wanted.value_or(whole);
    if (start.size() != whole.size() || shape.size() != whole.size()) {
        throw BadInput(start.size() != whole.size() ? "start" : "shape",
                       fmt::format("expected a number for each dimension of [{}]", fmt::join(whole, ", ")));
    }
    for (size_t dim = 0; dim < whole.size(); ++dim) {
        if (start[dim] >= whole[dim]) {
            throw BadInput("start",
                           fmt::format("[{}] is outside [{}]", fmt::join(start, ", "), fmt::join(whole, ", ")));
        }
        shape[dim] -= wanted ? 0 : start[dim];
        if (dim + 2 < whole.size() && shape[dim] > whole[dim] - start[dim]) {
            throw BadInput(
                "shape", fmt::format("dimension {} reaches past the tensor, and only the last two can be padded", dim));
        }
    }
    return shape;
}

Window window_in(const Shape& whole, const Shape& start, const Shape& shape) {
    Window window;
    const auto kept = [&](size_t dim) { return std::min(shape[dim], whole[dim] - start[dim]); };
    uint32_t step = 1;
    for (size_t dim = whole.size(); dim-- > 0;) {
        if (dim + 1 == whole.size()) {
            window.first_column = start[dim];
            window.size.width = kept(dim);
            continue;
        }
        if (dim + 2 == whole.size()) {
            window.size.height = kept(dim);
        } else {
            window.planes.push_back({shape[dim], step});
        }
        window.first_row += start[dim] * step;
        step *= whole[dim];
    }
    return window;
}

}  // namespace

void rows_to_tiles(Context& context, const Relayout& relayout) { Conversion(context, relayout, true).run(); }

void tiles_to_rows(Context& context, const Relayout& relayout) { Conversion(context, relayout, false).run(); }

Held in_layout(Context& context, const Held& tensor, Layout layout, Passage passage) {
    if (layout_of(tensor) == layout) {
        return tensor;
    }
    Held copy = context.allocate(shape_of(tensor), format_of(tensor), layout, {});
    layout == Layout::Tile ? rows_to_tiles(context, {.rows = tensor, .tiles = copy, .passage = passage})
                           : tiles_to_rows(context, {.rows = copy, .tiles = tensor, .passage = passage});
    return copy;
}

Held tilize(Context& context, const Held& input, const TilizeOptions& options) {
    require_layout(input, Layout::RowMajor);
    const Shape& whole = shape_of(input);
    const Shape start = options.start.empty() ? Shape(whole.size(), 0) : options.start;
    const Shape shape = cropped_shape(whole, start, options.shape);
    Held result =
        context.allocate(shape, format_of(input), Layout::Tile, options.layout.memory.value_or(memory_of(*input)));
    rows_to_tiles(context, {input, result, window_in(whole, start, shape), options.pad_bits, passage_of(options.layout),
                            context.choices()});
    return result;
}

Held untilize(Context& context, const Held& input, const LayoutOptions& options) {
    require_layout(input, Layout::Tile);
    const DataFormat format = facts_of(format_of(input)).block_float ? DataFormat::Bfloat16 : format_of(input);
    Held result =
        context.allocate(shape_of(input), format, Layout::RowMajor, options.memory.value_or(memory_of(*input)));
    tiles_to_rows(context,
                  {.rows = result, .tiles = input, .passage = passage_of(options), .choices = context.choices()});
    return result;
}

}  // namespace tensim::ops
