// Everything that tensim tells a user about a case is one of these values.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/machine/finding.hpp"

namespace tensim {

namespace kind {
inline constexpr std::string_view kBackendFailed = "backend-failed";  // ttnn crashed or did not end.
inline constexpr std::string_view kBadInput = "bad-input";
inline constexpr std::string_view kCompileError = "compile-error";
inline constexpr std::string_view kEnvironment = "environment";  // The compiler or the cache cannot be used.
inline constexpr std::string_view kInternal = "internal";
inline constexpr std::string_view kMissingDiagnostic = "missing-diagnostic";
inline constexpr std::string_view kOlderApi = "older-api";
}  // namespace kind

// The processor that was at a place, and the cores on which the same holds.
struct Actor {
    Risc processor = Risc::Brisc;
    Cycles cycle{};
    std::vector<CoreCoord> cores{};  // The first is the one described.
};

struct Location {
    std::filesystem::path file{};
    uint32_t line = 0;  // Zero if only the file is known.
    std::string note{};
    std::optional<Actor> actor{};
};

struct Diagnostic {
    std::string kind{};
    Severity severity = Severity::Error;
    std::string message{};
    std::vector<Location> locations{};  // The guilty one first.
    std::string help{};
    std::vector<std::string> notes{};  // What belongs to no one line.
};

// A case that cannot be run.
class Error : public std::runtime_error {
public:
    explicit Error(Diagnostic diagnostic)
        : std::runtime_error(diagnostic.message), diagnostic_(std::move(diagnostic)) {}
    Error(std::string_view kind, std::string message, std::string help = {})
        : Error(Diagnostic{.kind = std::string(kind), .message = std::move(message), .help = std::move(help)}) {}

    [[nodiscard]] const Diagnostic& diagnostic() const { return diagnostic_; }

private:
    Diagnostic diagnostic_;
};

// A bad value in a description. `key` is its path, such as `kernels[1].cores`, and grows as the error travels outward.
class BadInput : public std::runtime_error {
public:
    BadInput(std::string key, const std::string& cause, std::string_view as_kind = kind::kBadInput)
        : std::runtime_error(key.empty() ? cause : key + ": " + cause),
          key_(std::move(key)),
          cause_(cause),
          kind_(as_kind) {}

    // `too-big` if the program outgrows L1.
    [[nodiscard]] std::string_view kind_name() const { return kind_; }

    [[nodiscard]] BadInput inside(const std::string& outer) const {
        return {key_.empty() ? outer : outer + "." + key_, cause_, kind_};
    }

private:
    std::string key_;
    std::string cause_;
    std::string_view kind_;
};

// Runs `action`, and blames any bad input in it on `key`.
template <typename Action>
auto at_key(const std::string& key, Action action) {
    try {
        return action();
    } catch (const BadInput& error) {
        throw error.inside(key);
    }
}

constexpr std::string_view name_of(Severity severity) {
    return severity == Severity::Error ? "error" : (severity == Severity::Warning ? "warning" : "note");
}

}  // namespace tensim
