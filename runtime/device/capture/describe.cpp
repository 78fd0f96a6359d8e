#include "runtime/device/capture/describe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "runtime/base/text.hpp"
#include "runtime/program/arguments.hpp"

namespace tensim {
namespace {

template <typename Enum>
std::string_view word_for(Enum value, std::string_view names) {
    return split(names, " ").at(static_cast<size_t>(value));
}

void add_unless_empty(Json& object, const char* key, Json value) {
    if (!value.empty()) {
        object[key] = std::move(value);
    }
}

Json describe_cores(const CoreSet& cores) {
    Json list = Json::array();
    for (const auto& [start, end] : cores) {
        list.push_back({start.x, start.y, end.x, end.y});
    }
    return list;
}

Json describe_tensor(const Allocation& allocation) {
    const TensorSpec& spec = allocation.tensor.paging.spec();
    Json tensor{{"shape", spec.shape},
                {"dtype", facts_of(spec.format).name},
                {"layout", word_for(spec.layout, "tile row_major")},
                {"memory", allocation.l1_small ? "l1_small" : word_for(spec.memory, "dram l1")}};
    if (spec.shard) {
        tensor["shard"] = {{"scheme", word_for(spec.shard->scheme, "height width block")},
                           {"cores", describe_cores(spec.shard->cores)},
                           {"shape", {spec.shard->shape.height, spec.shard->shape.width}},
                           {"orientation", word_for(spec.shard->orientation, "row_major col_major")}};
    }
    if (spec.page_width && (spec.shard || spec.memory == MemoryKind::L1 || spec.page_width != spec.shape.back())) {
        tensor["page_width"] = *spec.page_width;
    }
    if (!allocation.live) {
        tensor["freed"] = true;
    }
    return tensor;
}

Json describe_config(const DataMovementConfig& config) {
    Json json{{"kind", "data_movement"}, {"processor", static_cast<int>(config.processor)}, {"noc", config.noc}};
    if (config.noc_mode == NocMode::Dynamic) {
        json["noc_mode"] = "dynamic";
    }
    return json;
}

Json describe_config(const ComputeConfig& config) {
    Json json{{"kind", "compute"},
              {"math_fidelity", word_for(config.math_fidelity, "LoFi - HiFi2 HiFi3 HiFi4")},
              {"math_approx_mode", config.math_approx_mode},
              {"fp32_dest_acc_en", config.fp32_dest_acc_en},
              {"dst_full_sync_en", config.dst_full_sync_en},
              {"bfp8_pack_precise", config.bfp8_pack_precise}};
    for (uint32_t cb = 0; cb < p150::kCbCount; ++cb) {
        if ((config.unpack_to_dest_fp32 >> cb & 1) != 0) {
            json["unpack_to_dest_fp32"].push_back(cb);
        }
    }
    return json;
}

std::set<uint32_t> words_in(const Program& program) {
    std::set<uint32_t> words;
    const auto add = [&words](const Words& more) { words.insert(more.begin(), more.end()); };
    for (const KernelSpec& kernel : program.kernels) {
        add(compile_time_words(kernel));
        add(common_words(kernel, {}));
        for (const CoreArgs& args : kernel.runtime_args) {
            add(core_words(args));
        }
        for (const auto& named : kernel.named_compile_time_args) {
            words.insert(named.second);
        }
    }
    for (const CbSpec& cb : program.cbs) {
        words.insert(cb.tensor.value_or(L1Region{}).base.offset);
    }
    return words;
}

class ProgramDescriber {
public:
    explicit ProgramDescriber(const Named<Allocation>& tensors) : tensors_(tensors) {
        for (const auto& [name, allocation] : tensors) {
            names_.emplace(allocation.tensor.address, name);
        }
    }

    [[nodiscard]] Json kernel(const KernelSpec& spec) const {
        Json json{{"source", spec.source.string()},
                  {"cores", describe_cores(spec.cores)},
                  {"config", std::visit([](const auto& config) { return describe_config(config); }, spec.config)}};
        if (spec.opt_level) {
            json["opt_level"] = kOptLevelNames[static_cast<size_t>(*spec.opt_level)];
        }
        for (const auto& [name, value] : spec.defines) {
            json["defines"][name] = value;
        }
        for (const std::filesystem::path& folder : spec.include_paths) {
            json["include_paths"].push_back(folder.string());
        }
        add_unless_empty(json, "compile_time_args", words(spec.compile_time_args));
        add_unless_empty(json, "named_compile_time_args", words(spec.named_compile_time_args));
        add_unless_empty(json, "common_runtime_args", words(spec.common_runtime_args));
        add_unless_empty(json, "named_common_runtime_args", words(spec.named_common_runtime_args));
        for (const CoreArgs& args : spec.runtime_args) {
            const std::string core = fmt::format("{},{}", args.core.x, args.core.y);
            json["runtime_args"][core] = words(args.words);
            if (!args.named.empty()) {
                json["named_runtime_args"][core] = words(args.named);
            }
        }
        if (is_metal2(spec)) {
            json["bindings"] = Json::object();
        }
        for (const auto& [name, bound] : spec.bindings) {
            json["bindings"][std::string(namespace_of(bound.kind))][name] = binding(bound);
        }
        return json;
    }

    [[nodiscard]] Json cb(const CbSpec& spec) const {
        Json json{{"cores", describe_cores(spec.cores)}, {"total_size", spec.total_size}};
        for (const auto& [index, tile, page_size] : spec.formats) {
            Json format{{"index", index}, {"dtype", facts_of(tile.format).name}, {"page_size", page_size}};
            if (tile.shape != TileShape{}) {
                format["tile"] = {tile.shape.height, tile.shape.width};
            }
            json["formats"].push_back(std::move(format));
        }
        if (spec.tensor) {
            const uint32_t address = spec.tensor->base.offset + spec.address_offset;
            const auto& [name, allocation] = l1_tensor_at(address);
            json["tensor"] = name;
            if (address != allocation.tensor.address) {
                json["address_offset"] = address - allocation.tensor.address;
            }
        }
        return json;
    }

private:
    // A number that only happens to equal an address loses nothing by this, since the addresses are kept.
    [[nodiscard]] Json word(uint32_t value) const {
        const auto tensor = names_.find(value);
        return tensor == names_.end() ? Json(value) : Json{{"address", tensor->second}};
    }

    [[nodiscard]] Json words(const Words& values) const {
        Json list = Json::array();
        for (const uint32_t value : values) {
            list.push_back(word(value));
        }
        return list;
    }

    [[nodiscard]] Json words(const Named<uint32_t>& values) const {
        Json object = Json::object();
        for (const auto& [name, value] : values) {
            object[name] = word(value);
        }
        return object;
    }

    template <typename Test>
    [[nodiscard]] const std::pair<std::string, Allocation>& tensor_where(uint32_t address, Test test) const {
        const auto found =
            std::find_if(tensors_.begin(), tensors_.end(), [&](const auto& named) { return test(named.second); });
        if (found == tensors_.end()) {
            throw BadInput("", fmt::format("the program needs a tensor at {:#x}, and there is none", address));
        }
        return *found;
    }

    [[nodiscard]] const std::pair<std::string, Allocation>& l1_tensor_at(uint32_t address) const {
        return tensor_where(address, [address](const Allocation& other) {
            return other.tensor.paging.spec().memory == MemoryKind::L1 && address - other.tensor.address < other.bytes;
        });
    }

    [[nodiscard]] Json binding(const Binding& bound) const {
        switch (bound.kind) {
            case Binding::Kind::Tensor:
                return tensor_where(bound.value,
                                    [&](const Allocation& other) {
                                        return other.tensor.address == bound.value &&
                                               other.tensor.paging.accessor_words() == bound.accessor;
                                    })
                    .first;
            case Binding::Kind::TensorList: return {{"list", bound.members}};
            case Binding::Kind::Scratchpad:
                return bound.tile ? Json{{"total_size", bound.value}, {"dtype", facts_of(bound.tile->format).name}}
                                  : Json{{"total_size", bound.value}};
            default: return bound.value;
        }
    }

    const Named<Allocation>& tensors_;
    std::map<uint32_t, std::string> names_;
};

}  // namespace

Named<Allocation> tensors_for(const Program& program, const Allocations& allocations) {
    const std::set<uint32_t> words = words_in(program);
    Named<Allocation> tensors;
    std::set<std::string> taken;  // In lower case, since they name files.
    for (const auto& [id, allocation] : allocations) {
        const auto word = words.lower_bound(allocation.tensor.address);
        if (!allocation.live && (word == words.end() || *word - allocation.tensor.address >= allocation.bytes)) {
            continue;
        }
        std::string name = is_identifier(allocation.name) ? allocation.name : fmt::format("t{}", id);
        while (!taken.insert(lower_case(name)).second) {
            name += fmt::format("_{}", id);
        }
        tensors.emplace_back(std::move(name), allocation);
    }
    return tensors;
}

void describe_device(const Device& device, Json& root) {
    const Grid& grid = device.grid();
    const L1Settings& l1 = device.allocator().settings();
    if (grid.width != Grid{}.width || grid.height != Grid{}.height) {
        root["device"]["grid"] = {grid.width, grid.height};
    }
    if (l1.small_bytes != 0) {
        root["device"]["l1_small_size"] = l1.small_bytes;
    }
    if (l1.worker_bytes != 0) {
        root["device"]["worker_l1_size"] = l1.worker_bytes;
    }
}

Json describe_tensors(const Named<Allocation>& tensors, const L1Settings& l1) {
    Json json = Json::object();
    Allocator replay(l1);
    for (const auto& [name, allocation] : tensors) {
        json[name] = describe_tensor(allocation);
        const Tensor& tensor = allocation.tensor;
        const Tensor unasked = replay.allocate(tensor.paging, {.l1_small = allocation.l1_small});
        if (unasked.address != tensor.address) {
            replay.deallocate(unasked);
            replay.allocate(tensor.paging, {.address = tensor.address, .l1_small = allocation.l1_small});
            json[name]["address"] = tensor.address;
        }
    }
    return json;
}

Json describe_range(const MemoryRange& range, const Grid& grid) {
    const CoreCoord core = grid.core_at(range.node.index);
    Json json =
        range.node.kind == Node::Kind::Dram ? Json{{"bank", range.node.index}} : Json{{"core", {core.x, core.y}}};
    json["address"] = range.address;
    json["size"] = range.bytes;
    return json;
}

Json describe_program(const Program& program, const Named<Allocation>& tensors) {
    const ProgramDescriber describer(tensors);
    Json json{{"kernels", Json::array()}};
    for (const KernelSpec& kernel : program.kernels) {
        json["kernels"].push_back(describer.kernel(kernel));
    }
    for (const CbSpec& cb : program.cbs) {
        json["cbs"].push_back(describer.cb(cb));
    }
    for (const auto& [id, cores, initial] : program.semaphores) {
        json["semaphores"].push_back({{"id", id}, {"cores", describe_cores(cores)}, {"initial", initial}});
    }
    return json;
}

// NOLINTNEXTLINE(misc-no-recursion): a launch file is a few levels deep.
std::string json_text(const Json& json, const std::string& indent) {
    constexpr size_t kWidth = 100;
    std::string flat = json.dump();
    if (flat.size() <= kWidth || !json.is_structured() || (json.is_array() && json.back().is_number())) {
        return flat;
    }
    std::string text;
    for (const auto& item : json.items()) {
        text +=
            fmt::format("{}\n{}  {}{}", text.empty() ? "" : ",", indent,
                        json.is_object() ? Json(item.key()).dump() + ": " : "", json_text(item.value(), indent + "  "));
    }
    return fmt::format("{}{}\n{}{}", flat.front(), text, indent, flat.back());
}

}  // namespace tensim
