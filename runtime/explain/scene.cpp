#include "runtime/explain/scene.hpp"

#include <fmt/format.h>

#include "runtime/base/files.hpp"
#include "runtime/report/text_report.hpp"
#include "sim/machine/api.hpp"

namespace tensim::explain {
namespace {

using Cause = BytesWritten::Cause;
using Kind = Value::Kind;

std::string raw_text(const Value& value) {
    return value.bits ? fmt::format("0x{:0{}x}", *value.bits, value.cell.bits / 4) : "";
}

}  // namespace

Row row_of(const Line& line) {
    return line.hex.empty() && line.value.empty() ? Row{line.label, line.remark}
                                                  : Row{line.label, line.hex, line.value, line.remark};
}

std::string Scene::title(ValueId id) {
    const Value& value = trace()[id];
    switch (value.kind) {
        case Kind::Initial: {
            const auto place = tensor_at(value.cell);
            return place && place->tensor->data ? "input" : "never written";
        }
        case Kind::Argument: return "program argument";
        case Kind::Fresh: return "unwritten register";
        case Kind::Written: return value.cause == Cause::Store ? "RISC-V store" : "NOC word";
        case Kind::Joined: return "reinterpretation";
        case Kind::Computed: return title_of(*value.stage, *value.issued);
        case Kind::TooDeep:
        case Kind::TooMany: return fmt::format("{}, not followed", tensim::name_of(value.issued->call));
        case Kind::Unexplained:
            return fmt::format("{}, which cannot be explained", tensim::name_of(value.issued->call));
        case Kind::Changed: return "a change that cannot be explained";
        case Kind::Moved: break;
    }
    if (value.cause == Cause::Read) {
        return "NOC read";
    }
    return trace()[value.sources[0]].cause == Cause::SentToMany ? "NOC multicast" : "NOC write";
}

const std::string& Scene::line(ValueId id) {
    const Answer::Site site = Answer::site_of(trace()[id]);
    const auto [entry, is_new] = lines_.try_emplace(site);
    if (const auto lines = answer_.lines.find(site); is_new && lines != answer_.lines.end()) {
        const Location* inner = nullptr;
        for (const Location& place : lines->second) {
            const bool same_file = inner != nullptr && inner->file == place.file;
            entry->second += fmt::format("{}{}{}", inner == nullptr ? "" : ", from ",
                                         same_file ? "line " : place.file.filename().string() + ":", place.line);
            // A note on the innermost line says that the optimiser has lost the true one.
            entry->second += inner == nullptr && !place.note.empty() ? " or near it" : "";
            inner = &place;
        }
    }
    return entry->second;
}

std::string Scene::source_text(ValueId id) const {
    const auto lines = answer_.lines.find(Answer::site_of(trace()[id]));
    const std::string text = lines == answer_.lines.end() ? "" : source_at(lines->second.front()).value_or("");
    return text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
}

std::string Scene::moment(ValueId id) const {
    const Value& value = trace()[id];
    return fmt::format("{}core {}, cycle {}", answer_.cbs.size() > 1 ? fmt::format("program {}, ", value.program) : "",
                       tensim::to_string(answer_.grid.core_at(value.origin.processor.core)), value.origin.cycle.count);
}

std::string Scene::memory_text(const Cell& cell, uint32_t program) {
    std::string owner;
    if (const auto place = tensor_at(cell)) {
        owner = place->element ? element_text(*place->tensor, *place->element) : place->tensor->name;
    }
    if (cell.space == Space::Dram) {
        return fmt::format("{}DRAM bank {} at {:#x}", owner.empty() ? "" : owner + " in ", cell.unit, cell.byte());
    }
    for (size_t index = 0; index < p150::kCbCount; ++index) {
        const CbPlacement& cb = answer_.cbs[program][cell.unit][index];
        if (cb.page_bytes != 0 && cell.byte() - cb.base.offset < cb.bytes) {
            owner += fmt::format("{}CB {}", owner.empty() ? "" : " and ", index);
        }
    }
    return fmt::format("{} of core {} at {:#x}", owner.empty() ? "L1" : owner + " in L1",
                       tensim::to_string(answer_.grid.core_at(cell.unit)), cell.byte());
}

Row Scene::initial_row(ValueId id) {
    const Value& value = trace()[id];
    const auto place = tensor_at(value.cell);
    const std::string where = memory_text(value.cell, 0);
    if (!place || !place->tensor->data) {
        return {"junk", raw_text(value), "", fmt::format("{}; a card would hold something else", where)};
    }
    if (!place->element) {
        const bool block = facts_of(place->tensor->tensor.paging.spec().format).block_float;
        return {"bits", raw_text(value), "",
                fmt::format("{} of {}", block ? "an exponent or padding" : "padding", where)};
    }
    const Number& number = answer_.inputs.at(id);
    const Cell home = home_of(place->tensor->tensor, *place->element).cell;
    if (home == value.cell) {
        return row_of(line_of("value", number, fmt::format("{}; {}", name_of(number.encoding), where)));
    }
    return {"bits", raw_text(value), "",
            fmt::format("{} bits from bit {} of the {} {}", value.cell.bits, value.cell.bit - home.bit,
                        name_of(number.encoding), where)};
}

Row Scene::leaf_row(ValueId id) {
    const Value& value = trace()[id];
    const auto row = [&](const std::string& remark) { return Row{"bits", raw_text(value), "", remark}; };
    switch (value.kind) {
        case Kind::Initial: return initial_row(id);
        case Kind::Argument: return row("there when the program started: " + memory_text(value.cell, value.program));
        case Kind::Fresh: return row("the program had not written it, and the model starts with zero");
        case Kind::Written:
            return row(fmt::format("{} put them in {}; its own loads and arithmetic are not followed",
                                   name_of(value.origin.processor.risc), memory_text(value.cell, value.program)));
        case Kind::TooDeep: return row("a long sum that feeds another; a greater --depth follows it");
        case Kind::TooMany: return row("the trace has reached its limit of values");
        case Kind::Unexplained: return row("tensim has no account of this operation that reproduces these bits");
        default: return row("the last write that was seen left other bits; please report this as a fault in tensim");
    }
}

}  // namespace tensim::explain
