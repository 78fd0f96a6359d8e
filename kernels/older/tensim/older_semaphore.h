// The member that `Semaphore` had in 0.68. The class includes this.
template <Noc::McastMode mode, typename... Args>
TENSIM_REMOVED("`set_multicast<NocOptions>`")
TENSIM_API void set_multicast(const Args&... args) {
    set_multicast<Noc::kAsOptions<mode>>(args...);
}
