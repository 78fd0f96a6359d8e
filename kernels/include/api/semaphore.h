// A semaphore as an object. It has the same address on every core.
#pragma once

#include "api/dataflow/semaphore_binding_token.h"

#if defined(COMPILE_FOR_BRISC) || defined(COMPILE_FOR_NCRISC)
#include "api/dataflow/noc.h"

template <ProgrammableCoreType core_type = ProgrammableCoreType::TENSIX>
class Semaphore {
public:
    TENSIM_API explicit Semaphore(uint32_t semaphore_id) : address_(get_semaphore<core_type>(semaphore_id)) {}
    TENSIM_API explicit Semaphore(SemaphoreBindingToken token) : Semaphore(token.id) {}

    TENSIM_API uint32_t value() const { return *word(); }
    TENSIM_API void set(uint32_t value) { noc_semaphore_set(word(), value); }
    TENSIM_API void wait(uint32_t value) const { noc_semaphore_wait(word(), value); }
    TENSIM_API void wait_min(uint32_t value) const { noc_semaphore_wait_min(word(), value); }

    // Neither is atomic: an increment that lands between the load and the store is lost, as on the card.
    TENSIM_API void up(uint32_t value) { set(*word() + value); }
    TENSIM_API void down(uint32_t value) {
        wait_min(value);
        set(*word() - value);
    }

    TENSIM_API void up(const Noc& noc, uint32_t noc_x, uint32_t noc_y, uint32_t value,
                       uint8_t vc = NOC_UNICAST_WRITE_VC) {
        noc_semaphore_inc(get_noc_addr(noc_x, noc_y, address_), value, noc.get_noc_id(), vc);
    }

    TENSIM_API void inc_multicast(const Noc& noc, uint32_t noc_x_start, uint32_t noc_y_start, uint32_t noc_x_end,
                                  uint32_t noc_y_end, uint32_t value, uint32_t num_dests) {
        noc_semaphore_inc_multicast(get_noc_multicast_addr(noc_x_start, noc_y_start, noc_x_end, noc_y_end, address_),
                                    value, num_dests, noc.get_noc_id());
    }

    // A relay copies this semaphore's value into another one, on other cores.
    TENSIM_API void relay_unicast(const Noc& noc, const Semaphore& dst_sem, uint32_t noc_x, uint32_t noc_y) {
        noc_semaphore_set_remote(address_, get_noc_addr(noc_x, noc_y, dst_sem.address_), noc.get_noc_id());
    }

    template <NocOptions opts = NocOptions::DEFAULT>
    TENSIM_API void relay_multicast(const Noc& noc, const Semaphore& dst_sem, uint32_t noc_x_start,
                                    uint32_t noc_y_start, uint32_t noc_x_end, uint32_t noc_y_end, uint32_t num_dests,
                                    bool linked = false) {
        const uint64_t target =
            get_noc_multicast_addr(noc_x_start, noc_y_start, noc_x_end, noc_y_end, dst_sem.address_);
        has_flag(opts, NocOptions::MCAST_INCL_SRC)
            ? noc_semaphore_set_multicast_loopback_src(address_, target, num_dests, linked, noc.get_noc_id())
            : noc_semaphore_set_multicast(address_, target, num_dests, linked, noc.get_noc_id());
    }

    template <NocOptions opts = NocOptions::DEFAULT>
    TENSIM_API void set_multicast(const Noc& noc, uint32_t noc_x_start, uint32_t noc_y_start, uint32_t noc_x_end,
                                  uint32_t noc_y_end, uint32_t num_dests, bool linked = false) {
        relay_multicast<opts>(noc, *this, noc_x_start, noc_y_start, noc_x_end, noc_y_end, num_dests, linked);
    }

#ifdef TENSIM_OLDER
#include "tensim/older_semaphore.h"
#endif

private:
    TENSIM_API volatile uint32_t* word() const { return reinterpret_cast<volatile uint32_t*>(address_); }

    uint32_t address_;
};
#else
#include "api/compute/common.h"
#endif
