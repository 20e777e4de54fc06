"""Paradox script and saves as dicts and lists, by the rules of `modlang clausewitz json`.

A save may be plain, zipped or binary. These options are shared:

- `game`: where neither a save's header nor the mod around a file tells.
- `member`: a part of a zipped save, such as `"meta"`, in place of the gamestate.
- `tokens`: the file that gives the names in a binary save.
- `duplicate_keys`: a repeated key has the list of its values (`"group"`), has its last value
  (`"last"`), or stays in a list of pairs (`"key-value-pairs"`).
- `narrow`: which scalars become numbers and booleans.
- `strict`: whether a syntax error raises `ModlangError`, or is repaired with a warning.
"""

import os
import pathlib
from decimal import Decimal
from typing import Any, Literal, TypeAlias, overload

from . import _native
from ._check import Path
from ._findings import result_of

DuplicateKeys: TypeAlias = Literal["group", "last", "key-value-pairs"]
Narrowing: TypeAlias = Literal["all", "unquoted", "none"]
Scalar: TypeAlias = str | int | float | bool


def loads(
    data: bytes | str,
    *,
    game: str | None = None,
    member: str | None = None,
    tokens: Path | None = None,
    duplicate_keys: DuplicateKeys = "group",
    narrow: Narrowing = "all",
    strict: bool = True,
) -> Any:
    """A whole script or save."""
    request = {"content": data, "game": game, "member": member, "tokens": tokens}
    return result_of(_native.clausewitz_load(request, duplicate_keys, narrow), strict=strict)


def load(
    path: Path,
    *,
    game: str | None = None,
    member: str | None = None,
    tokens: Path | None = None,
    duplicate_keys: DuplicateKeys = "group",
    narrow: Narrowing = "all",
    strict: bool = True,
) -> Any:
    """The whole script or save in a file."""
    request = {"content": pathlib.Path(path), "game": game, "member": member, "tokens": tokens}
    return result_of(_native.clausewitz_load(request, duplicate_keys, narrow), strict=strict)


def get(
    source: bytes | Path,
    path: str,
    *,
    game: str | None = None,
    member: str | None = None,
    tokens: Path | None = None,
    duplicate_keys: DuplicateKeys = "group",
    narrow: Narrowing = "all",
    strict: bool = True,
) -> list[Any]:
    """The values at a path such as `country/*/name`. Nothing else is built.

    `source` is the text, the bytes, or a `pathlib.Path`.
    """
    request = {"content": _content(source), "game": game, "member": member, "tokens": tokens}
    reply = _native.clausewitz_get(request, path, duplicate_keys, narrow)
    values: list[Any] = result_of(reply, strict=strict)
    return values


@overload
def set(
    source: str,
    path: str,
    value: Scalar,
    *,
    script: bool = ...,
    game: str | None = ...,
    member: str | None = ...,
) -> str: ...
@overload
def set(
    source: bytes,
    path: str,
    value: Scalar,
    *,
    script: bool = ...,
    game: str | None = ...,
    member: str | None = ...,
) -> bytes: ...
@overload
def set(
    source: os.PathLike[str],
    path: str,
    value: Scalar,
    *,
    script: bool = ...,
    game: str | None = ...,
    member: str | None = ...,
) -> int: ...
def set(
    source: bytes | Path,
    path: str,
    value: Scalar,
    *,
    script: bool = False,
    game: str | None = None,
    member: str | None = None,
) -> Any:
    """Replaces the values at `path`, and keeps every other byte.

    Text and bytes come back edited. A `pathlib.Path` is edited in place, atomically, and the
    number of places that changed comes back. With `script`, `value` is written as it is given,
    such as `"{ 1 2 3 }"`.
    """
    request = {"content": _content(source), "game": game, "member": member, "tokens": None}
    return result_of(_native.clausewitz_set(request, path, _spelt(value), script))


def _content(source: bytes | Path) -> bytes | Path:
    if isinstance(source, str) and "=" not in source and os.path.isfile(source):
        raise TypeError("a str is taken as script; give the file as a pathlib.Path")
    return source


def _spelt(value: Scalar) -> str:
    """`value` as the games write it: they know no exponent."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        number = Decimal(str(value))
        if not number.is_finite():
            raise ValueError(f"script has no number {value}")
        return f"{number:f}"
    if isinstance(value, str | int):
        return str(value)
    raise TypeError(
        "a value is a str, a number or a bool; write a block as a str, with script=True"
    )
