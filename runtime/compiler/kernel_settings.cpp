#include "runtime/compiler/kernel_settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cstddef>

#include "runtime/base/text.hpp"
#include "runtime/compiler/named_header.hpp"
#include "runtime/platform/platform.hpp"
#include "runtime/program/arguments.hpp"
#include "sim/arch/register_formats.hpp"
#include "sim/machine/local_layout.hpp"

namespace tensim {
namespace {

namespace fs = std::filesystem;

class Header {
public:
    template <typename T>
    void define(std::string_view name, const T& value) {
        text_ += fmt::format("#define {} {}\n", name, value);
    }

    // One value for each CB index. Those that are not declared get tt-metal's placeholders.
    template <typename Value>
    void table(std::string_view type, std::string_view name, const CbFormats& formats, uint32_t placeholder,
               Value value) {
        text_ += fmt::format("constexpr {} {}[{}] = {{", type, name, formats.size());
        for (uint32_t cb = 0; const std::optional<TileFormat>& tile : formats) {
            text_ += fmt::format("{},", tile ? static_cast<uint32_t>(value(*tile, cb)) : placeholder);
            ++cb;
        }
        text_ += "};\n";
    }

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    std::string text_;
};

std::string string_literal(std::string_view text) {
    std::string literal = "\"";
    for (const char c : text) {
        literal += is_identifier_char(c) ? std::string(1, c) : fmt::format("\\{:03o}", static_cast<unsigned char>(c));
    }
    return literal + '"';
}

void define_chip(Header& header, const Grid& grid) {
    for (const char* name : {"ARCH_BLACKHOLE", "KERNEL_BUILD", "TENSIX_FIRMWARE", "DISABLE_SFPLOADMACRO"}) {
        header.define(name, 1);
    }
    for (const char* name : {"LOCAL_MEM_EN", "PROGRAMMABLE_CORE_TYPE"}) {
        header.define(name, 0);
    }
    header.define("PCIE_NOC_X", p150::kPcieNode.x);
    header.define("PCIE_NOC_Y", p150::kPcieNode.y);
    header.define("NUM_DRAM_BANKS", p150::kDramBanks);
    header.define("LOG_BASE_2_OF_NUM_DRAM_BANKS", std::countr_zero(p150::kDramBanks));
    header.define("NUM_L1_BANKS", grid.cores());
    if (std::has_single_bit(grid.cores())) {
        header.define("LOG_BASE_2_OF_NUM_L1_BANKS", std::countr_zero(grid.cores()));
    } else {
        header.define("IS_NOT_POW2_NUM_L1_BANKS", 1);
    }
}

void define_processor(Header& header, const DataMovementConfig& config, std::optional<Risc> /*thread*/) {
    header.define(fmt::format("COMPILE_FOR_{}", name_of(config.processor)), 1);
    header.define("PROCESSOR_INDEX", static_cast<int>(config.processor));
    header.define("NOC_INDEX", config.noc);
    header.define("NOC_MODE", static_cast<int>(config.noc_mode));
}

void define_processor(Header& header, const ComputeConfig& config, std::optional<Risc> thread) {
    header.define("NOC_MODE", 0);
    header.define("TENSIM_MATH_FIDELITY", static_cast<int>(config.math_fidelity));
    header.define("TENSIM_APPROX", config.math_approx_mode);
    header.define("TENSIM_FP32_DEST", config.fp32_dest_acc_en);
    header.define("TENSIM_FULL_SYNC", config.dst_full_sync_en);
    if (thread) {
        constexpr std::array<std::string_view, 3> kThreads{"UNPACK", "MATH", "PACK"};
        const size_t number = static_cast<size_t>(*thread) - static_cast<size_t>(Risc::Unpack);
        header.define("COMPILE_FOR_TRISC", number);
        header.define("PROCESSOR_INDEX", static_cast<int>(*thread));
        header.define(fmt::format("TRISC_{}", kThreads[number]), 1);
        header.define(fmt::format("UCK_CHLKC_{}", kThreads[number]), 1);
    }
}

void define_arguments(Header& header, const KernelSpec& kernel) {
    if (const Words words = compile_time_words(kernel); !words.empty()) {
        header.define("KERNEL_COMPILE_TIME_ARGS", fmt::format("{}", fmt::join(words, ",")));
    }
    std::string map;
    for (const auto& [name, value] : kernel.named_compile_time_args) {
        map += fmt::format("{}{{{},{}}}", map.empty() ? "" : ",", string_literal(name), value);
    }
    if (!map.empty()) {
        header.define("KERNEL_COMPILE_TIME_ARG_MAP", map);
    }
}

// A data-movement kernel has the tables of the default compute settings.
void define_formats(Header& header, const CbFormats& formats, const ComputeConfig& config) {
    const auto format_table = [&](std::string_view name, auto code) {
        header.table("uint8_t", name, formats, 0xFF, code);
    };
    format_table("unpack_src_format",
                 [](const TileFormat& tile, uint32_t) { return facts_of(tile.format).device_code; });
    format_table("unpack_dst_format",
                 [&](const TileFormat& tile, uint32_t cb) { return unpacked_code(tile.format, cb, config); });
    format_table("pack_src_format", [&](const TileFormat& tile, uint32_t) {
        return facts_of(staging_format(tile.format, config)).device_code;
    });
    header.table("uint16_t", "unpack_tile_size", formats, tile_bytes({DataFormat::Bfloat8B}),
                 [](const TileFormat& tile, uint32_t) { return tile_bytes(tile); });

    const auto shape_table = [&](std::string_view name, auto value) {
        header.table("uint8_t", name, formats, static_cast<uint32_t>(value(TileShape{})),
                     [&](const TileFormat& tile, uint32_t) { return value(tile.shape); });
    };
    const auto faces = [](uint32_t side) { return divide_up(side, p150::kFaceSide); };
    shape_table("unpack_tile_r_dim", [](TileShape shape) { return shape.height; });
    shape_table("unpack_tile_c_dim", [](TileShape shape) { return shape.width; });
    shape_table("unpack_tile_face_r_dim", [](TileShape shape) { return std::min(shape.height, p150::kFaceSide); });
    shape_table("unpack_partial_face", [](TileShape shape) { return shape.height < p150::kTileSide; });
    shape_table("unpack_narrow_tile", [](TileShape shape) { return shape.width < p150::kTileSide; });
    shape_table("unpack_num_faces_r_dim", [&](TileShape shape) { return faces(shape.height); });
    shape_table("unpack_num_faces_c_dim", [&](TileShape shape) { return faces(shape.width); });
    shape_table("unpack_tile_num_faces", [&](TileShape shape) { return faces(shape.height) * faces(shape.width); });
}

// The card's floating-point flags are the same at every level, so Ofast adds nothing to O3.
// At O0 our stubs would overflow the stack, which says nothing about the card.
std::string optimisation_flag(const KernelSpec& kernel) {
    const OptLevel asked =
        kernel.opt_level.value_or(std::holds_alternative<ComputeConfig>(kernel.config) ? OptLevel::O3 : OptLevel::O2);
    const OptLevel level = asked == OptLevel::Ofast ? OptLevel::O3 : std::max(asked, OptLevel::O1);
    return fmt::format("-{}", kOptLevelNames[static_cast<size_t>(level)]);
}

}  // namespace

std::string settings_header(const BuildRequest& request) {
    Header header;
    define_chip(header, request.grid);
    std::visit([&](const auto& config) { define_processor(header, config, request.thread); }, request.kernel->config);
    if (request.printing) {
        header.define("DEBUG_PRINT_ENABLED", 1);
    }
    if (request.profiling) {
        header.define("PROFILE_KERNEL", 1);
    }
    define_arguments(header, *request.kernel);
    const auto* compute = std::get_if<ComputeConfig>(&request.kernel->config);
    define_formats(header, *request.formats, compute != nullptr ? *compute : ComputeConfig{});
    return header.text() + "#include <tensim/prelude.h>\n" + named_header(request);
}

std::optional<fs::path> tt_metal_home() {
    std::error_code error;
    const fs::path home = fs::canonical(platform::environment("TT_METAL_HOME").value_or(""), error);
    return error ? std::nullopt : std::optional(home);
}

std::vector<fs::path> search_folders(const KernelSpec& kernel) {
    std::vector<fs::path> folders{fs::canonical(fs::absolute(kernel.source).parent_path())};
    for (const fs::path& folder : kernel.include_paths) {
        folders.push_back(fs::canonical(folder));
    }
    if (const std::optional<fs::path> home = tt_metal_home()) {
        folders.insert(folders.end(), {*home, *home / "ttnn", *home / "ttnn" / "cpp"});
    }
    return folders;
}

std::vector<std::string> compiler_flags(const BuildRequest& request) {
    const KernelSpec& kernel = *request.kernel;
    std::vector<std::string> flags{
        optimisation_flag(kernel), "-gdwarf-4",
        "-fdebug-compilation-dir=."};  // That keeps paths absolute, wherever the build was started.
    if (request.debug.visible_variables) {
        // O0 would fold no constants, which changes bits, and would hide a polling loop behind stores to the stack.
        flags.insert(flags.end(),
                     {"-O1", "-fextend-variable-liveness", "-fno-inline", "-fno-unroll-loops", "-fstandalone-debug"});
        for (const char* option :
             {"-enable-misched=false", "-disable-machine-licm", "-disable-machine-cse", "-disable-machine-sink",
              "-disable-lsr", "-disable-cgp", "-enable-shrink-wrap=false", "-disable-block-placement"}) {
            flags.insert(flags.end(), {"-mllvm", option});
        }
    }
    const std::vector<fs::path> folders = search_folders(kernel);
    for (const fs::path& folder : folders) {
        flags.insert(flags.end(), {"-I", folder.string()});
    }
    for (const auto& [name, value] : kernel.defines) {
        flags.push_back(fmt::format("-D{}={}", name, value));
    }
    flags.insert(flags.end(), {"-x", "c++", "-c", (folders.front() / kernel.source.filename()).string()});
    return flags;
}

std::vector<std::string> linker_flags(const BuildRequest& request) {
    constexpr uint32_t kFirstTextAddress = 0x1000'0000;
    constexpr uint32_t kBuildsPerKernel = p150::kRiscsPerCore;
    const auto* movement = std::get_if<DataMovementConfig>(&request.kernel->config);
    const LocalLayout layout = local_layout(movement != nullptr ? movement->processor : Risc::Unpack, request.grid);
    const uint32_t slot = (request.debug.earlier_kernels + request.index) * kBuildsPerKernel +
                          (request.thread ? static_cast<uint32_t>(*request.thread) : 0);
    std::vector<std::string> flags;
    const auto define = [&flags](std::string_view symbol, uint64_t address) {
        flags.push_back(fmt::format("--defsym={}={:#x}", symbol, address));
    };
    define("tensim_text_base", kFirstTextAddress + slot * kMaxTextBytes);
    define("rta_l1_base", layout.core_facts + offsetof(CoreFacts, rta_l1_base));
    define("crta_l1_base", layout.core_facts + offsetof(CoreFacts, crta_l1_base));
    define("sem_l1_base", layout.core_facts + offsetof(CoreFacts, sem_l1_base));
    define("my_x", layout.core_facts + offsetof(CoreFacts, my_x));
    define("my_y", layout.core_facts + offsetof(CoreFacts, my_y));
    define("my_logical_x_", layout.core_facts + offsetof(CoreFacts, logical_x));
    define("my_logical_y_", layout.core_facts + offsetof(CoreFacts, logical_y));
    define("tensim_processor", layout.core_facts + offsetof(CoreFacts, processor));
    if (request.thread != Risc::Math) {
        define("cb_interface", layout.cb_interface);
    }
    if (movement != nullptr) {
        define("dram_bank_to_noc_xy", layout.dram_bank_to_noc_xy);
        define("l1_bank_to_noc_xy", layout.l1_bank_to_noc_xy);
    }
    return flags;
}

}  // namespace tensim
