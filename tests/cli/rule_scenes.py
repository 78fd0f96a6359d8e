"""Faulty kernels and their legal neighbours, for the rules of single calls, circular buffers and DEST.

All scenes share three kernels, which choose one by their first common argument, so that they cost three builds.
A faulty scene is named `KIND: what`, and `// here` marks its guilty line.
"""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from tests.support.launch import ONE_CORE, Cores, Json, Launch, address


@dataclass
class Scene:
    name: str
    reader: str = ""
    compute: str = ""
    writer: str = ""
    cores: Cores = field(default_factory=lambda: ONE_CORE)
    config: Json = field(default_factory=dict)

    @property
    def kind(self) -> str:
        return self.name.partition(":")[0]


# CBs 0, 1 and 16 have two pages, 3 has eight, 4 and 5 share four, and 6 lies over a tensor of two. 2 holds float32.
DATA_MOVEMENT = """
constexpr uint32_t kPage = 2048;
inline uint64_t dram(uint32_t offset = 0) {
    return get_noc_addr_from_bank_id<true>(0, get_common_arg_val<uint32_t>(1) + offset);
}
inline volatile uint32_t* word(uint32_t address) { return reinterpret_cast<volatile uint32_t*>(address); }
inline void load(uint32_t l1, uint32_t pages = 1) {
    for (uint32_t page = 0; page < pages; ++page) {
        noc_async_read(dram(), l1 + page * kPage, kPage);
    }
    noc_async_read_barrier();
}
inline void feed(uint32_t cb, uint32_t pages = 1) {
    cb_reserve_back(cb, pages);
    load(get_write_ptr(cb), pages * get_tile_size(cb) / kPage);
    cb_push_back(cb, pages);
}
inline uint32_t scratch() {
    cb_reserve_back(3, 1);
    load(get_write_ptr(3));
    return get_write_ptr(3);
}
"""
COMPUTE = (
    "".join(
        f'#include "api/compute/{name}.h"\n'
        for name in (
            "common",
            "compute_kernel_api",
            "eltwise_binary",
            "eltwise_unary/exp",
            "eltwise_unary/recip",
            "eltwise_unary/negative",
            "eltwise_unary/sqrt",
            "tile_move_copy",
            "tilize",
        )
    )
    + """
inline void start() { compute_kernel_hw_startup(0, 1, 16); copy_init(0); }
inline void take(uint32_t cb = 0) { cb_wait_front(cb, 1); tile_regs_acquire(); copy_tile(cb, 0, 0); }
inline void hand_over() { tile_regs_commit(); tile_regs_wait(); }
inline void discard() { hand_over(); tile_regs_release(); }
inline void emit(uint32_t cb) {
    hand_over(); cb_reserve_back(cb, 1); pack_tile(0, cb); cb_push_back(cb, 1); tile_regs_release();
}
"""
)

ROW = [[0, 0, 3, 0]]
GRID = [[0, 0, 10, 9]]
L1 = "uint32_t l1 = scratch();\n"
FIRST = "if (get_absolute_logical_x() != 0) return;\n" + L1
READS = "\nnoc_async_read_barrier();"
WRITES = "\nnoc_async_write_barrier();"
ONE = "feed(0);"
TWO = "feed(0, 2);"
SAVE = "noc_async_read_one_packet_set_state(get_noc_addr(l1), 32);\n"
REUSE = "noc_async_read_one_packet_with_state(l1, l1 + 512); // here"


def multicast(corners: str, receivers: int, form: str = "", noc: int = 0) -> str:
    rectangle = f"uint64_t to = get_noc_multicast_addr({corners}, l1 + 1024, {noc});\n"
    call = f"noc_async_write_multicast{form}(l1, to, 64, {receivers}, false, {noc}); // here"
    return f"{FIRST}{rectangle}{call}\nnoc_async_write_barrier({noc});"


FAULTY = [
    Scene("noc-misaligned: DRAM read", L1 + "noc_async_read(dram(32), l1, 32); // here"),
    Scene("noc-misaligned: write", L1 + "noc_async_write(l1 + 4, dram(), 32); // here"),
    Scene("noc-bad-target: no node", "noc_semaphore_inc(get_noc_addr(2, 1, get_semaphore(0)), 1); // here"),
    Scene("noc-bad-target: idle core", "noc_semaphore_inc(get_noc_addr(3, 2, get_semaphore(0)), 1); // here"),
    Scene("noc-bad-target: idle L1", L1 + "noc_async_write(l1, get_noc_addr(3, 2, l1), 64); // here"),
    Scene("noc-bad-target: logical rectangle", multicast("1, 0, 3, 0", 3), cores=ROW),
    Scene(
        "noc-bad-target: rectangle for one",
        FIRST + "noc_async_write(l1, get_noc_multicast_addr(2, 2, 3, 2, l1), 64); // here",
        cores=ROW,
    ),
    Scene("noc-command: replaced", L1 + SAVE + "noc_async_read(dram(), l1, 64);" + READS + "\n" + REUSE),
    Scene("noc-command: never set", L1 + REUSE),
    Scene("noc-command: no length", L1 + "noc_async_read_set_state(get_noc_addr(l1));\n" + REUSE),
    Scene("noc-command: oversized", L1 + "noc_async_read_one_packet(dram(), l1, 16448); // here"),
    Scene("mcast-mismatch: counts the sender", multicast("1, 2, 4, 2", 4), cores=ROW),
    Scene("mcast-mismatch: corners", multicast("2, 2, 4, 2", 3, noc=1), cores=ROW),
    Scene("mcast-mismatch: only itself", multicast("1, 2, 1, 2", 1, "_loopback_src")),
    Scene(
        "cb-straddle: store",
        "feed(3, 6);\ncb_reserve_back(3, 3);\n*word(get_write_ptr(3) + 2 * kPage) = 1; // here",
        writer="cb_wait_front(3, 6);\ncb_pop_front(3, 6);",
    ),
    Scene(
        "cb-straddle: pop",
        "feed(3, 8);\nfeed(3, 1);",
        writer="for (int i = 0; i < 3; ++i) {\ncb_wait_front(3, 3);\ncb_pop_front(3, 3); // here\n}",
    ),
    Scene(
        "cb-straddle: unpack",
        "feed(0, 2);\nfeed(0);",
        "start();\ncb_wait_front(0, 1);\ncb_pop_front(0, 1);\ncb_wait_front(0, 2);\ntile_regs_acquire();\n"
        "copy_tile(0, 1, 0); // here",
    ),
    Scene(
        "cb-not-held: third tile",
        "feed(3, 3);",
        "start();\ncb_wait_front(3, 2);\ntile_regs_acquire();\ncopy_tile(3, 2, 0); // here",
    ),
    Scene("cb-not-held: after the pop", TWO, "start();\ntake();\ncb_pop_front(0, 1);\ncopy_tile(0, 0, 1); // here"),
    Scene(
        "cb-not-held: pack",
        ONE,
        "start();\ntake();\nhand_over();\npack_tile(0, 16); // here\ncb_push_back(16, 1);\ntile_regs_release();",
    ),
    Scene(
        "cb-not-held: load",
        ONE,
        writer="riscv_wait(3000);\n(void)*word(get_read_ptr(0)); // here\ncb_pop_front(0, 1);",
    ),
    Scene("cb-not-held: store after the push", "uint32_t l1 = get_write_ptr(0);\nfeed(0);\n*word(l1) = 1; // here"),
    Scene("cb-not-held: surplus pop", TWO, writer="cb_wait_front(0, 1);\ncb_pop_front(0, 2); // here"),
    Scene(
        "cb-not-held: surplus pop of its own",
        ONE,
        "start();\ntake();\nemit(1);\ncb_wait_front(1, 1);\ncb_pop_front(1, 2); // here",
    ),
    Scene("cb-not-held: no pop", TWO, writer="for (int i = 0; i < 2; ++i) {\ncb_wait_front(0, 1); // here\n}"),
    Scene("cb-not-held: surplus push", "cb_reserve_back(0, 1);\ncb_push_back(0, 2); // here"),
    Scene("cb-not-held: undeclared", "cb_wait_front(9, 1); // here"),
    Scene(
        "cb-two-owners: back",
        ONE,
        "start();\ncb_wait_front(0, 1);\ntile_regs_acquire();\ncopy_tile(0, 0, 0);\nhand_over();\n"
        "cb_reserve_back(0, 1);\ncb_push_back(0, 1); // here",
    ),
    Scene(
        "cb-two-owners: front",
        TWO,
        "cb_wait_front(0, 1);\ncb_pop_front(0, 1);",
        "riscv_wait(3000);\ncb_wait_front(0, 1);\ncb_pop_front(0, 1); // here",
    ),
    Scene(
        "deadlock: chain",
        ONE,
        "start();\ncb_wait_front(0, 2); // here\ntile_regs_acquire();\ncopy_tile(0, 0, 0);\nhand_over();\n"
        "cb_reserve_back(16, 1);\npack_tile(0, 16);\ncb_push_back(16, 1);",
        "cb_wait_front(16, 1);",
    ),
    Scene(
        "deadlock: cycle",
        "feed(0, 2);\ncb_reserve_back(0, 1);\nfeed(1);",
        "cb_wait_front(0, 1);\ncb_wait_front(1, 1); // here\ncb_pop_front(0, 1);",
    ),
    Scene(
        "dest-index: 32 bits",
        ONE,
        "start();\ntake();\ncopy_tile(0, 0, 4); // here",
        config={"fp32_dest_acc_en": True},
    ),
    Scene("dest-handshake: no acquire", ONE, "start();\ncb_wait_front(0, 1);\ncopy_tile(0, 0, 0); // here"),
    Scene("dest-handshake: after commit", ONE, "start();\ntake();\ntile_regs_commit();\ncopy_tile(0, 0, 1); // here"),
    Scene("dest-handshake: no wait", ONE, "start();\ncb_reserve_back(16, 1);\npack_tile(0, 16); // here"),
    Scene("dest-handshake: no commit", compute="start();\ntile_regs_acquire();\ntile_regs_wait(); // here"),
    Scene("dest-handshake: acquired twice", compute="start();\ntile_regs_acquire();\ntile_regs_acquire(); // here"),
    Scene(
        "dest-handshake: no last release",
        compute="start();\ntile_regs_acquire();\ntile_regs_commit();\ntile_regs_wait(); // here",
    ),
    Scene("dest-handshake: never taken", compute="start();\ntile_regs_acquire();\ntile_regs_commit(); // here"),
    Scene(
        "wrong-init: replaced",
        ONE,
        "start();\nadd_init(0, 0);\ncopy_init(0);\ncb_wait_front(0, 1);\ntile_regs_acquire();\n"
        "add_tiles(0, 0, 0, 0, 0); // here",
    ),
    Scene("wrong-init: no SFPU init", ONE, "start();\ntake();\nnegative_tile(0); // here"),
    Scene(
        "wrong-init: another's constants",
        ONE,
        "start();\ntake();\nlog_tile_init();\nsqrt_tile_init();\nlog_tile(0); // here",
    ),
    Scene(
        "wrong-init: no uninit",
        ONE,
        "start();\ntilize_init(0, 1, 16);\ncopy_init(0);\ncb_wait_front(0, 1);\ncopy_tile(0, 0, 0); // here",
    ),
    Scene(
        "format-mismatch: packer",
        ONE,
        "start();\ntake();\nhand_over();\ncb_reserve_back(2, 1);\npack_tile(0, 2); // here",
    ),
    Scene(
        "format-mismatch: unpacker",
        ONE,
        "start();\nreconfig_data_format_srca(2);\ncb_wait_front(0, 1);\ncopy_tile(0, 0, 0); // here",
    ),
    Scene("arg-range: none given, on every core", "riscv_wait(get_arg_val<uint32_t>(0)); // here", cores=GRID),
    Scene("arg-range: common", compute="riscv_wait(get_common_arg_val<uint32_t>(4)); // here"),
    Scene(
        "too-big: stack",
        "volatile uint32_t offsets[4096];\noffsets[my_x[0]] = 1;",
    ),
]

LEGAL = [
    Scene("equal remainders", L1 + "noc_async_read(dram(36), l1 + 100, 3);" + READS),
    Scene("short reads within L1", L1 + "noc_async_read(get_noc_addr(l1 + 16), l1 + 512, 32);" + READS),
    Scene(
        "the tensor of a core with no kernel",
        L1 + "noc_async_read(get_noc_addr(2, 2, get_common_arg_val<uint32_t>(2)), l1, 64);" + READS,
    ),
    Scene(
        "state set again, and a write in between",
        L1 + SAVE + "load(l1);\n" + SAVE + "noc_async_write(l1, dram(), 64);\n" + REUSE + READS + WRITES,
    ),
    Scene("the sender uncounted", multicast("1, 2, 4, 2", 3), cores=ROW),
    Scene("the sender counted with loopback", multicast("1, 2, 4, 2", 4, "_loopback_src"), cores=ROW),
    Scene("swapped corners on NOC 1", multicast("4, 2, 2, 2", 3, noc=1), cores=ROW),
    Scene("across columns with no workers", multicast("7, 2, 10, 2", 2), cores=[[0, 0, 7, 0]]),
    Scene(
        "unequal blocks",
        "for (int lap = 0; lap < 2; ++lap) { feed(3, 3); feed(3, 5); }",
        writer="for (int i = 0; i < 4; ++i) { cb_wait_front(3, 4); cb_pop_front(3, 4); }",
    ),
    Scene("a size that is no multiple of the block", "feed(3, 3); feed(3, 3);"),
    Scene(
        "reserving ahead across the end, and wrapping by hand",
        "uint32_t first = get_write_ptr(0); feed(0); cb_reserve_back(0, 2); load(get_write_ptr(0)); load(first);\n"
        "cb_push_back(0, 1); cb_push_back(0, 1);",
        writer="cb_wait_front(0, 1); cb_pop_front(0, 1);",
    ),
    Scene(
        "scratch, with or without a reserve", L1 + "load(l1, 8); load(get_write_ptr(0), 2); (void)*word(l1 + kPage);"
    ),
    Scene("clearing padding before the first reserve", "*word(get_write_ptr(0) + kPage) = 0; feed(0); feed(0);"),
    Scene("a mask that is filled by hand with no reserve", "*word(get_write_ptr(0)) = 0; cb_push_back(0, 1);"),
    Scene("a producer that reads what it has pushed", "uint32_t l1 = get_write_ptr(0); feed(0); (void)*word(l1);"),
    Scene(
        "growing waits, a constant, and packs in any order",
        "feed(1); feed(0); feed(0);",
        "start(); add_init(0, 1); cb_wait_front(1, 1); cb_reserve_back(16, 2);\n"
        "for (int i = 0; i < 2; ++i) { cb_wait_front(0, i + 1); tile_regs_acquire(); add_tiles(0, 1, i, 0, 0);\n"
        "hand_over(); pack_tile<true>(0, 16, 1 - i); tile_regs_release(); }\ncb_push_back(16, 2);",
    ),
    Scene(
        "a resident tensor",
        compute="start(); tile_regs_acquire(); copy_tile(6, 1, 0); cb_pop_front(6, 2); discard();",
    ),
    Scene(
        "indices that share memory",
        "cb_reserve_back(5, 2); load(get_write_ptr(4), 2); cb_push_back(5, 2);",
        "start(); cb_wait_front(5, 2); tile_regs_acquire(); copy_tile(4, 1, 0); discard();",
    ),
    Scene(
        "a pointer that is moved back",
        "uint32_t l1 = get_write_ptr(0); feed(0); get_local_cb_interface(0).fifo_wr_ptr = l1; *word(l1) = 1; feed(1);",
        writer="cb_wait_front(1, 1); cb_wait_front(0, 1); (void)*word(get_read_ptr(0)); cb_pop_front(0, 1);",
    ),
    Scene(
        "packing in place, and dropping one's own result with no wait",
        ONE,
        "start(); take(); emit(1); take(); emit(1); cb_wait_front(1, 2); take(1); hand_over(); pack_tile(0, 1);\n"
        "tile_regs_release(); cb_pop_front(1, 2); cb_reserve_back(1, 2); cb_push_back(1, 2); cb_pop_front(1, 2);",
    ),
    Scene("an idle kernel that pops its constant", "riscv_wait(2000); feed(1);", "cb_pop_front(1, 1);"),
    Scene("a constant that is waited for again", ONE, writer="cb_wait_front(0, 1); cb_wait_front(0, 1);"),
    Scene(
        "pushing in place",
        ONE,
        "start(); take(); emit(1); take(); emit(1); take(1); cb_pop_front(1, 1); hand_over();\n"
        "pack_tile(0, 1); tile_regs_release(); cb_push_back(1, 1);",
    ),
    Scene("a kernel's own intermediate", ONE, "start(); take(); emit(1); take(1); emit(16); cb_pop_front(1, 1);"),
    Scene(
        "a second processor that only looks",
        ONE,
        "start(); take(); discard(); cb_wait_front(1, 1); cb_pop_front(0, 1);",
        "cb_wait_front(0, 1); (void)*word(get_read_ptr(0)); feed(1);",
    ),
    Scene(
        "other owners on other cores",
        "if (get_absolute_logical_x() == 0) feed(0);",
        writer="if (get_absolute_logical_x() != 0) feed(0);",
        cores=ROW,
    ),
    Scene("a long wait, and pages left over", "riscv_wait(100000); feed(0, 2);", "cb_wait_front(0, 1);"),
    Scene("slot 7", ONE, "start(); take(); copy_tile(0, 0, 7); discard();"),
    Scene("slot 15", ONE, "start(); take(); copy_tile(0, 0, 15); discard();", config={"dst_full_sync_en": True}),
    Scene("acquire without a pack", compute="start(); tile_regs_acquire(); discard(); tile_regs_acquire();"),
    Scene(
        "the older pair",
        ONE,
        "start(); acquire_dst(); cb_wait_front(0, 1); copy_tile(0, 0, 0); cb_reserve_back(16, 1); pack_tile(0, 16);\n"
        "release_dst(); cb_push_back(16, 1);",
    ),
    Scene(
        "a wait on the semaphore itself",
        ONE,
        "start(); take(); tile_regs_commit(); cb_reserve_back(16, 1);\n"
        "PACK(("
        "TTI_SEMWAIT(p_stall::STALL_TDMA, semaphore::t6_sem(semaphore::MATH_PACK), p_stall::STALL_ON_ZERO)));\n"
        "pack_tile(0, 16); tile_regs_release();",
    ),
    Scene(
        "SFPU inits among FPU calls, and repeated inits",
        ONE,
        "start(); copy_init(0); take(); recip_tile_init(); copy_tile(0, 0, 1); recip_tile(0); negative_tile(1);\n"
        "add_init(0, 0); exp_tile_init(); add_tiles(0, 0, 0, 0, 2); exp_tile(2); discard();",
    ),
    Scene(
        "equal formats, and redundant reconfigures",
        "feed(0); feed(1); feed(2);",
        "start(); take(); emit(16); take(1); pack_reconfig_data_format(16); emit(3);",
    ),
    Scene("an argument's address that is never read", "volatile uint32_t address = get_arg_addr(7); (void)address;"),
    Scene("a stack that fits", "volatile uint32_t offsets[1024];\noffsets[my_x[0]] = 1;"),
]

SCENES = FAULTY + LEGAL


def write_kernels(folder: Path) -> None:
    for kernel in ("reader", "compute", "writer"):
        text = COMPUTE if kernel == "compute" else DATA_MOVEMENT
        for number, scene in enumerate(SCENES):
            text += f"void scene_{number}() {{\n{getattr(scene, kernel)}\n}}\n"
        table = ", ".join(f"scene_{number}" for number in range(len(SCENES)))
        text += f"void (*const kScenes[])() = {{{table}}};\n"
        (folder / f"{kernel}.cpp").write_text(
            text + "void kernel_main() { kScenes[get_common_arg_val<uint32_t>(0)](); }\n"
        )


def write_case(scene: Scene, folder: Path) -> Path:
    case = Launch(folder / "scene.json")
    ones = np.full((32, 32), 0x3F80, np.uint16)
    case.input("tile", "bfloat16", ones)
    shard = {"scheme": "height", "cores": [[0, 0, 1, 0]], "shape": [64, 32]}
    case.input("shards", "bfloat16", np.tile(ones, (4, 1)), memory="l1", shard=shard)
    for index, pages in ((0, 2), (1, 2), (16, 2), (3, 8), (4, 4)):
        case.cb(index, pages, cores=scene.cores)
    case.program["cbs"][-1]["formats"].append({"index": 5, "dtype": "bfloat16", "page_size": 2048})
    case.cb(2, 1, "float32", scene.cores)
    case.cb(6, 2)
    case.program["cbs"][-1]["tensor"] = "shards"
    case.program["semaphores"] = [{"id": 0, "cores": scene.cores}]
    arguments = [SCENES.index(scene), address("tile"), address("shards")]
    for kernel in ("reader", "compute", "writer"):
        config = {"kind": kernel, **(scene.config if kernel == "compute" else {})}
        case.kernel(folder / f"{kernel}.cpp", config, scene.cores, common_runtime_args=arguments)
    return case.save()
