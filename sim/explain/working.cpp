#include "sim/explain/working.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "sim/explain/reasons.hpp"
#include "sim/explain/routine.hpp"
#include "sim/explain/true_functions.hpp"
#include "sim/machine/api.hpp"

namespace tensim::explain {
namespace {

using numerics::kFaceSide;
using numerics::LaneOp;

std::string formula_of(const Stage& stage) {
    std::string text;
    for (const Term& term : stage.recipe.terms) {
        if (term.second == Term::kNone && stage.blank[term.first]) {
            continue;
        }
        const std::string_view sign = term.negative ? " - " : " + ";
        text += text.empty() ? (term.negative ? "-" : "") : sign;
        const bool rectified = stage.recipe.relu.mode != numerics::ReluMode::Off && &term == stage.recipe.terms.data();
        text +=
            rectified ? fmt::format("relu({})", operand_label(stage, term.first)) : operand_label(stage, term.first);
        text += term.second == Term::kNone ? "" : " * " + operand_label(stage, term.second);
    }
    return text;
}

class Working {
public:
    Working(const Stage& stage, const TileOpIssued& issued)
        : stage_(stage), recipe_(stage.recipe), issued_(issued), exact_(stage.exact()) {}

    std::vector<Line> lines(bool show_primitives) {
        add_exact();
        if (!recipe_.primitives.empty()) {
            add_routine(show_primitives);
        } else if (const auto* product = std::get_if<tensix::FpuProduct>(&issued_.op)) {
            add_dot_phases(product->mode);
        } else if (const auto* pack = std::get_if<tensix::Pack>(&issued_.op)) {
            add_packer_steps(*pack);
        } else if (const std::optional<Arithmetic> operation = on_the_fpu()) {
            add_phases(*operation);
        }
        add_kept();
        add_alternatives();
        return std::move(lines_);
    }

private:
    [[nodiscard]] bool is_plain_copy() const {
        return recipe_.is_copy() && recipe_.relu.mode == numerics::ReluMode::Off;
    }

    void add_exact() {
        if (exact_ && !is_plain_copy() && !recipe_.terms.empty()) {
            const std::string whole =
                recipe_.form == Recipe::Form::Maximum ? "the greatest" : "the sum of the products";
            lines_.push_back({"exact", "", value_text(*exact_), recipe_.wide ? whole : formula_of(stage_)});
        }
        if (const auto function = exact_ ? std::nullopt : true_value_of(tensim::name_of(issued_.call), stage_)) {
            exact_ = Real{function->value};
            lines_.push_back({"exact", "", value_text(*exact_), function->formula + ", in double precision"});
        }
    }

    void add_kept() {
        std::string remark = "in " + place_text(recipe_.result.cell, issued_);
        if (recipe_.form == Recipe::Form::SharedExponent) {
            remark += ": the greatest exponent of 16 elements";
        } else if (exact_ && recipe_.terms.empty() && recipe_.form == Recipe::Form::Sum) {
            remark += std::holds_alternative<tensix::Pack>(issued_.op)
                          ? ": the packer's mask for a reduction puts zero there"
                          : ": this operation puts zero there";
        } else if (exact_) {
            remark = fmt::format("{}; {} {}", error_text(*exact_, stage_.kept), name_of(stage_.kept.encoding), remark);
        }
        if (recipe_.form == Recipe::Form::Routine && remark.starts_with("exact;")) {
            remark.insert(remark.find(';'), " to double precision");
        }
        lines_.push_back(line_of("kept", stage_.kept, remark));
    }

    void add_alternative(std::string label, const Number& number, std::string_view how) {
        lines_.push_back(line_of(
            std::move(label), number,
            fmt::format(
                "{}; {}",
                same_result(number.bits, stage_.kept.bits) ? "the same" : error_text(exact_.value_or(Real{}), number),
                how)));
    }

    void add_alternatives() {
        const Number& kept = stage_.kept;
        if (!exact_ || !is_float(kept.encoding) || recipe_.form == Recipe::Form::Maximum) {
            return;
        }
        const bool unchanged = error_text(*exact_, kept) == "exact";
        if (unchanged && (recipe_.terms.empty() || recipe_.is_copy()) && recipe_.form == Recipe::Form::Sum) {
            return;
        }
        if (is_block(kept.encoding)) {
            add_block_alternative(*exact_);
            return;
        }
        const Number ieee = nearest_even(*exact_, kept.encoding);
        Reasons reasons;
        if (const std::optional<Arithmetic> operation = on_the_fpu()) {
            add_sfpu_alternatives(*operation);
            reasons = fpu_reasons(*operation);
        } else if (const std::optional<Arithmetic> pair = on_the_sfpu()) {
            add_alternative("FPU", fpu_result(*pair), fmt::format("{}_tiles", name_of(pair->op)));
            for (const StoreRounding rounding : {StoreRounding::NearestEven, StoreRounding::Truncate}) {
                reasons = sfpu_result(*pair, rounding).bits == kept.bits ? sfpu_reasons(*pair, rounding) : reasons;
            }
        } else if (!recipe_.primitives.empty()) {
            reasons = routine_reasons(stage_, *exact_);
        } else if (recipe_.is_copy()) {
            reasons = conversion_reasons(*exact_, kept);
        } else if (recipe_.wide && !same_result(ieee.bits, kept.bits)) {
            reasons = dot_reasons(*exact_);
        }
        add_alternative("IEEE", ieee, "nearest-even");
        add_reasons(reasons, lines_);
    }

    void add_block_alternative(const Real& exact) {
        const auto* pack = std::get_if<tensix::Pack>(&issued_.op);
        const std::optional<Number> nearest = nearest_in_block(exact, stage_.kept);
        if (pack != nullptr && nearest) {
            add_alternative("IEEE", *nearest, "nearest-even, with that exponent");
            add_reasons(
                nearest->bits == stage_.kept.bits ? Reasons{} : block_reasons(pack->stage.rounding, stage_.kept),
                lines_);
        }
    }

    [[nodiscard]] Reasons dot_reasons(const Real& exact) const {
        const MathFidelity fidelity = fidelity_of(issued_).value_or(MathFidelity::HiFi4);
        const Real multiplied =
            (evaluate(recipe_, stage_.exact_operands()) += left_out_by(stage_, fidelity) * Exact(-1)).real();
        return sum_reasons({fidelity, exact, multiplied, stage_.kept, stage_.kept.encoding});
    }

    void add_sfpu_alternatives(const Arithmetic& operation) {
        const std::string call = fmt::format("{}_binary_tile", name_of(operation.op));
        const std::string_view then = operation.dest == 0 ? "" : ", and an add";
        add_alternative("SFPU", sfpu_result(operation), fmt::format("{}{}", call, then));
        if (operation.width == DestWidth::Bits16 && operation.op != BinaryOp::Multiply) {
            add_alternative("SFPU", sfpu_result(operation, StoreRounding::NearestEven),
                            fmt::format("{}<NearestEven>{}", call, then));
        }
    }

    [[nodiscard]] Arithmetic arithmetic(BinaryOp op, uint32_t a, uint32_t b) const {
        return {op, stage_.operands[a].bits, stage_.operands[b].bits,
                issued_.config.fp32_dest_acc_en ? DestWidth::Bits32 : DestWidth::Bits16, issued_.config.math_fidelity};
    }

    // Empty unless the plain scalar form gives what the machine kept.
    [[nodiscard]] std::optional<Arithmetic> on_the_fpu() const {
        const auto* op = std::get_if<tensix::FpuBinary>(&issued_.op);
        if (op == nullptr || op->input == tensix::FpuInput::Integers) {
            return std::nullopt;
        }
        Arithmetic operation = arithmetic(op->mode.op, 0, 1);
        operation.fidelity = static_cast<MathFidelity>(op->mode.phases == 1 ? 0 : op->mode.phases);
        operation.dest = op->mode.accumulate ? stage_.operands[2].bits : 0;
        return fpu_result(operation).bits == stage_.kept.bits ? std::optional(operation) : std::nullopt;
    }

    [[nodiscard]] std::optional<Arithmetic> on_the_sfpu() const {
        const std::vector<Term>& terms = recipe_.terms;
        if (recipe_.primitives.empty() || terms.empty()) {
            return std::nullopt;
        }
        if (terms.size() == 1) {
            const bool product = terms[0].second != Term::kNone && !terms[0].negative;
            return product ? std::optional(arithmetic(BinaryOp::Multiply, terms[0].first, terms[0].second))
                           : std::nullopt;
        }
        const auto [a, b] = std::minmax(terms[0], terms[1], [](const Term& x, const Term& y) {
            return std::pair(x.negative, x.first) < std::pair(y.negative, y.first);
        });
        if (a.second != Term::kNone || b.second != Term::kNone || a.negative) {
            return std::nullopt;
        }
        return arithmetic(b.negative ? BinaryOp::Subtract : BinaryOp::Add, a.first, b.first);
    }

    void add_phases(const Arithmetic& operation) {
        size_t number = 0;
        for (const Phase& phase : phases_of(operation)) {
            lines_.push_back(line_of(fmt::format("phase {}", ++number), phase.kept,
                                     fmt::format("{}; adds {} * {} to make {}", error_text(phase.exact, phase.kept),
                                                 phase.a, phase.b, value_text(phase.exact))));
        }
    }

    void add_dot_phases(const numerics::ProductMode& mode) {
        const size_t groups = stage_.operands.size() / 2 / kFaceSide;
        if (mode.integers || groups != mode.depth) {
            return;
        }
        Number dest{stage_.kept.encoding, stage_.operands.back().bits};
        for (unsigned phase = 0; phase < mode.phases; ++phase) {
            for (size_t group = 0; group < groups; ++group) {
                numerics::Line a;
                numerics::Line b;
                Exact sum(dest.value());
                for (size_t k = 0; k < kFaceSide; ++k) {
                    a[k] = stage_.operands[2 * (group * kFaceSide + k)].bits;
                    b[k] = stage_.operands[2 * (group * kFaceSide + k) + 1].bits;
                    const auto [a_slice, b_slice] = slices_of(a[k], b[k], phase);
                    sum += a_slice * b_slice;
                }
                dest.bits = numerics::fpu_dot(a, b, dest.bits, mode.width, phase);
                lines_.push_back(
                    line_of(fmt::format("phase {}", phase + 1), dest,
                            fmt::format("{}; adds slices of products {} to {} to make {}", error_text(sum.real(), dest),
                                        group * kFaceSide, (group + 1) * kFaceSide - 1, value_text(sum.real()))));
            }
        }
    }

    void add_packer_steps(const tensix::Pack& op) {
        if (recipe_.terms.empty() || recipe_.operands[0].role != Operand::Role::Value ||
            !is_float(stage_.kept.encoding)) {
            return;
        }
        const Number& in_dest = stage_.operands[0];
        const Number rounded{Encoding::Bfloat16,
                             numerics::round_for_packing(in_dest.bits, op.stage.rounding, op.stage.width)};
        if (rounded.bits != in_dest.bits && rounded.bits != stage_.kept.bits) {
            lines_.push_back(
                line_of("first", rounded,
                        fmt::format("the packer rounds a to {} bits as it reads DEST, with ties away from zero",
                                    op.stage.rounding == numerics::PackRounding::SixBits ? 7 : 8)));
        }
        if (is_block(stage_.kept.encoding)) {
            const Number& largest = *std::ranges::max_element(
                stage_.operands, {}, [](const Number& number) { return numerics::magnitude_of(number.bits); });
            lines_.push_back(line_of("largest", largest, "of the 16 elements that share the exponent"));
        }
    }

    [[nodiscard]] std::string argument_text(uint32_t node, bool as_float) const {
        const Primitive& primitive = recipe_.primitives[node];
        if (primitive.kind == Primitive::Kind::Constant) {
            return as_float ? fmt::format("{}", std::bit_cast<float>(primitive.word))
                            : fmt::format("{:#x}", primitive.word);
        }
        return primitive.kind == Primitive::Kind::Operand ? operand_label(stage_, primitive.word) : names_[node];
    }

    void add_primitive(size_t node, std::string label) {
        const Primitive& primitive = recipe_.primitives[node];
        const numerics::LaneOpFacts facts = numerics::facts_of(primitive.op);
        const auto [a, b, c] = primitive.arguments;
        const auto bits = [this](uint32_t argument) { return stage_.primitives[argument].bits; };
        const bool floats = primitive.op <= LaneOp::Max || primitive.op == LaneOp::Greater;
        std::vector<std::string> arguments;
        for (const uint32_t argument : std::span(primitive.arguments).first(facts.operands)) {
            arguments.push_back(stage_.primitive_matters[argument] ? argument_text(argument, floats) : "_");
        }
        const std::optional<Real> exact = exact_result(primitive.op, bits(a), bits(b), bits(c));
        lines_.push_back(line_of(std::move(label), stage_.primitives[node],
                                 fmt::format("{} {}{}", facts.instruction, fmt::join(arguments, ", "),
                                             exact ? "; " + error_text(*exact, stage_.primitives[node]) : "")));
    }

    void add_routine(bool show_primitives) {
        names_.resize(recipe_.primitives.size());
        const std::optional<size_t> store = final_store_of(stage_);
        size_t count = 0;
        for (size_t node = 0; node < names_.size(); ++node) {
            if (recipe_.primitives[node].kind == Primitive::Kind::Lanewise && stage_.primitive_matters[node]) {
                names_[node] = fmt::format("t{}", ++count);
                if (show_primitives) {
                    add_primitive(node, names_[node]);
                }
            }
        }
        if (store && !show_primitives) {
            const Number held{Encoding::Float32, stage_.primitives[recipe_.primitives[*store].arguments[0]].bits};
            const bool narrow = stage_.kept.encoding == Encoding::Bfloat16;
            lines_.push_back(
                line_of("register", held,
                        fmt::format("after {} primitive{}; the DEST store {}", count - 1, count == 2 ? "" : "s",
                                    held.bits == stage_.kept.bits ? "changes nothing"
                                                                  : (narrow ? "cuts it to 16 bits" : "flushes it"))));
        }
    }

    const Stage& stage_;
    const Recipe& recipe_;
    const TileOpIssued& issued_;
    std::optional<Real> exact_;
    std::vector<std::string> names_;
    std::vector<Line> lines_;
};

}  // namespace

Line line_of(std::string label, const Number& number, std::string remark) {
    return {std::move(label), hex_text(number), value_text(number), std::move(remark)};
}

void add_reasons(const std::vector<std::string>& reasons, std::vector<Line>& lines) {
    for (const std::string& reason : reasons) {
        lines.push_back({&reason == reasons.data() ? "why" : "", "", "", reason});
    }
}

std::string place_text(const Cell& cell, const TileOpIssued& issued) {
    const uint32_t lane = cell.lane() % numerics::kTileValues;
    const std::string at = fmt::format("[{}, {}]", lane / 512 * 16 + lane / 16 % 16, lane / 256 % 2 * 16 + lane % 16);
    switch (cell.space) {
        case Space::SrcA: return "SrcA " + at;
        case Space::SrcB: return "SrcB " + at;
        case Space::Dest:
            return fmt::format("DEST slot {} {}", cell.lane() / numerics::kTileValues % dest_capacity(issued.config),
                               at);
        case Space::Kept:
            return fmt::format("SFPU register {}, lane {}", lane / numerics::kSfpuLanes, lane % numerics::kSfpuLanes);
        default:
            return fmt::format("{} at {:#x}", issued.cb ? fmt::format("CB {}", issued.cb->index) : "L1", cell.byte());
    }
}

std::string operand_label(const Stage& stage, size_t index) {
    const Recipe& recipe = stage.recipe;
    if (index < recipe.operands.size() && recipe.operands[index].role == Operand::Role::Carried) {
        return recipe.result.cell.is_register() ? "dest" : "old";
    }
    if (recipe.form == Recipe::Form::SharedExponent) {
        return "largest";
    }
    if (!recipe.wide) {
        return {static_cast<char>('a' + index)};
    }
    const bool in_pairs = recipe.form == Recipe::Form::Sum && recipe.primitives.empty();
    return in_pairs ? fmt::format("{}{}", "ab"[index % 2], index / 2) : fmt::format("a{}", index);
}

std::string title_of(const Stage& stage, const TileOpIssued& issued) {
    if (const std::optional<MathFidelity> fidelity = fidelity_of(issued)) {
        return fmt::format("{}, {}", stage.recipe.name, name_of(*fidelity));
    }
    return stage.recipe.primitives.empty() ? std::string(stage.recipe.name)
                                           : fmt::format("SFPU {}", tensim::name_of(issued.call));
}

std::vector<Line> working_of(const Stage& stage, const TileOpIssued& issued, bool show_primitives) {
    return Working(stage, issued).lines(show_primitives);
}

}  // namespace tensim::explain
