// This core's part of a tensor in L1.
#pragma once

#include "api/core_local_mem.h"
#include "api/tensor/tensor_binding_token.h"

template <typename T>
class LocalTensorAccessor {
public:
    TENSIM_API explicit LocalTensorAccessor(uint32_t bank_base_address) : base_(uintptr_t{bank_base_address}) {}
    TENSIM_API explicit LocalTensorAccessor(const tensor_accessor::NullTensorBindingToken& /*token*/)
        : base_(uintptr_t{0}) {}

    template <uint32_t kOffset, uint32_t kAddressBytes>
    TENSIM_API explicit LocalTensorAccessor(tensor_accessor::TensorBindingToken<kOffset, kAddressBytes> /*token*/)
        : base_(get_common_arg_val<uintptr_t>(kAddressBytes / 4)) {
        static_assert(!TensorAccessorArgs<kOffset>::is_dram, "a tensor in DRAM has no local part; use TensorAccessor");
    }

    TENSIM_API T& operator[](uint32_t index) const { return base_[index]; }
    TENSIM_API uint32_t get_bank_base_address() const { return base_.get_address(); }
    TENSIM_API CoreLocalMem<T> local_mem() const { return base_; }
    [[nodiscard]] TENSIM_API auto scoped_lock(uint32_t /*offset*/, uint32_t /*num_elements*/) const {
        return tensim::idle_lock();
    }

private:
    CoreLocalMem<T> base_;
};

#if TENSIM_DATA_MOVEMENT
template <typename T>
struct noc_traits_t<LocalTensorAccessor<T>> : tensim::LocalTraits<&LocalTensorAccessor<T>::get_bank_base_address> {};
#endif
