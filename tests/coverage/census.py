"""Counts the kernels of an installed ttnn package whose includes and API names all resolve to modelled calls.

This is weaker than running them. It reads text, and so sees neither signatures, nor the modes that a call refuses,
nor what a host passes as defines.
"""

import argparse
import os
import random
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from tests.coverage.cpp_text import BLACKHOLE, Source, declarations, enumerators, namespaces, read_source
from tests.coverage.our_names import KERNELS, OurNames, our_headers, spellings
from tests.coverage.trial_build import trial_build

ENTRY = re.compile(r"\bvoid\s+(kernel_main\s*\(\s*(void)?\s*\)|MAIN)\s*\{|\bTT_KERNEL\s+void\b")
# Where a kernel's API is declared. The rest of the package is helpers, which are read like the kernel itself.
API = re.compile(r"tt_metal/(hw|tt-llk|third_party|fabric|hostdevcommon|api|tools/profiler)/|runtime/sfpi/include/")
# Where the classes are whose objects kernels hold. A member of any other could not be told from a namesake.
OBJECTS = re.compile(r"hw/inc/(api|experimental|internal/(tensor|dataflow|circular))")
OTHER_CHIP = re.compile(r"quasar|wormhole|grayskull|tt-2xx")
FABRIC = re.compile(r"fabric|ethernet|(^|/)eth_|erisc")
UNSET = (
    "WATCHER_ENABLED WATCHER_ASSERT_ENABLED LIGHTWEIGHT_KERNEL_ASSERTS ENABLE_LLK_ASSERT PROFILE_KERNEL "
    "COMPILE_FOR_ERISC COMPILE_FOR_IDLE_ERISC COMPILE_FOR_AERISC COMPILE_FOR_DRISC COMPILE_FOR_DM"
)
ONLY_IN = {
    False: "COMPILE_FOR_BRISC COMPILE_FOR_NCRISC",
    True: "COMPILE_FOR_TRISC TRISC_UNPACK TRISC_MATH TRISC_PACK UCK_CHLKC_UNPACK UCK_CHLKC_MATH UCK_CHLKC_PACK",
}
STANDARD = re.compile(
    r"(sys/)?(c?(assert|float|inttypes|limits|math|stdbool|stddef|stdint|stdio|stdlib|string|types)\.h|[a-z_]+)"
)
NOT_TYPES = {"return", "else", "case", "goto", "do", "new", "and", "or", "not", "template"}
LANGUAGE = {"uint", "size_t", "int32_t", "uint32_t", "const", "void", "kernel_main", "inline", "volatile", "default"}


def macros_of(compute: bool | None) -> dict[str, bool]:
    macros = {**BLACKHOLE, "KERNEL_BUILD": True, "__cplusplus": True, **dict.fromkeys(UNSET.split(), False)}
    if compute is not None:
        macros |= dict.fromkeys(ONLY_IN[not compute].split(), False)
        macros |= {"COMPILE_FOR_TRISC": compute}
    return macros


@cache
def source_of(path: Path, compute: bool | None = None) -> Source:
    text = path.read_text(errors="replace")
    same = compute is not None and not re.search("COMPILE_FOR_|TRISC_|UCK_CHLKC_", text)
    return source_of(path) if same else read_source(text, macros_of(compute))


def uses_in(code: str) -> set[str]:
    """Free names, `Scope::name` and `.member`."""
    code = re.sub(r"(->|\.|::)\s*template\b\s*", r"\1", code).replace("->", ".")
    used = set(re.findall(r"(?<![\w.])(?<![\w>]::)[A-Za-z_]\w*|(?<!\.)\.[A-Za-z_]\w*", code))
    return used | {f"{scope}::{name}" for scope, name in re.findall(r"\b(\w+)::(?=(\w+))", code)}


@cache
def bodies_of(path: Path, compute: bool) -> dict[str, set[str]]:
    """What each function and macro of a helper uses. A class stands for all its members."""
    source = source_of(path, compute)
    bodies: dict[str, set[str]] = {}
    for owner, name, body in [*declarations(source.code), *(("", *macro) for macro in source.macros.items())]:
        for key in {owner or name, f".{name}"} if body else ():
            bodies.setdefault(key, set()).update(uses_in(body or ""))
    return bodies


@cache
def names_of(path: Path, compute: bool) -> tuple[set[str], set[str]]:
    """The names that a file uses, and those that it declares, in any scope."""
    source = source_of(path, compute)
    code = "\n".join([source.code, *source.macros.values()])
    pairs = re.findall(r"\b(\w+)(?:<?>*[*&]*|\.\.\.)\s+(?=([A-Za-z_]\w*)\s*[=;,(){\[:>])", code)
    own = {name for before, name in pairs if before not in NOT_TYPES} | set(source.macros)
    for names in re.findall(r"\benum\b[^{;]*\{([^}]*)\}|\bauto&*\s*\[([^]]*)\]", code):
        own.update(enumerators("".join(names)))
    return uses_in(code), own | {f".{name}" for name in own} | namespaces(code)


@cache
def has_entry_point(path: Path) -> bool:
    return bool(ENTRY.search(path.read_text(errors="replace")))


@dataclass
class Kernel:
    path: Path
    compute: bool = False
    files: list[Path] = field(default_factory=list)  # Itself and its helpers.
    headers: set[str] = field(default_factory=set)  # What those include besides.
    left_out: str = ""
    missing: set[str] = field(default_factory=set)

    def reached(self) -> set[str]:
        """The names in its own file and the files that it includes as source, and in the helpers that those name."""
        sources = [file for file in self.files if file == self.path or has_entry_point(file)]
        reached = set[str]().union(*(names_of(file, self.compute)[0] for file in sources))
        waiting = [bodies_of(file, self.compute) for file in self.files if file not in sources]
        new = reached
        while new:
            keys = new | {f"{dot}{name.partition('::')[2]}" for name in new for dot in ("", ".")}
            new = set[str]().union(*(bodies[key] for bodies in waiting for key in keys & bodies.keys())) - reached
            reached = reached | new
        return reached


class Census:
    def __init__(self, package: Path) -> None:
        self.package = package
        self.roots = [package, package / "ttnn", package / "ttnn" / "cpp", package / "tt_metal"]
        self.ours = {compute: OurNames(compute) for compute in (False, True)}
        self.api: set[str] = set()
        self.fabric_api: set[str] = set()
        self.namespaces: set[str] = set()
        for folder in ("tt_metal", "runtime/sfpi/include"):
            for path in (package / folder).rglob("*.h*"):
                name = self.name_of(path)
                if API.match(name) and not OTHER_CHIP.search(name) and "/tests/" not in name:
                    source = source_of(path)
                    self.namespaces |= namespaces(source.code)
                    names = [spellings(owner, name) for owner, name, _ in declarations(source.code)]
                    if not OBJECTS.search(name):
                        names = [{one for one in its if one[:1] != "."} for its in names]
                    (self.fabric_api if FABRIC.search(name) else self.api).update(source.macros, *names)
        self.fabric_api = {name for name in self.fabric_api - self.api if not name.startswith(".")}
        # The table adds the C library's functions that do not link, and SFPI's names where it is not installed.
        self.api |= set((KERNELS / "unmodelled.txt").read_text().rpartition("[names]")[2].split())
        self.api = (self.api | self.fabric_api) - LANGUAGE
        self.namespaces -= {"std", "args", "dfb", "sem", "tensor", "scratch"}

    def name_of(self, path: Path) -> str:
        return str(path).removeprefix(f"{self.package}/")

    def helper(self, name: str, folders: list[Path]) -> Path | None:
        paths = (os.path.normpath(os.path.join(folder, name)) for folder in [*folders, *self.roots])
        path = next((Path(path) for path in paths if os.path.isfile(path)), None)
        return None if path is None or API.match(self.name_of(path)) else path

    def read(self, path: Path, compute: bool | None) -> Kernel:
        """While the kind is unknown, only the includes that hold for both kinds are followed."""
        kernel = Kernel(path, bool(compute), [path])
        for file in kernel.files:
            for name, certain in source_of(file, compute).includes.items():
                if STANDARD.fullmatch(name) or (compute is None and not certain and file != path):
                    continue
                helper = None if our_headers(name) else self.helper(name, [file.parent, path.parent])
                if helper is None:
                    kernel.headers.add(name)
                elif helper not in kernel.files:
                    kernel.files.append(helper)
        return kernel

    def judge(self, path: Path) -> Kernel:
        if OTHER_CHIP.search(self.name_of(path)):
            return Kernel(path, left_out="other chips")
        compute = any(re.match("api/compute/|compute_kernel_api", name) for name in self.read(path, None).headers)
        kernel = self.read(path, compute)
        used, own = (
            set[str]().union(*sets) for sets in zip(*(names_of(f, compute) for f in kernel.files), strict=True)
        )
        ours = self.ours[compute]
        offered = ours.offered_by({header for name in kernel.headers for header in our_headers(name)})
        lacking = self.api_among(used, own) - offered - ours.everywhere
        # A helper that the kernel never calls may name a stub, or in a template a member of the other kind of kernel.
        others = {name for name in lacking if name[0] == "." and name in self.ours[not compute].bodies}
        if harmless := (self.api_among(used, own) & ours.refused) | others:
            lacking = (lacking - others) | (harmless & self.api_among(kernel.reached(), own))
        # A member of a class that is missing is not worth a line of its own.
        kernel.missing = {name for name in lacking if name.partition("::")[0] not in lacking - {name}}
        kernel.missing |= {f"<{name}>" for name in kernel.headers if not our_headers(name)}
        if any(FABRIC.search(name) for name in kernel.headers) and self.uses_fabric(kernel):
            kernel.left_out = "Ethernet and fabric"
        return kernel

    def api_among(self, used: set[str], own: set[str]) -> set[str]:
        scoped = [name.split("::") for name in used if "::" in name]
        free = {name for scope, name in scoped if scope in self.namespaces}
        return ((used | free) & self.api) - own - {f"{scope}::{name}" for scope, name in scoped if scope in own}

    def uses_fabric(self, kernel: Kernel) -> bool:
        """A header that a helper brings along is not enough: the kernel must include one, or reach one of its names."""
        if any(FABRIC.search(name) for name in source_of(kernel.path).includes):
            return True
        return bool(self.api_among(kernel.reached(), set()) & kernel.missing & self.fabric_api)

    def kernels(self) -> Iterator[Kernel]:
        for path in sorted(path for folder in ("ttnn", "tt_metal") for path in (self.package / folder).rglob("*.cpp")):
            # A few kernels take their entry point from a file that they include.
            files = self.read(path, None).files if "kernel" in self.name_of(path) else [path]
            if any(map(has_entry_point, files)):
                yield self.judge(path)


def summary(kernels: list[Kernel], top: int) -> str:
    counted = [kernel for kernel in kernels if not kernel.left_out]
    resolved = sum(not kernel.missing for kernel in counted)
    lines = [f"{len(kernels)} kernels"]
    lines += [f"{n} left out: {why}" for why, n in sorted(Counter(k.left_out for k in kernels if k.left_out).items())]
    lines += [f"{resolved} of the other {len(counted)} resolve ({resolved * 1000 // max(len(counted), 1) / 10}%)", ""]
    blocked = Counter(name for kernel in counted for name in kernel.missing)
    alone = Counter(name for kernel in counted if len(kernel.missing) == 1 for name in kernel.missing)
    ranked = sorted(blocked, key=lambda name: (-blocked[name], name))
    lines += ["blocks  alone  name or <header>", *(f"{blocked[n]:6} {alone[n]:6}  {n}" for n in ranked[:top])]
    lines += [f"and {len(ranked) - top} more"] * (len(ranked) > top)
    return "\n".join([*lines, "", "This is weaker than running the kernels: only their includes and names were read."])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", nargs="?", default=os.environ.get("TT_METAL_HOME"), help="default: TT_METAL_HOME")
    parser.add_argument("--top", type=int, default=40, help="how many missing names to show")
    parser.add_argument("--compile", type=int, default=0, metavar="N", help="build a sample of N, as a check")
    parser.add_argument("--seed", type=int, default=0, help="of that sample")
    parser.add_argument("--kernels", action="store_true", help="also list each kernel, with what it lacks")
    arguments = parser.parse_args()
    if not arguments.package or not (Path(arguments.package) / "tt_metal" / "hw").is_dir():
        parser.error("name the folder of an installed ttnn package, which holds tt_metal/hw")
    census = Census(Path(arguments.package).resolve())
    kernels = list(census.kernels())
    for kernel in kernels if arguments.kernels else []:
        verdict = f"left out ({kernel.left_out})" if kernel.left_out else " ".join(sorted(kernel.missing)) or "resolves"
        print(f"{census.name_of(kernel.path)}: {verdict}")
    print(summary(kernels, arguments.top))
    counted = [kernel for kernel in kernels if not kernel.left_out]
    sample = random.Random(arguments.seed).sample(counted, min(arguments.compile, len(counted)))
    outcomes: Counter[str] = Counter()
    for kernel in sample:
        text = "\n".join(source_of(file, kernel.compute).code for file in kernel.files)
        outcome, reason = trial_build(kernel.path, kernel.compute, text, census.package, census.api)
        outcomes[verdict := f"{'does not resolve' if kernel.missing else 'resolves'}, and {outcome}"] += 1
        if reason:
            print(f"{census.name_of(kernel.path)} {verdict}: {reason}", flush=True)
    for verdict, count in sorted(outcomes.items()):
        print(f"{count:6}  {verdict}")


if __name__ == "__main__":
    main()
