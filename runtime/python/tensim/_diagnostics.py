"""What tensim says about a launch, as values, exceptions and warnings."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]


@dataclass(frozen=True)
class Location:
    """A place in a kernel. `line` is 0 if only the file is known."""

    file: str
    line: int
    note: str = ""
    processor: str | None = None
    cycle: int | None = None
    cores: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True)
class Diagnostic:
    """One finding. The first location is the guilty one, and `str` gives the text that `tensim run` prints."""

    kind: str
    severity: str
    message: str
    locations: tuple[Location, ...] = ()
    help: str = ""
    notes: tuple[str, ...] = ()
    text: str = field(default="", repr=False)

    def __str__(self) -> str:
        return self.text or self.message


def diagnostics_in(reply: Json) -> tuple[Diagnostic, ...]:
    def location(place: Json) -> Location:
        cores = tuple((x, y) for x, y in place.get("cores", ()))
        return Location(
            place["file"], place["line"], place.get("note", ""), place.get("processor"), place.get("cycle"), cores
        )

    return tuple(
        Diagnostic(
            d["kind"],
            d["severity"],
            d["message"],
            tuple(map(location, d["locations"])),
            d["help"],
            tuple(d["notes"]),
            d["text"],
        )
        for d in reply.get("diagnostics", ())
    )


class Error(RuntimeError):
    """The base of tensim's exceptions. ttnn raises `RuntimeError` too."""

    KIND = "environment"

    def __init__(self, message: str, diagnostics: Sequence[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.diagnostics = tuple(diagnostics) or (Diagnostic(self.KIND, "error", message),)

    @property
    def diagnostic(self) -> Diagnostic:
        """The first that is an error."""
        return next(d for d in self.diagnostics if d.severity == "error")


class BadInput(Error):
    """A tensor or a descriptor that no device could take."""

    KIND = "bad-input"


class CompileError(Error):
    """A kernel that cannot be built."""

    KIND = "compile-error"


class Unsupported(Error, NotImplementedError):
    """Something that ttnn or the card has, and tensim lacks."""

    KIND = "unsupported"


class KernelFault(Error):
    """A kernel did something wrong. The device can run the next program."""


class KernelWarning(UserWarning):
    """Carries a diagnostic whose severity is `warning`."""

    def __init__(self, message: str, diagnostic: Diagnostic | None = None) -> None:
        super().__init__(message)
        self.diagnostic = diagnostic


class MissingName(Unsupported, AttributeError):
    """As an `AttributeError`, it leaves `hasattr` working."""


def error_in(reply: Json) -> Error | None:
    diagnostics = diagnostics_in(reply)
    errors = [d for d in diagnostics if d.severity == "error"]
    if not errors:
        return None
    classes: dict[str, type[Error]] = {cls.KIND: cls for cls in (Error, BadInput, CompileError, Unsupported)}
    # A kind such as `too-big` or `arg-range` can be found before the kernels start, too.
    before_start = BadInput if not errors[0].locations else CompileError
    chosen = classes.get(errors[0].kind, KernelFault if "cycles" in reply else before_start)
    return chosen("\n".join(map(str, errors)), diagnostics)
