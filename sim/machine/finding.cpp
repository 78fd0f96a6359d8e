#include "sim/machine/finding.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tensim {
namespace {

bool is_kernel_fault(std::string_view name) {
    return name == kind::kWildAddress || name == kind::kAssertFailed || name == kind::kIllegalInstruction ||
           std::ranges::find(kFaultKinds, name) != kFaultKinds.end();
}

// The three compute threads run one kernel.
ProcessorId kernel_of(const Finding& finding) {
    const ProcessorId id = finding.sites.empty() ? ProcessorId{} : finding.sites.front().origin.processor;
    return {id.core, std::min(id.risc, Risc::Unpack)};
}

}  // namespace

KernelFault depends_on_skipped_data(std::string_view use) {
    return {kind::kUnsupported, std::string(use) + " on data that --timing-only skips, so the cycles would be wrong",
            "run this program without --timing-only"};
}

KernelFault not_modelled(std::string_view what) {
    return {kind::kUnsupported, fmt::format("{} is not modelled", what),
            "this is a limit of tensim, not a fault of the kernel; docs/kernel-api.md lists what is modelled"};
}

bool Findings::wants(std::string_view name, const Origin& origin) const {
    if (error_time(origin.processor.core) <= origin.cycle) {
        return false;
    }
    const Finding blank{.kind = name, .sites = {{origin}}};
    return treatment_of(blank) != Treatment::Suppress;
}

void Findings::add(Finding finding) {
    const Treatment treatment = treatment_of(finding);
    if (treatment == Treatment::Suppress) {
        return;
    }
    if (treatment == Treatment::Warn) {
        finding.severity = std::min(finding.severity, Severity::Warning);
    }
    if (treatment == Treatment::Error || finding.severity == Severity::Error) {
        add_error(std::move(finding));
    } else {
        add_lesser(std::move(finding));
    }
}

void Findings::add(const KernelFault& fault, const Origin& origin) {
    add({fault.kind, Severity::Error, fault.what(), {{origin}}, fault.help});
}

void Findings::add_fatal(Finding finding) {
    if (treatment_of(finding) == Treatment::Suppress) {
        finding.notes.emplace_back(kCannotBeSuppressed);
    }
    add_error(std::move(finding));
}

void Findings::add_fatal(const KernelFault& fault, const Origin& origin) {
    add_fatal({fault.kind, Severity::Error, fault.what(), {{origin}}, fault.help});
}

Cycles Findings::time_of(const Finding& finding) const {
    Cycles time = *clock_;
    for (const Site& site : finding.sites) {
        time = std::max(time, site.origin.cycle);
    }
    return time;
}

void Findings::add_lesser(Finding finding) {
    const auto same = [&](const Finding& other) {
        return other.kind == finding.kind && (finding.kind != kind::kUnverified || other.message == finding.message);
    };
    if (time_of(finding) > error_time_) {
        return;
    }
    if (is_kernel_fault(finding.kind) ? reported_.emplace(finding.kind, finding.severity, kernel_of(finding)).second
                                      : std::ranges::none_of(findings_, same)) {
        findings_.insert(findings_.end() - (has_error() ? 1 : 0), std::move(finding));
    }
}

void Findings::add_error(Finding finding) {
    // Long enough for cores that start late, or that are starved of DRAM, to get as far as the first.
    constexpr uint64_t kSlowestCore = 4;
    constexpr Cycles kLatestStart{50'000};
    finding.severity = Severity::Error;
    const Cycles time = time_of(finding);
    if (const uint8_t core = kernel_of(finding).core; !finding.sites.empty() && time < core_error_times_[core]) {
        core_error_times_[core] = time;
        core_errors_[core] = {finding.kind, finding.sites.front().origin};
    }
    if (time >= error_time_) {
        return;
    }
    if (has_error()) {
        findings_.pop_back();
    }
    error_time_ = time;
    end_time_ = is_kernel_fault(finding.kind) ? time * kSlowestCore + kLatestStart : time;
    findings_.push_back(std::move(finding));
}

std::vector<Origin> Findings::like_the_error() const {
    std::vector<Origin> origins;
    for (const auto& [core, error] : core_errors_) {
        if (error.first == findings_.back().kind) {
            origins.push_back(error.second);
        }
    }
    return origins;
}

}  // namespace tensim
