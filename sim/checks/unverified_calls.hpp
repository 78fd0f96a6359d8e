// Notes the first use of each call whose model no case proves.
#pragma once

#include <algorithm>
#include <string>
#include <unordered_map>

#include "sim/machine/finding.hpp"
#include "sim/machine/observer.hpp"

namespace tensim {

class UnverifiedCalls : public Observer<CallMade> {
public:
    explicit UnverifiedCalls(Findings& findings) : findings_(findings) {}

    void watch(const std::string& name) { unseen_.emplace(abi::call_named(name.c_str()), name); }

    [[nodiscard]] bool cares_about(abi::Call call, Risc /*risc*/) const override { return unseen_.contains(call); }

    void on(const CallMade& event) override {
        const auto call = unseen_.find(event.call);
        if (call == unseen_.end()) {
            return;
        }
        // Its handler may have said so already, and more precisely.
        const auto says_so = [&](const Finding& f) {
            return f.kind == kind::kUnverified && f.message.starts_with(call->second + " ");
        };
        if (std::none_of(findings_.all().begin(), findings_.all().end(), says_so)) {
            findings_.add({kind::kUnverified,
                           Severity::Note,
                           call->second + " has not been compared with ttsim",
                           {{event.origin}}});
        }
        unseen_.erase(call);
    }

private:
    Findings& findings_;
    std::unordered_map<abi::Call, std::string> unseen_;
};

}  // namespace tensim
