"""The one record behind the Check panel, the reports and the exit code."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from .fixes import Fix


class Severity(StrEnum):
    ERROR = "error"  # the simulator would refuse it, crash or hang, or it cannot be exported
    WARNING = "warning"  # it loads and misbehaves
    NOTE = "note"  # advice


@dataclass(frozen=True)
class Finding:
    code: str
    severity: Severity
    subject: str  # an object's, material's or collection's name, or `file:line`
    message: str
    remedy: str
    fix: Fix | None = None


@dataclass(frozen=True)
class Rule:
    """A kind of finding. Declare it at a module's top level, where the reference page finds it."""

    code: str
    severity: Severity
    summary: str
    remedy: str

    def found(self, subject: str, message: str = "", fix: Fix | None = None) -> Finding:
        return Finding(self.code, self.severity, subject, message or self.summary, self.remedy, fix)


def error(code: str, summary: str, remedy: str) -> Rule:
    return Rule(code, Severity.ERROR, summary, remedy)


def warning(code: str, summary: str, remedy: str) -> Rule:
    return Rule(code, Severity.WARNING, summary, remedy)


def note(code: str, summary: str, remedy: str) -> Rule:
    return Rule(code, Severity.NOTE, summary, remedy)


def has_errors(findings: Iterable[Finding]) -> bool:
    return any(finding.severity is Severity.ERROR for finding in findings)


def gravest_first(findings: Iterable[Finding]) -> list[Finding]:
    """Without repeats."""
    order = list(Severity)
    return sorted(dict.fromkeys(findings), key=lambda finding: order.index(finding.severity))
