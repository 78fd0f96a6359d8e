// What the machine and its checks have to say about a kernel. The runtime turns origins into source lines.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "sim/machine/origin.hpp"

namespace tensim {

enum class Severity : uint8_t { Note, Warning, Error };

// The kinds that the machine itself reports.
namespace kind {
inline constexpr std::string_view kArgRange = "arg-range";
inline constexpr std::string_view kAssertFailed = "assert-failed";
inline constexpr std::string_view kCbNotHeld = "cb-not-held";
inline constexpr std::string_view kCycleLimit = "cycle-limit";
inline constexpr std::string_view kDeadlock = "deadlock";
inline constexpr std::string_view kDestHandshake = "dest-handshake";
inline constexpr std::string_view kFormatMismatch = "format-mismatch";
inline constexpr std::string_view kIllegalInstruction = "illegal-instruction";
inline constexpr std::string_view kInterrupted = "interrupted";
inline constexpr std::string_view kNocBadTarget = "noc-bad-target";
inline constexpr std::string_view kNocCommand = "noc-command";
inline constexpr std::string_view kPrintDropped = "print-dropped";
inline constexpr std::string_view kTooBig = "too-big";
inline constexpr std::string_view kUnsupported = "unsupported";
inline constexpr std::string_view kUnverified = "unverified";
inline constexpr std::string_view kWildAddress = "wild-address";
inline constexpr std::string_view kWrongInit = "wrong-init";
}  // namespace kind

// The kinds of docs/faults.md.
inline constexpr std::array<std::string_view, 22> kFaultKinds{
    "read-not-landed", "source-reused",  "signal-before-data", "exit-in-flight", "noc-misaligned", "noc-bad-target",
    "noc-command",     "mcast-mismatch", "out-of-buffer",      "cb-straddle",    "cb-not-held",    "cb-two-owners",
    "deadlock",        "sem-race",       "stale-poll",         "dest-index",     "dest-handshake", "wrong-init",
    "format-mismatch", "uninit-data",    "arg-range",          "too-big"};

// What the user wants done with a kind.
enum class Treatment : uint8_t { Default, Suppress, Error, Warn };

inline constexpr std::string_view kCannotBeSuppressed = "this one cannot be suppressed, as the model cannot go past it";

struct Site {
    Origin origin{};
    std::string remark{};
    std::vector<uint8_t> other_cores{};  // Where the same processor stands at the same place.
};

struct Finding {
    std::string_view kind;
    Severity severity = Severity::Error;
    std::string message{};
    std::vector<Site> sites{};  // The guilty one first.
    std::string help{};
    std::vector<std::string> notes{};  // What belongs to no one line.
    bool harmless = false;             // It breaks a rule and damages nothing, so a host may let its program go on.

    void mark_harmless(std::string_view reason) {
        harmless = true;
        notes.push_back(std::string("so far it does no harm, as ").append(reason));
    }
};

// Thrown where a kernel cannot go on. The machine adds the origin.
struct KernelFault : std::runtime_error {
    [[gnu::cold]] KernelFault(std::string_view fault_kind, const std::string& message, std::string fix = {})
        : std::runtime_error(message), kind(fault_kind), help(std::move(fix)) {}

    std::string_view kind;
    std::string help;
};

// The fault for something that a card does and tensim does not.
KernelFault not_modelled(std::string_view what);

// `use` is as in "a branch depends".
KernelFault depends_on_skipped_data(std::string_view use);

// Keeps the earliest error, since the rest may follow from it. Of a lesser kind it keeps the first in each kernel on
// each core, and of those that are no kernel's fault only the first, or each unverified call.
class Findings {
public:
    using Judge = std::function<Treatment(const Finding&)>;

    explicit Findings(const Cycles& clock) : clock_(&clock) { core_error_times_.fill(kNever); }

    void set_judge(Judge judge) { judge_ = std::move(judge); }

    // False if such a finding would be dropped, so that a check need not word it.
    [[nodiscard]] bool wants(std::string_view name, const Origin& origin) const;

    // These may be suppressed, so the caller must be able to go on.
    [[gnu::cold]] void add(Finding finding);
    [[gnu::cold]] void add(const KernelFault& fault, const Origin& origin);

    void add_fatal(Finding finding);
    void add_fatal(const KernelFault& fault, const Origin& origin);

    // When the error was noticed, or `kNever`. A processor that runs ahead can set this before the clock gets there.
    [[nodiscard]] Cycles error_time() const { return error_time_; }
    [[nodiscard]] bool has_error() const { return error_time_ != kNever; }

    // A core stops at its first error. The others run on until `end_time`, to show which have the same one.
    [[nodiscard]] Cycles error_time(uint8_t core) const { return core_error_times_[core]; }
    [[nodiscard]] Cycles end_time() const { return end_time_; }

    // The error comes last.
    [[nodiscard]] const std::vector<Finding>& all() const { return findings_; }

    // Where each core stopped whose first error is of the same kind.
    [[nodiscard]] std::vector<Origin> like_the_error() const;

private:
    [[nodiscard]] Treatment treatment_of(const Finding& finding) const {
        return judge_ ? judge_(finding) : Treatment::Default;
    }
    [[nodiscard]] Cycles time_of(const Finding& finding) const;
    void add_lesser(Finding finding);
    void add_error(Finding finding);

    const Cycles* clock_;
    Judge judge_;
    std::vector<Finding> findings_;
    std::set<std::tuple<std::string_view, Severity, ProcessorId>> reported_;
    Cycles error_time_ = kNever;
    Cycles end_time_ = kNever;
    std::array<Cycles, UINT8_MAX + 1> core_error_times_{};
    std::map<uint8_t, std::pair<std::string_view, Origin>> core_errors_;
};

}  // namespace tensim
