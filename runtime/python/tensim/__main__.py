"""Runs a script or a module, in which `import ttnn` then gives tensim's."""

import argparse
import json
import os
import sys
from pathlib import Path

from . import Error, _options


def grid(text: str) -> list[int]:
    width, height = text.lower().split("x")
    return [int(width), int(height)]


def parser() -> argparse.ArgumentParser:
    usage = "python -m tensim [OPTION]... (SCRIPT | -m MODULE | -c CODE) [ARGUMENT]..."
    made = argparse.ArgumentParser("python -m tensim", usage, __doc__, allow_abbrev=False)
    made.add_argument("--grid", type=grid, metavar="WxH", help="the worker grid, up to 13x10 (default 11x10)")
    made.add_argument("--max-cycles", type=int, metavar="N", help="stop a program after N cycles")
    made.add_argument("--threads", type=int, metavar="N", help="host threads for tile arithmetic (default: all CPUs)")
    made.add_argument("--seed", type=int, metavar="N", help="vary the latencies; the same N gives the same run")
    for flag, effect in (("--suppress", "do not report these kinds"), ("--error", "report these kinds as errors")):
        made.add_argument(flag, type=lambda text: text.split(","), action="extend", metavar="KIND,...", help=effect)
    made.add_argument("--strict", action="store_true", default=None, help="refuse what a card's build would")
    made.add_argument("--no-checks", dest="checks", action="store_false", default=None, help="skip the optional checks")
    made.add_argument("--stop-on-nonfinite", action="store_true", default=None, help="stop at a NaN or an infinity")
    made.add_argument("--timing-only", action="store_true", default=None, help="count cycles, and compute no tensors")
    made.add_argument("-m", dest="module", nargs=argparse.REMAINDER, help="run a module, such as pytest")
    made.add_argument("-c", dest="code", nargs=argparse.REMAINDER, help="run a string")
    made.add_argument("script", nargs=argparse.REMAINDER, help=argparse.SUPPRESS)
    return made


def main() -> None:
    settings = vars(parser().parse_args())
    module, code, script = (settings.pop(name) for name in ("module", "code", "script"))
    command = ["-m", *module, *script] if module else ["-c", *code, *script] if code else script
    if not command:
        parser().error("name a script, or a module with -m")
    if command is script and not os.path.exists(script[0]):
        parser().error(f"there is no script {script[0]}. For launch files, use the `tensim` command")
    try:
        _options.configure(**{name: value for name, value in settings.items() if value is not None})
    except Error as error:
        parser().error(str(error))
    path = [str(Path(__file__).absolute().with_name("_alias")), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, path))
    os.environ[_options.INHERITED] = json.dumps(_options.current)
    if sys.flags.ignore_environment:
        parser().error("this needs PYTHONPATH, which -E and -I turn off")
    # A new interpreter gives the script just the arguments, path, tracebacks and exit status that it would have had.
    flags = sys.orig_argv[1 : -len(sys.argv) - 1] if sys.orig_argv[-len(sys.argv) - 1] == "-m" else []
    os.execv(sys.executable, [sys.executable, *flags, *command])


if __name__ == "__main__":
    main()
