import gc
import pickle
import signal
import threading

import numpy as np
import pytest

import tensim
from tensim import ttnn
from tests.support.launch import ROOT

CORE = ttnn.CoreRangeSet([ttnn.CoreRange((0, 0), (0, 0))])
IN_L1 = ttnn.create_sharded_memory_config([1, 16], ttnn.CoreGrid(x=1, y=1), ttnn.ShardStrategy.HEIGHT)
# One build serves most tests: the first common argument chooses what it does.
STORE, DEADLOCK, SPIN, LEAVE_READ = range(4)
KERNEL = """#include "api/dataflow/dataflow_api.h"
#include "api/debug/dprint.h"
void kernel_main() {
    DeviceZoneScopedN("all");
    auto* out = reinterpret_cast<volatile uint32_t*>(get_write_ptr(0));
    const uint32_t action = get_common_arg_val<uint32_t>(0);
    if (action == 1) { cb_wait_front(0, 1); }
    while (action == 2) { out[1] = out[1] + 1; }
    if (action == 3) { noc_async_read(get_noc_addr(get_write_ptr(0)), get_write_ptr(0) + 32, 16); return; }
    out[0] = get_arg_val<uint32_t>(0) + EXTRA;
    DPRINT("stored {}\\n", uint32_t{out[0]});
}
"""


class Bench:
    def __init__(self, device):
        self.out = ttnn.from_torch(np.zeros((1, 16), np.uint32), device=device, memory_config=IN_L1)
        kernel = ttnn.KernelDescriptor(
            KERNEL,
            ttnn.KernelDescriptor.SourceType.SOURCE_CODE,
            CORE,
            defines=[("EXTRA", "100")],
            runtime_args=[((0, 0), [0]), ((5, 5), [1])],
            config=ttnn.ReaderConfigDescriptor(),
        )
        nowhere = ttnn.KernelDescriptor("absent.cpp", core_ranges=ttnn.CoreRangeSet([]), config=kernel.config)
        self.program = ttnn.ProgramDescriptor(
            [kernel, nowhere], cbs=[ttnn.cb_descriptor_from_sharded_tensor(0, self.out)]
        )
        self.kernel = self.program.kernels[0]

    def run(self, action=STORE, value=0):
        self.kernel.common_runtime_args = [action]
        self.kernel.runtime_args[0][0][0] = value
        return ttnn.generic_op([self.out, self.out], self.program).to_list()[0][0]


@pytest.fixture
def bench(device):
    return Bench(device)


def test_changed_arguments_are_seen_and_build_nothing(bench):
    assert [bench.run(value=1), bench.run(value=2)] == [101, 102]
    run = tensim.last_run()
    (zone,) = run.zones
    assert (run.kernels_built, run.diagnostics) == (0, ())
    assert (zone.name, zone.core, zone.processor) == ("all", (0, 0), "NCRISC")
    assert 0 < zone.cycles <= run.cycles
    assert run.microseconds == run.cycles / 1350
    assert (run.bottleneck.core, run.bottleneck.activity) == ((0, 0), "running")
    assert str(run.bottleneck).startswith("reader-bound: 100% of the time running")


def test_the_device_profiler_logs_each_launch(bench, tmp_path, monkeypatch):
    monkeypatch.setenv("TT_METAL_DEVICE_PROFILER", "1")
    monkeypatch.setenv("TT_METAL_PROFILER_DIR", str(tmp_path))
    bench.run()
    bench.run()
    rows = [row.split(",") for row in (tmp_path / ".logs" / "profile_log_device.csv").read_text().splitlines()]
    times = [int(row[5]) for row in rows if row[10:11] == ["all"]]
    assert times[1] - times[0] == times[3] - times[2] == tensim.last_run().zones[0].cycles
    assert times[1] < times[2]


def test_what_a_timing_only_launch_skips_is_never_read_as_a_result(device):
    source = """#include "api/dataflow/dataflow_api.h"
    void kernel_main() {
        noc_async_read(get_noc_addr_from_bank_id<true>(0, get_common_arg_val<uint32_t>(0)), get_write_ptr(0), 1024);
        noc_async_read_barrier();
        noc_async_write(get_write_ptr(0), get_noc_addr_from_bank_id<true>(0, get_common_arg_val<uint32_t>(1)), 1024);
        noc_async_write_barrier();
    }"""
    a, b, c = (ttnn.from_torch(np.full((1, 256), value, np.uint32), device=device) for value in (1, 2, 3))

    def copy(*tensors):
        kernel = ttnn.KernelDescriptor(
            source,
            ttnn.KernelDescriptor.SourceType.SOURCE_CODE,
            CORE,
            common_runtime_args=[tensor.buffer_address() for tensor in tensors],
            config=ttnn.ReaderConfigDescriptor(),
        )
        cb = ttnn.CBDescriptor(1024, CORE, [ttnn.CBFormatDescriptor(0, ttnn.uint32, 1024)])
        ttnn.generic_op(list(tensors), ttnn.ProgramDescriptor([kernel], cbs=[cb]))
        return tensim.last_run().cycles

    with tensim.options(timing_only=True):
        cycles = copy(a, b)
    assert a.to_list()[0][0] == 1
    for use in (b.to_list, lambda: copy(b, c)):
        with pytest.raises(tensim.Unsupported, match="timing-only launch did not compute"):
            use()
    with tensim.options(threads=3):
        assert copy(a, b) == cycles
    assert b.to_list() == a.to_list()


def test_an_edited_header_is_seen_and_a_path_is_only_text(bench, tmp_path, monkeypatch):
    folder = tmp_path / "$HOME é"
    folder.mkdir()
    (folder / "k.cpp").write_text('#include "extra.h"\n' + KERNEL)
    monkeypatch.chdir(folder)
    bench.kernel.source_type, bench.kernel.kernel_source = ttnn.KernelDescriptor.SourceType.FILE_PATH, "k.cpp"
    bench.kernel.defines = []
    for extra in (7, 8):
        (folder / "extra.h").write_text(f"#define EXTRA {extra}\n")
        assert bench.run() == extra


def test_a_fault_carries_its_diagnostics_and_the_device_goes_on(bench):
    with pytest.raises(tensim.KernelFault, match=r"error\[deadlock\]") as caught:
        bench.run(DEADLOCK)
    fault = pickle.loads(pickle.dumps(caught.value)).diagnostic
    assert (fault.kind, fault.locations[0].line, fault.locations[0].cores) == ("deadlock", 7, ((0, 0),))
    assert fault in tensim.last_run().diagnostics
    assert bench.run(value=5) == 105


def test_a_kernel_that_does_not_compile_is_its_own_error(bench):
    bench.kernel.defines = []
    with pytest.raises(tensim.CompileError, match="EXTRA"):
        bench.run()


def test_strict_refuses_what_only_tensim_would_build(bench):
    bench.kernel.kernel_source += "void older() { DPRINT << 1; }\n"
    assert bench.run() == 100
    with tensim.options(strict=True), pytest.raises(tensim.CompileError, match="card's build"):
        bench.run()


def test_options_last_for_their_block(bench):
    with tensim.options(max_cycles=1000), pytest.raises(tensim.KernelFault, match="1000"):
        bench.run(SPIN)
    assert tensim._options.current == {}


def test_a_warning_can_be_caught_suppressed_or_made_an_error(bench):
    with pytest.warns(tensim.KernelWarning) as caught:
        bench.run(LEAVE_READ)
    (warning,) = caught
    assert (warning.message.diagnostic.kind, warning.lineno) == ("exit-in-flight", 9)
    with tensim.options(suppress=["exit-in-flight"]):
        bench.run(LEAVE_READ)
        assert tensim.last_run().diagnostics == ()
    with tensim.options(error=["exit-in-flight"]), pytest.raises(tensim.KernelFault, match="exit-in-flight"):
        bench.run(LEAVE_READ)


def test_a_seed_changes_the_cycles_repeatably(device):
    tensors = [ttnn.ones([32, 32], layout=ttnn.TILE_LAYOUT, device=device) for _ in range(4)]
    cycles = []
    for seed in (1, 2, 1):
        with tensim.options(seed=seed):
            add_multiply(*tensors)
        cycles.append(tensim.last_run().cycles)
    assert cycles[0] == cycles[2] != cycles[1]


def test_prints_go_to_the_stream_of_python(bench, monkeypatch, capsys):
    monkeypatch.setenv("TT_METAL_DPRINT_CORES", "0,0")
    bench.run(value=3)
    assert capsys.readouterr().out.endswith("stored 103\n")


def test_other_threads_run_meanwhile_and_ctrl_c_stops_a_launch(bench, request):
    # A shell's background job starts with the signal ignored.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, previous))
    bench.run()
    # The timer needs the GIL, and without its signal this launch would take days.
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with tensim.options(max_cycles=2**50), pytest.raises(KeyboardInterrupt) as caught:
        bench.run(SPIN)
    assert caught.value.__cause__.diagnostic.kind == "interrupted"
    assert bench.run(value=1) == 101


@pytest.mark.parametrize(
    ("change", "error", "words"),
    [
        ("cb.total_size = 128", tensim.BadInput, r"cbs\[0\].total_size"),
        ("bench.program.cbs = [ttnn.CBDescriptor(1 << 21, CORE, [page])]", tensim.BadInput, "too-big"),
        ("page.tile = ttnn.TileDescriptor(32, 32, True)", tensim.Unsupported, "transpose"),
        ("page.face_geometry = ttnn.FaceGeometry(8, 2)", tensim.Unsupported, "face_geometry"),
        ("bench.kernel.core_ranges = ttnn.num_cores_to_corerangeset(12, (12, 1))", tensim.BadInput, "grid"),
        ("bench.kernel.kernel_source = '\\udc80'", tensim.BadInput, "not Unicode"),
        ("bench.kernel.compile_time_args.append(1.5)", TypeError, "integer"),
    ],
)
def test_a_bad_descriptor_is_named(bench, change, error, words):
    (cb,) = bench.program.cbs
    exec(change, globals(), {"bench": bench, "cb": cb, "page": cb.format_descriptors[0]})
    with pytest.raises(error, match=words):
        bench.run()


def add_multiply(a, b, c, out):
    def kernel(name, config, arguments, *tensors):
        layouts = [word for tensor in tensors for word in ttnn.TensorAccessorArgs(tensor).get_compile_time_args()]
        made = ttnn.KernelDescriptor(ROOT / "examples" / "add_multiply" / name, core_ranges=CORE, config=config)
        made.compile_time_args, made.runtime_args[0][0] = layouts, arguments
        made.common_runtime_args = [tensor.buffer_address() for tensor in tensors]
        return made

    kernels = [
        kernel("reader.cpp", ttnn.ReaderConfigDescriptor(), [0, 1], a, b, c),
        kernel("compute.cpp", ttnn.ComputeConfigDescriptor(), [1]),
        kernel("writer.cpp", ttnn.WriterConfigDescriptor(), [0, 1], out),
    ]
    cbs = [ttnn.CBDescriptor(4096, CORE, [ttnn.CBFormatDescriptor(i, ttnn.bfloat16, 2048)]) for i in (0, 1, 2, 16)]
    return ttnn.generic_op([a, b, c, out], ttnn.ProgramDescriptor(kernels, [], cbs))


def test_a_kept_launch_is_explained_even_if_it_wrote_over_its_input(device):
    a, b, c = (ttnn.full([32, 32], value, layout=ttnn.TILE_LAYOUT, device=device) for value in (1.25, 2.5, 3))
    add_multiply(a, b, c, a)
    with pytest.raises(tensim.BadInput, match="explainable"):
        tensim.explain(a, 3, 17)
    with tensim.options(explainable=True, rounding_summary=True):
        assert add_multiply(a, b, c, a).to_list()[3][17] == (11.25 + 2.5) * 3
    story = tensim.explain(a, 3, 17)
    assert all(words in story for words in ("11.25", "13.75", "41.25", "compute.cpp:23"))
    assert "add_tiles" in [line["call"] for line in tensim.last_run().report["rounding"]]
    with pytest.raises(tensim.BadInput, match="32"):
        tensim.explain(a, 3, 32)

    kept = tensim.last_run().launch_file
    add_multiply(a, b, c, a)
    gc.collect()
    assert not kept.exists()
