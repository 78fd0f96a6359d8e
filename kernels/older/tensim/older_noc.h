// The members that `Noc` had in 0.68, where each option had an enumeration of its own. The class includes this.
enum class TENSIM_REMOVED("`NocOptions::TXN_ID`") TxnIdMode { ENABLED = 1, DISABLED = 0 };
enum class TENSIM_REMOVED("`NocOptions::TXN_ID`") BarrierMode { TXN_ID = 1, FULL = 0 };
enum class TENSIM_REMOVED("`NocOptions::POSTED`") ResponseMode { POSTED = 2, NON_POSTED = 0 };
enum class TENSIM_REMOVED("`NocOptions::CUSTOM_VC`") VcSelection { CUSTOM = 4, DEFAULT = 0 };
enum class TENSIM_REMOVED("`NocOptions::MCAST_INCL_SRC`") McastMode { INCLUDE_SRC = 8, EXCLUDE_SRC = 0 };

// Each has the value of its flag.
template <auto... kModes>
static constexpr NocOptions kAsOptions{(static_cast<uint32_t>(kModes) | ...)};

template <TxnIdMode txn, uint32_t max_page_size = kAnySize, bool tracing = true, typename Src, typename Dst>
TENSIM_REMOVED("`async_read<NocOptions>` with `NocOptVals`")
TENSIM_API void async_read(const Src& src, const Dst& dst, uint32_t size, const From<Src>& from, const To<Dst>& to,
                           uint32_t vc = NOC_UNICAST_WRITE_VC, uint32_t trid = INVALID_TXN_ID) const {
    async_read<kAsOptions<txn>, max_page_size>(src, dst, size, from, to, NocOptVals{vc, trid});
}

template <VcSelection choice, uint32_t max_page_size = kAnySize, typename Src>
TENSIM_REMOVED("`set_async_read_state<NocOptions>`")
TENSIM_API void set_async_read_state(const Src& src, uint32_t size, const From<Src>& from, uint8_t vc = 0) const {
    set_async_read_state<kAsOptions<choice>, max_page_size>(src, size, from, NocOptVals{vc});
}

template <VcSelection choice, uint32_t max_page_size = kAnySize, typename Src, typename Dst>
TENSIM_REMOVED("`async_read_with_state<NocOptions>`")
TENSIM_API void async_read_with_state(const Src& src, const Dst& dst, uint32_t size, const From<Src>& from,
                                      const To<Dst>& to, uint8_t vc = 0) const {
    async_read_with_state<kAsOptions<choice>, max_page_size>(src, dst, size, from, to, NocOptVals{vc});
}

template <TxnIdMode txn, ResponseMode response = ResponseMode::NON_POSTED, uint32_t max_page_size = kAnySize,
          bool tracing = true, typename Src, typename Dst>
TENSIM_REMOVED("`async_write<NocOptions>` with `NocOptVals`")
TENSIM_API void async_write(const Src& src, const Dst& dst, uint32_t size, const From<Src>& from, const To<Dst>& to,
                            uint32_t vc = NOC_UNICAST_WRITE_VC, uint32_t trid = INVALID_TXN_ID) const {
    async_write<kAsOptions<txn, response>, max_page_size>(src, dst, size, from, to, NocOptVals{vc, trid});
}

template <McastMode mcast, TxnIdMode txn = TxnIdMode::DISABLED, ResponseMode response = ResponseMode::NON_POSTED,
          uint32_t max_page_size = kAnySize, bool tracing = true, typename Src, typename Dst>
TENSIM_REMOVED("`async_write_multicast<NocOptions>`")
TENSIM_API
    void async_write_multicast(const Src& src, const Dst& dst, uint32_t size, uint32_t num_dsts, const From<Src>& from,
                               const typename noc_traits_t<Dst>::dst_args_mcast_type& to, bool linked = false) const {
    async_write_multicast<kAsOptions<mcast, txn, response>, max_page_size>(src, dst, size, num_dsts, from, to, linked);
}

template <ResponseMode response, uint32_t max_page_size = kAnySize, typename Dst>
TENSIM_REMOVED("`set_async_write_state<NocOptions>`")
TENSIM_API void set_async_write_state(const Dst& dst, uint32_t size, const To<Dst>& to,
                                      uint8_t vc = NOC_UNICAST_WRITE_VC) const {
    set_async_write_state<kAsOptions<response>, max_page_size>(dst, size, to, NocOptVals{vc});
}

template <ResponseMode response, uint32_t max_page_size = kAnySize, typename Src, typename Dst>
TENSIM_REMOVED("`async_write_with_state<NocOptions>`")
TENSIM_API void async_write_with_state(const Src& src, const Dst& dst, uint32_t size, const From<Src>& from,
                                       const To<Dst>& to, uint8_t vc = NOC_UNICAST_WRITE_VC) const {
    async_write_with_state<kAsOptions<response>, max_page_size>(src, dst, size, from, to, NocOptVals{vc});
}

template <TxnIdMode txn, InlineWriteDst target = InlineWriteDst::DEFAULT,
          ResponseMode response = ResponseMode::NON_POSTED, typename Dst>
TENSIM_REMOVED("`inline_dw_write<NocOptions>`")
TENSIM_API void inline_dw_write(const Dst& dst, uint32_t val, const To<Dst>& to, uint8_t be = 0xF,
                                uint32_t vc = NOC_UNICAST_WRITE_VC) const {
    constexpr NocOptions kTarget = target == InlineWriteDst::REG ? NocOptions::INLINE_REG : NocOptions::INLINE_L1;
    inline_dw_write<kAsOptions<txn, response, kTarget>>(dst, val, to, be, NocOptVals{vc});
}

template <BarrierMode barrier>
TENSIM_REMOVED("`async_read_barrier<NocOptions::TXN_ID>({.trid = id})`")
TENSIM_API void async_read_barrier(uint32_t trid = INVALID_TXN_ID) const {
    async_read_barrier<kAsOptions<barrier>>({.trid = trid});
}

template <BarrierMode barrier>
TENSIM_REMOVED("`async_write_barrier<NocOptions::TXN_ID>({.trid = id})`")
TENSIM_API void async_write_barrier(uint32_t trid = INVALID_TXN_ID) const {
    async_write_barrier<kAsOptions<barrier>>({.trid = trid});
}

template <ResponseMode response, BarrierMode barrier = BarrierMode::FULL>
TENSIM_REMOVED("`async_writes_flushed<NocOptions>`")
TENSIM_API void async_writes_flushed(uint32_t trid = INVALID_TXN_ID) const {
    async_writes_flushed<kAsOptions<response, barrier>>({.trid = trid});
}

// A virtual channel could follow without any template argument.
template <typename Src, typename Dst, std::integral Channel>
TENSIM_REMOVED("`async_read<NocOptions::CUSTOM_VC>` with `NocOptVals`")
TENSIM_API void async_read(const Src& src, const Dst& dst, uint32_t size, const From<Src>& from, const To<Dst>& to,
                           Channel vc) const {
    async_read<NocOptions::CUSTOM_VC>(src, dst, size, from, to, {.vc = static_cast<uint32_t>(vc)});
}

template <typename Src, typename Dst, std::integral Channel>
TENSIM_REMOVED("`async_write<NocOptions::CUSTOM_VC>` with `NocOptVals`")
TENSIM_API void async_write(const Src& src, const Dst& dst, uint32_t size, const From<Src>& from, const To<Dst>& to,
                            Channel vc) const {
    async_write<NocOptions::CUSTOM_VC>(src, dst, size, from, to, {.vc = static_cast<uint32_t>(vc)});
}
