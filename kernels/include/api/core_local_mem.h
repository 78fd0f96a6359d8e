// A typed pointer into this core's L1.
#pragma once

#include "tensim/classes.h"

template <typename T, typename AddressType = uintptr_t>
class CoreLocalMem {
public:
    TENSIM_API CoreLocalMem(AddressType address) : address_(address) {}
    TENSIM_API CoreLocalMem(T* ptr) : address_(reinterpret_cast<uintptr_t>(ptr)) {}

    TENSIM_API AddressType get_address() const { return address_; }
    TENSIM_API T* get_unsafe_ptr() const { return reinterpret_cast<T*>(address_); }
    [[nodiscard]] TENSIM_API auto scoped_lock(size_t /*num_elements*/) const { return tensim::idle_lock(); }

    TENSIM_API T* operator->() const { return get_unsafe_ptr(); }
    TENSIM_API T& operator*() const { return *get_unsafe_ptr(); }
    TENSIM_API T& operator[](uint32_t index) const { return get_unsafe_ptr()[index]; }
    TENSIM_API explicit operator bool() const { return address_ != 0; }

    TENSIM_API CoreLocalMem operator+(ptrdiff_t steps) const { return get_unsafe_ptr() + steps; }
    TENSIM_API CoreLocalMem operator-(ptrdiff_t steps) const { return get_unsafe_ptr() - steps; }
    TENSIM_API CoreLocalMem& operator+=(ptrdiff_t steps) { return *this = *this + steps; }
    TENSIM_API CoreLocalMem& operator-=(ptrdiff_t steps) { return *this = *this - steps; }
    TENSIM_API CoreLocalMem& operator++() { return *this += 1; }
    TENSIM_API CoreLocalMem& operator--() { return *this -= 1; }
    TENSIM_API CoreLocalMem operator++(int) { return (*this += 1) - 1; }
    TENSIM_API CoreLocalMem operator--(int) { return (*this -= 1) + 1; }

    // tt-metal divides without a sign, so only a distance forwards is right.
    TENSIM_API ptrdiff_t operator-(const CoreLocalMem& other) const {
        return static_cast<size_t>(address_ - other.address_) / sizeof(T);
    }

    auto operator<=>(const CoreLocalMem& other) const = default;

private:
    AddressType address_;
};

#if TENSIM_DATA_MOVEMENT
template <typename T, typename AddressType>
struct noc_traits_t<CoreLocalMem<T, AddressType>> : tensim::LocalTraits<&CoreLocalMem<T, AddressType>::get_address> {};
#endif
