"""What each of tensim's headers offers to one kind of kernel. The host's preprocessor expands our macros first."""

import os
import re
import subprocess
from collections import defaultdict
from functools import cache
from pathlib import Path

from tests.coverage.api_table import read_table
from tests.coverage.cpp_text import Source, declarations, namespaces, read_source
from tests.support.launch import ROOT

KERNELS = ROOT / "kernels"
FOLDERS = (KERNELS / "older", KERNELS / "include")
ALIASED_ROOT = re.compile(r"^(tt_metal/(api|hw/inc|hostdevcommon/api)/|api/(?=tt-metalium)|tt_metal/(?=tools/))")
# Macros that bring declarations into sight, in either kind of kernel and in each.
COMMON = "ARCH_BLACKHOLE KERNEL_BUILD KERNEL_COMPILE_TIME_ARG_MAP TENSIM_OLDER DEBUG_PRINT_ENABLED"
MACROS = {
    False: "COMPILE_FOR_BRISC NOC_INDEX",
    True: "TENSIM_MATH_FIDELITY COMPILE_FOR_TRISC TRISC_UNPACK TRISC_MATH TRISC_PACK REDUCE_OP REDUCE_DIM "
    "WELFORD_SFPU_LOCAL_COMBINE",
}
# What every kernel has, and what the header of its settings declares.
PRELUDE = ("tensim/prelude.h", "tensim/named.h")
SETTINGS = ROOT / "runtime" / "compiler" / "kernel_settings.cpp"
REFUSAL = re.compile(r"\s*(return\s+)?(::)?(tensim::)?unmodelled\b")
REGISTER = re.compile(r"[\s(]*0xFFB1[0-9A-F]{4}\b", re.I)  # The debug registers, such as the wall clock.


def spellings(owner: str, name: str) -> set[str]:
    """A member is `Class::name`, and also `.name`, since the class of an object is not known."""
    return {f"{owner}::{name}", f".{name}"} if owner else {name}


@cache
def moved_headers() -> dict[str, list[str]]:
    """An older release's paths, and the headers that stand for each. A path that ends in / is a folder."""
    rows = [line.split() for line in (KERNELS / "older" / "moved.txt").read_text().splitlines()]
    return {row[0]: row[1:] for row in rows if row and row[0] != "#"}


@cache
def our_headers(name: str) -> tuple[Path, ...]:
    """The files that an include reaches, or none."""
    name = ALIASED_ROOT.sub("", name)
    if name in moved_headers():
        return tuple(path for target in moved_headers()[name] for path in our_headers(target))
    if found := tuple(folder / name for folder in FOLDERS if (folder / name).is_file()):
        return found
    folders = (old for old in moved_headers() if old.endswith("/") and name.startswith(old))
    return next((our_headers(moved_headers()[old][0] + name.removeprefix(old)) for old in folders), ())


def preprocessed(macros: str) -> dict[Path, Source]:
    """A file that has no `#pragma once` is a part of the one that includes it."""
    headers = [
        path for folder in FOLDERS for path in sorted(folder.rglob("*.h*")) if "#pragma once" in path.read_text()
    ]
    command = [os.environ.get("CXX", "c++"), "-E", "-dD", "-dI", "-w", "-std=c++20", "-x", "c++", "-"]
    command += [f"-I{folder}" for folder in FOLDERS] + [f"-D{macro}" for macro in f"{COMMON} {macros}".split()]
    # Headers of the other kind of kernel raise errors, and the output is whole all the same.
    names = [PRELUDE[0], *(path.relative_to(KERNELS / path.relative_to(KERNELS).parts[0]) for path in headers)]
    text = "".join(f"#include <{name}>\n" for name in names)
    output = subprocess.run(command, input=text, capture_output=True, text=True, check=False).stdout
    pieces = re.split(r'^# \d+ "(.*)".*$', output, flags=re.M)[1:]
    texts: dict[Path, str] = defaultdict(str)
    owner = KERNELS
    for file, piece in zip(pieces[::2], pieces[1::2], strict=True):
        if file.startswith(str(KERNELS)):
            owner = path if (path := Path(os.path.normpath(file))) in headers else owner
            texts[owner] += piece
    # GCC takes two headers with the same text for one.
    by_contents = {path.read_text(): text for path, text in texts.items()}
    if missing := [path for path in headers if path.read_text() not in by_contents]:
        raise RuntimeError(f"{command[0]} stopped before it had preprocessed {missing[0]}")
    return {path: read_source(texts.get(path) or by_contents[path.read_text()], {}) for path in headers}


class OurNames:
    def __init__(self, compute: bool) -> None:
        self.declared: dict[Path, set[str]] = defaultdict(set)
        self.included: dict[Path, set[Path]] = defaultdict(set)
        self.closures: dict[Path, set[str]] = {}
        self.bodies: dict[str, list[str]] = defaultdict(list)
        for path, source in preprocessed(MACROS[compute]).items():
            self.declared[path].update(namespaces(source.code))
            for name in source.includes:
                beside = path.parent / name
                self.included[path].update(our_headers(name) or [Path(os.path.normpath(beside))])
            for owner, name, body in [*declarations(source.code), *(("", *macro) for macro in source.macros.items())]:
                for spelling in spellings(owner, name):
                    self.declared[path].add(spelling)
                    self.bodies[spelling] += [] if body is None else [body]
        self.refused = refused_among(self.bodies)
        # Our headers declare these without a word, when they are unpacked.
        for header, functions in read_table().items():
            self.declared[KERNELS / "include" / header] |= {function.name for function in functions} & self.refused
        self.everywhere = set(re.findall(r'"(\w+)"', SETTINGS.read_text()))
        self.everywhere |= self.offered_by({path for name in PRELUDE for path in our_headers(name)})

    def offered_by(self, headers: set[Path]) -> set[str]:
        for header in headers - self.closures.keys():
            reached, waiting = {header}, [header]
            while waiting:
                new = self.included[waiting.pop()] - reached
                reached |= new
                waiting += new
            self.closures[header] = set().union(*(self.declared[path] for path in reached))
        return set().union(*(self.closures[header] for header in headers))


def refused_among(bodies: dict[str, list[str]]) -> set[str]:
    """Stubs that fail by name, whatever only passes a call on to one, and the addresses of hardware registers."""
    statuses: dict[str, set[str]] = defaultdict(set)
    for function in (function for functions in read_table().values() for function in functions):
        statuses[function.name].add(function.status)
    refused = {name for name, status in statuses.items() if status == {"unsupported"} and not bodies.get(name)}

    def refuses(body: str) -> bool:
        body = re.sub(r"^\([\w\s,.]*\)", "", body)  # A macro's parameters.
        first = re.match(r"\s*(?:return\s+)?(?:\w*::)*(\w+)", body)
        return bool(REFUSAL.match(body) or REGISTER.match(body) or (first and first[1] in refused))

    while more := {name for name, its in bodies.items() if name not in refused and its and all(map(refuses, its))}:
        refused |= more
    return refused
