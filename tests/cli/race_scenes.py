"""Small programs with one fault of ordering or of memory, which `faulty()` switches on.

A scene has bodies for the readers of cores 0 to 2 (`r0`, `r1`, `r2`), and for core 0's writer and compute kernel
(`w0`, `c0`). `later` is core 0's reader in a second program. The lines marked `//!` must all be named.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Scene:
    name: str
    kind: str | None  # Of the faulty form. A scene with none is only legal.
    bodies: dict[str, str]
    severity: str = "error"


def scene(name: str, kind: str | None, severity: str = "error", **bodies: str) -> Scene:
    return Scene(name, kind, bodies, severity)


def tile_call(init: str, call: str, finish: str = "", cbs: int = 2) -> str:
    waits = "".join(f"cb_wait_front({cb}, 1);\n" for cb in range(cbs))
    return f"compute_kernel_hw_startup(0, 1, 16);\n{init}\n{waits}tile_regs_acquire();\n{call}\nemit();\n{finish}"


# fmt: off
LANDING = [
    scene("push_before_barrier", "read-not-landed", w0="drain(0);", r0="""
        noc_async_read(in(0), reserve(0), kPage); //!
        dawdle();
        if (!faulty()) noc_async_read_barrier();
        cb_push_back(0, 1); //!
        noc_async_read_barrier();"""),
    scene("load_before_barrier", "read-not-landed", r0="""
        const uint32_t page = load(0);
        noc_async_read(in(1), page, 64); //!
        (void)words(page)[faulty() ? 15 : 16]; //!
        noc_async_read_barrier();"""),
    scene("other_transaction", "read-not-landed", r0="""
        cb_reserve_back(0, 2);
        for (uint32_t id = 1; id <= 2; ++id) {
            noc_async_read_set_trid(id);
            noc_async_read(in(id), get_write_ptr(0) + (id - 1) * kPage, kPage); //!
        }
        noc_async_read_barrier_with_trid(faulty() ? 2 : 1);
        store(get_write_ptr(0)); //!
        noc_async_read_barrier();"""),
    scene("other_noc", "read-not-landed", r0="""
        const uint32_t page = reserve(0);
        noc_async_read(in(0), page, kPage, 0); //!
        noc_async_read_barrier(faulty() ? 1 : 0);
        store(page); //!"""),
    scene("signal_before_read_barrier", "read-not-landed", r0="""
        noc_async_read(in(0), reserve(0), kPage); //!
        if (!faulty()) noc_async_read_barrier();
        noc_semaphore_set(sem(0), 1);
        noc_async_read_barrier();""", w0="""
        noc_semaphore_wait(sem(0), 1);
        dawdle();
        store(get_read_ptr(0)); //!"""),
    scene("signal_before_many_reads", "read-not-landed", r0="""
        const uint32_t page = reserve(0);
        for (uint32_t at = 0; at < kPage; at += 256) noc_async_read(in(0) + at, page + at, 256); //!
        if (!faulty()) noc_async_read_barrier();
        noc_semaphore_set(sem(0), 1);
        noc_async_read_barrier();""", w0="""
        noc_semaphore_wait(sem(0), 1);
        dawdle();
        (void)words(get_read_ptr(0))[0]; //!"""),
    scene("read_over_read", "read-not-landed", r0="""
        const uint32_t page = reserve(0);
        for (uint32_t at = 0; at < kPage; at += 512) noc_async_read(get_noc_addr(MEM_ZEROS_BASE), page + at, 512); //!
        if (!faulty()) noc_async_read_barrier();
        noc_async_read(in(0), page, 64); //!
        noc_async_read_barrier();
        store(page);"""),
    scene("prefetch", None, w0="drain(0); drain(0, out(1));", r0="""
        cb_reserve_back(0, 2);
        const uint32_t page = load(0);
        noc_async_read(in(1), page + kPage, kPage);
        cb_push_back(0, 1);
        noc_async_read_barrier();
        cb_push_back(0, 1);"""),
]

SOURCES = [
    scene("store_before_flush", "source-reused", r0="""
        const uint32_t page = load(0);
        noc_async_write(page, out(0), kPage); //!
        (void)words(page)[0];
        dawdle();
        if (!faulty()) noc_async_writes_flushed();
        words(page)[3] = 1; //!
        noc_async_write_barrier();"""),
    scene("pop_before_flush", "source-reused", r0="feed(0);", w0="""
        cb_wait_front(0, 1);
        noc_async_write(get_read_ptr(0), out(0), kPage); //!
        if (!faulty()) noc_async_writes_flushed();
        cb_pop_front(0, 1); //!
        noc_async_write_barrier();"""),
    scene("alternating_sources", "source-reused", r0="""
        for (uint32_t page = 0; page < 2; ++page) {
            const uint32_t source = reserve(faulty() ? 0 : page);
            noc_async_read(in(page), source, kPage); //!
            noc_async_read_barrier();
            noc_async_write(source, out(page), kPage); //!
        }
        noc_async_write_barrier();"""),
    scene("signal_before_many_writes", "source-reused", r0="""
        const uint32_t page = load(0);
        for (uint32_t at = 0; at < kPage; at += 256) noc_async_write(page + at, out(0) + at, 256); //!
        if (!faulty()) noc_async_writes_flushed();
        noc_semaphore_set(sem(0), 1);
        noc_async_write_barrier();""", w0="""
        noc_semaphore_wait(sem(0), 1);
        dawdle();
        words(get_read_ptr(0))[0] = 1; //!"""),
    scene("posted_flush", "source-reused", r0="""
        const uint32_t page = load(0);
        noc_async_write<kPage, true, true>(page, out(0), kPage); //!
        faulty() ? noc_async_write_barrier() : noc_async_posted_writes_flushed();
        words(page)[0] = 1; //!"""),
    scene("flag_source", "source-reused", r1="noc_semaphore_wait(sem(0), 1);", r0="""
        noc_semaphore_set(sem(0), 1);
        noc_semaphore_set_remote(get_semaphore(0), on(1, get_semaphore(0))); //!
        noc_semaphore_set(sem(0), faulty() ? 0 : 1); //!
        noc_async_write_barrier();"""),
    scene("remote_reader", "source-reused", r0="""
        const uint32_t page = load(0);
        signal(1, 0);
        noc_semaphore_wait(sem(0), 1);
        dawdle();
        words(page)[0] = 1; //!""", r1="""
        noc_semaphore_wait(sem(0), 1);
        noc_async_read(on(0, get_write_ptr(0)), reserve(1), kPage); //!
        if (!faulty()) noc_async_read_barrier();
        signal(0, 0);
        noc_async_read_barrier();"""),
]

RECEIVER = """
    const uint32_t page = reserve(0);
    noc_semaphore_wait(sem(0), 1);
    dawdle();
    store(page, out(get_absolute_logical_x()));"""


def multicast(between: str, flag: str) -> dict[str, str]:
    sender = f"""
        const uint32_t page = load(0);
        noc_semaphore_set(sem(1), 1);
        noc_async_write_multicast(page, on_others(page), kPage, 2); //!
        {between}
        {flag} //!
        noc_async_full_barrier();"""
    return {"r0": sender, "r1": RECEIVER, "r2": RECEIVER}


FLAG = "noc_semaphore_set_multicast(get_semaphore(1), on_others(get_semaphore(0)), 2"
SIGNALS = [
    scene("flush_for_barrier", "signal-before-data", r0="""
        noc_async_write(load(0), spare(0), kPage); //!
        faulty() ? noc_async_writes_flushed() : noc_async_write_barrier();
        signal(1, 0); //!
        noc_async_write_barrier();""", r1="""
        noc_semaphore_wait(sem(0), 1);
        dawdle();
        store(load(0, spare(0))); //!"""),
    scene("signal_before_write", "signal-before-data", r0="""
        const uint32_t page = load(0);
        if (faulty()) signal(1, 0); //!
        dawdle();
        store(page, in(1)); //!
        if (!faulty()) signal(1, 0);""", r1="""
        noc_semaphore_wait(sem(0), 1);
        store(load(0, in(1))); //!"""),
    scene("other_channel", "signal-before-data", **multicast(
        "noc_async_writes_flushed();", f"{FLAG}, false, 0, faulty() ? 5 : 4);")),
    scene("no_flush", "signal-before-data", "note", **multicast(
        "if (!faulty()) noc_async_writes_flushed();", f"{FLAG});")),
    scene("increment_after_multicast", "signal-before-data", **multicast(
        "faulty() ? noc_async_writes_flushed() : noc_async_write_barrier();", "signal(1, 0); signal(2, 0);")),
    scene("increment_after_write", "signal-before-data", "note", r1=RECEIVER, r0="""
        const uint32_t page = load(0);
        noc_async_write(page, on(1, page), kPage); //!
        if (!faulty()) noc_async_write_barrier();
        signal(1, 0); //!
        noc_async_write_barrier();"""),
    scene("overwritten_early", "signal-before-data", r0="""
        const uint32_t page = load(0);
        for (uint32_t round = 0; round < 2; ++round) {
            if (!faulty()) noc_semaphore_wait_min(sem(0), round);
            dawdle();
            store(page, on(1, page)); //!
            signal(1, 0);
        }""", r1="""
        for (uint32_t round = 0; round < 2; ++round) {
            noc_semaphore_wait_min(sem(0), round + 1);
            store(reserve(0), out(round)); //!
            signal(0, 0);
        }"""),
    scene("one_of_two_senders", "signal-before-data", r0="""
        cb_reserve_back(0, 2);
        dawdle();
        noc_semaphore_wait_min(sem(0), faulty() ? 1 : 2);
        store(get_write_ptr(0)); //!""",
        r1="store(load(1), on(0, get_write_ptr(0))); //!\nsignal(0, 0);",
        r2="store(load(1), on(0, get_write_ptr(0) + kPage));\nsignal(0, 0);"),
    scene("credits_that_are_used_up", None, r0="""
        const uint32_t page = load(0);
        for (uint32_t round = 0; round < 8; ++round) {
            take_one(0);
            store(page, on(1, page + round % 2 * kPage));
            signal(1, 0);
        }""", r1="""
        signal(0, 0);
        signal(0, 0);
        for (uint32_t round = 0; round < 8; ++round) {
            take_one(0);
            store(get_read_ptr(0) + round % 2 * kPage, out(round));
            signal(0, 0);
        }"""),
    scene("flag_in_dram", None, r0="""
        const uint32_t page = load(0);
        store(page, spare(0));
        words(page)[0] = 77;
        noc_async_write(page, in(7), 4);
        noc_async_write_barrier();""", r1="""
        while (words(load(1, in(7), 4))[0] != 77) {}
        store(load(0, spare(0)));"""),
    scene("semaphore_read_from_afar", None,
          r0="dawdle();\nstore(load(0), spare(0));\nnoc_semaphore_set(sem(0), 1);", r1="""
        while (words(load(1, on(0, get_semaphore(0)), 4))[0] == 0) {}
        store(load(0, spare(0)));"""),
    scene("flag_in_a_cb", None, r0="""
        const uint32_t flag = reserve(1);
        words(flag)[0] = 0;
        noc_semaphore_set(sem(0), 1);
        load(0);
        words(flag)[0] = 1;""", w0="""
        noc_semaphore_wait(sem(0), 1);
        while (words(get_read_ptr(1))[0] == 0) invalidate_l1_cache();
        store(get_read_ptr(0));"""),
]

EXITS = [
    scene("no_final_barrier", "exit-in-flight", "warning", r0="""
        const uint32_t page = load(0);
        for (uint32_t index = 0; index < 3; ++index) {
            noc_async_write(page, out(index), kPage); //!
            noc_async_writes_flushed();
        }
        noc_async_read(in(1), reserve(1), kPage); //!
        dawdle();
        if (!faulty()) noc_async_full_barrier();"""),
    scene("unanswered_increment", "exit-in-flight", "warning",
          r1="noc_semaphore_wait(sem(0), 1);\nsignal(0, 0);", r0="""
        noc_semaphore_inc(on(1, get_semaphore(0)), 1); //!
        noc_async_write_barrier();
        if (!faulty()) noc_semaphore_wait(sem(0), 1);"""),
    scene("posted_write", None, r0="noc_async_write<kPage, true, true>(load(0), out(0), kPage);"),
]

BOUNDS = [
    scene("page_in_next_tensor", "out-of-buffer", r0="store(load(0), out(faulty() ? 8 : 7)); //!"),
    scene("page_in_spare_room", "out-of-buffer", r0="store(load(0), one_row(faulty() ? 1 : 0)); //!"),
    scene("read_too_long_for_cb", "out-of-buffer", r0="""
        cb_reserve_back(16, 2);
        noc_async_read(spare(0), get_write_ptr(16), (faulty() ? 3 : 2) * kPage); //!
        noc_async_read_barrier();"""),
    scene("surplus_unused", "out-of-buffer", "warning", r0="""
        cb_reserve_back(0, 2);
        store(load(0, in(7), faulty() ? kPage + 64 : kPage)); //!"""),
    scene("surplus_used", "out-of-buffer", r0="store(load(0, in(faulty() ? 8 : 7))); //!"),
    scene("freed_tensor", "out-of-buffer", r0="load(0, faulty() ? freed(0) : in(0)); //!"),
    scene("pointer_into_next_cb", "out-of-buffer", r0="""
        cb_reserve_back(0, 2);
        clear(get_write_ptr(0), 2 * kPage + (faulty() ? 4 : 0)); //!"""),
    scene("pages_into_next_cb", "out-of-buffer", r0="""
        cb_reserve_back(0, 2);
        for (uint32_t page = 0; page < (faulty() ? 3 : 2); ++page) {
            noc_async_read(in(page), get_write_ptr(0) + page * kPage, kPage); //!
        }
        noc_async_read_barrier();"""),
    scene("gather_into_next_cb", "out-of-buffer", r0="""
        const uint64_t rows = get_noc_addr(load(16));
        cb_reserve_back(0, 2);
        const uint32_t first = get_write_ptr(0), count = faulty() ? 129 : 128;
        for (uint32_t row = 0; row < count; ++row) noc_async_read(rows + row % 64 * 32, first + row * 32, 32); //!
        noc_async_read_barrier();"""),
    scene("one_source_fills_two_cbs", None, r0="""
        const uint64_t pattern = get_noc_addr(load(16));
        cb_reserve_back(0, 2);
        const uint32_t pages = faulty() ? 0 : 4;
        for (uint32_t page = 0; page < pages; ++page) {
            noc_async_read(pattern, get_write_ptr(page / 2) + page % 2 * kPage, kPage);
        }
        noc_async_read_barrier();"""),
    scene("pack_past_cb", "out-of-buffer", r0="feed(0);", c0=tile_call("copy_init(0);", """copy_tile(0, 0, 0);
tile_regs_commit();
cb_reserve_back(1, 2);
tile_regs_wait();
pack_tile<true>(0, 1, faulty() ? 2 : 1); //!
tile_regs_release();
tile_regs_acquire();""", cbs=1)),
    scene("pointer_past_last_cb", "out-of-buffer", r0="""
        cb_reserve_back(16, 2);
        words(get_write_ptr(16))[faulty() ? 1024 : 1023] = 0; //!"""),
]

SEMAPHORES = [
    scene("late_reset", "sem-race", r1="noc_semaphore_wait(sem(0), 1);\ndawdle();\nsignal(0, 1); //!", r0="""
        if (!faulty()) noc_semaphore_set(sem(1), 0);
        signal(1, 0);
        if (faulty()) noc_semaphore_set(sem(1), 0); //!
        noc_semaphore_wait(sem(1), 1);"""),
    scene("reset_by_store", "sem-race", r1="signal(0, 0); //!", r2="signal(0, 1);", r0="""
        noc_semaphore_wait(sem(faulty() ? 1 : 0), 1);
        dawdle();
        *sem(0) = 0; //!"""),
    scene("reset_without_invitation", "sem-race", r0="""
        for (uint32_t round = 0; round < 2; ++round) {
            noc_semaphore_wait_min(sem(0), 1);
            noc_semaphore_set(sem(0), 0); //!
            signal(1, 0);
        }""", r1="""
        for (uint32_t round = 0; round < 2; ++round) {
            if (!faulty()) noc_semaphore_wait_min(sem(0), round);
            dawdle();
            signal(0, 0); //!
        }"""),
    scene("value_passed", "sem-race", r1="signal(0, 0);\ndawdle();\nsignal(0, 0); //!",
          r0="faulty() ? noc_semaphore_wait(sem(0), 1) : noc_semaphore_wait_min(sem(0), 1); //!"),
    scene("value_gone", "sem-race", r1="signal(0, 0);\nsignal(0, 0); //!",
          r0="dawdle();\nnoc_semaphore_wait(sem(0), faulty() ? 1 : 2); //!"),
    scene("many_increments", None, r0="noc_semaphore_wait(sem(0), 2);\n*sem(0) = 0;",
          r1="signal(0, 0);", r2="signal(0, 0);"),
    scene("bare_loop", "stale-poll", "note", r1="dawdle();\nsignal(0, 0); //!", r0="""
        if (faulty()) {
            while (*sem(0) == 0) {} //!
        } else {
            while (*sem(0) == 0) invalidate_l1_cache();
        }"""),
]

HALF_CLEARED = """
    const uint32_t page = load(0, in(0), 512);
    if (!faulty()) clear(page + 512, kPage - 512);
    cb_push_back(0, 1);
    feed(1);"""
SUM = "<PoolType::SUM, ReduceDim::REDUCE_COL>"
DATA = [
    scene("branch", "uninit-data", r0="""
        const uint32_t word = words(load(0, in(0), 2))[0]; //!
        if ((faulty() ? word >> 16 : word & 0xFFFF) == 5) dawdle(); //!"""),
    scene("address", "uninit-data", r0="""
        volatile uint32_t index = words(load(0, in(0), 4))[faulty() ? 1 : 0]; //!
        load(1, in(index % 8)); //!"""),
    scene("bit_fields", "uninit-data", r0="""
        struct Header { uint32_t kind : 3, length : 7, rest : 22; };
        auto* header = reinterpret_cast<volatile Header*>(reserve(0));
        header->kind = 1;
        if ((faulty() ? header->rest : header->kind) == 1) dawdle(); //!"""),
    scene("copied_out", "uninit-data", r0="store(load(0, in(0), faulty() ? kPage - 64 : kPage)); //!"),
    scene("padding_stays_padding", None, r0="feed(0, 1024);\nfeed(1, 1024);", w0="drain(16, one_row(0));",
          c0=tile_call("add_init(0, 1);", "add_tiles(0, 1, 0, 0, 0);\nexp_tile_init();\nexp_tile(0);")),
    scene("column_sums", "uninit-data", r0=HALF_CLEARED, w0="drain(16);",
          c0=tile_call(f"reduce_init{SUM}(0, 1, 16);", f"reduce_tile{SUM}(0, 1, 0, 0, 0); //!", "reduce_uninit(0);")),
    scene("transposed_padding", "uninit-data", r0="feed(0, faulty() ? 1024 : kPage);", w0="drain(16, one_row(0));",
          c0=tile_call("transpose_init(0);", "transpose_tile(0, 0, 0); //!", cbs=1)),
    scene("product_with_zeros", "uninit-data", w0="drain(16);",
          c0=tile_call("matmul_init(0, 1);", "matmul_tiles(0, 1, 0, 0, 0); //!"), r0="""
        const uint32_t left = load(0);
        clear(left + 512, 512);
        if (!faulty()) clear(left + 1536, 512);
        cb_push_back(0, 1);
        feed(1, 1024);"""),
    scene("broadcast_row", "uninit-data", r0="feed(0);\nfeed(1, faulty() ? 512 : 576);", w0="drain(16);",
          c0=tile_call("add_bcast_rows_init(0, 1);", "add_tiles_bcast_rows(0, 1, 0, 0, 0); //!")),
    scene("masked", "uninit-data", w0="drain(16);", r0="""
        feed(0, 1024);
        const uint32_t mask = load(1);
        clear(mask + 1024, faulty() ? 1020 : 1024);
        cb_push_back(1, 1);""",
        c0=tile_call("copy_init(0);",
                     "copy_tile(0, 0, 0);\ncopy_tile(1, 0, 1);\nmask_tile_init();\nmask_tile(0, 1); //!")),
    scene("blank_slot", "uninit-data", r0="feed(0);\nfeed(1);", w0="drain(16);", c0=tile_call(
        "copy_init(0);",
        "copy_tile(0, 0, 0);\ncopy_tile(1, 0, faulty() ? 2 : 1);\nmask_tile_init();\nmask_tile(0, 1); //!")),
    scene("padding_of_an_earlier_program", "uninit-data", r0="store(load(0, in(0), 1024), one_row(0));",
          later="store(load(0, one_row(0)), faulty() ? out(0) : one_row(0)); //!"),
    scene("left_in_a_cb", "uninit-data", r0="load(0);", later="store(faulty() ? reserve(0) : load(0)); //!"),
]
# fmt: on

SCENES = LANDING + SOURCES + SIGNALS + EXITS + BOUNDS + SEMAPHORES + DATA
