#include "sim/machine/finding.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tensim {

KernelFault not_modelled(std::string_view what) {
    return {kind::kUnsupported, fmt::format("{} is not modelled", what),
            "this is a limit of tensim, not a fault of the kernel; docs/kernel-api.md lists what is modelled"};
}

void Findings::add(Finding finding) {
    const auto same = [&](const Finding& other) {
        return other.kind == finding.kind && other.severity == finding.severity;
    };
    if (has_error_ || std::any_of(findings_.begin(), findings_.end(), same)) {
        return;
    }
    has_error_ = finding.severity == Severity::Error;
    findings_.push_back(std::move(finding));
}

void Findings::add(const KernelFault& fault, const Origin& origin) {
    add({fault.kind, Severity::Error, fault.what(), {{origin}}, fault.help});
}

}  // namespace tensim
