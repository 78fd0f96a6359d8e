// A CB as an object. In compute its pointers count units of 16 bytes.
#pragma once

#include "tensim/classes.h"

class CircularBuffer {
public:
    enum class AddrSelector { WRITE_PTR, READ_PTR };

    TENSIM_API explicit CircularBuffer(uint32_t cb_id) : id_(cb_id) {}

    TENSIM_API uint32_t get_cb_id() const { return id_; }

    TENSIM_API void reserve_back(int32_t num_pages) { cb_reserve_back(id_, num_pages); }
    TENSIM_API void push_back(int32_t num_pages) { cb_push_back(id_, num_pages); }
    TENSIM_API void wait_front(int32_t num_pages) { cb_wait_front(id_, num_pages); }
    TENSIM_API void pop_front(int32_t num_pages) { cb_pop_front(id_, num_pages); }

    TENSIM_API uint32_t get_write_ptr() const { return tensim::cb_field<&LocalCBInterface::fifo_wr_ptr>(id_); }
    TENSIM_API uint32_t get_read_ptr() const { return tensim::cb_field<&LocalCBInterface::fifo_rd_ptr>(id_); }
    [[nodiscard]] TENSIM_API auto scoped_lock() { return tensim::idle_lock(); }

#if TENSIM_DATA_MOVEMENT
    TENSIM_API uint32_t get_tile_size() const { return ::get_tile_size(id_); }
    TENSIM_API uint32_t get_tile_hw() const { return ::get_tile_hw(id_); }
    TENSIM_API DataFormat get_dataformat() const { return ::get_dataformat(id_); }
    TENSIM_API bool pages_reservable_at_back(int32_t num_pages) const {
        return cb_pages_reservable_at_back(id_, num_pages);
    }
    TENSIM_API bool pages_available_at_front(int32_t num_pages) const {
        return cb_pages_available_at_front(id_, num_pages);
    }
#else
    TENSIM_API uint32_t get_tile_address(uint32_t tile_index) { return ckernel::get_tile_address(id_, tile_index); }
    TENSIM_API uint32_t read_tile_value(uint32_t tile_index, uint32_t element_offset) {
        return ckernel::read_tile_value(id_, tile_index, element_offset);
    }
#endif

private:
    uint32_t id_;
};

#if TENSIM_DATA_MOVEMENT
// A CB that stands for one of its pointers, at either end of a transfer.
template <CircularBuffer::AddrSelector AddrSel>
struct CircularBufferView {
    TENSIM_API constexpr explicit CircularBufferView(const CircularBuffer& viewed) : cb(viewed) {}

    TENSIM_API uint32_t pointer() const {
        return AddrSel == CircularBuffer::AddrSelector::WRITE_PTR ? cb.get_write_ptr() : cb.get_read_ptr();
    }

    const CircularBuffer& cb;
};

template <CircularBuffer::AddrSelector AddrSel>
TENSIM_API constexpr auto use(const CircularBuffer& cb) {
    return CircularBufferView<AddrSel>(cb);
}

template <>
struct noc_traits_t<CircularBuffer>
    : tensim::LocalTraits<&CircularBuffer::get_read_ptr, &CircularBuffer::get_write_ptr> {};

template <CircularBuffer::AddrSelector AddrSel>
struct noc_traits_t<CircularBufferView<AddrSel>> : tensim::LocalTraits<&CircularBufferView<AddrSel>::pointer> {};
#endif
