"""The state blocks of Eternity and ZDoom."""

from typing import Any, Literal, TypedDict

from . import _native
from ._findings import result_of


class Table(TypedDict):
    states: list[dict[str, Any]]
    labels: dict[str, int]
    removed: list[str]
    outside_gotos: list[dict[str, Any]]


def table(block: str | bytes, *, dialect: Literal["eternity", "zdoom"] = "eternity") -> Table:
    """The states and labels of a bare block, as the engine holds them."""
    data = block.encode() if isinstance(block, str) else block
    resolved: Table = result_of(_native.decorate_table(data, dialect))
    return resolved
