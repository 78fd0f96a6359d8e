#include "runtime/launch/launch_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/text.hpp"
#include "runtime/launch/json_value.hpp"
#include "runtime/launch/launch_memory.hpp"
#include "runtime/platform/platform.hpp"

namespace tensim {
namespace {

namespace fs = std::filesystem;

// The names are in the order of the enumeration, and separated by spaces.
template <typename Enum>
Enum choice_of(const JsonValue& value, std::string_view what, std::string_view names) {
    return static_cast<Enum>(value.choice(what, split(names, " ")));
}

// The first name is the default.
template <typename Enum>
Enum choice_at(const JsonValue& object, const std::string& key, std::string_view names) {
    const std::optional<JsonValue> value = object.find(key);
    return value ? choice_of<Enum>(*value, key, names) : Enum{};
}

DataFormat dtype_of(const JsonValue& object) {
    std::array<std::string_view, kFormats.size()> names;
    std::transform(kFormats.begin(), kFormats.end(), names.begin(),
                   [](const FormatFacts& facts) { return facts.name; });
    return kFormats[object.at("dtype").choice("dtype", names)].format;
}

CoreSet cores_at(const JsonValue& object) {
    CoreSet set;
    for (const JsonValue& rectangle : object.at("cores").items()) {
        const std::vector<uint32_t> corners = rectangle.numbers(4, "a rectangle [x0, y0, x1, y1]");
        set.push_back({{corners[0], corners[1]}, {corners[2], corners[3]}});
    }
    return set;
}

// "x,y", with spaces allowed around the numbers.
CoreCoord core_from_key(const std::string& key, const JsonValue& value) {
    const auto number = [&](std::string_view text) {
        const std::vector<std::string_view> words = split(text, " ");
        const std::optional<uint32_t> parsed = words.size() == 1 ? parse_number<uint32_t>(words[0]) : std::nullopt;
        if (!parsed) {
            value.fail("the key must be a core, written \"x,y\"");
        }
        return *parsed;
    };
    const size_t comma = std::min(key.find(','), key.size());
    return {number(std::string_view(key).substr(0, comma)),
            number(std::string_view(key).substr(std::min(comma + 1, key.size())))};
}

// Replaces $NAME and ${NAME}.
std::string with_variables(const JsonValue& value) {
    const std::string text = value.string();
    std::string expanded;
    for (size_t at = 0; at < text.size();) {
        const bool braced = text.compare(at, 2, "${") == 0;
        const size_t start = at + (braced ? 2 : 1);
        size_t end = start;
        while (text[at] == '$' && end < text.size() && is_identifier_char(text[end])) {
            ++end;
        }
        if (end == start || (braced && text.compare(end, 1, "}") != 0)) {
            expanded += text[at++];
            continue;
        }
        const std::string name = text.substr(start, end - start);
        const std::optional<std::string> setting = platform::environment(name);
        if (!setting) {
            value.fail(fmt::format("the environment variable {} is not set", name));
        }
        expanded += *setting;
        at = end + (braced ? 1 : 0);
    }
    return expanded;
}

ShardSpec shard_of(const JsonValue& shard) {
    shard.allow_only("scheme cores shape orientation");
    const std::vector<uint32_t> shape = shard.at("shape").numbers(2, "[height, width]");
    return {choice_of<ShardScheme>(shard.at("scheme"), "scheme", "height width block"),
            cores_at(shard),
            {shape[0], shape[1]},
            choice_at<CoreOrder>(shard, "orientation", "row_major col_major")};
}

ComputeConfig compute_config_of(const JsonValue& config) {
    config.allow_only(
        "kind math_fidelity math_approx_mode fp32_dest_acc_en dst_full_sync_en bfp8_pack_precise unpack_to_dest_fp32");
    const auto flag = [&](const std::string& key) {
        const std::optional<JsonValue> value = config.find(key);
        return value && value->boolean();
    };
    constexpr std::array kFidelities{MathFidelity::HiFi4, MathFidelity::HiFi3, MathFidelity::HiFi2, MathFidelity::LoFi};
    ComputeConfig compute{kFidelities[choice_at<size_t>(config, "math_fidelity", "HiFi4 HiFi3 HiFi2 LoFi")],
                          flag("math_approx_mode"), flag("fp32_dest_acc_en"), flag("dst_full_sync_en"),
                          flag("bfp8_pack_precise")};
    for (const JsonValue& index : config.items_at("unpack_to_dest_fp32")) {
        compute.unpack_to_dest_fp32 |= uint64_t{1} << index.number(p150::kCbCount - 1);
    }
    return compute;
}

std::variant<DataMovementConfig, ComputeConfig> config_of(const JsonValue& config) {
    enum class Kind : uint8_t { Reader, Writer, DataMovement, Compute };
    if (!config.find("kind")) {  // Perhaps it is misspelt.
        config.allow_only(
            "kind processor noc noc_mode math_fidelity math_approx_mode fp32_dest_acc_en dst_full_sync_en "
            "bfp8_pack_precise "
            "unpack_to_dest_fp32");
    }
    const auto kind = choice_of<Kind>(config.at("kind"), "kind", "reader writer data_movement compute");
    if (kind == Kind::Compute) {
        return compute_config_of(config);
    }
    if (kind == Kind::DataMovement) {
        config.allow_only("kind processor noc noc_mode");
        return DataMovementConfig{static_cast<Risc>(config.at("processor").number(1)), config.at("noc").number(1),
                                  choice_at<NocMode>(config, "noc_mode", "dedicated dynamic")};
    }
    config.allow_only("kind");
    return kind == Kind::Reader ? kReaderConfig : kWriterConfig;
}

CbFormatSpec cb_format_of(const JsonValue& format) {
    format.allow_only("index dtype page_size tile");
    CbFormatSpec spec{format.at("index").number(), {dtype_of(format)}, format.at("page_size").number()};
    if (const std::optional<JsonValue> tile = format.find("tile")) {
        const std::vector<uint32_t> shape = tile->numbers(2, "[height, width]");
        spec.tile.shape = {shape[0], shape[1]};
    }
    return spec;
}

SemaphoreSpec semaphore_of(const JsonValue& semaphore) {
    semaphore.allow_only("id cores initial");
    const std::optional<JsonValue> initial = semaphore.find("initial");
    return {semaphore.at("id").number(), cores_at(semaphore), initial ? initial->number() : 0};
}

Binding scratchpad_of(const JsonValue& scratchpad) {
    scratchpad.allow_only("total_size dtype");
    Binding binding{Binding::Kind::Scratchpad, scratchpad.at("total_size").number()};
    if (scratchpad.find("dtype")) {
        binding.tile = TileFormat{dtype_of(scratchpad)};
    }
    return binding;
}

DeclaredDiagnostic declared_of(const JsonValue& entry) {
    entry.allow_only("kind severity file lines");
    DeclaredDiagnostic declared{std::string(declarable_kinds()[entry.at("kind").choice("kind", declarable_kinds())]),
                                choice_of<Severity>(entry.at("severity"), "severity", "note warning error")};
    if (const std::optional<JsonValue> file = entry.find("file")) {
        declared.file = file->string();
    }
    for (const JsonValue& line : entry.items_at("lines")) {
        declared.lines.push_back(line.number());
    }
    return declared;
}

class Parser {
public:
    Parser(fs::path folder, Device& device) : folder_(std::move(folder)), device_(device) {}

    LaunchFile parse(const JsonValue& root) {
        if (const std::optional<JsonValue> format = root.find("format"); format && format->number() != 1) {
            format->fail(fmt::format("format {} is unknown; this tensim reads format 1", format->number()));
        }
        root.allow_only("format about device memory tensors programs diagnostics");
        (void)root.at("format");
        if (const std::optional<JsonValue> about = root.find("about")) {
            (void)about->string();
        }
        for (const auto& [name, tensor] : root.at("tensors").members()) {
            file_.tensors.push_back(tensor_of(name, tensor));
        }
        for (const JsonValue& program : root.at("programs").items()) {
            file_.programs.push_back(program_of(program));
        }
        for (const JsonValue& entry : root.items_at("diagnostics")) {
            file_.diagnostics.push_back(declared_of(entry));
        }
        for (const JsonValue& item : root.items_at("memory")) {
            file_.memory.push_back({memory_range_of(item, device_.grid()), path_of(item.at("data"))});
        }
        for (const Tensor& tensor : freed_) {
            device_.deallocate(tensor);
        }
        std::erase_if(file_.tensors, [&](const LaunchTensor& named) { return !device_.is_allocated(named.tensor); });
        return std::move(file_);
    }

    Program parse_alone(const JsonValue& program) {
        expands_variables_ = false;
        for (const JsonValue& cb : program.items_at("cbs")) {
            const std::string name = cb.find("tensor") ? cb.at("tensor").string() : "";
            for (const auto& [id, allocation] : device_.allocations()) {
                if (allocation.live && allocation.name == name) {
                    file_.tensors.push_back({name, allocation.tensor});
                }
            }
        }
        return program_of(program);
    }

private:
    [[nodiscard]] fs::path path_of(const JsonValue& value) const {
        const std::string path = expands_variables_ ? with_variables(value) : value.string();
        if (path.empty() || path.find('\0') != std::string::npos) {
            value.fail("expected a path");
        }
        return folder_ / path;
    }

    [[nodiscard]] std::optional<fs::path> path_at(const JsonValue& object, const std::string& key) const {
        const std::optional<JsonValue> value = object.find(key);
        return value ? std::optional(path_of(*value)) : std::nullopt;
    }

    LaunchTensor tensor_of(const std::string& name, const JsonValue& tensor) {
        tensor.allow_only("shape dtype layout memory shard data expect address page_width stored freed");
        TensorRequest request = parse_tensor(tensor);
        request.options.name = name;
        LaunchTensor made{name,
                          at_key("tensors." + name, [&] { return device_.allocate(request.spec, request.options); }),
                          path_at(tensor, "data"), path_at(tensor, "expect"), path_at(tensor, "stored")};
        if (made.data && made.stored) {
            tensor.fail("a tensor has either `data` or `stored`");
        }
        if (const std::optional<JsonValue> freed = tensor.find("freed"); freed && freed->boolean()) {
            if (made.data || made.stored || made.expect) {
                freed->fail("a freed tensor cannot have `data`, `stored` or `expect`");
            }
            freed_.push_back(made.tensor);
        }
        return made;
    }

    [[nodiscard]] const Tensor& tensor_named(const JsonValue& name) const {
        std::vector<std::string_view> names;
        names.reserve(file_.tensors.size());
        for (const LaunchTensor& tensor : file_.tensors) {
            names.emplace_back(tensor.name);
        }
        return file_.tensors[name.choice("tensor", names)].tensor;
    }

    [[nodiscard]] Words expand(const JsonValue& argument) const {
        if (!argument.is_object()) {
            return {argument.word()};
        }
        argument.allow_only("address accessor noc_x noc_y");
        const auto members = argument.members();
        if (members.size() != 1) {
            argument.fail("an argument has exactly one of the keys address, accessor, noc_x and noc_y");
        }
        const auto& [kind, value] = members.front();
        if (kind == "address" || kind == "accessor") {
            return kind == "address" ? Words{tensor_named(value).address} : tensor_named(value).paging.accessor_words();
        }
        const std::vector<uint32_t> core = value.numbers(2, "a core [x, y]");
        try {
            require_in_grid({core[0], core[1]}, device_.grid());
        } catch (const BadInput& error) {
            value.fail(error.what());
        }
        const NocCoord coord = noc_coord_of({core[0], core[1]});
        return {kind == "noc_x" ? coord.x : coord.y};
    }

    [[nodiscard]] Words words_of(const std::vector<JsonValue>& arguments) const {
        Words words;
        for (const JsonValue& argument : arguments) {
            const Words expanded = expand(argument);
            words.insert(words.end(), expanded.begin(), expanded.end());
        }
        return words;
    }

    [[nodiscard]] Named<uint32_t> named_words(const std::vector<std::pair<std::string, JsonValue>>& members) const {
        Named<uint32_t> words;
        for (const auto& [name, value] : members) {
            words.emplace_back(name, expand(value).front());
        }
        return words;
    }

    [[nodiscard]] Binding tensor_binding(const JsonValue& value) const {
        if (value.is_object()) {
            value.allow_only("list");
            Binding list{Binding::Kind::TensorList};
            for (const JsonValue& member : value.at("list").items()) {
                list.members.push_back(member.string());
            }
            return list;
        }
        const Tensor& tensor = tensor_named(value);
        return {Binding::Kind::Tensor, tensor.address, tensor.paging.accessor_words(),
                TileFormat{tensor.paging.spec().format}};
    }

    [[nodiscard]] Named<Binding> bindings_in(const JsonValue& object) const {
        object.allow_only("dfb sem tensor scratch");
        Named<Binding> bindings;
        for (const auto& [name, index] : object.members_at("dfb")) {
            bindings.emplace_back(name, Binding{Binding::Kind::DataflowBuffer, index.number()});
        }
        for (const auto& [name, id] : object.members_at("sem")) {
            bindings.emplace_back(name, Binding{Binding::Kind::Semaphore, id.number()});
        }
        for (const auto& [name, tensor] : object.members_at("tensor")) {
            bindings.emplace_back(name, tensor_binding(tensor));
        }
        for (const auto& [name, scratchpad] : object.members_at("scratch")) {
            bindings.emplace_back(name, scratchpad_of(scratchpad));
        }
        return bindings;
    }

    void add_metal2_names(const JsonValue& kernel, KernelSpec& spec) const {
        spec.named_common_runtime_args = named_words(kernel.members_at("named_common_runtime_args"));
        for (const auto& [key, arguments] : kernel.members_at("named_runtime_args")) {
            const CoreCoord core = core_from_key(key, arguments);
            const auto unnamed =
                std::find_if(spec.runtime_args.begin(), spec.runtime_args.end(),
                             [&](const CoreArgs& args) { return args.core == core && args.named.empty(); });
            CoreArgs& args =
                unnamed != spec.runtime_args.end() ? *unnamed : spec.runtime_args.emplace_back(CoreArgs{core});
            args.named = named_words(arguments.members());
        }
        if (const std::optional<JsonValue> bindings = kernel.find("bindings")) {
            spec.bindings = bindings_in(*bindings);
            spec.metal2 = true;
        }
    }

    [[nodiscard]] KernelSpec kernel_of(const JsonValue& kernel) const {
        kernel.allow_only(
            "source cores config compile_time_args named_compile_time_args defines include_paths common_runtime_args "
            "runtime_args named_common_runtime_args named_runtime_args bindings source_code opt_level");
        const std::optional<JsonValue> code = kernel.find("source_code");
        if (code && kernel.find("source")) {
            code->fail("a kernel has either `source` or `source_code`");
        }
        KernelSpec spec{code ? fs::path() : path_of(kernel.at("source")), cores_at(kernel),
                        config_of(kernel.at("config")), words_of(kernel.items_at("compile_time_args"))};
        if (code) {
            spec.source_code = code->string();
        }
        if (const std::optional<JsonValue> level = kernel.find("opt_level")) {
            spec.opt_level = static_cast<OptLevel>(level->choice("opt_level", kOptLevelNames));
        }
        spec.named_compile_time_args = named_words(kernel.members_at("named_compile_time_args"));
        for (const auto& [name, value] : kernel.members_at("defines")) {
            spec.defines.emplace_back(name, value.string());
        }
        for (const JsonValue& folder : kernel.items_at("include_paths")) {
            spec.include_paths.push_back(path_of(folder));
        }
        spec.common_runtime_args = words_of(kernel.items_at("common_runtime_args"));
        for (const auto& [core, arguments] : kernel.members_at("runtime_args")) {
            spec.runtime_args.push_back({core_from_key(core, arguments), words_of(arguments.items())});
        }
        add_metal2_names(kernel, spec);
        return spec;
    }

    [[nodiscard]] CbSpec cb_of(const JsonValue& cb) const {
        cb.allow_only("cores total_size formats tensor address_offset");
        CbSpec spec{cores_at(cb), cb.at("total_size").number()};
        spec.address_offset = cb.number_at("address_offset").value_or(0);
        for (const JsonValue& format : cb.at("formats").items()) {
            spec.formats.push_back(cb_format_of(format));
        }
        if (const std::optional<JsonValue> name = cb.find("tensor")) {
            const Tensor& tensor = tensor_named(*name);
            const TensorSpec& under = tensor.paging.spec();
            if ((!under.shard && !under.page_width) || under.memory != MemoryKind::L1) {
                name->fail("a CB can lie only over a tensor that is sharded in L1");
            }
            spec.tensor = L1Region{L1Addr{tensor.address}, static_cast<uint32_t>(tensor.paging.bytes_per_bank())};
        }
        return spec;
    }

    [[nodiscard]] Program program_of(const JsonValue& program) const {
        program.allow_only("kernels cbs semaphores");
        Program spec;
        for (const JsonValue& kernel : program.at("kernels").items()) {
            spec.kernels.push_back(kernel_of(kernel));
        }
        for (const JsonValue& cb : program.items_at("cbs")) {
            spec.cbs.push_back(cb_of(cb));
        }
        for (const JsonValue& semaphore : program.items_at("semaphores")) {
            spec.semaphores.push_back(semaphore_of(semaphore));
        }
        return spec;
    }

    fs::path folder_;
    Device& device_;
    LaunchFile file_;
    std::vector<Tensor> freed_;
    bool expands_variables_ = true;
};

}  // namespace

TensorRequest parse_tensor(const JsonValue& tensor) {
    enum class Memory : uint8_t { Dram, L1, L1Small };
    const auto memory = choice_at<Memory>(tensor, "memory", "dram l1 l1_small");
    TensorSpec spec{{},
                    dtype_of(tensor),
                    choice_at<Layout>(tensor, "layout", "tile row_major"),
                    memory == Memory::Dram ? MemoryKind::Dram : MemoryKind::L1,
                    std::nullopt,
                    tensor.number_at("page_width")};
    for (const JsonValue& extent : tensor.at("shape").items()) {
        spec.shape.push_back(extent.number());
    }
    if (const std::optional<JsonValue> shard = tensor.find("shard")) {
        spec.shard = shard_of(*shard);
    }
    return {spec, {.address = tensor.number_at("address"), .l1_small = memory == Memory::L1Small}};
}

Program parse_program(const JsonValue& program, Device& device) { return Parser({}, device).parse_alone(program); }

LaunchFile parse_launch_file(const JsonValue& root, const fs::path& folder, Device& device) {
    return Parser(folder, device).parse(root);
}

LaunchFile parse_launch_file(std::string_view text, const fs::path& folder, Device& device) {
    return parse_launch_file(JsonValue::parse(text), folder, device);
}

}  // namespace tensim
