"""Checking whole mods."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

from . import _native
from ._findings import Finding, to_finding

Path: TypeAlias = str | os.PathLike[str]


@dataclass(frozen=True)
class Mod:
    """What a mod was taken for."""

    root: str
    language: str
    game: str | None


class Findings(list[Finding]):
    """The findings of a check, by file and place."""

    files: int
    """How many files were checked."""
    mods: list[Mod]
    remarks: list[str]
    """What to know about the run itself, such as a folder that was passed over."""


def check(
    paths: Path | Iterable[Path] = ".",
    *,
    game: str | None = None,
    base: Path | None = None,
    mods: Path | Iterable[Path] = (),
    script_docs: Path | None = None,
    schemas: Path | None = None,
    language: str | None = None,
    dialect: str | None = None,
    libraries: Path | Iterable[Path] = (),
    select: str | Iterable[str] = (),
    ignore: str | Iterable[str] = (),
    notes: bool = False,
    isolated: bool = False,
) -> Findings:
    """What is wrong in the mods under `paths`. The options are the flags of `modlang check`."""
    options = {
        "game": game,
        "base": base,
        "mods": listed(mods),
        "script_docs": script_docs,
        "schemas": schemas,
        "language": language,
        "dialect": dialect,
        "libraries": listed(libraries),
        "select": listed(select),
        "ignore": listed(ignore),
        "notes": notes,
        "isolated": isolated,
    }
    (checked, remarks), diagnostics = _native.check(listed(paths), options)
    findings = Findings(map(to_finding, diagnostics))
    findings.files = checked["files"]
    findings.mods = [Mod(**fields) for fields in checked["mods"]]
    findings.remarks = remarks
    return findings


def listed(one_or_many: Path | Iterable[Path]) -> list[Path]:
    return [one_or_many] if isinstance(one_or_many, str | os.PathLike) else list(one_or_many)
