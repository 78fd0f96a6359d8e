// The constants, enumerations and small functions that the rest of Metalium's host API is written in.
#pragma once

#include <fmt/format.h>

#include <array>
#include <cstdint>
#include <optional>
#include <ostream>
#include <span>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

// Lets fmt and streams print a type for which `tensim::metalium::text_of` is declared.
#define TENSIM_PRINTABLE(space, Type)                                                                   \
    namespace tensim::metalium {                                                                        \
    std::string text_of(const space::Type& value);                                                      \
    }                                                                                                   \
    namespace space {                                                                                   \
    inline std::ostream& operator<<(std::ostream& out, const Type& value) {                             \
        return out << tensim::metalium::text_of(value);                                                 \
    }                                                                                                   \
    }                                                                                                   \
    template <>                                                                                         \
    struct fmt::formatter<space::Type> : fmt::formatter<fmt::string_view> {                             \
        auto format(const space::Type& value, fmt::format_context& context) const {                     \
            return fmt::formatter<fmt::string_view>::format(tensim::metalium::text_of(value), context); \
        }                                                                                               \
    }

namespace ttsl {

template <typename T>
using Span = std::span<T>;

template <typename Container>
auto make_const_span(const Container& items) {
    return Span<const typename Container::value_type>(items);
}

}  // namespace ttsl

namespace tt {

namespace stl = ttsl;

using ChipId = int;

enum class ARCH : uint8_t { WORMHOLE_B0 = 2, BLACKHOLE = 3, QUASAR = 4, Invalid = 0xFF };
enum class CoreType : uint8_t { WORKER, TENSIX, DRAM, ETH };

// clang-format off
enum class DataFormat : uint8_t {
    Float32 = 0, Float16 = 1, Bfp8 = 2, Bfp4 = 3, Tf32 = 4, Float16_b = 5, Bfp8_b = 6, Bfp4_b = 7, Int32 = 8,
    UInt16 = 9, Lf8 = 10, Bfp2 = 11, Int16 = 13, Int8 = 14, Bfp2_b = 15, UInt32 = 24, Fp8_e4m3 = 26, UInt8 = 30,
    RawUInt8 = 240, RawUInt16 = 241, RawUInt32 = 242, Invalid = 255
};

enum CBIndex : uint8_t {
    c_0, c_1, c_2, c_3, c_4, c_5, c_6, c_7, c_8, c_9, c_10, c_11, c_12, c_13, c_14, c_15, c_16, c_17, c_18, c_19, c_20,
    c_21, c_22, c_23, c_24, c_25, c_26, c_27, c_28, c_29, c_30, c_31, c_32, c_33, c_34, c_35, c_36, c_37, c_38, c_39,
    c_40, c_41, c_42, c_43, c_44, c_45, c_46, c_47, c_48, c_49, c_50, c_51, c_52, c_53, c_54, c_55, c_56, c_57, c_58,
    c_59, c_60, c_61, c_62, c_63, SIZE
};

enum CB : uint8_t {
    c_in0, c_in1, c_in2, c_in3, c_in4, c_in5, c_in6, c_in7,
    dataflow0, dataflow1, dataflow2, dataflow3, dataflow4, dataflow5, dataflow6, dataflow7,
    c_out0, c_out1, c_out2, c_out3, c_out4, c_out5, c_out6, c_out7,
    c_intermed0, c_intermed1, c_intermed2, c_intermed3, c_intermed4, c_intermed5, c_intermed6, c_intermed7
};
// clang-format on

constexpr unsigned format_as(CBIndex index) { return index; }

namespace constants {
inline constexpr uint32_t TILE_HEIGHT = 32;
inline constexpr uint32_t TILE_WIDTH = 32;
inline constexpr uint32_t TILE_HW = 1024;
inline constexpr uint32_t FACE_HEIGHT = 16;
inline constexpr uint32_t FACE_WIDTH = 16;
inline constexpr uint32_t FACE_HW = 256;
inline constexpr uint32_t BFLOAT8_B_TILE_HW = 1088;
inline constexpr uint32_t BFLOAT4_B_TILE_HW = 576;
}  // namespace constants

constexpr uint32_t tile_size(DataFormat format) {
    using enum DataFormat;
    const auto among = [format](auto... formats) { return ((format == formats) || ...); };
    if (among(Invalid, Tf32)) {
        throw std::invalid_argument("this data format has no size");
    }
    if (among(Bfp8, Bfp8_b, Bfp4, Bfp4_b, Bfp2, Bfp2_b)) {
        return 64 + (among(Bfp8, Bfp8_b) ? 1024U : (among(Bfp4, Bfp4_b) ? 512U : 256U));
    }
    if (among(Float32, Int32, UInt32, RawUInt32)) {
        return 4096;
    }
    return among(Float16, Float16_b, UInt16, Int16, RawUInt16) ? 2048 : 1024;
}

constexpr uint32_t datum_size(DataFormat format) {
    return tile_size(format) % constants::TILE_HW == 0
               ? tile_size(format) / constants::TILE_HW
               : throw std::invalid_argument("the elements of a block float have no size of their own");
}

template <typename A, typename B, typename T = std::common_type_t<A, B>>
constexpr T round_down(A value, B unit) {
    return static_cast<T>(static_cast<T>(value) - static_cast<T>(value) % static_cast<T>(unit));
}

template <typename A, typename B, typename T = std::common_type_t<A, B>>
constexpr T div_up(A value, B unit) {
    const T whole = static_cast<T>(static_cast<T>(value) / static_cast<T>(unit));
    const bool inexact = round_down(value, unit) != static_cast<T>(value);
    return inexact && (value > 0) == (unit > 0) ? static_cast<T>(whole + 1) : whole;
}

template <typename A, typename B, typename T = std::common_type_t<A, B>>
constexpr T round_up(A value, B unit) {
    return static_cast<T>(div_up(value, unit) * static_cast<T>(unit));
}

// `alignment` is a power of two.
template <typename A, typename B, typename T = std::common_type_t<A, B>>
constexpr T align(A value, B alignment) {
    const auto mask = static_cast<T>(static_cast<T>(alignment) - 1);
    return static_cast<T>((static_cast<T>(value) + mask) & ~mask);
}

namespace tt_metal {

using tt::ChipId;
using DeviceAddr = uint64_t;

enum class MathFidelity : uint8_t { LoFi = 0, HiFi2 = 2, HiFi3 = 3, HiFi4 = 4, Invalid = 0xFF };
enum class UnpackToDestMode : uint8_t { UnpackToDestFp32, Default };
enum class UnpackMode : uint8_t { UnpackToSrc, UnpackToDest };
enum class Precision : uint8_t { Approximate, Precise };
enum class BufferType : uint8_t { DRAM, L1, SYSTEM_MEMORY, L1_SMALL, TRACE };
enum class TensorMemoryLayout : uint8_t { INTERLEAVED, HEIGHT_SHARDED = 2, WIDTH_SHARDED, BLOCK_SHARDED, ND_SHARDED };
enum class ShardOrientation : uint8_t { ROW_MAJOR, COL_MAJOR };
enum class HalMemType : uint8_t { L1, DRAM };

class Tile {
public:
    using TileShape = std::array<uint32_t, 2>;

    Tile(TileShape shape = {constants::TILE_HEIGHT, constants::TILE_WIDTH}, bool transpose = false);

    [[nodiscard]] uint32_t get_height() const { return shape_[0]; }
    [[nodiscard]] uint32_t get_width() const { return shape_[1]; }
    [[nodiscard]] uint32_t get_tile_hw() const { return shape_[0] * shape_[1]; }
    [[nodiscard]] uint32_t get_face_hw() const { return get_face_shape()[0] * constants::FACE_WIDTH; }
    [[nodiscard]] uint32_t get_num_faces() const { return get_tile_hw() / get_face_hw(); }
    [[nodiscard]] TileShape get_tile_shape() const { return shape_; }
    [[nodiscard]] TileShape get_face_shape() const;
    [[nodiscard]] uint32_t get_tile_size(DataFormat format) const;
    bool operator==(const Tile&) const = default;

private:
    TileShape shape_;
};

namespace hal {
inline ARCH get_arch() { return ARCH::BLACKHOLE; }
inline std::string get_arch_name() { return "blackhole"; }
uint32_t get_dram_alignment();
uint32_t get_l1_alignment();
uint32_t get_l1_size();
uint32_t get_max_worker_l1_unreserved_size();
uint32_t get_noc_max_burst_size_bytes();
uint32_t get_arch_num_circular_buffers();
}  // namespace hal

namespace detail {
inline uint32_t TileSize(DataFormat format) { return tile_size(format); }
}  // namespace detail

}  // namespace tt_metal
}  // namespace tt

// Older releases have these outside any namespace.
using tt::CoreType;
using tt::tt_metal::MathFidelity;
using tt::tt_metal::UnpackToDestMode;
using chip_id_t = tt::ChipId;

inline constexpr uint32_t INVALID = 0;
inline constexpr uint32_t VALID = 1;
inline constexpr uint32_t NUM_CIRCULAR_BUFFERS = 64;
inline constexpr size_t DEFAULT_L1_SMALL_SIZE = 0;
inline constexpr size_t DEFAULT_TRACE_REGION_SIZE = 0;
inline constexpr size_t DEFAULT_WORKER_L1_SIZE = 0;

TENSIM_PRINTABLE(tt, ARCH);
TENSIM_PRINTABLE(tt, DataFormat);
TENSIM_PRINTABLE(tt::tt_metal, MathFidelity);
TENSIM_PRINTABLE(tt::tt_metal, BufferType);
TENSIM_PRINTABLE(tt::tt_metal, TensorMemoryLayout);
TENSIM_PRINTABLE(tt::tt_metal, ShardOrientation);
