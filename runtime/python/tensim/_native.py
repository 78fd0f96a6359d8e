"""Calls the runtime, through the plain C interface of bridge.cpp. ctypes releases the GIL for each call."""

import ctypes
import functools
import json
import sys
import threading
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._diagnostics import Error, Json, error_in

Array = NDArray[Any]

LIBRARY = Path("lib", "tensim", "libtensim_python.so")
NOTHING = np.empty(0, np.uint8)


@functools.cache
def library() -> ctypes.CDLL:
    # The package lies at most four folders below the prefix that it is installed in, or below the build folder.
    prefixes = [*Path(__file__).absolute().parents[1:5], Path(sys.prefix)]
    found = next((prefix / LIBRARY for prefix in prefixes if (prefix / LIBRARY).is_file()), None)
    if found is None:
        raise Error(f"{LIBRARY} was not found: install tensim with pip, or build it and put build/python on PYTHONPATH")
    loaded = ctypes.CDLL(str(found))
    loaded.tensim_call.argtypes = [ctypes.c_char_p, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p, ctypes.c_size_t]
    loaded.tensim_call.restype = ctypes.c_char_p
    return loaded


def exchange(request: Json, source: Array = NOTHING, target: Array = NOTHING) -> Json:
    text = json.dumps(request, separators=(",", ":")).encode()
    source = np.ascontiguousarray(source)
    answer = library().tensim_call(text, source.ctypes.data, source.nbytes, target.ctypes.data, target.nbytes)
    if answer is None:
        raise MemoryError
    reply: Json = json.loads(answer)
    return reply


def call(operation: str, source: Array = NOTHING, target: Array = NOTHING, **arguments: Any) -> Json:
    """`target` must be contiguous, and is filled."""
    reply = exchange({"operation": operation, **arguments}, source, target)
    if error := error_in(reply):
        raise error
    return reply


def call_interruptibly(operation: str, device: int, **arguments: Any) -> tuple[Json, BaseException | None]:
    """Returns the reply, and what a signal handler raised meanwhile, in which case the call was cut short.

    Python runs its handlers only on the main thread and between bytecodes, so the call gets a thread of its own.
    """
    outcome: list[Json | Exception] = []
    watched, done = threading.Event(), threading.Event()

    def work() -> None:
        watched.wait()  # Until then, an interruption could not cancel the call.
        try:
            outcome.append(exchange({"operation": operation, "device": device, **arguments}))
        except Exception as error:
            outcome.append(error)
        done.set()

    interruption = None
    threading.Thread(target=work, name="tensim", daemon=True).start()
    try:
        watched.set()
        while not done.wait(0.1):  # The signal may have gone to another thread, and then wakes nobody.
            pass
    except BaseException as raised:
        interruption = raised
        watched.set()
        while not done.wait(0.01):  # A request that comes before the call has begun is lost.
            call("cancel", device=device)
    if isinstance(outcome[0], Exception):
        raise interruption or outcome[0]
    return outcome[0], interruption
