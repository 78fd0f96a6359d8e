#include <fmt/format.h>

#include <optional>

#include "sim/checks/call_checks.hpp"
#include "sim/machine/api.hpp"

namespace tensim {

namespace {

std::string describe(const TileFormat& tile, bool with_shape) {
    const std::string_view name = facts_of(tile.format).name;
    return with_shape ? fmt::format("{} x {} tiles of {}", tile.shape.height, tile.shape.width, name)
                      : std::string(name);
}

KernelFault format_mismatch(const TileOpIssued& event, const CbOperand& cb) {
    const bool other_shape = cb.format.shape != cb.configured.shape;
    const auto* unpack = std::get_if<tensix::Unpack>(&event.op);
    std::string fix = other_shape ? "pack_reconfig_data_format<true>" : "pack_reconfig_data_format";
    if (unpack != nullptr) {
        fix = fmt::format("reconfig_{}_src{}", other_shape ? "full_operand" : "data_format",
                          unpack->source == tensix::Source::A ? 'a' : 'b');
    }
    return {kind::kFormatMismatch,
            fmt::format("{} uses CB {}, which holds {}, while the {} is set up for {}", name_of(event.call), cb.index,
                        describe(cb.format, other_shape), unpack != nullptr ? "unpacker" : "packer",
                        describe(cb.configured, other_shape)),
            fmt::format("call `{}({})` first", fix, cb.index)};
}

}  // namespace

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
        event.origin.processor.risc == Risc::Pack
            ? fmt::format("call `{}` first, and end each other way of packing with its uninit", event.init)
            : fmt::format("call `{}` first, and again after the init of any other FPU operation", event.init)};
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
        findings_.add(format_mismatch(event, *event.cb), event.origin);
    }
}

}  // namespace tensim
