"""The calls that start the compute engine."""

from tests.conformance.probe import Probe
from tests.conformance.probe_data import Tiles
from tests.conformance.probes.data_paths import each

COPY = "copy_init(0);" + each("copy_tile(0, t, 0);", count=2) + "cb_push_back(16, 2);"
UNTILIZE = """pack_untilize_init_skip_remap<2>(0, 16); pack_untilize_block<2>(0, 1, 16); pack_untilize_uninit(16);
    cb_push_back(16, 2);"""

PROBES = [
    Probe(
        "startups",
        ["pack_untilize", "debug/cb_hash", "experimental/deepseek_compute_kernel_hw_startup"],
        f"""static_assert(deepseek_first_present_cb() == 0);
        deepseek_compute_kernel_init(); cb_reserve_back(16, 8); {UNTILIZE}
        pack_relu_config(ReluConfig::zero()); reconfig_data_format(1, 1); pack_reconfig_data_format(1);
        deepseek_compute_kernel_init_present(); {UNTILIZE}
        deepseek_compute_kernel_hw_startup(0, 1, 16); {COPY}
        hash_cb_trisc(0, 1, 0); hash_cb_sfpu(0, 1);
        set_fp32_dest_acc<false>(); disable_fp32_dest_acc(); restore_fp32_dest_acc<false>(); {COPY}""",
        [Tiles("bfloat16", 2), Tiles("float32", 1)],
        Tiles("bfloat16", 8),
        alone=True,
    )
]
