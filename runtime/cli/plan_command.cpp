#include "runtime/cli/plan_command.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "runtime/base/text.hpp"
#include "runtime/cli/run_command.hpp"
#include "runtime/device/device.hpp"
#include "runtime/ops/operations.hpp"
#include "runtime/platform/platform.hpp"

namespace tensim {
namespace {

template <typename Names>
std::optional<size_t> index_in(const Names& names, std::string_view name) {
    const auto found = std::ranges::find(names, name);
    return found == names.end() ? std::nullopt : std::optional(static_cast<size_t>(found - names.begin()));
}

size_t choice_of(const std::string& key, std::string_view name, std::span<const std::string_view> names) {
    if (const std::optional<size_t> index = index_in(names, name)) {
        return *index;
    }
    throw BadInput(key, fmt::format("{} is unknown; {}", in_quotes(name), suggest(name, names)));
}

template <typename T>
std::vector<T> numbers_in(const std::string& key, std::string_view text, std::string_view example) {
    std::string_view rest = text.starts_with('[') && text.ends_with(']') ? text.substr(1, text.size() - 2) : text;
    std::vector<T> numbers;
    for (size_t end = 0; end != std::string_view::npos; rest.remove_prefix(std::min(end + 1, rest.size()))) {
        end = rest.find_first_of("xX,");
        const std::vector<std::string_view> words = split(rest.substr(0, end), " ");
        const std::optional<T> number = words.size() == 1 ? parse_number<T>(words[0]) : std::nullopt;
        if (!number) {
            throw BadInput(key, fmt::format("expected whole numbers such as {}, found {}", example, in_quotes(text)));
        }
        numbers.push_back(*number);
    }
    return numbers;
}

DataFormat format_named(std::string_view name) {
    std::vector<std::string_view> names;
    std::ranges::transform(kFormats, std::back_inserter(names), &FormatFacts::name);
    return kFormats[choice_of("--dtype", name, names)].format;
}

std::string_view word_for(Layout layout) { return layout == Layout::Tile ? "tiled" : "linear"; }

std::string inference_text(const Shape& shape) {
    const auto extents = std::ranges::count_if(shape, [](uint32_t extent) { return extent > 1; });
    if (ops::infer_layout(shape) == Layout::Tile) {
        return fmt::format("{} dimensions exceed 1, so it goes in tiles of faces, padded to 32 x 32", extents);
    }
    return shape.size() <= 1 ? "it is a vector or one value"
                             : "at most one dimension exceeds 1, so it is a vector in disguise";
}

// Plans the operation on tensors that hold nothing.
class Survey {
public:
    Survey(ops::Context& context, const PlanArguments& arguments)
        : context_(context),
          shape_(numbers_in<uint32_t>("SHAPE", arguments.shape, "32x8192")),
          format_(format_named(arguments.dtype)),
          memory_{static_cast<MemoryKind>(choice_of("--memory", arguments.memory, split("dram l1", " ")))} {}

    // Returns the lines about the layout.
    std::string plan(std::string_view name, const std::optional<std::string>& dims) {
        if (const std::optional<size_t> reduction = index_in(ops::kReductionNames, name == "reduce" ? "sum" : name)) {
            return reduce(static_cast<ops::Reduction>(*reduction), dims.value_or("-1"));
        }
        if (dims) {
            throw BadInput("--dim", "this is only for a reduction");
        }
        if (name == "fill") {
            const ops::Held result = ops::fill(context_, shape_, 0, {.format = format_, .memory = memory_});
            return heading(result->paging.spec().layout,
                           facts_of(format_).block_float ? "block floats exist only in tiles" : inference_text(shape_));
        }
        if (name == "tilize") {
            ops::tilize(context_, tensor(shape_, Layout::RowMajor));
        } else if (name == "untilize") {
            ops::untilize(context_, tensor(shape_));
        } else if (name == "matmul") {
            matmul();
        } else if (const std::optional<size_t> index = index_in(ops::kArithmeticNames, name)) {
            const auto arithmetic = static_cast<ops::Arithmetic>(*index);
            const ops::Operand a = tensor(shape_);
            ops::elementwise(context_, arithmetic, ops::ttnn_unit(arithmetic, a, a), a, tensor(shape_));
        } else {
            Shape column = shape_;
            column.back() = 1;
            ops::scaled_sum(context_, {tensor(shape_), tensor(shape_), tensor(shape_), tensor(column)},
                            ops::kScatterUnits);
        }
        return heading(Layout::Tile, "this operation works on tiles, whatever the shape");
    }

private:
    ops::Held tensor(const Shape& shape, Layout layout = Layout::Tile) {
        return context_.allocate(shape, format_, layout, memory_);
    }

    [[nodiscard]] std::string heading(Layout layout, std::string_view why) const {
        return fmt::format("shape: [{}] of {}\nlayout: {}\nwhy: {}\n", fmt::join(shape_, ", "), facts_of(format_).name,
                           word_for(layout), why);
    }

    std::string reduce(ops::Reduction reduction, const std::string& given) {
        const std::vector<int64_t> wanted =
            given == "all" ? std::vector<int64_t>{} : numbers_in<int64_t>("--dim", given, "0,-1");
        const std::vector<uint32_t> dims = ops::normal_dims(shape_, wanted);
        const ops::ReduceLayouts layouts = ops::infer_reduce_layouts(shape_, dims);
        const Shape kept = ops::reduced_shape(shape_, dims, false);
        ops::reduce(context_, reduction, tensor(shape_, facts_of(format_).block_float ? Layout::Tile : layouts.input),
                    {.dims = wanted});
        return heading(layouts.input, inference_text(shape_)) +
               fmt::format("accumulator: {}, for it holds [{}]: {}\noutput: {}\n", word_for(layouts.accumulator),
                           fmt::join(kept, ", "), inference_text(kept), word_for(layouts.output));
    }

    void matmul() {
        if (shape_.size() < 3) {
            throw BadInput("SHAPE", "a matmul's is MxKxN, after any dimensions of a batch");
        }
        const ops::Held a = tensor({shape_.begin(), shape_.end() - 1});
        ops::matmul(context_, a, tensor({shape_.end() - 2, shape_.end()}));
    }

    ops::Context& context_;
    Shape shape_;
    DataFormat format_;
    ops::Memory memory_;
};

}  // namespace

int plan_command(const PlanArguments& arguments) {
    std::string name = arguments.operation == "full" ? "fill" : arguments.operation;
    std::ranges::replace(name, '-', '_');
    choice_of("OP", name, split(kPlannedOperations, ", "));
    const std::atomic<bool>& interrupted = platform::catch_interrupts();
    Compiler compiler({.cancel = &interrupted});
    Device device(compiler, arguments.grid);
    ops::Context context(device, compiler, nullptr, {.tune = arguments.tune}, &interrupted);
    std::string layouts;
    try {
        layouts = Survey(context, arguments).plan(name, arguments.dims);
    } catch (const Error&) {
        if (interrupted) {
            return kExitInterrupted;
        }
        throw;
    }
    fmt::print("{}\n{}\nThese are model cycles, on a grid of {} x {}.\n", layouts, ops::describe(context.steps()),
               arguments.grid.width, arguments.grid.height);
    return kExitPassed;
}

}  // namespace tensim
