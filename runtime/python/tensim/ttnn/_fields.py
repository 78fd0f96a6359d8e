"""ttnn's descriptors are C++ structs: they check the type of what they are given, and keep a copy of it.

A script that changes a kernel after putting it in a program must see here what it would see on a card.
"""

import array
import copy
from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from .._diagnostics import MissingName

T = TypeVar("T")
Take = Callable[[Any], T]


def words(values: Iterable[int]) -> list[int]:
    try:
        return array.array("I", list(values)).tolist()
    except OverflowError:
        raise TypeError("expected integers from 0 to 2**32 - 1; write a negative one as `value & 0xFFFFFFFF`") from None


def word(value: int) -> int:
    return words([value])[0]


def instance(*classes: type[T]) -> Take[T]:
    def take(value: Any) -> T:
        if not isinstance(value, classes):
            raise TypeError(f"expected {' or '.join(cls.__name__ for cls in classes)}, not {type(value).__name__}")
        return copy.copy(value)

    return take


def optional(take: Take[T]) -> Take[T | None]:
    return lambda value: None if value is None else take(value)


def list_of(take: Take[T]) -> Take[list[T]]:
    def take_all(values: Any) -> list[T]:
        if isinstance(values, str | dict):
            raise TypeError(f"expected a list, not {type(values).__name__}")
        return [take(value) for value in values]

    return take_all


def named(take: Take[T]) -> Take[list[tuple[str, T]]]:
    def take_pair(pair: Any) -> tuple[str, T]:
        if not isinstance(pair, tuple | list) or len(pair) != 2 or not isinstance(pair[0], str):
            raise TypeError(f"expected pairs of a name and a value, not {pair!r}")
        return pair[0], take(pair[1])

    return list_of(take_pair)


class Field(Generic[T]):
    """With `detached`, reading gives a new list of the same items, so that appending to it changes nothing."""

    def __init__(self, take: Take[T], detached: bool = False) -> None:
        self.take = take
        self.detached = detached

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, struct: object, owner: type | None = None) -> T:
        value: T = self if struct is None else vars(struct)[self.name]  # type: ignore[assignment]
        return copy.copy(value) if self.detached and struct is not None else value

    def __set__(self, struct: object, value: Any) -> None:
        try:
            vars(struct)[self.name] = self.take(value)
        except TypeError as error:
            raise TypeError(f"{type(struct).__name__}.{self.name}: {error}") from None


class Struct:
    def __setattr__(self, name: str, value: Any) -> None:
        if not isinstance(getattr(type(self), name, None), Field):
            raise MissingName(f"tensim cannot set {type(self).__name__}.{name}")
        super().__setattr__(name, value)

    def __copy__(self: T) -> T:
        twin = object.__new__(type(self))
        for name, value in vars(self).items():
            setattr(twin, name, value)
        return twin

    def __deepcopy__(self: T, memo: object) -> T:
        return copy.copy(self)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items() if not name.startswith("_"))
        return f"{type(self).__name__}({fields})"
