// A piece of L1 that the host has set aside for one kernel.
#pragma once

#include "api/core_local_mem.h"
#include "api/scratchpad_binding_token.h"
#include "experimental/kernel_args.h"

template <typename T>
class Scratchpad {
public:
    using element_type = T;
    using value_type = std::remove_cv_t<T>;
    using size_type = uint32_t;
    using pointer = CoreLocalMem<T>;
    using const_pointer = CoreLocalMem<const T>;
    using reference = T&;
    using const_reference = const T&;
    using iterator = pointer;

    TENSIM_API explicit Scratchpad(const ScratchpadBindingToken& token)
        : base_(get_common_arg_val<uintptr_t>(token.crta_offset_)),
          bytes_(token.size_in_bytes_),
          format_(DataFormat{token.llk_metadata_.format}) {}

    TENSIM_API uint32_t size_in_bytes() const { return bytes_; }
    TENSIM_API uint32_t size() const { return bytes_ / sizeof(T); }
    TENSIM_API uint32_t get_base_address() const { return base_; }
    TENSIM_API constexpr DataFormat get_dataformat() const { return format_; }

    TENSIM_API pointer local_mem() const { return base_; }
    TENSIM_API iterator begin() const { return base_; }
    TENSIM_API iterator end() const { return base_ + uintptr_t{bytes_}; }
    [[nodiscard]] TENSIM_API auto scoped_lock(uint32_t /*offset*/, uint32_t /*num_elements*/) const {
        return tensim::idle_lock();
    }

    TENSIM_API T& operator[](uint32_t index) const {
        ASSERT(index < size());
        return begin()[index];
    }

private:
    uintptr_t base_;
    uint32_t bytes_;
    DataFormat format_;
};

#if TENSIM_DATA_MOVEMENT
template <typename T>
struct noc_traits_t<Scratchpad<T>> : tensim::LocalTraits<&Scratchpad<T>::get_base_address> {};
#endif
