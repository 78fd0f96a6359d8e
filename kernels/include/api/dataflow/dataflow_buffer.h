// On Blackhole a dataflow buffer is a CB, with one producer and one consumer. In compute its pointers count units of
// 16 bytes.
#pragma once

#include "api/alignment.h"
#include "api/core_local_mem.h"
#include "api/dataflow/dfb_binding_token.h"
#include "api/debug/waypoint.h"

#define DFB_DESCRIPTORS_DEFINED

template <bool IsWrite>
class DfbScopedLock {
public:
    TENSIM_API explicit DfbScopedLock(uint32_t address) : address_(address) {}
    DfbScopedLock(const DfbScopedLock&) = delete;
    DfbScopedLock& operator=(const DfbScopedLock&) = delete;

    template <typename T = uint32_t>
    [[nodiscard]] TENSIM_API CoreLocalMem<std::conditional_t<IsWrite, T, const T>> get_ptr() const {
        return {address_};
    }

private:
    uintptr_t address_;
};

class DataflowBuffer {
public:
    using DFBInterface = LocalCBInterface;

    TENSIM_API DataflowBuffer(uint16_t logical_dfb_id) : id_(logical_dfb_id) {}

    template <dfb::AccessPattern kProducer, dfb::AccessPattern kConsumer>
    TENSIM_API DataflowBuffer(DFBBindingToken<kProducer, kConsumer> token) : id_(token) {}

    TENSIM_API uint16_t get_id() const { return id_; }

    TENSIM_API void reserve_back(uint16_t num_entries) { cb_reserve_back(id_, num_entries); }
    TENSIM_API void push_back(uint16_t num_entries) { cb_push_back(id_, num_entries); }
    TENSIM_API void wait_front(uint16_t num_entries) { cb_wait_front(id_, num_entries); }
    TENSIM_API void pop_front(uint16_t num_entries) { cb_pop_front(id_, num_entries); }
    TENSIM_API void finish() {}  // Only later chips have counters to drain.

    TENSIM_API uint32_t get_write_ptr() const { return tensim::cb_field<&DFBInterface::fifo_wr_ptr>(id_); }
    TENSIM_API uint32_t get_read_ptr() const { return tensim::cb_field<&DFBInterface::fifo_rd_ptr>(id_); }
    TENSIM_API void evil_set_write_ptr(uint32_t addr) { set<&DFBInterface::fifo_wr_ptr>(addr); }
    TENSIM_API void evil_set_read_ptr(uint32_t addr) { set<&DFBInterface::fifo_rd_ptr>(addr); }

    TENSIM_API uint32_t get_entry_size() const {
        return tensim::cb_field<&DFBInterface::fifo_page_size>(id_) << cb_addr_shift;
    }
    TENSIM_API uint32_t get_total_size_bytes() const {
        return tensim::cb_field<&DFBInterface::fifo_size>(id_) << cb_addr_shift;
    }
    TENSIM_API uint32_t get_total_num_entries() const { return tensim::cb_field<&DFBInterface::fifo_num_pages>(id_); }
    TENSIM_API uint32_t get_stride_size() const { return get_entry_size(); }
    TENSIM_API uint32_t get_local_size_bytes() const { return get_total_size_bytes(); }
    TENSIM_API uint32_t get_ring_span_bytes() const { return get_total_size_bytes(); }
    TENSIM_API uint32_t get_local_num_entries() const { return get_total_num_entries(); }
    TENSIM_API uint32_t get_ring_span_num_entries() const { return get_total_num_entries(); }
    TENSIM_API uint16_t get_producer_share() const { return 1; }
    TENSIM_API uint16_t get_consumer_share() const { return 1; }
    TENSIM_API uint16_t get_producer_stride_tiles() const { return 1; }
    TENSIM_API uint16_t get_consumer_stride_tiles() const { return 1; }

    TENSIM_API constexpr uint32_t get_tile_size() const { return unpack_tile_size[id_]; }
    TENSIM_API constexpr uint32_t get_tile_r_dim() const { return unpack_tile_r_dim[id_]; }
    TENSIM_API constexpr uint32_t get_tile_c_dim() const { return unpack_tile_c_dim[id_]; }
    TENSIM_API constexpr uint32_t get_tile_hw() const { return get_tile_r_dim() * get_tile_c_dim(); }
    TENSIM_API constexpr uint32_t get_tile_num_faces() const { return unpack_tile_num_faces[id_]; }
    TENSIM_API constexpr uint32_t get_face_r_dim() const { return unpack_tile_face_r_dim[id_]; }
    TENSIM_API constexpr uint32_t get_partial_face() const { return unpack_partial_face[id_]; }
    TENSIM_API constexpr uint32_t get_narrow_tile() const { return unpack_narrow_tile[id_]; }
    TENSIM_API constexpr uint32_t get_num_faces_r_dim() const { return unpack_num_faces_r_dim[id_]; }
    TENSIM_API constexpr uint32_t get_num_faces_c_dim() const { return unpack_num_faces_c_dim[id_]; }
    TENSIM_API constexpr DataFormat get_dataformat() const { return DataFormat{unpack_src_format[id_]}; }
    TENSIM_API constexpr DataFormat get_unpack_dst_format() const { return DataFormat{unpack_dst_format[id_]}; }
    TENSIM_API constexpr DataFormat get_pack_src_format() const { return DataFormat{pack_src_format[id_]}; }
    TENSIM_API constexpr DataFormat get_pack_dst_format() const { return DataFormat{pack_dst_format[id_]}; }

    // In compute, tt-metal's locks point at address 0.
    [[nodiscard]] TENSIM_API auto scoped_write_lock(uint16_t /*num_entries*/ = 1) {
        return DfbScopedLock<true>(TENSIM_DATA_MOVEMENT ? get_write_ptr() : 0);
    }
    [[nodiscard]] TENSIM_API auto scoped_read_lock(uint16_t /*num_entries*/ = 1) {
        return DfbScopedLock<false>(TENSIM_DATA_MOVEMENT ? get_read_ptr() : 0);
    }

#if TENSIM_DATA_MOVEMENT
    TENSIM_API bool pages_reservable_at_back(int32_t num_pages) const {
        return cb_pages_reservable_at_back(id_, num_pages);
    }
    TENSIM_API bool pages_available_at_front(int32_t num_pages) const {
        return cb_pages_available_at_front(id_, num_pages);
    }
    TENSIM_API void write_barrier(const Noc& noc) const { noc.async_write_barrier(); }
#else
    TENSIM_API uint32_t get_tile_address(uint32_t tile_index) { return ckernel::get_tile_address(id_, tile_index); }

    // An `LLKOperand` counts from 16 bytes before its tile.
    template <typename Operand>
    [[nodiscard]] TENSIM_API Operand front() const {
        return Operand{tensim::runs_on(tensim::Processor::Math) ? 0 : get_read_ptr() - 1};
    }
    template <typename Operand>
    [[nodiscard]] TENSIM_API Operand back() const {
        return Operand{tensim::runs_on(tensim::Processor::Math) ? 0 : get_write_ptr() - 1};
    }

    template <typename T = uint32_t>
    TENSIM_API T read_tile_value(uint32_t tile_index, uint32_t element_offset) {
        static_assert(std::is_unsigned_v<T> && sizeof(T) <= 4, "a value is an unsigned integer of 1, 2 or 4 bytes");
        return tensim::shared_tile_value<T>(id_, tile_index, element_offset);
    }
#endif

private:
    template <uint32_t DFBInterface::*kField>
    TENSIM_API void set(uint32_t value) {
        if (!tensim::runs_on(tensim::Processor::Math)) {
            get_local_cb_interface(id_).*kField = value;
        }
    }

    uint16_t id_;
};

#if TENSIM_DATA_MOVEMENT
template <>
struct noc_traits_t<DataflowBuffer>
    : tensim::LocalTraits<&DataflowBuffer::get_read_ptr, &DataflowBuffer::get_write_ptr> {};
#endif
