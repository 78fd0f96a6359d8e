"""The small changes that make mutants of a kernel's text. Each keeps every line where it was."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

DROPS = {
    "drop a barrier": r"\w*(?:_barrier|_barrier_with_trid|writes_flushed)",
    "drop a wait": r"(?:cb_)?wait_front|tile_regs_wait|noc_semaphore_wait(?:_min)?|wait|wait_min",
    "drop a pop": r"(?:cb_)?pop_front",
    "drop an init": r"\w+_(?:un)?init(?:_short)?|compute_kernel_hw_startup",
}

# The calls whose arguments are shifted, and the positions of those arguments.
SHIFTS = {
    "shift a count": {
        r"(?:cb_)?(?:wait_front|pop_front|reserve_back|push_back)": [-1],
        r"noc_semaphore_(?:wait|wait_min|inc)": [1],
        r"noc_async_write_multicast\w*": [3],
        r"noc_semaphore_set_multicast\w*": [2],
    },
    "shift an index": {
        r"copy_tile|transpose_tile": [1, 2],
        r"(?:add|sub|mul|matmul)_tiles\w*|reduce_tile": [2, 3, 4],
        r"pack_tile": [0, 2],
        r"noc_async_(?:read|write)_(?:page|tile)|get_(?:common_)?arg_val": [0],
    },
}

CALL = re.compile(r"(?:\b\w+(?:\.|->))?\b(\w+)\s*(?:<[^;(){}]*>)?\(")
LOOP_BOUND = re.compile(r"\bfor \([^;()]*;\s*\w+ < ([^;&|?]+);")
NOT_CODE = re.compile(r'//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|^[ \t]*#(?:\\\n|[^\n])*', re.DOTALL | re.MULTILINE)


@dataclass(frozen=True)
class Mutation:
    operator: str
    start: int
    end: int
    replacement: str

    def apply(self, text: str) -> str:
        lost_lines = text.count("\n", self.start, self.end) - self.replacement.count("\n")
        return text[: self.start] + self.replacement + "\n" * lost_lines + text[self.end :]

    def line(self, text: str) -> int:
        return text.count("\n", 0, self.start) + 1


def arguments_from(code: str, start: int) -> list[tuple[int, int]]:
    """Where each argument starts and ends, given the place after the opening bracket. Empty if it is never closed."""
    spans = []
    depth = 0
    for at in range(start, len(code)):
        if depth == 0 and code[at] in ",)":
            spans.append((start, at))
            start = at + 1
            if code[at] == ")":
                return spans
        depth += (code[at] in "([{") - (code[at] in ")]}")
    return []


def shifted(operator: str, code: str, start: int, end: int) -> Iterator[Mutation]:
    value = code[start:end]
    for sign in "+" if value.strip() == "0" else "+-":
        yield Mutation(operator, start, end, f"({value.strip()}) {sign} 1")


def mutations_of_call(code: str, call: re.Match[str]) -> Iterator[Mutation]:
    spans = arguments_from(code, call.end())
    if not spans:
        return
    end = spans[-1][1] + 1
    is_statement = code[end:].lstrip().startswith(";") and code[: call.start()].rstrip().endswith(tuple(";{})"))
    for operator, names in DROPS.items():
        if is_statement and re.fullmatch(names, call[1]):
            yield Mutation(operator, call.start(), end, "(void)0")
    for operator, calls in SHIFTS.items():
        positions = [at for names, some in calls.items() if re.fullmatch(names, call[1]) for at in some]
        for position in positions:
            if position < len(spans) and code[slice(*spans[position])].strip():
                yield from shifted(operator, code, *spans[position])


def mutations_of(text: str) -> list[Mutation]:
    code = NOT_CODE.sub(lambda match: re.sub(r"[^\n]", " ", match[0]), text)
    found = [mutation for call in CALL.finditer(code) for mutation in mutations_of_call(code, call)]
    for loop in LOOP_BOUND.finditer(code):
        found.extend(shifted("shift a count", code, *loop.span(1)))
    return found
