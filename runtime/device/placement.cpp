#include "runtime/device/placement.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "runtime/base/diagnostic.hpp"
#include "runtime/base/files.hpp"
#include "runtime/base/text.hpp"
#include "runtime/program/arguments.hpp"

namespace tensim {
namespace {

constexpr size_t kMaxCompileTimeArgs = 65536;
constexpr uint32_t kMaxCbPages = UINT16_MAX;

void check_cb_format(const CbFormatSpec& format, uint32_t total_size) {
    if (format.index >= p150::kCbCount) {
        throw BadInput("index",
                       fmt::format("{} is not a CB index; they are 0 to {}", format.index, p150::kCbCount - 1));
    }
    if (format.page_size == 0 || total_size % format.page_size != 0) {
        throw BadInput("page_size",
                       fmt::format("{} does not divide the total_size of {}", format.page_size, total_size));
    }
    if (total_size / format.page_size > kMaxCbPages) {
        throw BadInput("page_size", fmt::format("the CB would have {} pages, and its counters reach {}",
                                                total_size / format.page_size, kMaxCbPages));
    }
    const TileShape tile = format.tile.shape;
    if (!std::has_single_bit(tile.height) || tile.height > p150::kTileSide ||
        (tile.width != p150::kFaceSide && tile.width != p150::kTileSide)) {
        throw BadInput("tile", "a tile is 1, 2, 4, 8, 16 or 32 high, and 16 or 32 wide");
    }
}

void check_define(const std::string& name, const std::string& value) {
    const std::string_view macro = std::string_view(name).substr(0, name.find('('));
    if (!is_identifier(macro)) {
        throw BadInput("defines", fmt::format("{} is not the name of a macro", in_quotes(name)));
    }
    // The compiler would drop the rest without a word.
    if ((name + value).find_first_of(std::string_view("\r\n\0", 3)) != std::string::npos) {
        throw BadInput("defines." + std::string(macro), "a define must be one line");
    }
}

void check_build_inputs(const KernelSpec& kernel) {
    if (!kernel.source_code) {
        at_key("source", [&] { open_file(kernel.source); });
    }
    for (size_t i = 0; i < kernel.include_paths.size(); ++i) {
        if (std::error_code ignored; !fs::is_directory(kernel.include_paths[i], ignored)) {
            throw BadInput(fmt::format("include_paths[{}]", i),
                           fmt::format("the folder {} does not exist", shown(kernel.include_paths[i])));
        }
    }
    for (const auto& [name, value] : kernel.defines) {
        check_define(name, value);
    }
    if (kernel.compile_time_args.size() > kMaxCompileTimeArgs) {
        throw BadInput("compile_time_args", fmt::format("there are {} words, and the limit is {}",
                                                        kernel.compile_time_args.size(), kMaxCompileTimeArgs));
    }
    if (const auto* movement = std::get_if<DataMovementConfig>(&kernel.config);
        movement != nullptr && (is_compute(movement->processor) || movement->noc >= p150::kNocCount)) {
        throw BadInput("config", "data movement runs on processor 0 or 1, and on NOC 0 or 1");
    }
}

L1Addr place_over(const L1Region& shard, const CbSpec& cb) {
    if (cb.address_offset % p150::kL1Alignment != 0 || cb.address_offset > shard.bytes) {
        throw BadInput("address_offset", fmt::format("{} must be a multiple of {}, and within the {} bytes of a shard",
                                                     cb.address_offset, p150::kL1Alignment, shard.bytes));
    }
    if (cb.total_size > shard.bytes - cb.address_offset) {
        throw BadInput("total_size", fmt::format("{} is more than the {} bytes of a shard of the tensor{}",
                                                 cb.total_size, shard.bytes - cb.address_offset,
                                                 cb.address_offset != 0 ? " that follow the offset" : ""));
    }
    return shard.base + cb.address_offset;
}

class Placer {
public:
    Placer(const Grid& grid, L1Bounds l1)
        : grid_(grid),
          l1_(l1),
          cb_end_(grid.cores(), l1.first),
          args_end_(grid.cores(), p150::kKernelConfigBase),
          formats_(grid.cores()) {
        placement_.launch.cores.resize(grid.cores());
        placement_.launch.cbs_begin = l1.first;
        placement_.launch.tensors_begin = l1.end;
    }

    Placement place(const Program& program) {
        for_each("cbs", program.cbs, &Placer::place_cb);
        for_each("kernels", program.kernels, &Placer::place_kernel);
        // Semaphores follow the arguments, at one address on every core.
        placement_.launch.semaphores = *std::max_element(args_end_.begin(), args_end_.end());
        for_each("semaphores", program.semaphores, &Placer::place_semaphore);
        check_room_for_arguments();
        spread_arguments();
        for_each("kernels", program.kernels, &Placer::check_bound_objects);
        return std::move(placement_);
    }

private:
    template <typename T>
    void for_each(std::string_view key, const std::vector<T>& items, void (Placer::*place_one)(const T&)) {
        for (size_t i = 0; i < items.size(); ++i) {
            at_key(fmt::format("{}[{}]", key, i), [&] { (this->*place_one)(items[i]); });
        }
    }

    [[nodiscard]] std::vector<CoreCoord> cores_in(const CoreSet& set) const {
        return at_key("cores", [&] { return cores_of(set, grid_); });
    }

    void check_room_for_arguments() const {
        const L1Addr end = placement_.launch.semaphores + p150::kSemaphoreCount * p150::kSemaphoreStride;
        if (end > l1_.first) {
            throw BadInput("",
                           fmt::format("the arguments and semaphores take {} bytes, and worker_l1_size leaves {}",
                                       end.offset - p150::kKernelConfigBase.offset,
                                       l1_.first.offset - p150::kKernelConfigBase.offset),
                           kind::kTooBig);
        }
    }

    // Packed as on a card, an index that is too large would reach other arguments, and no check could tell. So where
    // there is room they move up into the space for code, with a gap before and after each list.
    void spread_arguments() {
        constexpr uint32_t kGaps = 7;
        constexpr uint32_t kWidestGap = 4096;
        const L1Addr semaphores = placement_.launch.semaphores;
        const L1Addr first = semaphores + p150::kSemaphoreCount * p150::kSemaphoreStride;
        const uint32_t packed = semaphores.offset - p150::kKernelConfigBase.offset;
        if (first + packed > l1_.first) {
            return;
        }
        const uint32_t gap =
            std::min((l1_.first.offset - first.offset - packed) / kGaps, kWidestGap) & ~(p150::kDramAlignment - 1);
        std::vector<uint32_t> shifts(grid_.cores(), first.offset - p150::kKernelConfigBase.offset);
        for (const ArgumentList& list : argument_lists_) {
            L1Write& write = placement_.writes[list.write];
            write.address = write.address + (shifts[write.core] += gap);
            for (const Risc risc : list.processors) {
                if (auto& kernel = placement_.launch.cores[write.core].kernels[static_cast<size_t>(risc)]) {
                    (list.common ? kernel->common_runtime_args : kernel->runtime_args) = write.address;
                }
            }
        }
    }

    // A CB has one address on all its cores, so it goes above the fullest of them.
    L1Addr allocate_cb(const CbSpec& cb, const std::vector<CoreCoord>& cores) {
        if (cb.tensor) {
            return place_over(*cb.tensor, cb);
        }
        if (cb.address_offset != 0) {
            throw BadInput("address_offset", "only a CB that lies over a tensor can have an offset");
        }
        const auto end_on = [&](CoreCoord core) -> L1Addr& { return cb_end_[grid_.index_of(core)]; };
        const CoreCoord fullest = *std::max_element(cores.begin(), cores.end(),
                                                    [&](CoreCoord a, CoreCoord b) { return end_on(a) < end_on(b); });
        const uint64_t base = round_up(end_on(fullest).offset, p150::kDramAlignment);
        if (base + cb.total_size > l1_.end.offset) {
            throw BadInput(
                "total_size",
                fmt::format("the CBs overflow L1 on core {}: with this one they take {} bytes, and there are {}{}",
                            to_string(fullest), base + cb.total_size - l1_.first.offset,
                            l1_.end.offset - l1_.first.offset,
                            l1_.end.offset < p150::kL1Bytes ? " below the L1 tensors" : ""),
                kind::kTooBig);
        }
        for (const CoreCoord core : cores) {
            end_on(core) = L1Addr{static_cast<uint32_t>(base + cb.total_size)};
        }
        return L1Addr{static_cast<uint32_t>(base)};
    }

    void place_cb(const CbSpec& cb) {
        const std::vector<CoreCoord> cores = cores_in(cb.cores);
        if (cb.total_size == 0) {
            throw BadInput("total_size", "a CB cannot be empty");
        }
        if (cb.formats.empty()) {
            throw BadInput("formats", "a CB needs at least one format");
        }
        const L1Addr base = allocate_cb(cb, cores);
        for (size_t i = 0; i < cb.formats.size(); ++i) {
            const CbFormatSpec& format = cb.formats[i];
            at_key(fmt::format("formats[{}]", i), [&] { check_cb_format(format, cb.total_size); });
            for (const CoreCoord core : cores) {
                CbPlacement& slot = placement_.launch.cores[grid_.index_of(core)].cbs[format.index];
                if (slot.page_bytes != 0) {
                    throw BadInput(fmt::format("formats[{}].index", i),
                                   fmt::format("CB {} is declared twice on core {}", format.index, to_string(core)));
                }
                slot = {base, cb.total_size, format.page_size, cb.tensor.has_value()};
                formats_[grid_.index_of(core)][format.index] = format.tile;
            }
        }
    }

    [[nodiscard]] std::shared_ptr<const CbFormats> formats_on(const std::vector<CoreCoord>& cores) const {
        auto formats = std::make_shared<CbFormats>();
        for (const CoreCoord core : cores) {
            const CbFormats& declared = formats_[grid_.index_of(core)];
            std::transform(declared.begin(), declared.end(), formats->begin(), formats->begin(),
                           [](const auto& here, const auto& before) { return here ? here : before; });
        }
        return formats;
    }

    // By core index. A core that is given none has an empty list.
    [[nodiscard]] std::vector<Words> arguments_of(const KernelSpec& kernel, const std::vector<CoreCoord>& cores,
                                                  size_t common) const {
        const auto check_count = [&](const std::string& key, size_t own) {
            if (const size_t count = own + common; count > p150::kMaxRuntimeArgs) {
                throw BadInput(
                    key,
                    fmt::format("there are {} runtime argument words, the common ones included, and the limit is {}",
                                count, p150::kMaxRuntimeArgs));
            }
        };
        check_count("common_runtime_args", 0);
        std::vector<Words> arguments(grid_.cores());
        std::set<uint32_t> seen;
        for (const CoreArgs& given : kernel.runtime_args) {
            const std::string key = fmt::format("runtime_args.{},{}", given.core.x, given.core.y);
            at_key(key, [&] { require_in_grid(given.core, grid_); });
            if (std::find(cores.begin(), cores.end(), given.core) == cores.end()) {
                throw BadInput(key, fmt::format("the kernel does not run on core {}", to_string(given.core)));
            }
            if (!seen.insert(grid_.index_of(given.core)).second) {
                throw BadInput(key, fmt::format("core {} is given arguments twice", to_string(given.core)));
            }
            check_count(key, given.words.size() + given.named.size());
            arguments[grid_.index_of(given.core)] = core_words(given);
        }
        return arguments;
    }

    L1Addr place_words(const KernelSpec& kernel, uint32_t core, const Words& words, bool common) {
        argument_lists_.push_back({placement_.writes.size(), processors_of(kernel), common});
        const L1Addr address = args_end_[core];
        args_end_[core] =
            address + static_cast<uint32_t>(round_up(words.size() * sizeof(uint32_t), p150::kL1Alignment));
        placement_.writes.push_back({core, address, words});
        return address;
    }

    // They lie above the CBs.
    Words place_scratchpads(const KernelSpec& kernel, const std::vector<CoreCoord>& cores) {
        Words addresses;
        for (const auto& scratchpad : bindings_of(kernel, Binding::Kind::Scratchpad)) {
            addresses.push_back(at_key("bindings.scratch." + scratchpad.first, [&] {
                return allocate_cb({.total_size = scratchpad.second.value}, cores).offset;
            }));
            for (const CoreCoord core : cores) {
                placement_.scratchpads.push_back(
                    {grid_.index_of(core), L1Addr{addresses.back()}, scratchpad.second.value});
            }
        }
        return addresses;
    }

    void check_bound_objects(const KernelSpec& kernel) {
        const std::vector<CoreCoord> cores = cores_in(kernel.cores);
        for (const auto& [name, cb] : bindings_of(kernel, Binding::Kind::DataflowBuffer)) {
            if (cb.value >= p150::kCbCount || !formats_on(cores)->at(cb.value)) {
                throw BadInput("bindings.dfb." + name,
                               fmt::format("CB {} is declared on none of the kernel's cores", cb.value));
            }
        }
        for (const auto& [name, semaphore] : bindings_of(kernel, Binding::Kind::Semaphore)) {
            if (std::none_of(semaphores_.begin(), semaphores_.end(),
                             [id = semaphore.value](const auto& placed) { return placed.second == id; })) {
                throw BadInput("bindings.sem." + name,
                               fmt::format("the program declares no semaphore {}", semaphore.value));
            }
        }
    }

    void place_kernel(const KernelSpec& kernel) {
        const std::vector<CoreCoord> cores = cores_in(kernel.cores);
        check_build_inputs(kernel);
        check_names(kernel, cores);
        const Words common = common_words(kernel, place_scratchpads(kernel, cores));
        const std::vector<Words> arguments = arguments_of(kernel, cores, common.size());
        const std::shared_ptr<const CbFormats> formats = formats_on(cores);
        for (const CoreCoord core : cores) {
            const uint32_t index = grid_.index_of(core);
            CoreLaunch& launch = placement_.launch.cores[index];
            const KernelLaunch placed{nullptr,
                                      formats,
                                      place_words(kernel, index, arguments[index], false),
                                      place_words(kernel, index, common, true),
                                      static_cast<uint32_t>(arguments[index].size()),
                                      static_cast<uint32_t>(common.size())};
            for (const Risc risc : processors_of(kernel)) {
                if (std::exchange(launch.kernels[static_cast<size_t>(risc)], placed)) {
                    throw BadInput("config", fmt::format("core {} already has a kernel for {}", to_string(core),
                                                         is_compute(risc) ? "compute" : name_of(risc)));
                }
            }
            if (const auto* compute = std::get_if<ComputeConfig>(&kernel.config)) {
                launch.compute = *compute;
            }
        }
        placement_.kernel_cores.push_back(cores);
        placement_.kernel_formats.push_back(formats);
    }

    void place_semaphore(const SemaphoreSpec& semaphore) {
        if (semaphore.id >= p150::kSemaphoreCount) {
            throw BadInput("id", fmt::format("{} is not a semaphore id; they are 0 to {}", semaphore.id,
                                             p150::kSemaphoreCount - 1));
        }
        for (const CoreCoord core : cores_in(semaphore.cores)) {
            if (!semaphores_.emplace(grid_.index_of(core), semaphore.id).second) {
                throw BadInput("id",
                               fmt::format("semaphore {} is declared twice on core {}", semaphore.id, to_string(core)));
            }
            placement_.launch.cores[grid_.index_of(core)].semaphore_ids |= 1U << semaphore.id;
            placement_.writes.push_back({grid_.index_of(core),
                                         placement_.launch.semaphores + semaphore.id * p150::kSemaphoreStride,
                                         {semaphore.initial}});
        }
    }

    struct ArgumentList {
        size_t write;
        std::vector<Risc> processors;
        bool common;
    };

    Grid grid_;
    std::vector<ArgumentList> argument_lists_;
    L1Bounds l1_;
    std::vector<L1Addr> cb_end_;
    std::vector<L1Addr> args_end_;
    std::vector<CbFormats> formats_;
    std::set<std::pair<uint32_t, uint32_t>> semaphores_;
    Placement placement_;
};

}  // namespace

Placement place_program(const Program& program, const Grid& grid, L1Bounds l1) {
    return Placer(grid, l1).place(program);
}

}  // namespace tensim
