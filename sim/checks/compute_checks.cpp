#include <fmt/format.h>

#include <optional>

#include "sim/checks/call_checks.hpp"
#include "sim/machine/api.hpp"

namespace tensim {

using abi::Call;

std::optional<UnitProgrammed>& ComputeChecks::init_of(const Origin& origin) {
    const size_t thread = static_cast<size_t>(origin.processor.risc) - static_cast<size_t>(Risc::Unpack);
    return inits_[origin.processor.core].at(thread);
}

void ComputeChecks::on(const UnitProgrammed& event) { init_of(event.origin) = event; }

void ComputeChecks::on(const ProgramStarted& event) {
    const std::optional<UnitProgrammed>& init = init_of(event.origin);
    if (init && init->operation == event.operation) {
        return;
    }
    const bool same_name = init && name_of(init->call) == event.init;
    Finding finding{
        kind::kWrongInit,
        Severity::Error,
        fmt::format("{} runs without {}{} in force", name_of(event.call), same_name ? "a matching " : "", event.init),
        {{event.origin}},
        fmt::format("call `{}` first, and again after the init of any other FPU operation", event.init)};
    if (init) {
        finding.sites.push_back({init->origin, fmt::format("the init in force is {}{}", name_of(init->call),
                                                           same_name ? ", with other arguments" : "")});
    }
    findings_.add(std::move(finding));
}

void ComputeChecks::on(const TileOpIssued& event) {
    if (event.highest_slot >= dest_capacity(event.config)) {
        findings_.add(
            {kind::kDestIndex,
             fmt::format("{} uses DEST slot {}, and there are {} with fp32_dest_acc_en {} and dst_full_sync_en {}",
                         name_of(event.call), event.highest_slot, dest_capacity(event.config),
                         event.config.fp32_dest_acc_en, event.config.dst_full_sync_en),
             "work in smaller batches"},
            event.origin);
    }
    if (event.cb && event.cb->format != event.cb->configured) {
        const auto* unpack = std::get_if<tensix::Unpack>(&event.op);
        const bool source_a = unpack != nullptr && unpack->source == tensix::Source::A;
        const Call unpacker_fix = source_a ? "reconfig_data_format_srca"_call : "reconfig_data_format_srcb"_call;
        findings_.add(
            {kind::kFormatMismatch,
             fmt::format("{} uses CB {}, which holds {}, while the {} is set up for {}", name_of(event.call),
                         event.cb->index, facts_of(event.cb->format.format).name,
                         unpack != nullptr ? "unpacker" : "packer", facts_of(event.cb->configured.format).name),
             fmt::format("call `{}({})` first",
                         name_of(unpack != nullptr ? unpacker_fix : "pack_reconfig_data_format"_call),
                         event.cb->index)},
            event.origin);
    }
}

}  // namespace tensim
