#include "runtime/device/budgets.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/compiler/line_table.hpp"
#include "sim/machine/local_layout.hpp"

namespace tensim {
namespace {

using Kind = ElfItem::Kind;

template <typename Wanted>
std::vector<ElfItem> items_of(const std::filesystem::path& elf, Wanted wanted) {
    std::vector<ElfItem> items = read_items(elf);
    std::erase_if(items, [&](const ElfItem& item) { return !wanted(item); });
    return items;
}

std::vector<Location> largest(std::vector<ElfItem> items) {
    constexpr size_t kListed = 3;
    constexpr uint64_t kSmallest = 32;
    std::ranges::sort(items, std::greater{}, [](const ElfItem& item) { return std::tie(item.bytes, item.name); });
    std::vector<Location> places;
    for (const ElfItem& item : std::span(items).first(std::min(items.size(), kListed))) {
        if (item.bytes >= std::max(kSmallest, items.front().bytes / 16) && item.place.line != 0) {
            places.push_back(
                {item.place.file, item.place.line, fmt::format("`{}` takes {} bytes", item.name, item.bytes)});
        }
    }
    return places;
}

Diagnostic too_big(std::string message, std::vector<ElfItem> items, const KernelSpec& kernel, Actor actor,
                   std::string help) {
    std::vector<Location> places = largest(std::move(items));
    if (places.empty()) {
        places.push_back({kernel.source});
    }
    places.front().actor = std::move(actor);
    return {std::string(kind::kTooBig), Severity::Error, std::move(message), std::move(places), std::move(help)};
}

// A card keeps constants in local memory too. Ours lie with the code, among strings that a card would not have.
std::optional<Diagnostic> check_data(const KernelSpec& kernel, const KernelBuilds& builds,
                                     const std::vector<CoreCoord>& cores, const Grid& grid, bool with_constants) {
    for (const Risc risc : processors_of(kernel)) {
        const std::optional<BuiltKernel>& built = builds[static_cast<size_t>(risc)];
        const uint32_t room = local_layout(risc, grid).room();
        if (!built || built->image->globals_bytes + (with_constants ? built->image->constants_bytes : 0) <= room) {
            continue;
        }
        std::vector<ElfItem> items =
            items_of(built->elf, [](const ElfItem& item) { return item.kind == Kind::Global; });
        uint64_t bytes = built->image->globals_bytes;
        for (const ElfItem& item : items) {
            bytes += with_constants && item.address < p150::kLocalMemoryBase ? item.bytes : 0;
        }
        if (bytes > room) {
            return too_big(fmt::format("the kernel's globals{} take an estimated {} bytes, and {} has {} of its {} for "
                                       "them and the stack",
                                       with_constants ? " and constants" : "", bytes, name_of(risc), room,
                                       p150::local_memory_bytes(risc)),
                           std::move(items), kernel, {risc, {}, cores}, "keep large tables in a circular buffer");
        }
    }
    return std::nullopt;
}

uint64_t code_bytes(const BuiltKernel& built) {
    return built.image->text.bytes().size() - built.image->constants_bytes + built.image->data.size();
}

// Each of our compute threads holds the calls of all three, so only the largest counts.
Risc largest_build(const KernelBuilds& builds) {
    const auto* found =
        std::ranges::max_element(builds, {}, [](const auto& built) { return built ? code_bytes(*built) : 0; });
    return static_cast<Risc>(found - builds.begin());
}

std::optional<Diagnostic> check_code(const Program& program, const std::vector<KernelBuilds>& builds,
                                     const Placement& placement, const Grid& grid) {
    const uint64_t budget = placement.launch.cbs_begin.offset - p150::kKernelConfigBase.offset;
    const uint64_t arguments = placement.launch.semaphores.offset - p150::kKernelConfigBase.offset;
    std::vector<uint64_t> code(grid.cores());
    std::vector<BuiltKernel> counted;
    for (size_t index = 0; index < builds.size(); ++index) {
        counted.push_back(builds[index][static_cast<size_t>(largest_build(builds[index]))].value_or(BuiltKernel{}));
        for (const CoreCoord core : placement.kernel_cores[index]) {
            code[grid.index_of(core)] += code_bytes(counted.back());
        }
    }
    std::vector<CoreCoord> cores;
    for (uint32_t core = 0; core < code.size(); ++core) {
        if (code[core] + arguments > budget) {
            cores.push_back(grid.core_at(core));
        }
    }
    if (cores.empty()) {
        return std::nullopt;
    }
    std::vector<ElfItem> items;
    std::optional<size_t> biggest;
    for (size_t index = 0; index < builds.size(); ++index) {
        if (std::ranges::count(placement.kernel_cores[index], cores.front()) != 0) {
            std::ranges::move(
                items_of(counted[index].elf, [](const ElfItem& item) { return item.kind == Kind::Function; }),
                std::back_inserter(items));
            biggest = biggest && code_bytes(counted[*biggest]) >= code_bytes(counted[index]) ? biggest : index;
        }
    }
    const size_t blamed = biggest.value_or(0);
    return too_big(fmt::format("the core's kernels take an estimated {} bytes of code and {} of arguments, and there "
                               "are {} for both",
                               code[grid.index_of(cores.front())], arguments, budget),
                   std::move(items), program.kernels[blamed], {largest_build(builds[blamed]), {}, cores},
                   "unroll and inline less, or lower the device's worker_l1_size");
}

}  // namespace

std::optional<Diagnostic> check_globals(const Program& program, const std::vector<KernelBuilds>& builds,
                                        const Placement& placement, const Grid& grid) {
    std::optional<Diagnostic> fault;
    for (size_t index = 0; index < builds.size() && !fault; ++index) {
        fault = check_data(program.kernels[index], builds[index], placement.kernel_cores[index], grid, false);
    }
    return fault;
}

std::vector<Diagnostic> check_constants_and_code(const Program& program, const std::vector<KernelBuilds>& builds,
                                                 const Placement& placement, const Grid& grid) {
    std::vector<Diagnostic> faults;
    for (size_t index = 0; index < builds.size(); ++index) {
        if (auto fault = check_data(program.kernels[index], builds[index], placement.kernel_cores[index], grid, true)) {
            faults.push_back(std::move(*fault));
        }
    }
    if (auto fault = check_code(program, builds, placement, grid)) {
        faults.push_back(std::move(*fault));
    }
    return faults;
}

std::vector<Location> largest_locals(const std::filesystem::path& elf, std::span<const uint32_t> frames) {
    return largest(items_of(elf, [&](const ElfItem& item) {
        return item.kind == Kind::Local && std::ranges::any_of(frames, [&](uint32_t address) {
                   return address >= item.address && address < item.function_end;
               });
    }));
}

}  // namespace tensim
