"""Findings as objects, exceptions and warnings."""

import warnings
from dataclasses import dataclass
from typing import Any, Literal


@dataclass(frozen=True)
class Edit:
    """New text for the bytes from `start` to `end`."""

    start: int
    end: int
    replacement: str


@dataclass(frozen=True)
class Fix:
    """A change that mends a finding. Unless it is `safe`, it is a guess."""

    title: str
    safe: bool
    edits: tuple[Edit, ...]


@dataclass(frozen=True)
class Related:
    """Another place that explains a finding."""

    message: str
    file: str
    line: int
    column: int
    start: int
    end: int


@dataclass(frozen=True)
class Finding:
    """What is wrong, and where. Lines and columns count from 1; `start` and `end` count bytes."""

    code: str
    severity: Literal["error", "warning", "note"]
    message: str
    file: str
    line: int
    column: int
    start: int
    end: int
    help: str | None
    fix: Fix | None
    related: tuple[Related, ...]

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}:{self.column}"
        return f"{place}: {self.severity}[{self.code}]: {self.message}"


class ModlangError(ValueError):
    """The input has errors. `diagnostics` holds them, with its warnings and notes."""

    def __init__(self, diagnostics: list[Finding]) -> None:
        super().__init__(diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        first, *others = (found for found in self.diagnostics if found.severity == "error")
        return f"{first} (and {len(others)} more)" if others else str(first)


class ModlangWarning(UserWarning):
    """The input gave a result, but very likely not the one that was meant."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding)
        self.finding = finding


def to_finding(fields: dict[str, Any]) -> Finding:
    fix = fields["fix"] and Fix(
        fields["fix"]["title"],
        fields["fix"]["safe"],
        tuple(Edit(**edit) for edit in fields["fix"]["edits"]),
    )
    related = tuple(Related(**place) for place in fields["related"])
    return Finding(**{**fields, "fix": fix, "related": related})


def result_of(reply: tuple[Any, list[dict[str, Any]]], *, strict: bool = True) -> Any:
    """The result of a native call. Unless `strict`, errors that left a result are only warned of."""
    result, findings = reply[0], [to_finding(fields) for fields in reply[1]]
    if (strict or result is None) and any(found.severity == "error" for found in findings):
        raise ModlangError(findings)
    for found in findings:
        if found.severity != "note":
            warnings.warn(ModlangWarning(found), stacklevel=3)
    return result
