// Transfers between objects. `noc_traits_t` turns an object and its arguments into an address.
#pragma once

#include "api/dataflow/dataflow_api.h"
#include "api/dataflow/dfb_access.h"

struct UnicastEndpoint;
struct MulticastEndpoint;
class CircularBuffer;

struct DataflowBufferArgs {
    uint32_t offset_bytes{};
};

template <typename T>
struct noc_traits_t {
    static_assert(sizeof(T) == 0, "Noc cannot address this type; a tensor needs api/tensor/noc_traits.h");
};

enum class NocOptions : uint32_t {
    DEFAULT = 0,
    TXN_ID = 1,
    POSTED = 2,
    CUSTOM_VC = 4,
    MCAST_INCL_SRC = 8,
    INLINE_L1 = 16,
    INLINE_REG = 32,
};

TENSIM_API constexpr NocOptions operator|(NocOptions a, NocOptions b) {
    return NocOptions{static_cast<uint32_t>(a) | static_cast<uint32_t>(b)};
}

TENSIM_API constexpr bool has_flag(NocOptions opts, NocOptions flag) {
    return (static_cast<uint32_t>(opts) & static_cast<uint32_t>(flag)) != 0;
}

struct NocOptVals {
    uint32_t vc = NOC_UNICAST_WRITE_VC;
    uint32_t trid = 0;
};

class Noc {
    template <typename T>
    using From = typename noc_traits_t<T>::src_args_type;
    template <typename T>
    using To = typename noc_traits_t<T>::dst_args_type;

    static constexpr uint32_t kAnySize = NOC_MAX_BURST_SIZE + 1;

    template <NocOptions kOptions>
    static constexpr bool kTagged = has_flag(kOptions, NocOptions::TXN_ID);
    template <uint32_t kMaxSize>
    static constexpr uint32_t kReadFlags = tensim::kReadBuffer | tensim::kSizeFlag<kMaxSize>;
    template <NocOptions kOptions, uint32_t kMaxSize>
    static constexpr uint32_t kWriteFlags =
        tensim::kPostedFlag<has_flag(kOptions, NocOptions::POSTED)> | tensim::kSizeFlag<kMaxSize>;

    template <NocOptions kOptions>
    TENSIM_API static uint32_t channel_flags(const NocOptVals& values) {
        return has_flag(kOptions, NocOptions::CUSTOM_VC) ? tensim::unicast_on(values.vc) : 0;
    }

public:
    enum class AddressType { NOC, LOCAL_L1 };

    static constexpr uint32_t INVALID_TXN_ID = UINT32_MAX;

    TENSIM_API Noc() : id_(noc_index) {}
    TENSIM_API explicit Noc(uint8_t noc_id) : id_(noc_id) {}

    TENSIM_API uint8_t get_noc_id() const { return id_; }
    TENSIM_API bool is_local_bank(uint32_t virtual_x, uint32_t virtual_y) const {
        return tensim::is_this_core(virtual_x, virtual_y, id_);
    }
    TENSIM_API bool is_local_addr(uint64_t noc_addr) const { return tensim::is_on_this_core(noc_addr, id_); }

    template <NocOptions opts = NocOptions::DEFAULT, uint32_t max_page_size = kAnySize, bool enable_noc_tracing = true,
              typename Src, typename Dst>
    TENSIM_API void async_read(const Src& src, const Dst& dst, uint32_t size_bytes, const From<Src>& src_args,
                               const To<Dst>& dst_args, const NocOptVals& noc_opts = {}) const {
        if constexpr (kTagged<opts>) {
            noc_async_read_set_trid(noc_opts.trid, id_);
        }
        tensim::transfer<kReadFlags<max_page_size>>("Noc::async_read"_call, id_, local_target(dst, dst_args),
                                                    remote_source(src, src_args), size_bytes);
    }

    template <NocOptions opts = NocOptions::DEFAULT, uint32_t max_page_size = kAnySize, typename Src>
    TENSIM_API void set_async_read_state(const Src& src, uint32_t size_bytes, const From<Src>& src_args,
                                         const NocOptVals& noc_opts = {}) const {
        tensim::transfer<kReadFlags<max_page_size>>("Noc::set_async_read_state"_call, id_, 0,
                                                    remote_source(src, src_args), size_bytes);
        if constexpr (kTagged<opts>) {
            noc_async_read_set_trid(noc_opts.trid, id_);
        }
    }

    // Its transaction id is the one that was last set, whatever the options say.
    template <NocOptions opts = NocOptions::DEFAULT, uint32_t max_page_size = kAnySize, typename Src, typename Dst>
    TENSIM_API void async_read_with_state(const Src& src, const Dst& dst, uint32_t size_bytes,
                                          const From<Src>& src_args, const To<Dst>& dst_args,
                                          const NocOptVals& /*noc_opts*/ = {}) const {
        static_assert(!kTagged<opts> || max_page_size < kAnySize,
                      "a read with state and a transaction id must be one packet");
        tensim::call("Noc::async_read_with_state"_call, id_, kReadFlags<max_page_size>, local_target(dst, dst_args),
                     static_cast<uint32_t>(remote_source(src, src_args)), size_bytes);
    }

    template <NocOptions opts = NocOptions::DEFAULT, uint32_t max_page_size = kAnySize, bool enable_noc_tracing = true,
              typename Src, typename Dst>
    TENSIM_API void async_write(const Src& src, const Dst& dst, uint32_t size_bytes, const From<Src>& src_args,
                                const To<Dst>& dst_args, const NocOptVals& noc_opts = {}) const {
        if constexpr (kTagged<opts>) {
            noc_async_write_set_trid(noc_opts.trid, id_);
        }
        tensim::command("Noc::async_write"_call, id_, kWriteFlags<opts, max_page_size> | channel_flags<opts>(noc_opts),
                        local_source(src, src_args), remote_target(dst, dst_args), size_bytes);
    }

    template <NocOptions opts = NocOptions::DEFAULT, uint32_t max_page_size = kAnySize, bool enable_noc_tracing = true,
              typename Src, typename Dst>
    TENSIM_API void async_write_multicast(const Src& src, const Dst& dst, uint32_t size_bytes, uint32_t num_dsts,
                                          const From<Src>& src_args,
                                          const typename noc_traits_t<Dst>::dst_args_mcast_type& dst_args,
                                          bool linked = false) const {
        static_assert(!has_flag(opts, NocOptions::TXN_ID | NocOptions::POSTED),
                      "a multicast cannot be posted or have a transaction id");
        constexpr uint32_t kFlags =
            has_flag(opts, NocOptions::MCAST_INCL_SRC) ? tensim::abi::kLoopback : tensim::kSizeFlag<max_page_size>;
        tensim::command(
            "Noc::async_write_multicast"_call, id_, kFlags | tensim::link_flag(linked), local_source(src, src_args),
            noc_traits_t<Dst>::template dst_addr_mcast<AddressType::NOC>(dst, *this, dst_args), size_bytes, num_dsts);
    }

    template <NocOptions opts = NocOptions::DEFAULT, uint32_t max_page_size = kAnySize, typename Dst>
    TENSIM_API void set_async_write_state(const Dst& dst, uint32_t size_bytes, const To<Dst>& dst_args,
                                          const NocOptVals& noc_opts = {}) const {
        static_assert(!kTagged<opts>, "a write with state cannot have a transaction id");
        tensim::command("Noc::set_async_write_state"_call, id_,
                        kWriteFlags<opts, max_page_size> | channel_flags<opts>(noc_opts), 0,
                        remote_target(dst, dst_args), size_bytes);
    }

    template <NocOptions opts = NocOptions::DEFAULT, uint32_t max_page_size = kAnySize, typename Src, typename Dst>
    TENSIM_API void async_write_with_state(const Src& src, const Dst& dst, uint32_t size_bytes,
                                           const From<Src>& src_args, const To<Dst>& dst_args,
                                           const NocOptVals& /*noc_opts*/ = {}) const {
        static_assert(!kTagged<opts>, "a write with state cannot have a transaction id");
        tensim::call("Noc::async_write_with_state"_call, id_, kWriteFlags<opts, max_page_size>,
                     local_source(src, src_args), static_cast<uint32_t>(remote_target(dst, dst_args)), size_bytes);
    }

    template <NocOptions opts = NocOptions::DEFAULT, typename Dst>
    TENSIM_API void inline_dw_write(const Dst& dst, uint32_t val, const To<Dst>& dst_args, uint8_t be = 0xF,
                                    const NocOptVals& noc_opts = {}) const {
        static_assert(!kTagged<opts>, "an inline write cannot have a transaction id");
        constexpr auto kTarget = has_flag(opts, NocOptions::INLINE_REG) ? InlineWriteDst::REG : InlineWriteDst::L1;
        noc_inline_dw_write<kTarget, has_flag(opts, NocOptions::POSTED)>(
            remote_target(dst, dst_args), val, be, id_,
            has_flag(opts, NocOptions::CUSTOM_VC) ? noc_opts.vc : NOC_UNICAST_WRITE_VC);
    }

    TENSIM_API bool is_read_trid_flushed(uint32_t trid) const {
        return ncrisc_noc_read_with_transaction_id_flushed(id_, trid);
    }

    template <NocOptions opts = NocOptions::DEFAULT>
    TENSIM_API void async_read_barrier(const NocOptVals& noc_opts = {}) const {
        kTagged<opts> ? noc_async_read_barrier_with_trid(noc_opts.trid, id_) : noc_async_read_barrier(id_);
    }

    template <NocOptions opts = NocOptions::DEFAULT>
    TENSIM_API void async_write_barrier(const NocOptVals& noc_opts = {}) const {
        kTagged<opts> ? noc_async_write_barrier_with_trid(noc_opts.trid, id_) : noc_async_write_barrier(id_);
    }

    template <NocOptions opts = NocOptions::DEFAULT>
    TENSIM_API void async_writes_flushed(const NocOptVals& noc_opts = {}) const {
        if constexpr (has_flag(opts, NocOptions::POSTED)) {
            static_assert(!kTagged<opts>, "posted writes cannot be flushed by transaction id");
            noc_async_posted_writes_flushed(id_);
        } else {
            kTagged<opts> ? noc_async_write_flushed_with_trid(noc_opts.trid, id_) : noc_async_writes_flushed(id_);
        }
    }

    TENSIM_API void async_atomic_barrier() const { noc_async_atomic_barrier(id_); }
    TENSIM_API void async_full_barrier() const { noc_async_full_barrier(id_); }

    // L1 is cleared by reading the zeros region, again and again.
    template <typename Dst>
    TENSIM_API void async_write_zeros(const Dst& dst, uint32_t size_bytes, const To<Dst>& args = {}) const {
        const uint64_t zeros = get_noc_addr(MEM_ZEROS_BASE, id_);
        const uint32_t target = local_target(dst, args);
        for (uint32_t done = 0; done < size_bytes; done += MEM_ZEROS_SIZE) {
            tensim::transfer<tensim::kReadBuffer>("Noc::async_write_zeros"_call, id_, target + done, zeros,
                                                  std::min<uint32_t>(size_bytes - done, MEM_ZEROS_SIZE));
        }
    }

    // DRAM is cleared from a buffer that the kernel has cleared before, and that holds one packet.
    template <typename DSpec, typename Scratch>
    TENSIM_API void async_write_zeros(const TensorAccessor<DSpec>& accessor, uint32_t size_bytes,
                                      const To<TensorAccessor<DSpec>>& args, const Scratch& scratch) const {
        static_assert(DSpec::is_dram, "this form of async_write_zeros is for a tensor in DRAM");
        const uint64_t target = remote_target(accessor, args);
        for (uint32_t done = 0; done < size_bytes; done += NOC_MAX_BURST_SIZE) {
            noc_async_write(local_source(scratch, {}), target + done,
                            std::min<uint32_t>(size_bytes - done, NOC_MAX_BURST_SIZE), id_);
        }
    }

    TENSIM_API void write_zeros_l1_barrier() const { noc_async_read_barrier(id_); }
    TENSIM_API void write_zeros_dram_barrier() const { noc_async_write_barrier(id_); }

#ifdef TENSIM_OLDER
#include "tensim/older_noc.h"
#endif

private:
    template <typename T>
    TENSIM_API uint32_t local_source(const T& object, const From<T>& args) const {
        return noc_traits_t<T>::template src_addr<AddressType::LOCAL_L1>(object, *this, args);
    }
    template <typename T>
    TENSIM_API uint32_t local_target(const T& object, const To<T>& args) const {
        return noc_traits_t<T>::template dst_addr<AddressType::LOCAL_L1>(object, *this, args);
    }
    template <typename T>
    TENSIM_API uint64_t remote_source(const T& object, const From<T>& args) const {
        return noc_traits_t<T>::template src_addr<AddressType::NOC>(object, *this, args);
    }
    template <typename T>
    TENSIM_API uint64_t remote_target(const T& object, const To<T>& args) const {
        return noc_traits_t<T>::template dst_addr<AddressType::NOC>(object, *this, args);
    }

    uint8_t id_;
};

namespace tensim {

// The traits of an object whose `Args::locate(object, noc)` gives a NOC address.
template <typename Args>
struct RemoteTraits {
    using src_args_type = Args;
    using dst_args_type = Args;

    template <Noc::AddressType kType, typename T>
    TENSIM_API static auto src_addr(const T& object, const Noc& noc, const Args& args) {
        const uint64_t address = args.locate(object, noc.get_noc_id());
        return static_cast<std::conditional_t<kType == Noc::AddressType::NOC, uint64_t, uint32_t>>(address);
    }

    template <Noc::AddressType kType, typename T>
    TENSIM_API static auto dst_addr(const T& object, const Noc& noc, const Args& args) {
        return src_addr<kType>(object, noc, args);
    }
};

// The traits of an object in this core's L1, which is read at `(object.*kSource)()` and written at `kTarget`.
template <auto kSource, auto kTarget = kSource>
struct LocalTraits {
    using src_args_type = DataflowBufferArgs;
    using dst_args_type = DataflowBufferArgs;

    struct dst_args_mcast_type {
        uint32_t noc_x_start{};
        uint32_t noc_y_start{};
        uint32_t noc_x_end{};
        uint32_t noc_y_end{};
        uint32_t offset_bytes{};
    };

    template <Noc::AddressType kType, typename T>
    TENSIM_API static uint32_t src_addr(const T& object, const Noc& /*noc*/, const src_args_type& args) {
        static_assert(kType == Noc::AddressType::LOCAL_L1, "this object can only be the local end of a transfer");
        return (object.*kSource)() + args.offset_bytes;
    }

    template <Noc::AddressType kType, typename T>
    TENSIM_API static uint32_t dst_addr(const T& object, const Noc& noc, const dst_args_type& args) {
        return LocalTraits<kTarget>::template src_addr<kType>(object, noc, args);
    }

    template <Noc::AddressType kType, typename T>
    TENSIM_API static uint64_t dst_addr_mcast(const T& object, const Noc& noc, const dst_args_mcast_type& args) {
        return get_noc_multicast_addr(args.noc_x_start, args.noc_y_start, args.noc_x_end, args.noc_y_end,
                                      (object.*kTarget)() + args.offset_bytes, noc.get_noc_id());
    }
};

}  // namespace tensim
