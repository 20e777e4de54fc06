"""Xconq's game modules."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypeAlias, TypedDict

from . import _native
from ._check import Path, listed
from ._findings import result_of

Dialect: TypeAlias = Literal["announced", "xconq"]
Value: TypeAlias = "int | str | list[Value]"


class Table(TypedDict):
    rows: list[str]
    columns: list[str]
    cells: list[list[int]]


def eval(text: str, *, dialect: Dialect = "announced") -> "Value | None":
    """The value of the last form. A string says what it is: `"str:text"`, `"sym:name"`, `"unit:0"`."""
    value: Value | None = result_of(_native.gdl_eval(text, dialect))
    return value


def table(
    path: Path,
    *names: str,
    dialect: Dialect | None = None,
    variants: Mapping[str, int] | None = None,
    libraries: Path | Iterable[Path] = (),
    strict: bool = True,
) -> dict[str, Table]:
    """The tables with these names, or else each that the game fills.

    Unless `strict`, errors in the game are only warned of.
    """
    settings = list((variants or {}).items())
    reply = _native.gdl_table(path, names, dialect, settings, listed(libraries))
    tables: dict[str, Table] = result_of(reply, strict=strict)
    return tables
