"""The checks that follow memory and ordering: the whole text for each faulty scene, and silence for its legal form.

All scenes share three kernels, and choose their part by an argument. After a deliberate change of wording, rewrite the
expected texts with TENSIM_REWRITE=1 and read the difference.
"""

import os
import re
import shutil
import textwrap
from pathlib import Path

import numpy as np
import pytest

from tests.cli.race_scenes import SCENES
from tests.conftest import BUILD, COMPUTE_HEADERS, Tensim
from tests.support.launch import ONE_CORE, Launch, address

HERE = Path(__file__).with_name("races")
THREE_CORES = [[0, 0, 2, 0]]
ROLES = {"reader": ("r0", "r1", "r2", "later"), "writer": ("w0",), "compute": ("c0",)}
COMPUTE_PRELUDE = (
    COMPUTE_HEADERS
    + "".join(
        f'#include "api/compute/{name}.h"\n' for name in ("bcast", "eltwise_unary/exp", "mask", "reduce", "transpose")
    )
    + "inline bool faulty() { return get_common_arg_val<uint32_t>(1) != 0; }\n"
    + "inline void emit() { tile_regs_commit(); cb_reserve_back(16, 1); tile_regs_wait(); pack_tile(0, 16);\n"
    + "tile_regs_release(); cb_push_back(16, 1); }\n"
)


def write_if_new(path, text):
    if not path.exists() or path.read_text() != text:
        path.write_text(text)


@pytest.fixture(scope="module")
def kernels():
    """Each body is a file of its own, so that its lines do not move. The folder lasts, and with it the builds."""
    folder = BUILD / "race-scenes"
    folder.mkdir(exist_ok=True)
    shutil.copy(HERE / "scene.h", folder)
    for kind, roles in ROLES.items():
        parts, calls = [COMPUTE_PRELUDE if kind == "compute" else '#include "scene.h"\n'], []
        for number, scene in enumerate(SCENES):
            for role in (role for role in roles if role in scene.bodies):
                name = f"{scene.name}_{role}"
                write_if_new(folder / f"{name}.h", textwrap.dedent(scene.bodies[role]).strip("\n") + "\n")
                parts.append(f'[[gnu::noinline]] void {name}() {{\n#include "{name}.h"\n}}\n')
                calls.append(f"case {number * 4 + roles.index(role)}: return {name}();\n")
        switch = "switch (get_common_arg_val<uint32_t>(0) + get_absolute_logical_x())"
        write_if_new(
            folder / f"{kind}.cpp", f"{''.join(parts)}void kernel_main() {{\n{switch} {{\n{''.join(calls)}}}\n}}\n"
        )
    return folder


def run(kernels, folder, scene, faulty, *options):
    launch = Launch(folder / "case.json")
    launch.input("in", "bfloat16", np.full((32, 256), 0x3F80, np.uint16))
    shapes = {"out": [32, 256], "spare": [32, 768], "short": [1, 32], "freed": [32, 32]}
    launch.spec["tensors"] |= {name: {"shape": shape, "dtype": "bfloat16"} for name, shape in shapes.items()}
    launch.spec["tensors"]["freed"]["freed"] = True
    for index in (0, 1, 16):
        launch.cb(index, 2, cores=THREE_CORES)
    launch.program["semaphores"] = [{"id": index, "cores": THREE_CORES} for index in (0, 1)]
    arguments = [SCENES.index(scene) * 4, int(faulty), *map(address, launch.spec["tensors"])]
    for kind in ROLES:
        launch.kernel(
            kernels / f"{kind}.cpp", kind, THREE_CORES if kind == "reader" else ONE_CORE, common_runtime_args=arguments
        )
    if "later" in scene.bodies:
        reader = {
            **launch.program["kernels"][0],
            "cores": ONE_CORE,
            "common_runtime_args": [arguments[0] + 3, *arguments[1:]],
        }
        launch.spec["programs"].append({**launch.program, "kernels": [reader]})
    return Tensim(folder).run(launch.save().name, *options)


def steady(text):
    """Without what moves with other scenes or with the stubs: folders, cycles, and the lines that call each body."""
    text = re.sub(r"\S*race-scenes/", "", text)
    text = re.sub(r" +[\d.]+ µs; .*\n", "", text)
    text = re.sub(r"cycle \d+|\d+ cycles", "cycle N", text)
    return re.sub(
        r"note: called from here\n[^\n]*\b(reader|writer|compute)\.cpp:\d+[^\n]*\n([^\n]*\|[^\n]*\n)*", "", text
    )


def ids(scenes):
    return [scene.name for scene in scenes]


FAULTY = [scene for scene in SCENES if scene.kind]


@pytest.mark.parametrize("scene", FAULTY, ids=ids(FAULTY))
def test_a_fault_is_named_at_its_lines(kernels, tmp_path, scene):
    result = run(kernels, tmp_path, scene, True)
    found = [(found["kind"], found["severity"]) for found in result.case["diagnostics"]]
    assert found == [(scene.kind, scene.severity)], result.text
    for role in scene.bodies:
        path = kernels / f"{scene.name}_{role}.h"
        marked = {(path.name, number) for number, line in enumerate(path.read_text().splitlines(), 1) if "//!" in line}
        assert marked <= set(result.places), result.text
    expected = HERE / f"{scene.name}.txt"
    if os.environ.get("TENSIM_REWRITE"):
        expected.write_text(steady(result.text))
    assert steady(result.text) == expected.read_text()


@pytest.mark.parametrize("scene", SCENES, ids=ids(SCENES))
def test_a_legal_neighbour_is_silent_and_takes_the_same_cycles_unchecked(kernels, tmp_path, scene):
    result = run(kernels, tmp_path, scene, False)
    assert (result.code, result.case["diagnostics"]) == (0, []), result.text
    assert run(kernels, tmp_path, scene, False, "--no-checks").case["cycles"] == result.case["cycles"]


OVERRUNS = (
    "words[PAGE / 4] = 0;",
    "(void)words[PAGE / 4];",
    "noc_async_read(get_noc_addr(MEM_ZEROS_BASE), top + PAGE - 256, 512);",
    "noc_async_write(top, get_noc_addr(top + PAGE), 64);",
)


@pytest.mark.parametrize("way", range(len(OVERRUNS)), ids=OVERRUNS)
def test_leaving_the_tensor_at_the_top_of_l1_is_out_of_buffer(tensim, sketch, way):
    body = "const uint32_t top = get_common_arg_val<uint32_t>(0), way = get_common_arg_val<uint32_t>(1);\n"
    body += "auto* words = reinterpret_cast<volatile uint32_t*>(top);\n"
    body += "".join(f"if (way == {number}) {line} // way {number}\n" for number, line in enumerate(OVERRUNS))
    case = sketch().add("reader", body, defines={"PAGE": "2048"}, common_runtime_args=[address("x"), way])
    shard = {"scheme": "height", "cores": ONE_CORE, "shape": [32, 32]}
    case.input("x", "bfloat16", np.zeros((32, 32), np.uint16), memory="l1", shard=shard)
    result = tensim.run(case.save())
    assert (result.diagnostic["kind"], result.places) == ("out-of-buffer", [case.marked("reader", f"// way {way}")])
    assert "of tensor `x`, which has 2048 bytes in each shard" in result.text
    assert tensim.run(case.path, "--suppress", "out-of-buffer").diagnostic["kind"] == "wild-address"
