"""Check, read and evaluate game-modding languages as their engines do."""

from . import _native, ceg, clausewitz, decorate, effect, gdl
from ._check import Findings, Mod, check
from ._findings import Edit, Finding, Fix, ModlangError, ModlangWarning, Related

__version__ = _native.VERSION

__all__ = [
    "Edit",
    "Finding",
    "Findings",
    "Fix",
    "Mod",
    "ModlangError",
    "ModlangWarning",
    "Related",
    "ceg",
    "check",
    "clausewitz",
    "decorate",
    "effect",
    "gdl",
]
