"""Writes launch files and their .npy files, for the tests and the tools that compare with the reference stack."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
ONE_CORE = [[0, 0, 0, 0]]
# For sketches of one tile call, which have no data and leave out the handshakes.
BARE = ("--suppress", "cb-not-held,dest-handshake,uninit-data,out-of-buffer")
TILE_BYTES = {
    "bfloat16": 2048,
    "float32": 4096,
    "bfloat8_b": 1088,
    "bfloat4_b": 576,
    "int32": 4096,
    "uint32": 4096,
    "uint16": 2048,
    "uint8": 1024,
}

Json = dict[str, Any]
Cores = list[list[int]]


def address(name: str) -> Json:
    return {"address": name}


def accessor(name: str) -> Json:
    return {"accessor": name}


def first_cores(count: int, width: int) -> Cores:
    """The first `count` cores, row by row, of a grid that is `width` wide."""
    rows, rest = divmod(count, width)
    return [[0, 0, width - 1, rows - 1]] * (rows > 0) + [[0, rows, rest - 1, rows]] * (rest > 0)


class Launch:
    """A launch file with one program."""

    def __init__(self, path: Path, about: str = "") -> None:
        self.path = path
        self.program: Json = {"cbs": [], "kernels": []}
        self.spec: Json = {"format": 1, "about": about, "tensors": {}, "programs": [self.program]}
        (path.parent / "data").mkdir(parents=True, exist_ok=True)

    def input(self, name: str, dtype: str, array: NDArray[Any], **keys: Any) -> None:
        file = f"data/{self.path.stem}.{name}.npy"
        np.save(self.path.parent / file, array)
        self.spec["tensors"][name] = {"shape": list(array.shape), "dtype": dtype, "data": file, **keys}

    def output(self, name: str, dtype: str, shape: Sequence[int], **keys: Any) -> Path:
        """Returns where the expected bits must be saved."""
        file = f"data/{self.path.stem}.{name}.expected.npy"
        self.spec["tensors"][name] = {"shape": list(shape), "dtype": dtype, "expect": file, **keys}
        return self.path.parent / file

    def cb(self, index: int, pages: int, dtype: str = "bfloat16", cores: Cores = ONE_CORE, page_size: int = 0) -> None:
        page_size = page_size or TILE_BYTES[dtype]
        formats = [{"index": index, "dtype": dtype, "page_size": page_size}]
        self.program["cbs"].append({"cores": cores, "total_size": pages * page_size, "formats": formats})

    def kernel(self, source: Path, config: str | Json, cores: Cores = ONE_CORE, **keys: Any) -> None:
        config = {"kind": config} if isinstance(config, str) else config
        relative = os.path.relpath(source, self.path.resolve().parent)
        self.program["kernels"].append({"source": relative, "cores": cores, "config": config, **keys})

    def save(self) -> Path:
        self.path.write_text(json.dumps(self.spec) + "\n")
        return self.path
