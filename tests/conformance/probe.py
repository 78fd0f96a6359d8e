"""A probe is a piece of a compute kernel with its inputs. Only a digest of the reference stack's output is kept."""

import hashlib
import importlib
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from tests.conformance.probe_data import Tiles, contents
from tests.support.launch import Launch, accessor, address

HERE = Path(__file__).resolve().parent
FAMILIES = sorted(path.stem for path in (HERE / "probes").glob("[a-z]*.py"))
ROW_BYTES = 1024
MOST_IN_A_KERNEL = 8
MOST_OUTPUT_BYTES = 1 << 20
# These probes show what a card makes of another routine's constants.
WRONG_INIT = re.compile("_after_|wrong_init|other_width")
DEST32: dict[str, Any] = {"fp32_dest_acc_en": True}


@dataclass(frozen=True)
class Probe:
    """`body` runs with input i waiting in CB i, and pushes all of `output` to CB 16, which has room for it.

    `scratch` is in CB 24 and on. Headers are named as below api/compute, without ".h". Probes that differ only in their
    name, headers, body and number of output tiles share a kernel, unless they are `alone`. One that is alone calls
    `compute_kernel_hw_startup` itself, and may pop its inputs and leave bytes of its output unwritten.
    """

    name: str
    headers: Sequence[str]
    body: str
    inputs: Sequence[Tiles]
    output: Tiles
    config: Mapping[str, Any] = field(default_factory=dict)
    scratch: Sequence[Tiles] = ()
    defines: Mapping[str, str] = field(default_factory=dict)
    alone: bool = False
    routine: str = ""  # An init and a call that random programs may borrow.
    preamble: str = ""  # What comes before the kernel's functions. Equal ones are written once.

    def data(self, seed: int) -> list[bytes]:
        return [contents(tiles, f"{seed} {cb}") for cb, tiles in enumerate(self.inputs)]

    def setting(self, seed: int) -> str:
        """A digest of all that probes must agree in to share a kernel."""
        cbs = [(t.dtype, t.shape, t.count) for t in (*self.inputs, replace(self.output, count=0), *self.scratch)]
        text = json.dumps([cbs, dict(self.config), dict(self.defines), self.alone], sort_keys=True)
        return digest(text.encode() + b"".join(self.data(seed)))

    def identity(self, seed: int = 0) -> str:
        return digest(f"{self.setting(seed)} {self.output.count} {(self.preamble + self.body).split()}".encode())


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def sfpu(
    name: str,
    headers: str,
    init: str,
    call: str,
    inputs: Sequence[Tiles],
    *,
    out: str | None = None,
    results: Sequence[int] = (0,),
    defines: Mapping[str, str] | None = None,
    **config: Any,
) -> Probe:
    """Runs `init` once. Then for each tile it copies input i to slot i, runs `call` and packs the slots in `results`.

    With a type of 32 bits, or uint8, DEST has 32 bits and float32 is unpacked straight to it, unless `config` differs.
    """
    out = out or inputs[0].dtype
    if any(dtype.endswith(("32", "int8")) for dtype in (out, *(tiles.dtype for tiles in inputs))):
        config = {**DEST32, **config}
    if config.get("fp32_dest_acc_en"):
        config = {"unpack_to_dest_fp32": [cb for cb, t in enumerate(inputs) if t.dtype == "float32"], **config}
    same = all(tiles.dtype == inputs[0].dtype for tiles in inputs)
    copies = "".join(
        ("" if same else f"reconfig_data_format_srca({cb}); copy_init({cb}); ") + f"copy_tile({cb}, tile, {cb}); "
        for cb in range(len(inputs))
    )
    packs = "".join(f"pack_tile({slot}, 16); " for slot in results)
    body = f"""copy_init(0);
    {init};
    for (uint32_t tile = 0; tile < {inputs[0].count}; ++tile) {{
        tile_regs_acquire(); {copies}
        {call};
        tile_regs_commit(); cb_reserve_back(16, {len(results)});
        tile_regs_wait(); {packs}
        tile_regs_release(); cb_push_back(16, {len(results)});
    }}"""
    output = Tiles(out, inputs[0].count * len(results))
    return Probe(name, headers.split(), body, inputs, output, config, defines=defines or {}, routine=f"{init}; {call};")


def probes_of(family: str) -> list[Probe]:
    probes: list[Probe] = list(importlib.import_module(f"tests.conformance.probes.{family}").PROBES)
    names = [probe.name for probe in probes]
    if repeated := {name for name in names if names.count(name) > 1 or " " in name}:
        raise ValueError(f"{family}: names are repeated or have spaces: {sorted(repeated)}")
    return probes


def record_path(family: str) -> Path:
    return HERE / "probes" / "recorded" / f"{family}.txt"


def read_record(family: str) -> dict[str, str]:
    """The digest of each probe's output on the reference stack, by the probe's identity."""
    lines = record_path(family).read_text().splitlines() if record_path(family).exists() else []
    return {identity: output for identity, output, _ in map(str.split, lines)}


def recorded_probes() -> list[tuple[str, Probe]]:
    """Those that the reference stack has run, each with its family."""
    records = {family: read_record(family) for family in FAMILIES}
    return [(family, p) for family in FAMILIES for p in probes_of(family) if p.identity() in records[family]]


def size_of(tiles: Tiles) -> int:
    return tiles.count * tiles.page_bytes


def batches(probes: Iterable[Probe], seed: int) -> list[list[Probe]]:
    done: list[list[Probe]] = []
    filling: dict[str, list[Probe]] = {}
    for probe in probes:
        batch = filling.get(probe.setting(seed), [])
        too_large = sum(size_of(other.output) for other in (*batch, probe)) > MOST_OUTPUT_BYTES
        if not batch or probe.alone or len(batch) == MOST_IN_A_KERNEL or too_large:
            batch = filling[probe.setting(seed)] = []
            done.append(batch)
        batch.append(probe)
    return done


def source_of(batch: Sequence[Probe]) -> str:
    headers = dict.fromkeys(["common", "tile_move_copy", *(header for probe in batch for header in probe.headers)])
    text = "".join(f'#include "api/compute/{header}.h"\n' for header in headers)
    text += "".join(dict.fromkeys(probe.preamble for probe in batch))
    main = "" if batch[0].alone else "    compute_kernel_hw_startup(0, 16);\n"
    main += "".join(f"    cb_wait_front({cb}, {tiles.count});\n" for cb, tiles in enumerate(batch[0].inputs))
    for index, probe in enumerate(batch):
        text += f"\n// {probe.name}\n__attribute__((noinline)) void probe_{index}() {{\n    {probe.body}\n}}\n"
        excuse = "  // tensim: suppress(wrong-init)" if WRONG_INIT.search(probe.name) else ""
        main += f"    probe_{index}();{excuse}\n"
    # The reference stack's cache ignores some settings.
    return f"// {json.dumps(dict(batch[0].config))}\n{text}\nvoid kernel_main() {{\n{main}}}\n"


def rows(data: bytes) -> Any:
    return np.frombuffer(data + bytes(-len(data) % ROW_BYTES), "<u4").reshape(-1, ROW_BYTES // 4)


def write_launch(folder: Path, batch: Sequence[Probe], seed: int, expect: bool) -> Path:
    first = batch[0]
    launch = Launch(folder / f"{first.name}-{digest(' '.join(p.identity(seed) for p in batch).encode())[:6]}.json")
    source = source_of(batch)
    kernel = folder / f"probe_{digest(source.encode())}.cpp"
    if not kernel.exists():
        kernel.write_text(source)
    output = replace(first.output, count=sum(probe.output.count for probe in batch))
    launch.input("in", "uint32", np.concatenate([rows(data) for data in first.data(seed)]), layout="row_major")
    launch.output("out", "uint32", (-(-size_of(output) // ROW_BYTES), ROW_BYTES // 4), layout="row_major")
    tensor = launch.spec["tensors"]["out"]
    if expect:  # A recording must not depend on what the end of the last row held before.
        launch.input("out", "uint32", rows(bytes(size_of(output))), layout="row_major", expect=tensor["expect"])
    else:
        del tensor["expect"]
    for index, tiles in [*enumerate(first.inputs), (16, output), *enumerate(first.scratch, 24)]:
        launch.cb(index, tiles.count, tiles.dtype, page_size=tiles.page_bytes)
        if tiles.shape != (32, 32):
            launch.program["cbs"][-1]["formats"][0]["tile"] = list(tiles.shape)
    sizes = [output.count, size_of(output), size_of(output) * first.alone, len(first.inputs)]
    sizes += [size for tiles in first.inputs for size in (tiles.count, size_of(tiles))]
    launch.kernel(
        HERE / "kernels" / "probe_mover.cpp",
        "reader",
        compile_time_args=[accessor("in"), accessor("out")],
        common_runtime_args=[address("in"), address("out"), *sizes],
    )
    launch.kernel(kernel, {"kind": "compute", **first.config}, defines=dict(first.defines))
    return launch.save()


def split_output(batch: Sequence[Probe], file: Path) -> list[bytes]:
    data = np.load(file).tobytes()
    ends = np.cumsum([size_of(probe.output) for probe in batch])
    return [data[end - size_of(probe.output) : end] for probe, end in zip(batch, ends, strict=True)]
