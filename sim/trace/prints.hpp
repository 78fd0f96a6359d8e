// Makes the pieces of prints into lines of text.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "sim/machine/finding.hpp"
#include "sim/machine/observer.hpp"

namespace tensim {

struct PrintOptions {
    std::function<bool(CoreCoord)> wants;
    std::function<void(std::string_view)> show;  // Gets one line, with its prefix and without a newline.
};

class Printer : public Observer<PiecePrinted> {
public:
    static constexpr size_t kMaxBytes = size_t{64} << 20;

    // A number with text is an element of a list. The text follows it, and the list goes on.
    struct Value {
        abi::PrintPiece piece;
        uint64_t bits;
        std::string text;
    };

    Printer(Findings& findings, Grid grid, PrintOptions options)
        : findings_(findings), grid_(grid), options_(std::move(options)) {}

    void on(const PiecePrinted& event) override;

    // Shows the lines that lack a newline, and if the run has stopped, the last waypoints.
    void finish();

private:
    struct Track {
        std::vector<Value> values;
        std::string line;
        std::string waypoint;
        uint64_t width = 0;  // These are the settings of `<<`.
        uint64_t precision = 6;
        uint64_t base = 10;
        bool fixed = false;
    };

    static std::string streamed(const Track& track, const Value& value);
    void write(ProcessorId processor, std::string_view text);

    Findings& findings_;
    Grid grid_;
    PrintOptions options_;
    size_t bytes_ = 0;
    std::map<ProcessorId, Track> tracks_;
};

}  // namespace tensim
