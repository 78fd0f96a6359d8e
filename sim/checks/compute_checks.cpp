#include "sim/checks/compute_checks.hpp"

#include <fmt/format.h>

#include "sim/machine/api.hpp"

namespace tensim {

namespace {

std::string describe(const TileFormat& tile, bool with_shape) {
    const std::string_view name = facts_of(tile.format).name;
    return with_shape ? fmt::format("{} x {} tiles of {}", tile.shape.height, tile.shape.width, name)
                      : std::string(name);
}

}  // namespace

void ComputeChecks::report_format(const TileOpIssued& event, const CbOperand& cb) {
    const Units& units = cores_[event.origin.processor.core];
    const bool other_shape = cb.format.shape != cb.configured.shape;
    std::string unit = "the packer";
    std::string fix = other_shape ? "pack_reconfig_data_format<true>" : "pack_reconfig_data_format";
    const Setting* setting = &units.packer;
    if (const auto* unpack = std::get_if<tensix::Unpack>(&event.op)) {
        const bool first = unpack->source == tensix::Source::A;
        unit = first ? "the unpacker of SrcA" : "the unpacker of SrcB";
        fix = fmt::format("reconfig_{}_src{}", other_shape ? "full_operand" : "data_format", first ? 'a' : 'b');
        setting = &units.unpackers[first ? 0 : 1];
    }
    Finding finding{kind::kFormatMismatch,
                    Severity::Error,
                    fmt::format("{} uses CB {}, which holds {}, while {} is set up for {}", name_of(event.call),
                                cb.index, describe(cb.format, other_shape), unit, describe(cb.configured, other_shape)),
                    {{event.origin}},
                    fmt::format("call `{}({})` first", fix, cb.index)};
    if (setting->format) {
        finding.sites.push_back({setting->origin, fmt::format("{} set that up", name_of(setting->call))});
    }
    findings_.add(std::move(finding));
}

// These are the calls of most inner loops, and none changes a format.
bool ComputeChecks::cares_about(abi::Call call, Risc risc) {
    constexpr std::array kPlain{"copy_tile"_call, "pack_tile"_call, "add_tiles"_call,
                                "sub_tiles"_call, "mul_tiles"_call, "matmul_tiles"_call};
    return (risc == Risc::Unpack || risc == Risc::Pack) && !name_of(call).starts_with("cb_") &&
           !name_of(call).starts_with("tile_regs_") && std::ranges::find(kPlain, call) == kPlain.end();
}

// Many calls change a format, so this looks at what each has left.
void ComputeChecks::on(const CallMade& event) {
    const auto [core, risc] = event.origin.processor;
    const auto note = [&](Setting& setting, const std::optional<tensix::UnitFormat>& unit, TileShape shape) {
        if (unit && unit->tile && setting.format != TileFormat{unit->tile->format, shape}) {
            setting = {TileFormat{unit->tile->format, shape}, event.origin, event.call};
        }
    };
    if (risc == Risc::Unpack) {
        const tensix::UnpackState& state = chip_.cores[core].engine->unpack;
        note(cores_[core].unpackers[0], state.formats[0], state.shapes[0]);
        note(cores_[core].unpackers[1], state.formats[1], state.shapes[1]);
    } else if (risc == Risc::Pack) {
        const tensix::PackState& state = chip_.cores[core].engine->pack;
        note(cores_[core].packer, state.format, state.shape);
    }
}

std::optional<UnitProgrammed>& ComputeChecks::init_of(const Origin& origin) {
    const size_t thread = static_cast<size_t>(origin.processor.risc) - static_cast<size_t>(Risc::Unpack);
    return cores_[origin.processor.core].inits.at(thread);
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
             fmt::format("work in batches of at most {} tiles", dest_capacity(event.config))},
            event.origin);
    }
    if (event.cb && event.cb->format != event.cb->configured) {
        report_format(event, *event.cb);
    }
}

}  // namespace tensim
