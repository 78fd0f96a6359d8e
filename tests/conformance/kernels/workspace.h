// For kernels that try many calls and show the results. CB 0 is slots of 64 bytes, and then a log of words.
// The runtime arguments are the addresses of `in` and `out`, and the NOC coordinates of two neighbours in a row.
#pragma once

constexpr uint32_t kSlot = 64;
constexpr uint32_t kBytes = 4096;
constexpr auto kInArgs = TensorAccessorArgs<0>();
constexpr auto kOutArgs = TensorAccessorArgs<kInArgs.next_compile_time_args_offset()>();

inline volatile uint32_t* word_at(uint32_t address) { return reinterpret_cast<volatile uint32_t*>(address); }

struct Workspace {
    Workspace() {
        for (uint32_t i = 0; i < kBytes / 4; ++i) {
            word_at(base)[i] = 0;
        }
    }

    uint32_t slot() { return base + kSlot * slots++; }
    __attribute__((noinline)) void log(uint32_t word) { word_at(base + kBytes * 3 / 4)[logged++] = word; }

    template <typename... Words>
    void log_all(Words... words) {
        (log(static_cast<uint32_t>(words)), ...);
    }

    // Copies what lies at a NOC address into the next slot.
    __attribute__((noinline)) uint32_t fetch(uint64_t address, uint32_t bytes = kSlot) {
        const uint32_t target = slot();
        noc_async_read(address, target, bytes);
        noc_async_read_barrier();
        return target;
    }

    void show() const {
        noc_async_write_page(0, TensorAccessor(kOutArgs, get_arg_val<uint32_t>(1)), base);
        noc_async_write_barrier();
    }

    uint32_t base = get_write_ptr(0);
    uint32_t in = get_arg_val<uint32_t>(0);
    uint32_t x = get_arg_val<uint32_t>(2);
    uint32_t far_x = get_arg_val<uint32_t>(3);
    uint32_t y = get_arg_val<uint32_t>(4);
    uint32_t slots = 0;
    uint32_t logged = 0;
};
