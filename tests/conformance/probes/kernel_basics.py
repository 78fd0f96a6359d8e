"""The calls of a compute kernel that do no arithmetic. Each value chooses which tile is copied next."""

from tests.conformance.probe import Probe
from tests.conformance.probe_data import Tiles

VALUES = [
    "get_absolute_logical_x() + 1",
    "get_absolute_logical_y() + 2",
    "get_relative_logical_x() + 3",
    "get_relative_logical_y() + 4",
    "(get_arg_addr(3) - get_arg_addr(0)) / 4",
    "(get_common_arg_addr(5) - get_common_arg_addr(0)) / 4",
    "read_tile_value(0, 2, 7) >> 3",
    "(get_tile_address(0, 3) - get_tile_address(0, 0)) / 1024",
    "[] { UNPACK(return (get_tile_l1_byte_address(0, 2) - get_tile_l1_byte_address(0, 0)) / 1024); return 0UL; }()",
]
COPIES = "".join(f"copy({value});\n" for value in VALUES)
BODY = f"""compute_kernel_hw_startup(0, 16);
    disable_fp32_dest_acc(); set_fp32_dest_acc<false>(); restore_fp32_dest_acc<false>();
    pack_reconfig_data_format(16); copy_init(0);
    const auto copy = [](uint32_t tile) {{
        tile_regs_acquire(); copy_tile(0, tile % 7, 0); tile_regs_commit();
        cb_reserve_back(16, 1); tile_regs_wait(); pack_tile(0, 16); tile_regs_release(); cb_push_back(16, 1);
    }};
    {COPIES} cb_pop_front(0, 1); cb_wait_front(0, 7); copy(0);"""

PROBES = [Probe("steered_copies", [], BODY, [Tiles()], Tiles(count=len(VALUES) + 1), alone=True)]
