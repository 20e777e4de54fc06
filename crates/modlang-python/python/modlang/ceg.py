"""The operator strings of Spring and Recoil explosions."""

from typing import Literal

from . import _native
from ._findings import result_of


def eval(
    text: str,
    *,
    components: int | None = None,
    type: Literal["float", "int", "bool"] = "float",
    index: int = 0,
    damage: float = 0,
    direction: tuple[float, float, float] = (0, 1, 0),
    seed: int = 0,
    count: int = 1,
) -> list[list[float | None]]:
    """The components of `count` particles. One that the string does not write is `None`."""
    explosion = {
        "components": components,
        "store": type,
        "index": index,
        "damage": damage,
        "direction": direction,
        "seed": seed,
        "count": count,
    }
    particles = result_of(_native.ceg_eval(text, explosion))
    # A value that is not finite comes as its name.
    return [[float(it) if isinstance(it, str) else it for it in values] for values in particles]
