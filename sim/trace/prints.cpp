#include "sim/trace/prints.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>

namespace tensim {
namespace {

using abi::PrintPiece;
using Value = Printer::Value;

constexpr size_t kNone = std::string_view::npos;
constexpr size_t kMaxValues = 16384;
constexpr uint64_t kMaxWidth = 999;

bool has_long_number(std::string_view spec) {
    return std::search_n(spec.begin(), spec.end(), 4, 0, [](char c, int) { return c >= '0' && c <= '9'; }) !=
           spec.end();
}

std::string formatted(const Value& value, std::string_view spec) try {
    if (has_long_number(spec)) {
        throw fmt::format_error("it is too wide");
    }
    const auto as = [form = fmt::format("{{:{}}}", spec)](const auto& item) {
        return fmt::format(fmt::runtime(form), item);
    };
    switch (value.piece) {
        case PrintPiece::Signed: return as(static_cast<int64_t>(value.bits)) + value.text;
        case PrintPiece::Float: return as(std::bit_cast<float>(static_cast<uint32_t>(value.bits))) + value.text;
        case PrintPiece::Double: return as(std::bit_cast<double>(value.bits));
        case PrintPiece::Bool: return as(value.bits != 0);
        case PrintPiece::Character: return as(static_cast<char>(value.bits));
        case PrintPiece::Pointer: return spec.empty() ? fmt::format("{:#x}", value.bits) : as(value.bits);
        case PrintPiece::Text: return value.text.empty() ? "" : as(value.text);
        default: return as(value.bits) + value.text;
    }
} catch (const fmt::format_error& error) {
    return fmt::format("{{:{}: {}}}", spec, error.what());
}

// `field` is what stands between the braces.
std::string argument_text(const std::vector<Value>& values, std::string_view field, size_t& next) {
    const size_t colon = std::min(field.find(':'), field.size());
    size_t wanted = next++;
    const std::string_view position = field.substr(0, colon);
    std::from_chars(position.data(), position.data() + position.size(), wanted);
    std::string text;
    size_t argument = 0;
    for (const Value& value : values) {
        if (argument == wanted) {
            text += formatted(value, field.substr(std::min(colon + 1, field.size())));
        }
        argument += value.text.empty() || value.piece == PrintPiece::Text ? 1U : 0U;
    }
    return wanted < argument ? text : "{no such argument}";
}

std::string filled(std::string_view format, const std::vector<Value>& values) {
    std::string text;
    for (size_t next = 0; !format.empty() && text.size() < Printer::kMaxBytes;) {
        const bool doubled = format.starts_with("{{") || format.starts_with("}}");
        if (const size_t close = format[0] == '{' && !doubled ? format.find('}') : kNone; close != kNone) {
            text += argument_text(values, format.substr(1, close - 1), next);
            format.remove_prefix(close + 1);
        } else {
            text += format[0];
            format.remove_prefix(doubled ? 2 : 1);
        }
    }
    return text;
}

}  // namespace

// As a C++ stream would show it.
std::string Printer::streamed(const Track& track, const Value& value) {
    const std::string width = track.width == 0 ? "" : fmt::format(">{}", track.width);
    switch (value.piece) {
        case PrintPiece::Float:
        case PrintPiece::Double:
            return formatted(value, fmt::format("{}.{}{}", width, track.precision, track.fixed ? 'f' : 'g'));
        case PrintPiece::Signed:
        case PrintPiece::Unsigned:
        case PrintPiece::Bool: {
            const char other_base = track.base == 16 ? 'x' : 'o';
            return formatted(value, width + (track.base == 10 ? 'd' : other_base));
        }
        default: return formatted(value, "");
    }
}

void Printer::write(ProcessorId processor, std::string_view text) {
    constexpr std::array<std::string_view, p150::kRiscsPerCore> kNames{"BR", "NC", "TR0", "TR1", "TR2"};
    const CoreCoord core = grid_.core_at(processor.core);
    std::string& line = tracks_[processor].line;
    bytes_ += text.size();
    for (const char c : text) {
        if (c != '\n') {
            line += c;
            continue;
        }
        const std::string whole =
            fmt::format("0:(x={},y={}):{}: {}", core.x, core.y, kNames[static_cast<size_t>(processor.risc)], line);
        options_.show(whole);
        bytes_ += whole.size() - line.size();
        line.clear();
    }
}

void Printer::on(const PiecePrinted& event) {
    const ProcessorId processor = event.origin.processor;
    if (!options_.wants(grid_.core_at(processor.core))) {
        return;
    }
    if (bytes_ > kMaxBytes) {
        findings_.add({kind::kPrintDropped,
                       Severity::Note,
                       fmt::format("only the first {} MiB that a program prints are shown", kMaxBytes >> 20),
                       {{event.origin}}});
        return;
    }
    Track& track = tracks_[processor];
    switch (event.piece) {
        case PrintPiece::Format: write(processor, filled(event.text, std::exchange(track.values, {}))); break;
        case PrintPiece::Flush:
            for (const Value& value : std::exchange(track.values, {})) {
                write(processor, streamed(track, value));
            }
            break;
        case PrintPiece::Width: track.width = std::min(event.bits, kMaxWidth); break;
        case PrintPiece::Precision: track.precision = std::min(event.bits, kMaxWidth); break;
        case PrintPiece::Base: track.base = event.bits; break;
        case PrintPiece::Fixed: track.fixed = event.bits != 0; break;
        case PrintPiece::Waypoint: track.waypoint = event.text; break;
        default:
            if (track.values.size() < kMaxValues) {
                bytes_ += event.piece == PrintPiece::Text ? event.text.size() : 0;
                track.values.push_back({event.piece, event.bits, std::string(event.text)});
            }
    }
}

void Printer::finish() {
    for (const auto& [processor, track] : tracks_) {
        if (!track.line.empty()) {
            write(processor, "\n");
        }
        if (findings_.has_error() && !track.waypoint.empty()) {
            write(processor, fmt::format("last waypoint: {}\n", track.waypoint));
        }
    }
}

}  // namespace tensim
