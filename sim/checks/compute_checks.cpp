#include <fmt/format.h>

#include <optional>

#include "sim/checks/call_checks.hpp"
#include "sim/machine/api.hpp"

namespace tensim {
namespace {

using abi::Call;

std::optional<Call> init_needed_by(Call call) {
    if (call == "copy_tile"_call) {
        return "copy_init"_call;
    }
    if (call == "add_tiles"_call) {
        return "add_init"_call;
    }
    if (call == "sub_tiles"_call) {
        return "sub_init"_call;
    }
    if (call == "mul_tiles"_call) {
        return "mul_init"_call;
    }
    return std::nullopt;
}

}  // namespace

void ComputeChecks::on(const CallMade& event) {
    const Call call = event.call;
    if (event.origin.processor.risc == Risc::Math &&
        (call == "copy_init"_call || call == "add_init"_call || call == "sub_init"_call || call == "mul_init"_call)) {
        fpu_inits_[event.origin.processor.core] = Init{call, event.origin};
    }
}

// The init programs what the FPU does; the tile call only starts it.
void ComputeChecks::check_init(const TileOpIssued& event) {
    const std::optional<Call> needed = init_needed_by(event.call);
    if (!needed || event.origin.processor.risc != Risc::Math) {
        return;
    }
    const std::optional<Init>& init = fpu_inits_[event.origin.processor.core];
    if (init && init->call == *needed) {
        return;
    }
    Finding finding{
        kind::kWrongInit,
        Severity::Error,
        fmt::format("{} runs without {} in force", name_of(event.call), name_of(*needed)),
        {{event.origin}},
        fmt::format("call `{}` first, and again after the init of any other FPU operation", name_of(*needed))};
    if (init) {
        finding.sites.push_back({init->origin, fmt::format("the init in force is {}", name_of(init->call))});
    }
    findings_.add(std::move(finding));
}

void ComputeChecks::on(const TileOpIssued& event) {
    check_init(event);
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
