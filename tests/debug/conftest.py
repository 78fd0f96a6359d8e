import re
import shutil
from dataclasses import dataclass

import pytest

MARK = "@@next command@@"


@dataclass
class Transcript:
    code: int
    greeting: str
    answers: list
    farewell: str

    def __str__(self):
        return "\n(gdb)\n".join([self.greeting, *self.answers, self.farewell])


def grid(text):
    """The cells of a printed tile, without its headings."""
    return [line.split("|")[1].split() for line in text.splitlines() if re.match(r" *\d+ \|", line)]


def line_of(text):
    """The source line that gdb showed last."""
    return int(re.findall(r"^(?:0x\w+\t)?(\d+)\t", text, re.MULTILINE)[-1])


@pytest.fixture
def needs_gdb():
    if not shutil.which("gdb-multiarch"):
        pytest.skip("gdb-multiarch is not installed")


@pytest.fixture
def gdb(tensim, needs_gdb):
    """Runs `tensim debug` with a real gdb, and gives what each command printed."""

    def run(case, commands, *flags):
        words = [word for command in commands for word in ("-ex", f"echo {MARK}", "-ex", command)]
        text, code = tensim.finish("debug", case, *flags, "--", "-nx", "-batch", *words, "-ex", f"echo {MARK}")
        greeting, *answers, farewell = text.split(MARK)
        assert len(answers) == len(commands), text
        return Transcript(code, greeting, answers, farewell)

    return run
