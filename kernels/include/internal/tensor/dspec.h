// How a sharded tensor is cut up and dealt to its banks. Each part is a constant of the type, or is held in the object.
#pragma once

#include "api/tensor/tensor_accessor_args.h"

namespace tensim {

// A shape whose rank is known only at run time.
struct Extents {
    uint32_t values[tensor_accessor::MAX_RANK];
    uint32_t count;

    TENSIM_API constexpr uint32_t& operator[](size_t index) { return values[index]; }
    TENSIM_API constexpr const uint32_t& operator[](size_t index) const { return values[index]; }
    TENSIM_API constexpr size_t size() const { return count; }
    TENSIM_API constexpr const uint32_t* begin() const { return values; }
    TENSIM_API constexpr const uint32_t* end() const { return values + count; }
};

template <typename T>
struct Span {
    using Element [[gnu::may_alias]] = T;

    const Element* first;
    size_t count;

    TENSIM_API constexpr T operator[](size_t index) const { return first[index]; }
    TENSIM_API constexpr size_t size() const { return count; }
    TENSIM_API constexpr const Element* begin() const { return first; }
    TENSIM_API constexpr const Element* end() const { return first + count; }
};

template <bool kConstant, typename Wrapper, typename Held>
struct ConstantOrHeld {
    Held held{};
    TENSIM_API constexpr const Held& get() const { return held; }
};

template <typename Wrapper, typename Held>
struct ConstantOrHeld<true, Wrapper, Held> {
    TENSIM_API constexpr const auto& get() const { return Wrapper::elements; }
};

template <typename Shape>
TENSIM_API constexpr size_t volume_of(const Shape& shape) {
    size_t volume = 1;
    for (const uint32_t extent : shape) {
        volume *= extent;
    }
    return volume;
}

template <typename Shape>
TENSIM_API constexpr Shape strides_of(Shape shape) {
    uint32_t stride = 1;
    for (size_t dim = shape.size(); dim-- > 0;) {
        stride *= std::exchange(shape[dim], stride);
    }
    return shape;
}

}  // namespace tensim

namespace tensor_accessor {

template <typename T, T... Elements>
struct ArrayStaticWrapper {
    static constexpr bool is_static = true;
    static constexpr std::array<T, sizeof...(Elements)> elements{Elements...};
};

template <uint32_t... Elements>
using ArrayStaticWrapperU32 = ArrayStaticWrapper<uint32_t, Elements...>;
template <uint16_t... Elements>
using ArrayStaticWrapperU16 = ArrayStaticWrapper<uint16_t, Elements...>;

struct ArrayDynamicWrapper {
    static constexpr bool is_static = false;
};

template <uint32_t RankCT = 0, uint32_t NumBanksCT = 0, typename TensorShapeWrapper = ArrayDynamicWrapper,
          typename ShardShapeWrapper = ArrayDynamicWrapper, typename BankCoordsWrapper = ArrayDynamicWrapper,
          bool IsInterleaved = false, bool IsDram = false, bool IsShardContiguous = false>
struct DistributionSpec {
    static constexpr uint32_t rank_ct = RankCT;
    static constexpr uint32_t num_banks_ct = NumBanksCT;
    static constexpr bool is_interleaved = IsInterleaved;
    static constexpr bool is_dram = IsDram;
    static constexpr bool is_shard_contiguous = IsShardContiguous;
    static constexpr bool has_static_rank = RankCT != 0;
    static constexpr bool has_static_num_banks = NumBanksCT != 0;
    static constexpr bool tensor_shape_static = TensorShapeWrapper::is_static && has_static_rank;
    static constexpr bool shard_shape_static = ShardShapeWrapper::is_static && has_static_rank;
    static constexpr bool bank_coords_static = BankCoordsWrapper::is_static && has_static_num_banks;
    static constexpr bool shapes_static = tensor_shape_static && shard_shape_static;
    static constexpr bool is_static = shapes_static && bank_coords_static;

    using Shape = std::conditional_t<has_static_rank, std::array<uint32_t, RankCT>, tensim::Extents>;
    using BankCoords =
        std::conditional_t<has_static_num_banks, std::array<uint16_t, NumBanksCT>, tensim::Span<uint16_t>>;

    TENSIM_API constexpr DistributionSpec(uint32_t rank = 0, uint32_t banks = 0, const uint32_t* tensor_shape = nullptr,
                                          const uint32_t* shard_shape = nullptr, const uint16_t* bank_coords = nullptr,
                                          bool contiguous = IsShardContiguous)
        : contiguous_(contiguous) {
        if constexpr (!tensor_shape_static) {
            tensor_shape_.held = shape_at(tensor_shape, rank);
        }
        if constexpr (!shard_shape_static) {
            shard_shape_.held = shape_at(shard_shape, rank);
        }
        if constexpr (!has_static_num_banks) {
            coords_.held = {bank_coords, banks};
        } else if constexpr (!bank_coords_static) {
            if (bank_coords != nullptr) {
                __builtin_memcpy(&coords_.held, bank_coords, sizeof(BankCoords));
            }
        }
    }

    template <typename TensorShape = Shape, typename ShardShape = Shape, typename Coords = BankCoords>
    requires requires(TensorShape shape) { shape.size(); }
    TENSIM_API constexpr DistributionSpec(const TensorShape& tensor_shape, const ShardShape& shard_shape = {},
                                          const Coords& bank_coords = {}, bool contiguous = IsShardContiguous)
        : DistributionSpec(tensor_shape.size(), bank_coords.size(), &*tensor_shape.begin(), &*shard_shape.begin(),
                           &*bank_coords.begin(), contiguous) {}

    template <size_t kOffset, size_t kCommonOffset>
    TENSIM_API DistributionSpec(const TensorAccessorArgs<kOffset, kCommonOffset>& args)
        : DistributionSpec(args.get_rank(), args.get_num_banks(), common<uint32_t>(args.tensor_shape_crta_offset()),
                           common<uint32_t>(args.shard_shape_crta_offset()),
                           common<uint16_t>(args.bank_coords_crta_offset()), args.resolve_shard_contiguous()) {}

    TENSIM_API constexpr const auto& tensor_shape() const { return tensor_shape_.get(); }
    TENSIM_API constexpr const auto& shard_shape() const { return shard_shape_.get(); }
    TENSIM_API constexpr const auto& packed_xy_coords() const { return coords_.get(); }
    TENSIM_API constexpr uint32_t rank() const { return tensor_shape().size(); }
    TENSIM_API constexpr uint32_t num_banks() const { return packed_xy_coords().size(); }
    TENSIM_API constexpr bool resolve_shard_contiguous() const {
        return has_static_num_banks ? IsShardContiguous : contiguous_;
    }

    TENSIM_API constexpr size_t tensor_volume() const { return tensim::volume_of(tensor_shape()); }
    TENSIM_API constexpr size_t shard_volume() const { return tensim::volume_of(shard_shape()); }
    TENSIM_API constexpr size_t num_shards() const { return tensim::volume_of(shard_grid()); }
    TENSIM_API constexpr Shape tensor_strides() const { return tensim::strides_of(tensor_shape()); }
    TENSIM_API constexpr Shape shard_strides() const { return tensim::strides_of(shard_shape()); }
    TENSIM_API constexpr Shape shard_grid_strides() const { return tensim::strides_of(shard_grid()); }

    TENSIM_API constexpr Shape shard_grid() const {
        Shape grid = tensor_shape();
        for (size_t dim = 0; dim < grid.size(); ++dim) {
            grid[dim] = (grid[dim] + shard_shape()[dim] - 1) / shard_shape()[dim];
        }
        return grid;
    }

private:
    template <typename T>
    TENSIM_API static const T* common(uint32_t index) {
        return reinterpret_cast<const T*>(get_common_arg_addr(index));
    }

    TENSIM_API static constexpr Shape shape_at(const uint32_t* words, uint32_t rank) {
        Shape shape{};
        if constexpr (!has_static_rank) {
            if (rank > MAX_RANK) {
                tensim::call_with_text("ASSERT"_call, "a tensor's rank <= MAX_RANK");
            }
            shape.count = rank;
        }
        for (size_t dim = 0; words != nullptr && dim < shape.size(); ++dim) {
            shape[dim] = words[dim];
        }
        return shape;
    }

    tensim::ConstantOrHeld<tensor_shape_static, TensorShapeWrapper, Shape> tensor_shape_;
    tensim::ConstantOrHeld<shard_shape_static, ShardShapeWrapper, Shape> shard_shape_;
    tensim::ConstantOrHeld<bank_coords_static, BankCoordsWrapper, BankCoords> coords_;
    bool contiguous_;
};

using NullDSpec = DistributionSpec<1, 1, ArrayStaticWrapperU32<1>, ArrayStaticWrapperU32<1>, ArrayStaticWrapperU16<0>>;

}  // namespace tensor_accessor

namespace tensim {

template <bool kDram>
using InterleavedSpec = tensor_accessor::DistributionSpec<0, 0, tensor_accessor::ArrayStaticWrapperU32<>,
                                                          tensor_accessor::ArrayStaticWrapperU32<>,
                                                          tensor_accessor::ArrayStaticWrapperU16<>, true, kDram>;

// A run of compile-time words, or of their halves, as a type. Equal tensors then share an accessor's type.
template <typename T, bool kCommon, size_t kFirst, size_t... kIndices>
auto wrapper_of(std::index_sequence<kIndices...> /*indices*/) {
    constexpr size_t kPerWord = 4 / sizeof(T);
    if constexpr (kCommon) {
        return tensor_accessor::ArrayDynamicWrapper{};
    } else {
        return tensor_accessor::ArrayStaticWrapper<
            T, static_cast<T>(get_compile_time_arg_val(kFirst + kIndices / kPerWord) >> kIndices % kPerWord * 16)...>{};
    }
}

template <typename T, bool kCommon, size_t kFirst, size_t kCount>
using WrapperOf = decltype(wrapper_of<T, kCommon, kFirst>(std::make_index_sequence<kCount>{}));

template <typename Args, bool kSharded = Args::is_sharded>
struct SpecOf {
    using Type = InterleavedSpec<Args::is_dram>;
};

template <typename Args>
struct SpecOf<Args, true> {
    using Type = tensor_accessor::DistributionSpec<
        Args::RankCT, Args::NumBanksCT,
        WrapperOf<uint32_t, Args::tensor_shape_is_crta, Args::TensorShapeCTAOffset, Args::RankCT>,
        WrapperOf<uint32_t, Args::shard_shape_is_crta, Args::ShardShapeCTAOffset, Args::RankCT>,
        WrapperOf<uint16_t, Args::bank_coords_is_crta, Args::BankCoordsCTAOffset, Args::NumBanksCT>, false,
        Args::is_dram, Args::is_shard_contiguous>;
};

}  // namespace tensim

namespace tensor_accessor {

template <bool IsDram>
TENSIM_API auto make_interleaved_dspec() {
    return tensim::InterleavedSpec<IsDram>{};
}

}  // namespace tensor_accessor
