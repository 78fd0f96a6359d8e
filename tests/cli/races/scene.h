// What the data-movement scenes share. Common arguments: [scene, faulty, addresses of in, out, spare, short, freed].
#include "api/dataflow/dataflow_api.h"

constexpr uint32_t kPage = 2048;
using Words = volatile tt_l1_ptr uint32_t*;

inline bool faulty() { return get_common_arg_val<uint32_t>(1) != 0; }

inline uint64_t page_of(uint32_t tensor, uint32_t page) {
    return InterleavedAddrGen<true>{get_common_arg_val<uint32_t>(2 + tensor), kPage}.get_noc_addr(page);
}

inline uint64_t in(uint32_t page) { return page_of(0, page); }
inline uint64_t out(uint32_t page) { return page_of(1, page); }
inline uint64_t spare(uint32_t page) { return page_of(2, page); }
inline uint64_t one_row(uint32_t page) { return page_of(3, page); }
inline uint64_t freed(uint32_t page) { return page_of(4, page); }

inline Words words(uint32_t address) { return reinterpret_cast<Words>(address); }
inline Words sem(uint32_t id) { return words(get_semaphore(id)); }

// The cores are the first three of the top row.
inline uint64_t on(uint32_t core, uint32_t address) { return get_noc_addr(1 + core, 2, address); }
inline uint64_t on_others(uint32_t address) { return get_noc_multicast_addr(2, 2, 3, 2, address); }

inline uint32_t reserve(uint32_t cb) {
    cb_reserve_back(cb, 1);
    return get_write_ptr(cb);
}

inline uint32_t load(uint32_t cb, uint64_t from = in(0), uint32_t bytes = kPage) {
    const uint32_t page = reserve(cb);
    noc_async_read(from, page, bytes);
    noc_async_read_barrier();
    return page;
}

inline void store(uint32_t page, uint64_t to = out(0)) {
    noc_async_write(page, to, kPage);
    noc_async_write_barrier();
}

inline void feed(uint32_t cb, uint32_t bytes = kPage) {
    load(cb, in(0), bytes);
    cb_push_back(cb, 1);
}

inline void drain(uint32_t cb, uint64_t to = out(0)) {
    cb_wait_front(cb, 1);
    store(get_read_ptr(cb), to);
    cb_pop_front(cb, 1);
}

inline void clear(uint32_t address, uint32_t bytes) {
    for (uint32_t word = 0; word < bytes / 4; ++word) {
        words(address)[word] = 0;
    }
}

inline void signal(uint32_t core, uint32_t id) {
    noc_semaphore_inc(on(core, get_semaphore(id)), 1);
    noc_async_atomic_barrier();
}

// Long enough for any transfer to land, and it orders nothing.
inline void dawdle() {
    for (volatile uint32_t turn = 0; turn < 2000; turn = turn + 1) {
    }
}

// Takes one credit from a counting semaphore.
inline void take_one(uint32_t id) {
    noc_semaphore_wait_min(sem(id), 1);
    noc_semaphore_inc(get_noc_addr(get_semaphore(id)), ~0U);
    noc_async_atomic_barrier();
}
