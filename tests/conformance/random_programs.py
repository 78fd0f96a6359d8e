"""Random compute kernels: stages of FPU and SFPU calls, with random formats, settings and ways of packing."""

import random
import re
from collections.abc import Callable
from functools import cache
from typing import Any

from tests.conformance import probe_data
from tests.conformance.fpu_probe import ones
from tests.conformance.probe import WRONG_INIT, Probe, recorded_probes
from tests.conformance.probe_data import Tiles

TILES = 4
SLOTS = 4
INPUTS = 3
ONES = 3  # The CB of a scaler.
OUT = 16
FLOAT_DTYPES = ["bfloat16"] * 4 + ["float32"] * 2 + ["bfloat8_b", "bfloat4_b"]
OPS = ("add", "sub", "mul")

# Their inits leave an address mode as the last init of the FPU set it.
NEED_A_COPY_INIT = re.compile(r"\b(dropout|gcd|lcm)_tile\(")


@cache
def recorded_routines() -> list[Probe]:
    return [probe for _, probe in recorded_probes() if probe.routine and not WRONG_INIT.search(probe.name)]


class Writer:
    """Writes one kernel, keeping to the rules of inits and formats."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.config: dict[str, Any] = {
            "math_fidelity": rng.choice(["LoFi", "HiFi2", "HiFi3", "HiFi4"]),
            "math_approx_mode": rng.random() < 0.2,
            **{key: rng.random() < 0.5 for key in ("fp32_dest_acc_en", "dst_full_sync_en", "bfp8_pack_precise")},
        }
        self.integers = self.config["fp32_dest_acc_en"] and rng.random() < 0.2
        self.dtypes = {cb: "int32" if self.integers else rng.choice(FLOAT_DTYPES) for cb in (0, 1, 2, OUT, 24, 25)}
        self.dtypes[ONES] = "bfloat16"
        self.direct = [cb for cb in (1, 2) if self.config["fp32_dest_acc_en"] and self.dtypes[cb] == "float32"][:1]
        self.config["unpack_to_dest_fp32"] = self.direct
        self.sources = list(range(INPUTS))
        self.headers = {"eltwise_binary", "bcast", "matmul", "reduce", "transpose", "tilize", "pack_untilize"}
        self.lines = [f"compute_kernel_hw_startup(0, {OUT});"]

    def operand(self) -> int:
        """A CB that passes through the source registers."""
        return self.rng.choice([cb for cb in self.sources if cb not in self.direct])

    def tile(self) -> str:
        return self.rng.choice(["tile", "tile", f"(tile + {self.rng.randrange(TILES)}) % {TILES}"])

    def copy(self, slot: int) -> str:
        cb = self.rng.choice(self.sources)
        return f"reconfig_data_format({cb}, {cb}); copy_init({cb}); copy_tile({cb}, {self.tile()}, {slot});"

    def transpose(self, slot: int) -> str:
        cb = self.rng.choice(self.sources)
        return f"reconfig_data_format({cb}, {cb}); transpose_init({cb}); transpose_tile({cb}, {self.tile()}, {slot});"

    def elementwise(self, slot: int) -> str:
        op, a, b = self.rng.choice(OPS), self.operand(), self.operand()
        init, call = f"{op}_init({a}, {b}, {self.rng.choice(['true', 'false'])})", f"{op}_tiles"
        if self.rng.random() < 0.5:
            way = self.rng.choice(["rows", "cols", "scalar"])
            init, call = f"{op}_bcast_{way}_init({a}, {b})", f"{op}_tiles_bcast_{way}"
        return f"reconfig_data_format({a}, {b}); {init}; {call}({a}, {b}, {self.tile()}, {self.tile()}, {slot});"

    def reuse(self, slot: int) -> str:
        op, cb = self.rng.choice(OPS), self.operand()
        side = f"<EltwiseBinaryReuseDestType::DEST_TO_SRC{self.rng.choice('AB')}>"
        init = f"reconfig_data_format({cb}, {cb}); {op}_reuse_dest_init{side}({cb});"
        return f"{init} {op}_reuse_dest_tiles{side}({cb}, {self.tile()}, {slot});"

    def matmul(self, slot: int) -> str:
        a, b = self.operand(), self.operand()
        calls = [
            f"matmul_tiles({a}, {b}, {self.tile()}, {self.tile()}, {slot});" for _ in range(self.rng.randint(1, 3))
        ]
        return " ".join([f"reconfig_data_format({b}, {a}); matmul_init({a}, {b}, {self.rng.randrange(2)});", *calls])

    def routine(self) -> str:
        wide = self.config["fp32_dest_acc_en"]
        dtype = "int32" if self.integers else "float32" if wide else "bfloat16"
        fitting = [
            probe
            for probe in recorded_routines()
            if {tiles.dtype for tiles in (*probe.inputs, probe.output)} == {dtype}
            and len(probe.inputs) <= SLOTS
            and not probe.defines
            and not ("experimental/block_max8" in probe.headers and self.config["dst_full_sync_en"])
            and probe.config.get("fp32_dest_acc_en", False) == wide
            and probe.config.get("math_approx_mode", False) == self.config["math_approx_mode"]
            and probe.config.get("dst_full_sync_en", False) <= self.config["dst_full_sync_en"]
        ]
        if not fitting:
            return ""
        probe = self.rng.choice(fitting)
        self.headers |= set(probe.headers)
        repair = "copy_init(0); " if NEED_A_COPY_INIT.search(probe.routine) else ""
        return f"{{ {repair}{probe.routine} }}"

    def loop(self, steps: list[str], packs: str) -> None:
        self.lines += [f"for (uint32_t tile = 0; tile < {TILES}; ++tile) {{", "tile_regs_acquire();", *steps]
        self.lines += [f"tile_regs_commit(); tile_regs_wait(); {packs} tile_regs_release();", "}"]

    def steps(self) -> list[str]:
        fills: list[Callable[[int], str]] = [self.copy, self.transpose]
        fills += [] if self.integers else [self.elementwise, self.elementwise, self.matmul]
        steps = [self.rng.choice(fills)(slot) for slot in range(SLOTS)]
        for _ in range(self.rng.randint(1, 3)):
            if self.integers or self.rng.random() < 0.65:
                steps.append(self.routine())
            else:
                steps.append(self.rng.choice([self.elementwise, self.reuse, self.matmul])(self.rng.randrange(SLOTS)))
        return steps

    def chain(self, cb: int, slots: int) -> None:
        packs = " ".join(f"pack_tile<true>({slot}, {cb}, tile * {slots} + {slot});" for slot in range(slots))
        relu = not self.integers and self.rng.random() < 0.2
        if relu:
            mode = self.rng.choice(["zero()", "min_threshold(0x3F00)", "max_threshold(0x4040)"])
            self.lines.append(f"pack_relu_config(ReluConfig::{mode});")
        self.loop(self.steps(), packs)
        if self.dtypes[cb] in ("bfloat16", "float32") and self.rng.random() < 0.25:
            self.lines.append("pack_reconfig_l1_acc(1);")
            self.loop([self.elementwise(slot) for slot in range(slots)], packs)
            self.lines.append("pack_reconfig_l1_acc(0);")
        self.lines += ["pack_relu_config(ReluConfig::none());"] * relu

    def reduce(self, cb: int) -> None:
        pool, dim = self.rng.choice(["SUM", "AVG", "MAX"]), self.rng.choice(["ROW", "COL", "SCALAR"])
        a, scaler = self.operand(), ONES if pool == "MAX" else self.rng.choice([ONES, self.operand()])
        kind = f"<PoolType::{pool}, ReduceDim::REDUCE_{dim}>"
        order = (scaler, a) if dim == "ROW" and pool != "MAX" else (a, scaler)
        self.lines.append(f"reconfig_data_format{order}; reduce_init{kind}({a}, {scaler}, {cb});")
        calls = [f"reduce_tile{kind}({a}, {scaler}, {self.tile()}, 0, 0);" for _ in range(self.rng.randint(1, 3))]
        self.loop(calls, f"pack_tile(0, {cb});")
        self.lines.append("reduce_uninit();")

    def change_layout(self, cb: int) -> None:
        a = self.rng.choice([source for source in self.sources if not self.dtypes[source].endswith("_b")])
        self.lines.append(f"reconfig_data_format({a}, {a});")
        if self.dtypes[cb].endswith("_b") or self.rng.random() < 0.5:
            self.lines.append(f"tilize_init({a}, {TILES}, {cb}); tilize_block({a}, {TILES}, {cb});")
            self.lines.append(f"tilize_uninit({a}, {cb});")
        else:
            self.lines.append(f"pack_untilize_init<{TILES}>({a}, {cb}); pack_untilize_block<{TILES}>({a}, 1, {cb});")
            self.lines.append(f"pack_untilize_uninit({cb});")

    def stage(self, cb: int) -> None:
        pages = TILES * SLOTS if cb == OUT else TILES
        self.lines.append(f"pack_reconfig_data_format({cb}); cb_reserve_back({cb}, {pages});")
        choice = 1.0 if cb == OUT else self.rng.random()
        if choice < 0.3 and not self.integers:
            self.reduce(cb)
        elif choice < 0.55 and not all(self.dtypes[source].endswith("_b") for source in self.sources):
            self.change_layout(cb)
        else:
            self.chain(cb, pages // TILES)
        self.lines.append(f"cb_push_back({cb}, {pages});")
        if cb != OUT:
            self.lines.append(f"cb_wait_front({cb}, {pages});")
            self.sources += [cb] * 3


def random_program(name: str, seed: int) -> Probe:
    rng = random.Random(f"{name} {seed}")
    writer = Writer(rng)
    for cb in [*(24, 25)[: rng.randint(0, 2)], OUT]:
        writer.stage(cb)
    styles = probe_data.INTEGERS if writer.integers else (*probe_data.FLOATS, *[probe_data.ordinary] * 6)
    inputs = [Tiles(writer.dtypes[cb], TILES, tuple(rng.choices(styles, k=TILES))) for cb in range(INPUTS)]
    return Probe(
        name,
        sorted(writer.headers),
        "\n    ".join(writer.lines),
        [*inputs, Tiles(writer.dtypes[ONES], 1, (ones,))],
        Tiles(writer.dtypes[OUT], TILES * SLOTS),
        writer.config,
        scratch=[Tiles(writer.dtypes[cb], TILES) for cb in (24, 25)],
        alone=True,
    )
