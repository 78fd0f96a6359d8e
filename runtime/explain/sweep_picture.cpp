// Draws a sweep as an SVG: one map of a against b for each pair of routes.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "runtime/explain/rounding_report.hpp"

namespace tensim::explain {
namespace {

constexpr size_t kSide = 256;  // Of a map, in pixels.
constexpr size_t kPanelWidth = kSide + 90;
constexpr size_t kPanelHeight = kSide + 104;
constexpr size_t kLeft = 84;
constexpr size_t kTop = 134;
constexpr size_t kShades = 4;

// By the commonest kind of difference in a cell, and then by the quarter of its pairs that differ.
constexpr std::array<std::string_view, 3 * kShades> kColours{"#fdd0a2", "#fdae6b", "#f16913", "#a63603",
                                                             "#c6dbef", "#9ecae1", "#4292c6", "#08519c",
                                                             "#dadaeb", "#bcbddc", "#807dba", "#54278f"};
constexpr size_t kBlank = kColours.size();

std::string label(size_t x, size_t y, std::string_view words, std::string_view style = "") {
    std::string escaped;
    for (const char c : words) {
        escaped += c == '<' || c == '>' || c == '&' ? fmt::format("&#{};", int{c}) : std::string(1, c);
    }
    return fmt::format("<text x=\"{}\" y=\"{}\"{}{}>{}</text>\n", x, y, style.empty() ? "" : " ", style, escaped);
}

size_t colour_of(const Disagreement& cell) {
    if (cell.total() == 0) {
        return kBlank;
    }
    const std::array kinds{cell.larger, cell.smaller, cell.other};
    const auto kind = static_cast<size_t>(std::max_element(kinds.begin(), kinds.end()) - kinds.begin());
    return kind * kShades + (cell.total() * kShades - 1) / cell.pairs;
}

// A run of equal cells is one stroke, which keeps the file small.
std::string cells_of(const Sweep& sweep, const Sweep::Panel& panel) {
    std::array<std::string, kBlank + 1> strokes;
    for (size_t row = 0; row < sweep.rows; ++row) {
        const Disagreement* cells = &panel.cells[row * sweep.columns];
        for (size_t begin = 0, end = 0; begin < sweep.columns; begin = end) {
            const size_t colour = colour_of(cells[begin]);
            while (end < sweep.columns && colour_of(cells[end]) == colour) {
                ++end;
            }
            strokes[colour] += fmt::format("M{} {}h{}", begin, sweep.rows - 1 - row, end - begin);
        }
    }
    std::string text = fmt::format("<g transform=\"scale({} {}) translate(0 .5)\" shape-rendering=\"crispEdges\">\n",
                                   double{kSide} / static_cast<double>(sweep.columns),
                                   double{kSide} / static_cast<double>(sweep.rows));
    for (size_t colour = 0; colour < kBlank; ++colour) {
        if (!strokes[colour].empty()) {
            text += fmt::format("<path stroke=\"{}\" d=\"{}\"/>\n", kColours[colour], strokes[colour]);
        }
    }
    return text + "</g>\n";
}

// Each axis steps through the format's values, so every power of two takes equal room.
std::string axes_of(const Sweep& sweep) {
    constexpr size_t kTicks = 4;
    const auto value_at = [](const std::vector<uint32_t>& values, size_t tick) {
        return fmt::format("{:.3g}", value_of(values[std::min(tick * values.size() / kTicks, values.size() - 1)]));
    };
    std::string text = fmt::format("<rect width=\"{0}\" height=\"{0}\" fill=\"none\" stroke=\"#555\"/>\n", kSide);
    for (size_t tick = 0; tick <= kTicks; ++tick) {
        const size_t along = tick * kSide / kTicks;
        text += fmt::format("<path stroke=\"#555\" d=\"M{} {}v4M0 {}h-4\"/>\n", along, kSide, kSide - along);
        text += label(along, kSide + 17, value_at(sweep.a, tick), R"(text-anchor="middle" font-size="11")");
        text += label(0, kSide - along + 4, value_at(sweep.b, tick), R"(dx="-7" text-anchor="end" font-size="11")");
    }
    return text + label(kSide / 2, kSide + 34, "a", R"(text-anchor="middle" font-style="italic")") +
           label(0, kSide / 2 + 4, "b", R"(dx="-66" font-style="italic")");
}

std::string legend() {
    constexpr std::array<std::string_view, 3> kMeanings{"larger in size", "smaller in size", "sign or NaN"};
    std::string text;
    for (size_t colour = 0; colour < kColours.size(); ++colour) {
        const size_t x = 18 + colour / kShades * 160 + colour % kShades * 12;
        text += fmt::format("<rect x=\"{}\" y=\"64\" width=\"12\" height=\"12\" fill=\"{}\"/>\n", x, kColours[colour]);
        text += colour % kShades == kShades - 1 ? label(x + 18, 75, kMeanings[colour / kShades]) : "";
    }
    return text + label(490, 75, "darker: more of the cell's pairs", R"(fill="#555")");
}

}  // namespace

std::string draw(const Sweep& sweep, const std::string& title, const std::string& subtitle) {
    const size_t across = sweep.panels.size() == 4 ? 2 : sweep.panels.size();
    const size_t width = across * kPanelWidth + 24;
    const size_t height = kTop + sweep.panels.size() / across * kPanelHeight - 56;
    std::string text = fmt::format(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\" "
        "font-family=\"sans-serif\" font-size=\"12\">\n<rect width=\"{0}\" height=\"{1}\" fill=\"#fff\"/>\n",
        width, height);
    text += label(18, 28, title, R"(font-size="16" font-weight="bold")") + label(18, 48, subtitle) + legend();
    for (size_t index = 0; index < sweep.panels.size(); ++index) {
        const Sweep::Panel& panel = sweep.panels[index];
        const size_t x = kLeft + index % across * kPanelWidth;
        const size_t y = kTop + index / across * kPanelHeight;
        text += label(x, y - 27,
                      fmt::format("{} against {}: {} differ", unit_of(panel.first), unit_of(panel.second),
                                  share_text(panel.whole)),
                      R"(font-size="13" font-weight="bold")");
        const BinaryOp op = sweep.operation.op;
        text +=
            label(x, y - 11,
                  call_of(panel.first, op) + (panel.second == Route::Ieee ? "" : " and " + call_of(panel.second, op)),
                  R"(font-size="11" fill="#555")");
        text +=
            fmt::format("<g transform=\"translate({} {})\">\n{}{}</g>\n", x, y, cells_of(sweep, panel), axes_of(sweep));
    }
    return text + "</svg>\n";
}

}  // namespace tensim::explain
