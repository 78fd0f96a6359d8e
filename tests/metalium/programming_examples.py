"""Builds tt-metal's own programming examples against tensim, unedited, and runs them. It takes minutes."""

import argparse
import os
import re
import subprocess
import sys
import time
from pathlib import Path

from tests.support.launch import ROOT

# What a source mentions, and why it then cannot run here.
LEFT_OUT = {
    "MeshShape(2, 4)": "it needs eight chips",
    "realtime_profiler.hpp": "it needs the real-time profiler's callbacks",
    "streaming_profiler.hpp": "it needs the streaming profiler's callbacks",
    "debug_packets.cpp": "its kernel writes into the firmware's memory, which is a fault here",
    "OP_COUNT = 1400": "it spends minutes on launches that do nothing",
    "google/protobuf": "it tests how tt-metal's package links with protobuf",
}
ARGUMENTS = {"vecadd_sharding": [["-s", "height"], ["-s", "width"], ["-s", "block"]], "test_multi_op": [["5"]]}
# These kernels break a rule where it does no harm, and get a warning.
WARNED = {"add_2_integers_in_compute", "multicast", "shard_data_rm", "matmul_multicore_reuse_mcast"}
# Some examples end with status 0 whatever they find.
COMPLAINT = re.compile(r"mismatch|did not match|fail|(error|warning)\[", re.IGNORECASE)
PROJECT = """cmake_minimum_required(VERSION 3.25)
project(programming_examples CXX)
find_package(TT-Metalium REQUIRED)
# DEBUG turns TT_ASSERT on.
add_compile_definitions(DEBUG OVERRIDE_KERNEL_PREFIX="tt_metal/programming_examples/")
include_directories(${EXAMPLES}/matmul/matmul_common)
link_libraries(TT::Metalium)
foreach(source IN LISTS SOURCES)
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    if(name MATCHES matmul)
        target_compile_options(${name} PRIVATE -O1)
    endif()
endforeach()
"""


def failure_of(program: Path, work: Path, env: dict[str, str]) -> str:
    """Empty if it builds and passes."""
    log = work / f"{program.name}.log"
    commands = [["cmake", "--build", str(program.parent), "--target", program.name]]
    commands += [[str(program), *arguments] for arguments in ARGUMENTS.get(program.name, [[]])]
    for command in commands:
        with log.open("w") as out:
            status = subprocess.run(command, cwd=work, env=env, stdout=out, stderr=out, check=False).returncode
        text = log.read_text(errors="replace")
        if program.name in WARNED:
            text = re.sub(r"warning\[(cb-not-held|out-of-buffer|exit-in-flight)", "", text)
        if status != 0 or (command is not commands[0] and COMPLAINT.search(text)):
            return f"see {log}"
    return ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="tt_metal/programming_examples in a checkout of tt-metal")
    parser.add_argument("-k", default="", metavar="REGEX", help="only the examples whose paths match")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="tensim's build folder")
    options = parser.parse_args()
    folder, build = options.folder.resolve(), options.build.resolve()
    sources = [path for path in sorted(folder.rglob("*.cpp")) if "int main(" in path.read_text()]
    if not sources:
        parser.error(f"{folder} holds no host programs")

    work = build / "programming_examples"
    work.mkdir(exist_ok=True)
    (work / "CMakeLists.txt").write_text(PROJECT)
    settings = {"CMAKE_PREFIX_PATH": work / "prefix", "EXAMPLES": folder, "SOURCES": ";".join(map(str, sources))}
    for command in (
        ["--install", str(build), "--component", "cpp", "--prefix", str(work / "prefix")],
        ["-S", str(work), "-B", str(work / "build"), *(f"-D{name}={value}" for name, value in settings.items())],
    ):
        subprocess.run(["cmake", *command], stdout=subprocess.DEVNULL, check=True)
    env = {**os.environ, "TT_METAL_HOME": str(folder.parents[1]), "TT_METAL_DPRINT_CORES": "all"}
    env.pop("TT_METAL_SLOW_DISPATCH_MODE", None)

    failures = 0
    for source in sources:
        name = str(source.relative_to(folder))
        if not re.search(options.k, name):
            continue
        if reason := next((why for sign, why in LEFT_OUT.items() if sign in source.read_text()), ""):
            print(f"left out  {name}: {reason}")
            continue
        start = time.monotonic()
        failure = failure_of(work / "build" / source.stem, work, env)
        failures += bool(failure)
        print(
            f"FAILED    {name}: {failure}" if failure else f"passed    {name}  {time.monotonic() - start:.0f} s",
            flush=True,
        )
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
