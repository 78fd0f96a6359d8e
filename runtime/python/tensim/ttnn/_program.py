"""Writes descriptors as a program of a launch file, so that one parser checks both."""

import os
from pathlib import Path

from .._diagnostics import BadInput, Json, Unsupported
from ._cores import rectangles_of
from ._descriptors import (
    CBDescriptor,
    CBFormatDescriptor,
    ComputeConfigDescriptor,
    Config,
    DataMovementConfigDescriptor,
    FaceGeometry,
    KernelDescriptor,
    ProgramDescriptor,
    ReaderConfigDescriptor,
    SemaphoreDescriptor,
    TileDescriptor,
)
from ._enums import NOC_MODE, CoreType, DataType, UnpackToDestMode
from ._fields import words
from ._specs import Tile

COMPUTE_FLAGS = ("math_approx_mode", "fp32_dest_acc_en", "dst_full_sync_en", "bfp8_pack_precise")
KERNEL_ROOTS = ("TT_METAL_KERNEL_PATH", "TT_METAL_RUNTIME_ROOT", "TT_METAL_HOME")


def find_kernel(name: str) -> Path:
    """In the working folder, and then where tt-metal would look."""
    places = [Path(root, name).absolute() for root in ["", *filter(None, map(os.environ.get, KERNEL_ROOTS))]]
    return next((place for place in places if os.path.exists(place)), places[0])


def config_json(config: Config) -> Json:
    if isinstance(config, ComputeConfigDescriptor):
        modes = enumerate(map(UnpackToDestMode, config.unpack_to_dest_mode))
        return {
            "kind": "compute",
            "math_fidelity": config.math_fidelity.name,
            "unpack_to_dest_fp32": [index for index, mode in modes if mode == UnpackToDestMode.UnpackToDestFp32],
            **{flag: getattr(config, flag) for flag in COMPUTE_FLAGS},
        }
    if isinstance(config, DataMovementConfigDescriptor):
        mode = "dynamic" if config.noc_mode == NOC_MODE.DM_DYNAMIC_NOC else "dedicated"
        return {"kind": "data_movement", "processor": config.processor.value, "noc": config.noc.value, "noc_mode": mode}
    return {"kind": "reader" if isinstance(config, ReaderConfigDescriptor) else "writer"}


def kernel_json(kernel: KernelDescriptor) -> Json:
    # ttnn takes arguments for a core that the kernel is not on, and they have no effect.
    own = {core: args for core, args in kernel.runtime_args._by_core.items() if core in kernel.core_ranges._points}
    description: Json = {
        "cores": rectangles_of(kernel.core_ranges),
        "config": config_json(kernel.config),
        "compile_time_args": words(kernel.compile_time_args),
        # Of two with one name, ttnn keeps the first.
        "named_compile_time_args": dict(sorted(dict(reversed(kernel.named_compile_time_args)).items())),
        "defines": dict(sorted(dict(reversed(kernel.defines)).items())),
        "include_paths": [str(Path(path).absolute()) for path in kernel.compiler_include_paths],
        "common_runtime_args": words(kernel.common_runtime_args),
        "runtime_args": {f"{x},{y}": words(args) for (x, y), args in own.items()},
    }
    if kernel.source_type == KernelDescriptor.SourceType.SOURCE_CODE:
        description["source_code"] = kernel.kernel_source
    else:
        description["source"] = str(find_kernel(kernel.kernel_source))
    if kernel.opt_level is not None:
        description["opt_level"] = kernel.opt_level.name
    return description


def format_json(page: CBFormatDescriptor) -> Json:
    tile = page.tile or TileDescriptor()
    if page.data_format in (DataType.INT8, DataType.FP8_E4M3):
        raise Unsupported(
            f"CB {page.buffer_index}: a CB of {page.data_format} is not modelled; to move bytes, use uint8"
        )
    if tile.transpose:
        raise Unsupported(f"CB {page.buffer_index}: a TileDescriptor with transpose is not modelled")
    faces = Tile([tile.height, tile.width])
    if page.face_geometry not in (None, FaceGeometry(faces.face_shape[0], faces.num_faces)):
        raise Unsupported(f"CB {page.buffer_index}: a face_geometry other than that of its tile is not modelled")
    return {
        "index": page.buffer_index,
        "dtype": page.data_format.name.lower(),
        "page_size": page.page_size,
        "tile": [tile.height, tile.width],
    }


def cb_json(cb: CBDescriptor) -> Json:
    description: Json = {
        "cores": rectangles_of(cb.core_ranges),
        "total_size": cb.total_size,
        "formats": [format_json(page) for page in cb.format_descriptors],
    }
    if cb._tensor is not None:
        description["tensor"] = cb._tensor._live().facts["name"]
    return description | ({"address_offset": cb.address_offset} if cb.address_offset else {})


def semaphore_json(semaphore: SemaphoreDescriptor) -> Json:
    if semaphore.core_type != CoreType.WORKER:
        raise Unsupported(f"semaphore {semaphore.id}: only cores of CoreType.WORKER are modelled")
    return {"id": semaphore.id, "cores": rectangles_of(semaphore.core_ranges), "initial": semaphore.initial_value}


def program_json(program: ProgramDescriptor) -> Json:
    """What is on no core is left out: `split_work_to_cores` often gives an empty group."""
    if not isinstance(program, ProgramDescriptor):
        raise TypeError(f"expected a ProgramDescriptor, not {type(program).__name__}")
    if any(not kernel.kernel_source for kernel in program.kernels):
        raise BadInput("a KernelDescriptor has no kernel_source")
    return {
        "kernels": [kernel_json(kernel) for kernel in program.kernels if not kernel.core_ranges.empty()],
        "cbs": [cb_json(cb) for cb in program.cbs if not cb.core_ranges.empty()],
        "semaphores": [semaphore_json(each) for each in program.semaphores if not each.core_ranges.empty()],
    }
