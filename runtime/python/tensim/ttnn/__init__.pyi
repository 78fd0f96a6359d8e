# Without the module's `__getattr__`, so that a type checker names each call that tensim lacks.
from ._names import *  # noqa: F403
