"""The expressions of Hammerwatch effects."""

from collections.abc import Mapping

from . import _native
from ._findings import result_of


def eval(
    text: str, variables: Mapping[str, float] | None = None, *, lenient: bool = False, seed: int = 0
) -> float:
    """The value of an expression. The game's own variables are in scope, with their defaults."""
    reply = _native.effect_eval(text, list((variables or {}).items()), lenient, seed)
    return float(result_of(reply))
