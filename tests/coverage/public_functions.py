"""Lists the public functions that tt-metal's headers define for Blackhole."""

import re
from collections.abc import Iterator
from pathlib import Path

from tests.coverage.cpp_text import blocks, code_for_blackhole, function_name, without_nested

FOLDERS = ("api/compute", "api/dataflow")
# The sentinel is the machinery of a debug build, which the API calls and kernels do not.
INTERNAL_FOLDERS = ("internal", "sentinel")
INTERNAL_NAMESPACE = re.compile(r"detail|internal|impl")


def is_public(name: str, owner: str) -> bool:
    return not name.startswith(("_", "~")) and name != owner and "::" not in name and not name.isupper()


def functions_in(code: str, owner: str = "", public: bool = True) -> Iterator[str]:
    for head, body in blocks(code):
        if labels := re.findall(r"\b(public|private|protected)\s*:(?!:)", head):
            public = labels[-1] == "public"
        plain = without_nested(head, "<", ">")
        if not public:
            continue
        if scope := re.search(r"\bnamespace\b(.*)", head, re.S):
            yield from functions_in(body or "") if not INTERNAL_NAMESPACE.search(scope[1]) else ()
        elif body is not None and (kind := re.search(r"(?<!enum )\b(class|struct)\s+(\w+)[^(]*$", plain)):
            yield from functions_in(body, kind[2], kind[1] == "struct")
        elif (body is not None or owner) and (name := function_name(head)) and is_public(name, owner):
            yield f"{owner}::{name}" if owner else name


def public_functions(package: Path) -> dict[str, list[str]]:
    """By header, for the installed ttnn package in that folder."""
    root = package / "tt_metal" / "hw" / "inc"
    headers = sorted(path for folder in FOLDERS for path in (root / folder).rglob("*.h"))
    return {
        header.relative_to(root).as_posix(): sorted(set(functions_in(code_for_blackhole(header.read_text()))))
        for header in headers
        if header.parent.name not in INTERNAL_FOLDERS
    }
