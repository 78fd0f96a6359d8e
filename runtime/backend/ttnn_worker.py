"""Runs one launch file on the real ttnn. ttnn_backend.cpp writes this beside its job.json, and has checked the file.

It must not import tensim, which ttnn's environment may lack.
"""

import importlib
import json
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

Json = dict[str, Any]

CB_COUNT = 64
COMPUTE_FLAGS = ("math_approx_mode", "fp32_dest_acc_en", "dst_full_sync_en", "bfp8_pack_precise")
# Any other key is one of tensim's own, which generic_op has no way to say.
FILE_KEYS = "format about device tensors programs diagnostics"
TENSOR_KEYS = "shape dtype layout memory shard data stored expect address freed"
KERNEL_KEYS = (
    "source source_code cores config compile_time_args named_compile_time_args defines include_paths "
    "common_runtime_args runtime_args"
)


class Refusal(Exception):
    def __init__(self, kind: str, message: str) -> None:
        super().__init__(message)
        self.kind = kind


def allow_only(keys: str, place: str, description: Json) -> None:
    if extra := description.keys() - keys.split():
        raise Refusal("unsupported", f"{place}{min(extra)}: ttnn's generic_op has no way to express this key")


def check_keys(case: Json) -> None:
    allow_only(FILE_KEYS, "", case)
    for name, tensor in case["tensors"].items():
        allow_only(TENSOR_KEYS, f"tensors.{name}.", tensor)
    for i, program in enumerate(case["programs"]):
        for k, kernel in enumerate(program["kernels"]):
            allow_only(KERNEL_KEYS, f"programs[{i}].kernels[{k}].", kernel)


def without_backtrace(error: Exception) -> str:
    return f"{type(error).__name__}: {str(error).partition('backtrace:')[0].strip()[:8000]}"


def padded_elements(numpy: Any, name: str, tensor: Json, folder: Path) -> Any:
    """A tensor's stored tiles as an array with their padding, which ttnn tilizes into the same bytes."""
    if tensor.get("layout", "tile") != "tile" or tensor["dtype"] in ("bfloat8_b", "bfloat4_b"):
        raise Refusal("unsupported", f"tensors.{name}.stored: ttnn takes this only for tiles that are no block floats")
    *planes, height, width = [1, 1, *tensor["shape"]][-max(2, len(tensor["shape"])) :]
    down, across = -(-height // 32), -(-width // 32)
    pages = numpy.ascontiguousarray(numpy.load(folder / os.path.expandvars(tensor["stored"]))).reshape(-1)
    faces = pages.view(tensor["dtype"].replace("bfloat16", "uint16")).reshape(-1, down, across, 2, 2, 16, 16)
    return faces.transpose(0, 1, 3, 5, 2, 4, 6).reshape(*planes, 32 * down, 32 * across)


class Tensors:
    """A case's tensors on the device, by name."""

    def __init__(self, ttnn: Any, device: Any) -> None:
        self.ttnn = ttnn
        self.device = device
        self.numpy: Any = importlib.import_module("numpy")
        self.placed: Json = {}

    def cores(self, description: Json) -> Any:
        ttnn = self.ttnn
        corners = [(ttnn.CoreCoord(*box[:2]), ttnn.CoreCoord(*box[2:])) for box in description["cores"]]
        return ttnn.CoreRangeSet([ttnn.CoreRange(start, end) for start, end in corners])

    def memory_config(self, tensor: Json) -> Any:
        ttnn = self.ttnn
        buffer_type = getattr(ttnn.BufferType, tensor.get("memory", "dram").upper())
        if (shard := tensor.get("shard")) is None:
            return ttnn.MemoryConfig(ttnn.TensorMemoryLayout.INTERLEAVED, buffer_type)
        order = getattr(ttnn.ShardOrientation, shard.get("orientation", "row_major").upper())
        layout = getattr(ttnn.TensorMemoryLayout, f"{shard['scheme'].upper()}_SHARDED")
        return ttnn.MemoryConfig(layout, buffer_type, ttnn.ShardSpec(self.cores(shard), shard["shape"], order))

    def place(self, name: str, tensor: Json, file: str | None, folder: Path) -> None:
        ttnn = self.ttnn
        dtype, layout = getattr(ttnn, tensor["dtype"]), getattr(ttnn.Layout, tensor.get("layout", "tile").upper())
        memory = self.memory_config(tensor)
        if file is None and "stored" not in tensor:
            placed = ttnn.allocate_tensor_on_device(ttnn.Shape(tensor["shape"]), dtype, layout, self.device, memory)
        else:
            elements = (
                padded_elements(self.numpy, name, tensor, folder) if "stored" in tensor else self.numpy.load(file)
            )
            if tensor["dtype"] == "bfloat16":
                torch = importlib.import_module("torch")
                elements = torch.from_numpy(elements.view("int16")).view(torch.bfloat16)
            # In two steps, since from_torch rounds to bfloat16 on the way to a sharded block float.
            on_host = ttnn.from_torch(elements, dtype=dtype, layout=layout)
            placed = ttnn.to_device(on_host, self.device, memory_config=memory)
        if tensor.get("address", placed.buffer_address()) != placed.buffer_address():
            found = f"{tensor['address']:#x}, and ttnn put it at {placed.buffer_address():#x}"
            raise Refusal("unsupported", f"tensors.{name}.address: the case needs the tensor at {found}")
        self.placed[name] = placed

    def save(self, name: str, tensor: Json, file: str) -> None:
        elements = self.ttnn.to_torch(self.ttnn.from_device(self.placed[name]))
        if tensor["dtype"] == "bfloat16":
            elements = elements.view(importlib.import_module("torch").int16)
        if "stored" in tensor:
            height, width = [1, 1, *tensor["shape"]][-2:]
            elements = self.numpy.asarray(elements)[..., :height, :width].reshape(tensor["shape"])
        stored_as = {"bfloat16": "uint16", "bfloat8_b": "float32", "bfloat4_b": "float32"}
        self.numpy.save(file, self.numpy.asarray(elements).astype(stored_as.get(tensor["dtype"], tensor["dtype"])))


class Programs:
    """Makes the descriptors of a case's programs."""

    def __init__(self, tensors: Tensors, folder: Path) -> None:
        self.ttnn = tensors.ttnn
        self.tensors = tensors
        self.folder = folder

    def path(self, text: str) -> str:
        return str(self.folder / os.path.expandvars(text))

    def words(self, arguments: Iterable[int | Json]) -> list[int]:
        words: list[int] = []
        for argument in arguments:
            if isinstance(argument, int):
                words.append(argument % 2**32)
            elif "address" in argument:
                words.append(self.tensors.placed[argument["address"]].buffer_address())
            elif "accessor" in argument:
                words += self.ttnn.TensorAccessorArgs(self.tensors.placed[argument["accessor"]]).get_compile_time_args()
            else:
                logical = self.ttnn.CoreCoord(*argument.get("noc_x") or argument["noc_y"])
                worker = self.tensors.device.worker_core_from_logical_core(logical)
                words.append(worker.x if "noc_x" in argument else worker.y)
        return words

    def config(self, config: Json) -> Any:
        ttnn = self.ttnn
        if config["kind"] in ("reader", "writer"):
            return getattr(ttnn, f"{config['kind'].title()}ConfigDescriptor")()
        if config["kind"] == "data_movement":
            mode = getattr(ttnn.NOC_MODE, f"DM_{config.get('noc_mode', 'dedicated').upper()}_NOC")
            processor = ttnn.DataMovementProcessor(config["processor"])
            return ttnn.DataMovementConfigDescriptor(processor, ttnn.NOC(config["noc"]), mode)
        made = ttnn.ComputeConfigDescriptor(getattr(ttnn.MathFidelity, config.get("math_fidelity", "HiFi4")))
        for flag in COMPUTE_FLAGS:
            setattr(made, flag, config.get(flag, False))
        if config.get("unpack_to_dest_fp32"):
            modes = [ttnn.UnpackToDestMode.Default] * CB_COUNT
            for index in config["unpack_to_dest_fp32"]:
                modes[index] = ttnn.UnpackToDestMode.UnpackToDestFp32
            made.unpack_to_dest_mode = modes
        return made

    def kernel(self, kernel: Json) -> Any:
        ttnn, inline = self.ttnn, "source_code" in kernel
        named, own = kernel.get("named_compile_time_args", {}), kernel.get("runtime_args", {})
        return ttnn.KernelDescriptor(
            kernel_source=kernel["source_code"] if inline else self.path(kernel["source"]),
            source_type=getattr(ttnn.KernelDescriptor.SourceType, "SOURCE_CODE" if inline else "FILE_PATH"),
            core_ranges=self.tensors.cores(kernel),
            config=self.config(kernel["config"]),
            defines=list(kernel.get("defines", {}).items()),
            compiler_include_paths=list(map(self.path, kernel.get("include_paths", ()))),
            compile_time_args=self.words(kernel.get("compile_time_args", ())),
            named_compile_time_args=[(name, self.words([value])[0]) for name, value in named.items()],
            common_runtime_args=self.words(kernel.get("common_runtime_args", ())),
            runtime_args=[(ttnn.CoreCoord(*map(int, core.split(","))), self.words(args)) for core, args in own.items()],
        )

    def cb(self, cb: Json) -> Any:
        ttnn = self.ttnn
        made = ttnn.CBDescriptor()
        if "tensor" in cb:
            under = self.tensors.placed[cb["tensor"]]
            made = ttnn.cb_descriptor_from_sharded_tensor(0, under, cb.get("address_offset", 0), cb["total_size"])
        made.total_size = cb["total_size"]
        made.core_ranges = self.tensors.cores(cb)
        made.format_descriptors = [
            ttnn.CBFormatDescriptor(
                page["index"],
                getattr(ttnn, page["dtype"]),
                page["page_size"],
                ttnn.TileDescriptor(*page["tile"]) if "tile" in page else None,
            )
            for page in cb["formats"]
        ]
        return made

    def descriptor(self, program: Json) -> Any:
        ttnn = self.ttnn
        semaphores = [
            ttnn.SemaphoreDescriptor(each["id"], ttnn.CoreType.WORKER, self.tensors.cores(each), each.get("initial", 0))
            for each in program.get("semaphores", ())
        ]
        cbs = list(map(self.cb, program.get("cbs", ())))
        return ttnn.ProgramDescriptor(list(map(self.kernel, program["kernels"])), semaphores, cbs)


def run(job: Json, case: Json, tensors: Tensors) -> None:
    ttnn = tensors.ttnn
    for name, tensor in case["tensors"].items():
        tensors.place(name, tensor, job["tensors"].get(name, {}).get("before"), Path(job["case"]).parent)
    descriptors = list(map(Programs(tensors, Path(job["case"]).parent).descriptor, case["programs"]))
    live = [tensors.placed[name] for name in job["tensors"]]
    if not live:
        tensors.place("", {"shape": [1], "dtype": "uint32"}, None, Path())
        live = [tensors.placed[""]]
    for descriptor in descriptors:
        ttnn.generic_op([live[0], *live], descriptor)  # It wants two tensors, and does not mind one twice.
        ttnn.synchronize_device(tensors.device)
    for name, files in job["tensors"].items():
        if "after" in files:
            tensors.save(name, case["tensors"][name], files["after"])


def work(job: Json) -> None:
    case = json.loads(Path(job["case"]).read_text(encoding="utf-8-sig"))
    check_keys(case)
    try:
        ttnn = importlib.import_module("ttnn")
        sizes = {key: value for key, value in case.get("device", {}).items() if key != "grid"}
        device = ttnn.open_device(device_id=0, **sizes)
    except Exception as error:
        raise Refusal("environment", f"ttnn cannot open a device: {without_backtrace(error)}") from error
    Path("opened").touch()
    try:
        run(job, case, Tensors(ttnn, device))
        Path("finished").touch()
    except Refusal:
        raise
    except ImportError as error:
        raise Refusal("environment", f"ttnn lacks a package: {error}") from error
    except Exception as error:
        kind = "compile-error" if "build failed" in str(error).lower() else "bad-input"
        raise Refusal(kind, f"ttnn refused the case: {without_backtrace(error)}") from error
    finally:
        ttnn.close_device(device)


def main() -> None:
    # ttnn writes its logs below the working folder, so it gets this one, and the paths that it reads are made absolute.
    for name in ("TT_METAL_HOME", "TT_METAL_RUNTIME_ROOT", "TT_METAL_SIMULATOR", "TT_METAL_CACHE"):
        if os.environ.get(name):
            os.environ[name] = os.path.abspath(os.environ[name])
    os.chdir(Path(__file__).parent)
    try:
        work(json.loads(Path("job.json").read_text(encoding="utf-8")))
    except Refusal as refusal:
        Path("refusal.json").write_text(json.dumps({"kind": refusal.kind, "message": str(refusal)}))
        sys.exit(1)


if __name__ == "__main__":
    main()
