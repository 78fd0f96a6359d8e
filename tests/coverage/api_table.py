"""Keeps kernels/api.txt and docs/coverage.md in step with the probes.

With TT_METAL_HOME set to the folder of ttnn 0.81.1, it also takes the list of functions from there.
"""

import json
import os
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from tests.conformance.probe import Probe, recorded_probes
from tests.coverage.public_functions import public_functions
from tests.support.launch import ROOT

TABLE = ROOT / "kernels" / "api.txt"
PAGE = ROOT / "docs" / "coverage.md"
STATUSES = ("exact", "unverified", "unsupported")
SECOND_API = "api/compute/experimental/2_0/"
GROUPS = {
    "`api/compute`, in all": lambda header: header.startswith("api/compute/"),
    "... without `experimental/`": lambda header: header.startswith("api/compute/") and "experimental" not in header,
    "... `experimental/` alone": lambda header: header.startswith("api/compute/experimental/"),
    "`api/dataflow`": lambda header: header.startswith("api/dataflow/"),
}

INTRODUCTION = """# Coverage

This page is generated from `kernels/api.txt` by `python -m tests.coverage.api_table`. It lists every function that
ttnn 0.81.1 defines for Blackhole in `api/compute` and `api/dataflow`, outside `detail` and `internal` namespaces and
the sentinel's debug machinery. Overloads count once.

| Status | Meaning |
|---|---|
| exact | The case named calls it, and every output bit matches ttsim. Nothing has been compared with a card. |
| unverified | It is modelled, but no case proves it. A run that calls it says so in a note. |
| unsupported | A kernel that uses it is refused, by name. |

A case is a launch file, or a [probe](testing.md#probes) written as `family/name`. An exact function may still have a
mode that is unverified or refused, which a run also says.
"""


@dataclass(frozen=True)
class Function:
    name: str
    status: str = "unsupported"
    case: str = ""


Table = dict[str, list[Function]]


def read_table() -> Table:
    table: Table = {}
    for line in TABLE.read_text().splitlines():
        if line.startswith("["):
            functions = table.setdefault(line[1:-1], [])
        elif line and not line.startswith("#"):
            functions.append(Function(*line.split()))
    return table


def names_in(source: str) -> set[str]:
    return set(re.findall(r"(\w+)\s*[<(]", re.sub(r"//.*", "", source)))


@cache
def named_probes() -> list[tuple[str, Probe, set[str]]]:
    return [(f"{family}/{probe.name}", probe, names_in(probe.body)) for family, probe in recorded_probes()]


def proofs(header: str, name: str) -> Iterator[str]:
    """The second API repeats the names of the first, so its probes count for it alone.

    A method counts if the probe includes the header of its class.
    """
    for case, probe, names in named_probes():
        headers = [f"api/compute/{included}.h" for included in probe.headers]
        if "::" in name and header in map(os.path.normpath, headers) and name.partition("::")[2] in names:
            yield case
        second = any(included.startswith(SECOND_API) for included in headers)
        if (
            name in names
            and header.startswith("api/compute/")
            and (header in headers if second else SECOND_API not in header)
        ):
            yield case


def launch_file_calls(case: str, name: str) -> bool:
    """Looks in the kernels of the case and the headers beside them."""
    path = ROOT / case
    kernels = [kernel for program in json.loads(path.read_text())["programs"] for kernel in program["kernels"]]
    sources = {path.parent / kernel["source"] for kernel in kernels}
    sources |= {header for source in sources for header in source.parent.glob("*.h*")}
    return any(name.rpartition("::")[2] in names_in(source.read_text()) for source in sources)


def with_proof(header: str, function: Function) -> Function:
    """A launch file is entered by hand, and so is the choice between unverified and unsupported."""
    if function.case.endswith(".json"):
        return function
    if case := next(proofs(header, function.name), ""):
        return replace(function, status="exact", case=case)
    return Function(function.name, "unverified") if function.status == "exact" else function


def refreshed(table: Table) -> Table:
    if package := os.environ.get("TT_METAL_HOME"):
        known = {(header, function.name): function for header in table for function in table[header]}
        listed = public_functions(Path(package))
        table = {header: [known.get((header, name), Function(name)) for name in listed[header]] for header in listed}
    return {header: [with_proof(header, function) for function in table[header]] for header in table}


def table_text(table: Table) -> str:
    lines = [line for line in TABLE.read_text().splitlines() if line.startswith("#")]
    for header, functions in table.items():
        lines += ["", f"[{header}]", *(f"{f.name} {f.status} {f.case}".rstrip() for f in functions)]
    return "\n".join(lines) + "\n"


def page_text(table: Table) -> str:
    lines = [INTRODUCTION, "| Headers | Functions | Exact | Unverified | Unsupported |", "|---|---|---|---|---|"]
    for title, belongs in GROUPS.items():
        counts = Counter(function.status for header in filter(belongs, table) for function in table[header])
        exact = f"{counts['exact']} ({counts['exact'] * 1000 // counts.total() / 10}%)"
        lines.append(f"| {title} | {counts.total()} | {exact} | {counts['unverified']} | {counts['unsupported']} |")
    for header, functions in table.items():
        if functions:
            lines += ["", f"## `{header}`", "", "| Function | Status | Case |", "|---|---|---|"]
            lines += [f"| `{f.name}` | {f.status} | {f.case and f'`{f.case}`'} |" for f in functions]
    return "\n".join(lines) + "\n"


def main() -> None:
    table = refreshed(read_table())
    TABLE.write_text(table_text(table))
    PAGE.write_text(page_text(table))


if __name__ == "__main__":
    main()
