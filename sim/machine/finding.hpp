// What the machine and its checks have to say about a kernel. The runtime turns origins into source lines.
#pragma once

#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/machine/origin.hpp"

namespace tensim {

enum class Severity : uint8_t { Note, Warning, Error };

// The kinds that the machine itself reports.
namespace kind {
inline constexpr std::string_view kAssertFailed = "assert-failed";
inline constexpr std::string_view kCbNotHeld = "cb-not-held";
inline constexpr std::string_view kCycleLimit = "cycle-limit";
inline constexpr std::string_view kDeadlock = "deadlock";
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
};

// Thrown where a kernel cannot go on. The machine adds the origin.
struct KernelFault : std::runtime_error {
    KernelFault(std::string_view fault_kind, const std::string& message, std::string fix = {})
        : std::runtime_error(message), kind(fault_kind), help(std::move(fix)) {}

    std::string_view kind;
    std::string help;
};

// The fault for something that a card does and tensim does not.
KernelFault not_modelled(std::string_view what);

class Findings {
public:
    // Keeps the earliest error, since the rest may follow from it, the first of each lesser kind, and each unverified
    // call.
    void add(Finding finding);
    void add(const KernelFault& fault, const Origin& origin);

    // `kNever` without an error. A processor that runs ahead can set this before the clock gets there.
    [[nodiscard]] Cycles error_time() const { return error_time_; }
    [[nodiscard]] bool has_error() const { return error_time_ != kNever; }

    // The error comes last.
    [[nodiscard]] const std::vector<Finding>& all() const { return findings_; }

private:
    std::vector<Finding> findings_;
    Cycles error_time_ = kNever;
};

}  // namespace tensim
