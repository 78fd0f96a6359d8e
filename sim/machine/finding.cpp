#include "sim/machine/finding.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tensim {

KernelFault not_modelled(std::string_view what) {
    return {kind::kUnsupported, fmt::format("{} is not modelled", what),
            "this is a limit of tensim, not a fault of the kernel; docs/kernel-api.md lists what is modelled"};
}

void Findings::add(Finding finding) {
    if (finding.severity != Severity::Error) {
        const auto same = [&](const Finding& other) {
            return other.kind == finding.kind &&
                   (finding.kind != kind::kUnverified || other.message == finding.message);
        };
        if (std::none_of(findings_.begin(), findings_.end(), same)) {
            findings_.insert(findings_.end() - (has_error() ? 1 : 0), std::move(finding));
        }
    } else if (const Cycles time = finding.sites.empty() ? Cycles{} : finding.sites.front().origin.cycle;
               time < error_time_) {
        if (has_error()) {
            findings_.pop_back();
        }
        findings_.push_back(std::move(finding));
        error_time_ = time;
    }
}

void Findings::add(const KernelFault& fault, const Origin& origin) {
    add({fault.kind, Severity::Error, fault.what(), {{origin}}, fault.help});
}

}  // namespace tensim
