#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "runtime/base/text.hpp"
#include "runtime/metalium/chip.hpp"
#include "runtime/platform/platform.hpp"
#include "tensim/metalium/logging.hpp"

namespace tensim::metalium {
namespace {

// The names are in the order of the values, with a dash for each gap.
template <typename Enum>
std::string name_in(std::string_view type, std::string_view names, Enum value) {
    const std::vector<std::string_view> list = split(names, " ");
    const auto index = static_cast<size_t>(value);
    return index < list.size() && list[index] != "-" ? fmt::format("{}{}", type, list[index])
                                                     : fmt::format("{}{}", type, index);
}

}  // namespace

std::string text_of(const tt::ARCH& value) { return name_in("", "- - WORMHOLE_B0 BLACKHOLE QUASAR", value); }
std::string text_of(const metal::MathFidelity& value) { return name_in("", "LoFi - HiFi2 HiFi3 HiFi4", value); }

std::string text_of(const tt::DataFormat& value) {
    return name_in("",
                   "Float32 Float16 Bfp8 Bfp4 Tf32 Float16_b Bfp8_b Bfp4_b Int32 UInt16 Lf8 Bfp2 - Int16 Int8 Bfp2_b "
                   "- - - - - - - - UInt32 - Fp8_e4m3 - - - UInt8",
                   value);
}

std::string text_of(const metal::BufferType& value) {
    return name_in("BufferType::", "DRAM L1 SYSTEM_MEMORY L1_SMALL TRACE", value);
}

std::string text_of(const metal::TensorMemoryLayout& value) {
    return name_in("TensorMemoryLayout::", "INTERLEAVED - HEIGHT_SHARDED WIDTH_SHARDED BLOCK_SHARDED ND_SHARDED",
                   value);
}

std::string text_of(const metal::ShardOrientation& value) {
    return name_in("ShardOrientation::", "ROW_MAJOR COL_MAJOR", value);
}

DataFormat format_of(std::string_view call, tt::DataFormat format) {
    for (const FormatFacts& facts : kFormats) {
        if (facts.device_code == static_cast<uint8_t>(format)) {
            return facts.format;
        }
    }
    unsupported(call, "the data format " + text_of(format));
}

void fail_at(const char* file, int line, const std::string& what, const std::string& message) {
    throw std::runtime_error(fmt::format("{}:{}: {}{}{}", file, line, what, message.empty() ? "" : "\n", message));
}

void log_line(const char* level, const std::string& message) {
    const auto rank = [](std::string_view name) {
        const std::vector<std::string_view> levels = split("trace debug info warning error critical fatal", " ");
        return std::find(levels.begin(), levels.end(), name) - levels.begin();
    };
    if (rank(level) >= rank(lower_case(platform::environment("TT_LOGGER_LEVEL").value_or("info")))) {
        fmt::print("{}: {}\n", level, message);
    }
}

}  // namespace tensim::metalium

namespace tt::tt_metal {

namespace p150 = tensim::p150;

// As in tt-metal, `transpose` concerns only tensors on the host.
Tile::Tile(TileShape shape, bool /*transpose*/) : shape_(shape) {
    if (!std::has_single_bit(shape[0]) || shape[0] > p150::kTileSide ||
        (shape[1] != p150::kFaceSide && shape[1] != p150::kTileSide)) {
        tensim::metalium::refuse("Tile", fmt::format("there is no tile of {} x {}", shape[0], shape[1]));
    }
}

Tile::TileShape Tile::get_face_shape() const { return {std::min(shape_[0], p150::kFaceSide), p150::kFaceSide}; }

uint32_t Tile::get_tile_size(DataFormat format) const {
    return tensim::tile_bytes({tensim::metalium::format_of("Tile::get_tile_size", format), {shape_[0], shape_[1]}});
}

uint32_t hal::get_dram_alignment() { return p150::kDramAlignment; }
uint32_t hal::get_l1_alignment() { return p150::kL1Alignment; }
uint32_t hal::get_l1_size() { return p150::kL1Bytes; }
uint32_t hal::get_max_worker_l1_unreserved_size() { return p150::kL1Bytes - p150::kKernelConfigBase.offset; }
uint32_t hal::get_noc_max_burst_size_bytes() { return p150::kPacketBytes; }
uint32_t hal::get_arch_num_circular_buffers() { return p150::kCbCount; }

}  // namespace tt::tt_metal
