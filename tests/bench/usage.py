"""What a command uses: time and memory.

A child's peak memory counts its parent's, so a small process, this file run as a script, stands between the two.
"""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from typing import NamedTuple


class Usage(NamedTuple):
    wall: float
    cpu: float
    peak_bytes: int


def of(command: Sequence[str | os.PathLike[str]]) -> Usage:
    """Ends the benchmark if the command fails, as `tensim run` does when a bit differs."""
    result = subprocess.run([sys.executable, "-S", __file__, *command], capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise SystemExit(f"{result.stderr}{' '.join(map(str, command))} has failed")
    wall, cpu, peak = result.stdout.split()
    return Usage(float(wall), float(cpu), int(peak))


def main(command: list[str]) -> int:
    start = time.perf_counter()
    child = os.posix_spawnp(command[0], command, os.environ, file_actions=[(os.POSIX_SPAWN_DUP2, 2, 1)])
    _, status, used = os.wait4(child, 0)
    unit = 1 if sys.platform == "darwin" else 1024
    print(time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss * unit)
    return int(status != 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
