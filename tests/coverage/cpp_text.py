"""Reads C++ as text, well enough to find its includes and what it declares."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

BLACKHOLE = {"ARCH_BLACKHOLE": True, "ARCH_WORMHOLE": False, "ARCH_QUASAR": False, "ARCH_GRAYSKULL": False}
NOT_NAMES = {"__attribute__", "alignas", "decltype", "noexcept", "requires", "static_assert", "sizeof", "defined"}
NOT_CODE = re.compile(
    r"""(#\s*include\s*["<][^">\n]*[">])|//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"|(?<!\w)'(?:\\.|[^'\\\n])'"""
)
DIRECTIVE = re.compile(r"^[ \t]*#[ \t]*(\w+)(.*)", re.M)


def holds(condition: str, macros: Mapping[str, bool]) -> bool | None:
    """Whether a preprocessor condition holds. None if it depends on a macro that is not given."""
    condition = re.sub(r"defined\s*\(\s*(\w+)\s*\)|defined\s+(\w+)", r"\1\2", condition)
    while group := re.search(r"\(([^()]*)\)", condition):
        value = {True: "1", False: "0", None: "?"}[holds(group[1], macros)]
        condition = f"{condition[: group.start()]} {value} {condition[group.end() :]}"
    for operator, decides in (("||", True), ("&&", False)):
        if operator in condition:
            parts = [holds(part, macros) for part in condition.split(operator)]
            return decides if decides in parts else None if None in parts else not decides
    term = condition.strip()
    known = {"0": False, "1": True, **macros}.get(term.lstrip("! "))
    return None if known is None else known != term.startswith("!")


@dataclass
class Source:
    """A file without comments, strings and the branches that cannot be taken."""

    code: str = ""
    includes: dict[str, bool] = field(default_factory=dict)  # Whether each is outside all undecided branches.
    macros: dict[str, str] = field(default_factory=dict)  # With their parameters and bodies.


def read_source(text: str, macros: Mapping[str, bool]) -> Source:
    text = NOT_CODE.sub(lambda match: match[1] or " ", text.replace("\\\n", " "))
    code, *rest = DIRECTIVE.split(text)
    source = Source(code)
    branches: list[list[bool | None]] = []
    for directive, argument, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        if directive.startswith("if"):
            is_guard = directive == "ifndef" and re.search(rf"#\s*define\s+{re.escape(argument.strip())}\b", text)
            branches.append([True if is_guard else holds("!" * (directive == "ifndef") + argument, macros)])
        elif directive in ("elif", "else") and branches:
            branches[-1].append(holds(argument, macros) if directive == "elif" else True)
        elif directive == "endif" and branches:
            branches.pop()
        if any(last is False or True in earlier for *earlier, last in branches):
            continue
        source.code += after
        if directive == "include" and (name := re.match(r'\s*["<](.*)[">]', argument)):
            source.includes[name[1]] = source.includes.get(name[1]) or all(None not in chain for chain in branches)
        elif directive == "define" and (name := re.match(r"\s*(\w+)(.*)", argument)):
            source.macros[name[1]] = source.macros.get(name[1], "") + name[2]
    return source


def code_for_blackhole(text: str) -> str:
    return read_source(text, BLACKHOLE).code


def without_nested(text: str, opening: str, closing: str) -> str:
    pattern = re.compile(f"{re.escape(opening)}[^{re.escape(opening + closing)}]*{re.escape(closing)}")
    while pattern.search(text):
        text = pattern.sub("\0", text)
    return text


def outline(head: str) -> str:
    """The start of a declaration, with @ for each pair of parentheses and without template arguments."""
    head = re.sub(r"\[\[.*?\]\]|<<|<=", " ", head, flags=re.S)
    head = without_nested(without_nested(head, "(", ")").replace("\0", "@"), "<", ">").replace("\0", " ")
    return re.sub(r"\b(__attribute__|alignas|decltype)\s*@", " ", head)


def function_name(head: str) -> str | None:
    """The name in what stands before a function's body."""
    head = outline(head)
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


def namespaces(code: str) -> set[str]:
    return {name for path in re.findall(r"\bnamespace\s+([\w:]+)\s*\{", code) for name in path.split("::")}


def enumerators(body: str) -> list[str]:
    return re.findall(r"(?:^|,)\s*([A-Za-z_]\w*)", without_nested(body, "(", ")"))


def declarations(code: str, owner: str = "") -> Iterator[tuple[str, str, str | None]]:
    """Each name outside functions: its class or enumeration, itself, and its body if it is a function that has one."""
    for raw, body in blocks(code):
        head = re.sub(r"\b(public|private|protected)\s*:(?!:)", " ", outline(raw))
        if body is not None and re.search(r"\bnamespace\b|^\s*extern\s*$", head):
            yield from declarations(body, owner)
        elif kind := re.search(r"\b(enum\s+class|enum\s+struct|enum|class|struct|union)\b\s*(\w*)[^@=]*$", head):
            yield owner, kind[2], None
            if kind[1].startswith("enum"):
                scopes = (kind[2], owner) if kind[1] == "enum" else (kind[2],)
                yield from ((scope, name, None) for name in enumerators(body or "") for scope in scopes)
            else:
                yield from declarations(body or "", kind[2] or owner or "?")
        elif "operator" in head or re.search(r"\busing\s+namespace\b|\bstatic_assert\b", head):
            continue
        elif name := function_name(head.partition("=")[0]):
            yield owner, name.rpartition(":")[2], body
        else:
            names = re.findall(r"([A-Za-z_]\w*)\s*(?:\[[^=,]*\]|:\s*\d+)?\s*(?:=[^,]*)?(?:,|$)", head)
            yield from ((owner, name, None) for name in names)
