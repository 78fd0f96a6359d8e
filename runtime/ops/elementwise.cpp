#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "runtime/base/diagnostic.hpp"
#include "runtime/ops/cost.hpp"
#include "runtime/ops/operations.hpp"
#include "runtime/ops/relayout.hpp"

namespace tensim::ops {
namespace {

struct Term {
    Arithmetic arithmetic;
    Unit unit;
};

Held tensor_in(const Operand& operand) {
    const Held* tensor = std::get_if<Held>(&operand);
    return tensor != nullptr ? *tensor : nullptr;
}

Held first_tensor(std::span<const Operand> operands) {
    const auto found =
        std::ranges::find_if(operands, [](const Operand& operand) { return tensor_in(operand) != nullptr; });
    if (found == operands.end()) {
        throw BadInput("", "at least one operand must be a tensor");
    }
    return tensor_in(*found);
}

// A number is rounded to the format of the first tensor.
DataFormat format_among(const Operand& operand, std::span<const Operand> operands) {
    if (const Held tensor = tensor_in(operand)) {
        return format_of(tensor);
    }
    const DataFormat format = format_of(first_tensor(operands));
    return facts_of(format).block_float ? DataFormat::Bfloat16 : format;
}

// For each dimension of the result's tiles, innermost first, how the operand's page changes along it.
std::vector<Stride> tile_strides(const Shape& operand, const Shape& result) {
    std::vector<Stride> dims;
    uint32_t step = 1;
    for (size_t back = 1; back <= result.size(); ++back) {
        const auto extent_in = [back](const Shape& shape) {
            const uint32_t extent = back <= shape.size() ? shape[shape.size() - back] : 1;
            return back <= 2 ? tiles_in(extent) : extent;
        };
        dims.push_back({extent_in(result), extent_in(operand) == 1 ? 0 : step});
        step *= extent_in(operand);
    }
    return dims;
}

args::Spread spread_of(Extent operand, Extent result) {
    if (operand.height < result.height) {
        return operand.width < result.width ? args::Spread::FirstElement : args::Spread::FirstRow;
    }
    return operand.width < result.width ? args::Spread::FirstColumn : args::Spread::None;
}

// Folds operands from the left, in one launch.
class Chain {
public:
    Chain(Context& context, std::string_view name, std::vector<Operand> operands, std::vector<Term> terms)
        : context_(context), name_(name), operands_(std::move(operands)), terms_(std::move(terms)) {
        for (const Operand& operand : operands_) {
            formats_.push_back(format_among(operand, operands_));
            if (const Held tensor = tensor_in(operand)) {
                shape_ = broadcast_shape(shape_, shape_of(tensor));
                layout_ = layout_of(tensor) == Layout::Tile ? Layout::Tile : layout_;
            }
        }
    }

    Held run(const ElementwiseOptions& options) {
        format_ = options.format.value_or(format_of(options.result ? options.result : first_tensor(operands_)));
        check_formats();
        Held result = result_for(options);
        const Held tiles = layout_ == Layout::Tile ? result : context_.allocate(shape_, format_, Layout::Tile, {});
        const uint32_t count = tiles->paging.pages();
        const auto on_sfpu = static_cast<uint32_t>(std::ranges::count(terms_, Unit::Sfpu, &Term::unit));
        Step step{.name = std::string(name_),
                  .units = {1, count},
                  .block_limit = dest_capacity(config()) / (on_sfpu > 0 ? 2 : 1)};
        const auto steps = static_cast<uint32_t>(terms_.size());
        add_list_plans(step, context_.cores(), context_.choices(),
                       StreamCost{count,
                                  steps + 1,
                                  steps + on_sfpu,
                                  on_sfpu,
                                  true,
                                  {first_tensor(operands_)->paging.spec().memory, tile_bytes({formats_[0]})},
                                  {tiles->paging.spec().memory, tile_bytes({format_})}});
        prepare_operands(tiles->paging.plane());
        context_.run(std::move(step), [&](const Plan& plan) { return program_for(plan, tiles); });
        if (tiles != result) {
            tiles_to_rows(context_, {result, tiles});
        }
        return result;
    }

private:
    void check_formats() const {
        if (!is_integer(format_) && std::ranges::none_of(formats_, is_integer)) {
            return;
        }
        if (format_ == DataFormat::UInt8 || std::ranges::count(formats_, format_) != std::ssize(formats_)) {
            refuse(fmt::format(
                "{} of integers is implemented only if operands and result are all int32, uint32 or uint16", name_));
        }
        if (std::ranges::count(terms_, Unit::Fpu, &Term::unit) > 0) {
            throw BadInput("unit", fmt::format("the FPU does not take {}", facts_of(format_).name));
        }
    }

    [[nodiscard]] Memory default_memory() const {
        for (const Operand& operand : operands_) {
            if (const Held tensor = tensor_in(operand); tensor && tensor->paging.spec().shard) {
                if (shape_of(tensor) != shape_ || layout_of(tensor) != layout_) {
                    refuse(
                        "choosing the shards of a result that differs from its sharded operand is not implemented; "
                        "give a memory_config");
                }
                return memory_of(*tensor);
            }
        }
        return memory_of(*first_tensor(operands_));
    }

    [[nodiscard]] Held result_for(const ElementwiseOptions& options) const {
        if (!options.result) {
            return context_.allocate(shape_, format_, layout_, options.memory ? *options.memory : default_memory());
        }
        if (shape_of(options.result) != shape_ || layout_of(options.result) != layout_ ||
            format_of(options.result) != format_) {
            throw BadInput("output_tensor",
                           fmt::format("the result is [{}] of {}, {}", fmt::join(shape_, ", "), facts_of(format_).name,
                                       layout_ == Layout::Tile ? "in tiles" : "row-major"));
        }
        return options.result;
    }

    void prepare_operands(Extent plane) {
        for (size_t i = 0; i < operands_.size(); ++i) {
            args::Operand& prepared = job_.operands[i];
            const Held given = tensor_in(operands_[i]);
            tensors_.push_back(given ? in_layout(context_, given, Layout::Tile,
                                                 layout_ == Layout::Tile ? Passage::AsTtnn : Passage::Exact)
                                     : nullptr);
            if (!given) {
                prepared = {repeated(formats_[i], element_bits(formats_[i], std::get<double>(operands_[i]))),
                            args::Spread::Constant,
                            {},
                            0};
                continue;
            }
            prepared = {tensors_[i]->address, spread_of(given->paging.plane(), plane),
                        walks_.add(tile_strides(shape_of(given), shape_)), 0};
            if (formats_[i] == DataFormat::Bfloat4B && prepared.spread != args::Spread::None) {
                refuse("broadcasting bfloat4_b along its last two dimensions is not implemented");
            }
        }
        for (size_t i = 0; i < 2 && formats_ == std::vector(2, DataFormat::Bfloat16) && layout_ == Layout::Tile; ++i) {
            const bool beside_row = job_.operands[1 - i].spread == args::Spread::FirstRow;
            job_.operands[i].flushes = beside_row && job_.operands[i].spread == args::Spread::FirstColumn ? 0 : 1;
        }
    }

    [[nodiscard]] ComputeConfig config() const {
        const auto is_wide = [](DataFormat format) { return facts_of(format).value_bits == 32; };
        ComputeConfig config{.fp32_dest_acc_en = is_wide(format_) || std::ranges::any_of(formats_, is_wide)};
        for (uint32_t step = 0; step < terms_.size(); ++step) {
            const auto straight_to_dest = [&](uint32_t cb, DataFormat format) {
                config.unpack_to_dest_fp32 |=
                    terms_[step].unit == Unit::Sfpu && is_wide(format) ? uint64_t{1} << cb : 0;
            };
            step == 0 ? straight_to_dest(args::kInputCb, formats_[0])
                      : straight_to_dest(args::kPartialCb + step - 1, format_);
            straight_to_dest(args::kInputCb + step + 1, formats_[step + 1]);
        }
        return config;
    }

    Program program_for(const Plan& plan, const Held& result) {
        job_.block = plan.block;
        ProgramBuilder program(context_, {1, result->paging.pages()}, plan.parts);
        Words steps{static_cast<uint32_t>(terms_.size())};
        for (const Term& term : terms_) {
            steps.insert(steps.end(), {static_cast<uint32_t>(term.arithmetic), static_cast<uint32_t>(term.unit)});
        }
        for (uint32_t i = 0; i < operands_.size(); ++i) {
            program.cb(args::kInputCb + i, formats_[i], 2 * plan.block);
            program.cb(args::kScratchCb + i, formats_[i], 1);
            if (i + 2 < operands_.size()) {
                program.cb(args::kPartialCb + i, format_, plan.block);
            }
        }
        program.cb(args::kOutputCb, format_, 2 * plan.block);
        program.kernel("elementwise_reader.cpp", kReaderConfig, walks_.after(words_of(job_)), {steps[0] + 1}, tensors_);
        program.kernel("elementwise_compute.cpp", config(), words_of(job_), steps);
        program.kernel("write_tiles.cpp", kWriterConfig, words_of(args::Stream{{result->address, 0}, plan.block}), {},
                       {result});
        return program.finish();
    }

    Context& context_;
    std::string_view name_;
    std::vector<Operand> operands_;
    std::vector<Term> terms_;
    std::vector<DataFormat> formats_;
    Shape shape_;
    Layout layout_ = Layout::RowMajor;
    DataFormat format_ = DataFormat::Bfloat16;
    std::vector<Held> tensors_;  // In tiles, and null for a number.
    args::Elementwise job_{};
    Walks walks_{sizeof(args::Elementwise)};
};

}  // namespace

Unit ttnn_unit(Arithmetic arithmetic, const Operand& a, const Operand& b, std::optional<bool> fast) {
    const std::array operands{a, b};
    const DataFormat left = format_among(a, operands);
    const DataFormat right = format_among(b, operands);
    if (left == right && (left == DataFormat::Float32 || is_integer(left))) {
        return Unit::Sfpu;
    }
    const bool multiplies = arithmetic == Arithmetic::Multiply;
    const bool block_float = facts_of(left).block_float || facts_of(right).block_float;
    return fast.value_or(!multiplies) || (multiplies && block_float) ? Unit::Fpu : Unit::Sfpu;
}

Held elementwise(Context& context, Arithmetic arithmetic, Unit unit, const Operand& a, const Operand& b,
                 const ElementwiseOptions& options) {
    return Chain(context, kArithmeticNames[static_cast<size_t>(arithmetic)], {a, b}, {{arithmetic, unit}}).run(options);
}

Held scaled_sum(Context& context, const std::array<Operand, 4>& operands, const std::array<Unit, 3>& units,
                const ElementwiseOptions& options) {
    return Chain(context, "scaled sum", {operands.begin(), operands.end()},
                 {{Arithmetic::Add, units[0]}, {Arithmetic::Add, units[1]}, {Arithmetic::Multiply, units[2]}})
        .run(options);
}

}  // namespace tensim::ops
