"""Lists the public functions that tt-metal's headers define for Blackhole."""

import re
from collections.abc import Iterator
from pathlib import Path

FOLDERS = ("api/compute", "api/dataflow")
KNOWN_MACROS = {"ARCH_BLACKHOLE": True, "ARCH_WORMHOLE": False, "ARCH_QUASAR": False, "ARCH_GRAYSKULL": False}
# The sentinel is the machinery of a debug build, which the API calls and kernels do not.
INTERNAL_FOLDERS = ("internal", "sentinel")
INTERNAL_NAMESPACE = re.compile(r"detail|internal|impl")
NOT_NAMES = {"__attribute__", "alignas", "decltype", "noexcept", "requires", "static_assert", "sizeof", "defined"}


def holds(condition: str) -> bool | None:
    """Whether a preprocessor condition holds on Blackhole. None if it also depends on the build."""
    if "||" in condition:
        parts = [holds(part) for part in condition.split("||")]
        return True if True in parts else None if None in parts else False
    if "&&" in condition:
        parts = [holds(part) for part in condition.split("&&")]
        return False if False in parts else None if None in parts else True
    value = KNOWN_MACROS.get(re.sub(r"defined|[\s()!]", "", condition))
    return None if value is None else value != ("!" in condition)


def code_for_blackhole(text: str) -> str:
    """Leaves out comments, strings, directives and other chips' branches."""
    text = re.sub(r'//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"', " ", text.replace("\\\n", " "))
    branches: list[list[bool | None]] = []
    kept = []
    for line in text.splitlines():
        directive, rest = match.groups() if (match := re.match(r"\s*#\s*(\w+)(.*)", line)) else ("", "")
        if directive.startswith("if"):
            branches.append([holds("!" * (directive == "ifndef") + rest)])
        elif directive in ("elif", "else"):
            branches[-1].append(holds(rest) if directive == "elif" else True)
        elif directive == "endif":
            branches.pop()
        elif not directive and all(last is not False and True not in earlier for *earlier, last in branches):
            kept.append(line)
    return "\n".join(kept)


def without_nested(text: str, opening: str, closing: str) -> str:
    pattern = re.compile(f"{re.escape(opening)}[^{re.escape(opening + closing)}]*{re.escape(closing)}")
    while pattern.search(text):
        text = pattern.sub("\0", text)
    return text


def function_name(head: str) -> str | None:
    """The name in what stands before a function's body."""
    head = re.sub(r"\[\[.*?\]\]", " ", head, flags=re.S)
    head = without_nested(without_nested(head, "(", ")").replace("\0", "@"), "<", ">").replace("\0", " ")
    if "operator" in head or "=" in head:
        return None
    return next((name for name in re.findall(r"([~\w:]+)\s*@", head) if name not in NOT_NAMES), None)


def blocks(code: str) -> Iterator[tuple[str, str | None]]:
    """Each declaration at the top level, with the text in its braces if it has any."""
    start = opened = depth = parentheses = 0
    for match in re.finditer(r"[{}();]", code):
        token = match[0]
        parentheses += (token == "(") - (token == ")")
        if parentheses != 0 or token == ")":
            continue
        if token == "{" and (depth := depth + 1) == 1:
            opened = match.start()
        elif (token == "}" and (depth := depth - 1) == 0) or (token == ";" and depth == 0):
            yield (
                (code[start:opened], code[opened + 1 : match.start()])
                if token == "}"
                else (code[start : match.start()], None)
            )
            start = match.end()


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
