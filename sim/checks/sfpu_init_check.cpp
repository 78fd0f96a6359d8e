#include "sim/checks/sfpu_init_check.hpp"

#include <fmt/format.h>

#include "kernels/include/tensim/vector/abi.h"
#include "sim/sfpu/routine.hpp"

namespace tensim {
namespace {

// Whatever a kernel sets up with vector code of its own, it is taken to mean.
constexpr abi::Call kVectorCode = abi::call_named(abi::vector::kCallName);

bool is_init(std::string_view name) { return name.find("init") != std::string_view::npos; }

// Such as a second form of its init, or a call that steps one of its constants.
bool is_companion(abi::Call call, abi::Call routine) {
    return name_of(call).starts_with(std::string(name_of(routine)).append("_"));
}

std::optional<sfpu::Constants> constants_of(const sfpu::Entry& init, const sfpu::Request& request) try {
    const sfpu::L1Reader no_l1 = [](uint32_t /*address*/, uint32_t /*bytes*/) -> std::span<const uint8_t> {
        throw sfpu::Unsupported("reads L1");
    };
    sfpu::Routine routine(request, no_l1);
    init.build(routine);
    return routine.take_program().sets_constants;
} catch (const sfpu::Unsupported&) {
    return std::nullopt;
}

}  // namespace

// tt-metal names the init of `foo_tile` either `foo_tile_init` or `foo_init`.
const ApiCall* SfpuInitCheck::own_init(abi::Call routine) {
    const auto [entry, is_new] = own_inits_.try_emplace(routine, nullptr);
    if (is_new) {
        const std::string name(name_of(routine));
        for (const std::string& stem : {name.substr(0, name.rfind("_tile")), name}) {
            const ApiCall* init = find_call(abi::call_named((stem + "_init").c_str()));
            entry->second = init != nullptr && init->routine != nullptr ? init : entry->second;
        }
    }
    return entry->second;
}

// Kernels share one init among routines that need the same constants. So another init suits if the routine's own could
// have loaded those values, with the other's arguments or with any choice of its flags, or if it never loads them.
bool SfpuInitCheck::suits(const RoutineStarted& event, const ApiCall& init, const Call& setter) {
    constexpr uint32_t kFlags = 4;
    constexpr size_t kMostVerdicts = 4096;
    if (verdicts_.size() == kMostVerdicts) {
        verdicts_.clear();
    }
    const auto& read = event.program.reads_constants;
    const auto [verdict, is_new] = verdicts_.try_emplace({event.call, event.constants, read.to_ulong()}, true);
    if (!is_new) {
        return verdict->second;
    }
    const tensix::Engine& engine = *chip_.cores[event.origin.processor.core].engine;
    sfpu::Request request{setter.arguments, {}, engine.width(), engine.config.math_approx_mode};
    for (uint32_t flags = 0; flags <= 1U << kFlags; ++flags) {
        const sfpu::Constants own = constants_of(*init.routine, request).value_or(sfpu::Constants{});
        bool loads = false;
        bool equal = true;
        for (size_t index = 0; index < read.size(); ++index) {
            loads = loads || (read[index] && own[index]);
            equal = equal && (!read[index] || !own[index] || own[index] == event.constants[index]);
        }
        if (loads && equal) {
            return verdict->second = true;
        }
        verdict->second = verdict->second && !loads;
        request.arguments = {flags & 1, flags >> 1 & 1, flags >> 2 & 1, flags >> 3 & 1};
    }
    return verdict->second;
}

void SfpuInitCheck::report(const RoutineStarted& event, std::string_view what, const std::optional<Call>& other) {
    const ApiCall* init = own_init(event.call);
    Finding finding{
        kind::kWrongInit,
        Severity::Error,
        fmt::format("{} {}", name_of(event.call), what),
        {{event.origin}},
        fmt::format("call {} first, with the same template arguments, and again after the init of any other "
                    "SFPU operation",
                    init != nullptr ? fmt::format("`{}`", init->name) : "its init")};
    if (other) {
        const std::string_view name = name_of(other->id);
        finding.sites.push_back({other->origin, is_init(name) ? fmt::format("the init in force is {}", name)
                                                              : fmt::format("{} overwrote them", name)});
    }
    findings_.add(std::move(finding));
}

void SfpuInitCheck::check(const Unit& unit, const RoutineStarted& event) {
    if (event.lacks_state) {
        report(event, "uses SFPU registers that no init has loaded", unit.last_init);
        return;
    }
    const bool plain = event.program.reads_constants.none() && (unit.prepared || !event.program.uses_dest);
    const ApiCall* init = plain ? nullptr : own_init(event.call);
    if (init == nullptr) {
        return;
    }
    // Every init sets the address mode by which routines walk DEST, and the startup does not.
    if (!unit.prepared && event.program.uses_dest) {
        report(event, "runs before any SFPU init", std::nullopt);
    }
    for (size_t index = 0; index < unit.setters.size(); ++index) {
        const std::optional<Call>& setter = unit.setters[index];
        if (event.program.reads_constants[index] && setter && setter->id != init->id &&
            !is_companion(setter->id, event.call) && setter->sets[index] == event.constants[index] &&
            !suits(event, *init, *setter)) {
            report(event, "uses SFPU constants that were loaded for another operation", setter);
        }
    }
}

void SfpuInitCheck::on(const RoutineStarted& event) {
    Unit& unit = cores_[event.origin.processor.core];
    check(unit, event);
    if (event.program.uses_dest && event.program.sets_constants == sfpu::Constants{}) {
        return;
    }
    Call call{event.origin, event.call, {}, event.program.sets_constants};
    const riscv::Hart& hart = chip_.processor(event.origin.processor).hart;
    for (size_t index = 0; index < call.arguments.size(); ++index) {
        call.arguments[index] = call_argument(hart, index);
    }
    if (!event.program.uses_dest && is_init(name_of(event.call))) {
        unit.last_init = call;
    }
    for (size_t index = 0; index < unit.setters.size(); ++index) {
        if (call.sets[index]) {
            unit.setters[index] = event.call == kVectorCode ? std::nullopt : std::optional(call);
        }
    }
}

// An init may also be one of the lower layer's.
bool SfpuInitCheck::cares_about(abi::Call id, Risc risc) {
    const ApiCall& call = *find_call(id);
    const bool is_of_sfpu = call.routine != nullptr || call.name.find("sfpu") != std::string_view::npos;
    return risc >= Risc::Math && (id == kVectorCode || (is_init(call.name) && is_of_sfpu));
}

void SfpuInitCheck::on(const CallMade& event) {
    bool& prepared = cores_[event.origin.processor.core].prepared;
    prepared = prepared || cares_about(event.call, event.origin.processor.risc);
}

}  // namespace tensim
