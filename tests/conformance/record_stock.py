"""Records the inputs and results of ttnn's own operations on the reference stack, for the launch files in stock/."""

import importlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

DATA = Path(__file__).parent / "stock" / "data"


def main() -> None:
    torch, ttnn = importlib.import_module("torch"), importlib.import_module("ttnn")
    device = ttnn.open_device(device_id=0)
    torch.manual_seed(1)

    def save(name: str, tensor: Any) -> None:
        bits = tensor.contiguous().view(torch.int16).numpy().view(np.uint16)
        np.save(DATA / f"{name}.npy", bits)

    values = torch.randn(32, 64).bfloat16()
    indices = torch.randint(0, 32, (1, 32), dtype=torch.int32)
    save("values", values)
    np.save(DATA / "indices.npy", indices.numpy().astype(np.uint32))
    rows = ttnn.from_torch(values.reshape(1, 1, 32, 64), device=device)
    tiles = ttnn.from_torch(values.reshape(1, 1, 32, 64), device=device, layout=ttnn.TILE_LAYOUT)
    operations: dict[str, Callable[[], Any]] = {
        "embedding": lambda: ttnn.embedding(ttnn.from_torch(indices, dtype=ttnn.uint32, device=device), rows),
        "pad": lambda: ttnn.pad(rows, [(0, 0), (0, 0), (0, 4), (0, 32)], 1.5),
        "slice": lambda: ttnn.slice(tiles, [0, 0, 0, 32], [1, 1, 32, 64]),
        "tilize": lambda: ttnn.tilize(rows),
        "transpose": lambda: ttnn.transpose(tiles, 2, 3),
    }
    for name, operation in operations.items():
        save(f"{name}.expected", ttnn.to_torch(operation()))
    ttnn.close_device(device)


if __name__ == "__main__":
    main()
