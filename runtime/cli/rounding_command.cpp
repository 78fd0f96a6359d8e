#include "runtime/cli/rounding_command.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/diagnostic.hpp"
#include "runtime/base/files.hpp"
#include "runtime/base/table.hpp"
#include "runtime/base/text.hpp"
#include "runtime/explain/rounding_report.hpp"

namespace tensim {
namespace {

using namespace explain;

// About a second's work.
constexpr uint64_t kMostValues = 2048;
constexpr uint64_t kMostPairs = kMostValues * kMostValues;

template <typename T>
T choice(const std::string& key, const std::string& given, const std::vector<std::string_view>& names,
         const std::vector<T>& values) {
    for (size_t index = 0; index < names.size(); ++index) {
        if (lower_case(names[index]) == lower_case(given)) {
            return values[index];
        }
    }
    throw BadInput(key, fmt::format("{} is not known; {}", in_quotes(given), suggest(given, names)));
}

uint32_t operand(const std::string& name, const std::optional<std::string>& text, Encoding format, std::string& notes) {
    if (!text) {
        throw BadInput(name, "expected a number, as in `tensim rounding add 1 0.00341796875`, or --sweep");
    }
    if (text->find(':') != std::string::npos || *text == "all") {
        throw BadInput(name, "a range needs --sweep");
    }
    const GivenNumber given = at_key(name, [&] { return parse_operand(*text, format); });
    if (!given.representable) {
        notes += fmt::format("note: {} is not a {}; {} is the nearest one, {}\n", *text, name_of(format),
                             lower_case(name), value_text(given.number));
    }
    return given.number.bits;
}

void compare_one(const RoundingArguments& arguments, Arithmetic operation, Encoding format) {
    std::string notes;
    operation.a = operand("A", arguments.a, format, notes);
    operation.b = operand("B", arguments.b, format, notes);
    fmt::print("{}{}", printable(notes), render(operation, format));
}

void compare_ranges(const RoundingArguments& arguments, const Arithmetic& operation, Encoding format) {
    // A sum depends on how far apart the exponents are, and a product does not.
    const std::string usual_b = operation.op == BinaryOp::Multiply ? "1:2" : "0x1p-11:2";
    const OperandRange a = at_key("A", [&] { return OperandRange(arguments.a.value_or("1:2"), format); });
    const OperandRange b = at_key("B", [&] { return OperandRange(arguments.b.value_or(usual_b), format); });
    const uint64_t a_count = std::min(a.size(), kMostPairs / std::min(b.size(), kMostValues));
    const uint64_t b_count = std::min(b.size(), kMostPairs / a_count);
    const bool whole = a_count == a.size() && b_count == b.size();
    const Sweep sweep = explain::sweep(operation, format, a.sample(a_count), b.sample(b_count));
    const std::string heading = heading_of(operation, format);
    const std::string scope = printable(fmt::format("a {}, b {}: {} {}", a.text(), b.text(),
                                                    whole ? "all" : "a sample of", counted(a_count * b_count, "pair")));
    if (arguments.svg) {
        at_key("--svg", [&] { write_file(*arguments.svg, {draw(sweep, heading, scope)}); });
    }
    fmt::print("{}\n{}\n\n{}", heading, scope, render(sweep, format));
}

}  // namespace

void rounding_command(const RoundingArguments& arguments) {
    const Arithmetic operation{
        .op = choice<BinaryOp>("OPERATION", arguments.operation, {"add", "sub", "mul"},
                               {BinaryOp::Add, BinaryOp::Subtract, BinaryOp::Multiply}),
        .width = choice<DestWidth>("--dest", arguments.dest, {"16", "32"}, {DestWidth::Bits16, DestWidth::Bits32}),
        .fidelity =
            choice<MathFidelity>("--fidelity", arguments.fidelity, {"LoFi", "HiFi2", "HiFi3", "HiFi4"},
                                 {MathFidelity::LoFi, MathFidelity::HiFi2, MathFidelity::HiFi3, MathFidelity::HiFi4})};
    const auto format = choice<Encoding>("--format", arguments.format, {"bfloat16", "float32"},
                                         {Encoding::Bfloat16, Encoding::Float32});
    if (arguments.sweep || arguments.svg) {
        compare_ranges(arguments, operation, format);
    } else {
        compare_one(arguments, operation, format);
    }
}

}  // namespace tensim
