"""The bottleneck, `tensim profile`, `--trace` and tt-metal's profiler log."""

import csv
import json
import re
import shutil
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import pytest

from tests.conftest import Sketch
from tests.support.launch import accessor, address

# Its arguments choose which stage is slow, so one build of each kernel serves every test.
READER = """
const auto in = TensorAccessor(TensorAccessorArgs<0>(), get_common_arg_val<uint32_t>(0));
for (uint32_t tile = 0; tile < 16; ++tile) {
    DeviceZoneScopedN("tile"); // zone
    cb_reserve_back(0, 1); // reserve
    for (uint32_t again = 0; again < get_common_arg_val<uint32_t>(1); ++again) {
        noc_async_read_page(0, in, get_write_ptr(0));
        if (get_common_arg_val<uint32_t>(2)) {
            noc_async_read_barrier(); // each
        }
    }
    noc_async_read_barrier(); // all
    cb_push_back(0, 1);
}
DeviceTimestampedData("a, \\"b\\"", uint64_t{5} << 32);
DeviceRecordEvent(7); // </script><script>alert(1)</script><!-- {{data}} \x1b[2J
"""
COMPUTE = """
compute_kernel_hw_startup(0, 0, 16);
matmul_init(0, 0);
for (uint32_t tile = 0; tile < 16; ++tile) {
    cb_wait_front(0, 1); // wait
    tile_regs_acquire();
    for (uint32_t again = 0; again < get_common_arg_val<uint32_t>(0); ++again) {
        matmul_tiles(0, 0, 0, 0, 0); // product
    }
    tile_regs_commit();
    cb_pop_front(0, 1);
    cb_reserve_back(16, 1);
    tile_regs_wait();
    pack_tile(0, 16);
    tile_regs_release();
    cb_push_back(16, 1);
}
"""
WRITER = """
for (uint32_t tile = 0; tile < get_common_arg_val<uint32_t>(1); ++tile) {
    cb_wait_front(16, 1); // wait
    for (uint32_t left = get_common_arg_val<uint32_t>(0); left != 0; --left) { asm volatile("nop"); } // spin
    cb_pop_front(16, 1);
}
"""
GRID = [[0, 0, 3, 3]]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("<b>&é")


@pytest.fixture
def stages(folder):
    def make(name, reads=1, each=0, products=1, spins=0, pops=16, cores=((0, 0, 0, 0),), programs=1):
        case = Sketch(folder, [list(corners) for corners in cores])
        case.path = folder / f"{name}.json"
        case.input("in", "bfloat16", np.zeros((32, 32), np.uint16))
        case.add("reader", READER, compile_time_args=[accessor("in")], common_runtime_args=[address("in"), reads, each])
        case.add("compute", COMPUTE, common_runtime_args=[products])
        case.add("writer", WRITER, common_runtime_args=[spins, pops])
        case.spec["programs"] *= programs
        case.save()
        return case

    return make


def page_data(path):
    return json.loads(re.search(r'id="data">(.*?)</script>', path.read_text())[1])


def profile(tensim, *arguments, status=0):
    text, code = tensim.finish("profile", *arguments, "--html", "page.html")
    assert code == status, text
    return text, page_data(tensim.folder / "page.html")


def assert_lines_add_up(program):
    for track in program["tracks"]:
        assert np.sum([line["cycles"] for line in track["lines"]], axis=0).tolist() == track["cycles"]
        assert sum(line["unit"] for line in track["lines"]) == track["unit"]


def cycles_at(data, processor, place):
    """By activity, on the first core of the first case."""
    case = data["cases"][0]
    program = case["programs"][0]
    track = next(track for track in program["tracks"] if track["processor"] == processor)
    names = [(case["files"][file]["name"], line) for file, line in program["places"]]
    (line,) = (line for line in track["lines"] if names[line["place"]] == place)
    return dict(zip((activity["name"] for activity in data["activities"]), line["cycles"], strict=True))


@pytest.mark.parametrize(
    ("settings", "bound", "activity", "mark", "words"),
    [
        ({"reads": 4, "each": 1}, "reader", "barrier", "// each", "of the time in the barrier at reader.cpp:"),
        ({"products": 100}, "compute", "math unit", "// product", "of the time, most for compute.cpp:"),
        ({"spins": 2000}, "writer", "running", None, "of the time running the code of writer.cpp"),
    ],
)
def test_the_slow_stage_is_named(tensim, stages, settings, bound, activity, mark, words):
    case = stages("slow", **settings)
    result = tensim.run(case.path)
    found = result.case["bottleneck"]
    assert (found["bound"], found["activity"]) == (bound, activity)
    assert (Path(found["file"]).name, found["line"]) == (case.marked(bound, mark) if mark else (f"{bound}.cpp", 0))
    assert 0.7 < found["share"] <= 1
    assert found["sentence"].startswith(f"{bound}-bound: ")
    assert words in found["sentence"]
    assert result.case["microseconds"] == result.case["cycles"] / 1350
    assert f"{result.case['microseconds']:.2f} µs; {found['sentence']}\n" in result.text


def test_a_bank_that_every_core_reads_is_named(tensim, stages):
    found = tensim.run(stages("crowd", reads=8, cores=GRID).path, "--no-checks").case["bottleneck"]
    assert (found["bound"], found["resource"]) == ("reader", "DRAM bank 0")
    assert re.search(r"on core \(\d,\d\); DRAM bank 0 is (9\d|100)% busy$", found["sentence"])


def test_processors_that_take_turns_are_latency_bound_and_a_poll_is_a_stall(tensim, sketch):
    body = """
    auto* turn = reinterpret_cast<volatile uint32_t*>(get_semaphore(0));
    const uint32_t mine = get_absolute_logical_x();
    while (mine != 0 && *turn == 0) { invalidate_l1_cache(); } // poll
    for (uint32_t left = 3000; left != 0; --left) { asm volatile("nop"); }
    if (mine != 2) { noc_semaphore_inc(get_noc_addr(my_x[0] + 1, my_y[0], get_semaphore(0)), 1); }
    noc_async_atomic_barrier();
    """
    case = sketch([[0, 0, 2, 0]]).add("reader", body)
    plain = tensim.run(case.save()).case
    assert plain["bottleneck"]["bound"] == "latency"
    data = profile(tensim, case.path)[1]
    assert data["cases"][0]["cycles"] == plain["cycles"]
    del data["cases"][0]["programs"][0]["tracks"][:2]
    assert cycles_at(data, "NCRISC", case.marked("reader", "// poll"))["semaphore"] > 0.6 * plain["cycles"]


@pytest.mark.parametrize("flags", [[], ["--seed", "3"], ["--timing-only"]])
def test_a_profile_changes_no_cycle_and_its_lines_add_up(tensim, stages, flags):
    case = stages("mixed", reads=2, products=10, spins=100, cores=[[0, 0, 1, 0]])
    plain = tensim.run(case.path, *flags)
    text, data = profile(tensim, case.path, *flags)
    assert text.startswith(plain.text)
    (program,) = data["cases"][0]["programs"]
    assert max(sum(track["cycles"]) for track in program["tracks"]) == plain.case["cycles"]
    assert_lines_add_up(program)
    assert "reader.cpp on NCRISC (reader), the mean of 2 cores" in text


def test_the_lines_of_vector_code_add_up(tensim, sketch):
    body = """compute_kernel_hw_startup(0, 16);
    MATH(([] {
        for (int row = 0; row < 8; ++row) {
            sfpi::vFloat value = 2.0f;
            v_if (value < 3.0f) { value = value * value + 1.5f; } v_endif;
            sfpi::dst_reg[row] = value;
        }
    }()));"""
    case = sketch().add("compute", body, '#include "sfpi.h"').save()
    data = profile(tensim, case, "--no-checks")[1]
    assert data["cases"][0]["cycles"] == tensim.run(case, "--no-checks").case["cycles"]
    assert_lines_add_up(data["cases"][0]["programs"][0])


def test_each_line_has_its_own_kind_of_cycles(tensim, stages):
    case = stages("spin", spins=2000)
    text, data = profile(tensim, case.path)
    spin = cycles_at(data, "BRISC", case.marked("writer", "// spin"))
    # Three instructions a turn, each of one cycle, and a few more to enter and leave the loop.
    assert 16 * 2000 * 3 <= spin["running"] == sum(spin.values()) < 16 * (2000 * 3 + 50)
    assert cycles_at(data, "NCRISC", case.marked("reader", "// reserve"))["CB full"] > spin["running"] / 2
    assert cycles_at(data, "NCRISC", case.marked("reader", "// all"))["barrier"] > 16 * 300
    assert cycles_at(data, "TRISC0", case.marked("compute", "// wait"))["CB empty"] > 300
    assert re.search(rf"writer.cpp:\d+ +{spin['running']} +9\d\.\d% +{spin['running']} +for \(uint32_t left", text)

    # The samples of the timeline share out the time as the exact counts do.
    (program,) = data["cases"][0]["programs"]
    assert program["step"] > 1
    for track in program["tracks"]:
        sampled = np.zeros(len(track["cycles"]))
        for site, samples in np.reshape(track["samples"], (-1, 2)):
            sampled[0 if site < 0 else program["sites"][site][0]] += samples * program["step"]
        assert np.abs(sampled - track["cycles"]).max() < program["cycles"] / 200


def test_two_cases_stand_side_by_side_and_text_stays_text(tensim, stages, tmp_path):
    first, second = stages("<img src=x>").path, stages("slow", spins=500, programs=2).path
    text, code = tensim.finish("profile", first, second)
    page = tmp_path / "<img src=x>-vs-slow.profile.html"
    a, b = page_data(page)["cases"]
    assert (code, a["path"], len(b["programs"])) == (0, str(first), 2)
    assert re.search(
        rf"all +cycles +{a['cycles']} +{b['cycles']} +\+{100 * (b['cycles'] / a['cycles'] - 1):.1f}%", text
    )
    assert "the longest of 2 programs is writer-bound" in text
    assert "\x1b" not in text
    assert READER in next(file["text"] for file in a["files"] if file["name"] == "reader.cpp")
    html = page.read_text()
    assert (html.count("<script"), html.count("</script>"), html.count("<img"), html.count("<!--")) == (2, 2, 0, 0)
    assert re.findall(r"https?://[\w.]+", html) == ["http://www.w3.org"]  # The name of SVG, which is not fetched.


def test_a_hang_is_profiled_and_traced_up_to_its_end(tensim, stages, tmp_path):
    case = stages("hang", pops=1)
    text, data = profile(tensim, case.path, "--trace", "trace.json", status=1)
    assert "error[deadlock]" in text
    assert "-bound" not in text
    assert sum(data["cases"][0]["programs"][0]["tracks"][1]["cycles"]) == data["cases"][0]["cycles"]
    assert "it did not end" in (tmp_path / "trace.json").read_text()


def test_the_trace_has_every_track_and_repeats(tensim, stages, tmp_path):
    case = stages("traced", reads=2, products=3, cores=[[0, 0, 1, 0]], programs=2)
    plain = tensim.run(case.path)
    assert tensim.run(case.path, "--trace", "a.json").report == plain.report
    tensim.run(case.path, "--trace", "b.json", "--no-checks")
    assert (tmp_path / "a.json").read_bytes() == (tmp_path / "b.json").read_bytes()
    events = json.loads((tmp_path / "a.json").read_text())["traceEvents"]
    names = Counter(event["args"]["name"] for event in events if event["ph"] == "M")
    for name in ("NCRISC reader", "BRISC writer", "TRISC0 unpack", "TRISC1 math", "TRISC2 pack", "math unit"):
        assert names[name] == 2
    counts = Counter((event["ph"], event["name"]) for event in events)
    tiles = 2 * 2 * 16
    assert counts["b", "NCRISC read"] == counts["e", "NCRISC read"] == counts["C", "CB 0"] == 2 * tiles
    assert (counts["X", "tile"], counts["X", "matmul_tiles"]) == (tiles, 2 * 3 * tiles)
    assert {event["args"]["pages"] for event in events if event["ph"] == "C"} <= {0, 1, 2}
    zones = [event["args"]["cycles"] for event in events if event.get("cat") == "zone"]
    assert zones == [zone["cycles"] for zone in plain.case["zones"]]

    # Perfetto drops a slice that overlaps another of its track without lying within it.
    tracks = defaultdict(list)
    for event in (event for event in events if event["ph"] == "X"):
        begin = round(1000 * event["ts"])
        tracks[event["tid"]].append((begin, -begin - round(1000 * event["dur"])))
    for slices in tracks.values():
        ends = []
        for begin, minus_end in sorted(slices):
            ends = [end for end in ends if end > begin]
            assert all(-minus_end <= end for end in ends)
            ends.append(-minus_end)
    assert max(-end for slices in tracks.values() for _, end in slices) == round(plain.case["cycles"] / 1.35)


def test_cases_share_the_limit_of_a_trace(tensim, stages, tmp_path):
    (tmp_path / "many").mkdir()
    for index in range(999):
        (tmp_path / "many" / f"{index}.json").write_text("{}")
    result = tensim.run(stages("long", products=50).path, "many", "--trace", "trace.json")
    assert re.search(r"note: the trace holds 500 events of a case, so from cycle \d+ it has only", result.text)
    events = json.loads((tmp_path / "trace.json").read_text())["traceEvents"]
    assert sum(event["ph"] in "Cb" or event.get("cat") in ("stall", "unit") for event in events) == 500


def test_a_trace_is_not_taken_for_a_case_nor_written_over_one(tensim, example):
    for _ in range(2):
        assert tensim.run("example", "--trace", "example/trace.json").code == 0
    before = example.read_text()
    assert "would be overwritten" in tensim.run("example", "--trace", example).text
    assert "would be overwritten" in tensim.finish("profile", example, "--html", example)[0]
    assert example.read_text() == before
    shutil.copy(example, example.with_name("third.json"))
    assert "one case or two, and 3 were found" in tensim.finish("profile", "example")[0]
    assert "runs on core (9,9)" in tensim.finish("profile", example, "--core", "9,9")[0]


def test_the_device_log_has_tt_metals_rows(tensim, stages, tmp_path):
    case = stages("logged", cores=[[6, 1, 6, 1]], programs=2)
    log = tmp_path / "generated" / "profiler" / ".logs" / "profile_log_device.csv"
    for name in ("TT_METAL_HOME", "TT_METAL_PROFILER_DIR"):
        tensim.env.pop(name, None)
    tensim.env["TT_METAL_DEVICE_PROFILER"] = "0"
    tensim.run(case.path)
    assert not log.exists()
    tensim.env["TT_METAL_DEVICE_PROFILER"] = "1"
    tensim.run(case.path)
    result = tensim.run(case.path)  # A new process starts the file afresh.
    first, *rest = log.read_text().splitlines()
    assert first == "ARCH: blackhole, CHIP_FREQ[MHz]: 1350, Max Compute Cores: 110"
    assert rest[0] == (
        "PCIe slot, core_x, core_y, RISC processor type, timer_id, time[cycles since reset], data, run host ID, "
        "trace id, trace id counter, zone name, type, source line, source file, meta data"
    )
    rows = list(csv.reader(rest[1:]))
    assert {(*row[:3], len(row)) for row in rows} == {("0", "11", "3", 15)}
    assert {row[7] for row in rows} == {"1024", "2048"}
    kernels = {(row[3], row[10]) for row in rows if row[10].endswith("-KERNEL")}
    assert kernels == {(r, r.split("_")[0] + "-KERNEL") for r in ("BRISC", "NCRISC", "TRISC_0", "TRISC_1", "TRISC_2")}

    reader = [row for row in rows if row[3] == "NCRISC"]
    times = [int(row[5]) for row in reader]
    assert times == sorted(times)
    zones = [row for row in reader if row[10] == "tile"]
    assert [row[11] for row in zones] == ["ZONE_START", "ZONE_END"] * 32
    lengths = [int(end[5]) - int(start[5]) for start, end in zip(zones[::2], zones[1::2], strict=True)]
    assert lengths == [zone["cycles"] for zone in result.case["zones"]]
    source, line = case.path.with_name("reader.cpp"), case.marked("reader", "// zone")[1]
    value = 2166136261  # tt-metal's Hash16_CT.
    for byte in np.frombuffer(f"tile,{source},{line},KERNEL_PROFILER".encode(), np.int8).tolist():
        value = (value ^ byte) * 16777619 % 2**32
    assert {(row[4], row[12], row[13]) for row in zones} == {
        (str((value ^ value >> 16) % 2**16), str(line), str(source))
    }
    stamps = [(row[10], row[11], row[4 if row[11] == "TS_EVENT" else 6]) for row in reader if "TS_" in row[11]]
    assert stamps == [('a, "b"', "TS_DATA", str(5 << 32)), ("", "TS_EVENT", "7")] * 2
