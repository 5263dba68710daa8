"""From a rig to its files, by way of the rules. The panels and the command line both come here."""

from importlib import import_module

from ..formats.errors import FormatError
from ..rig.errors import StockrigError
from ..rig.vehicle import Rig
from ..rules.check import check
from ..rules.findings import error, gravest_first, has_errors
from .outputs import Export, Output, Request

CANNOT_EXPORT = error(
    "cannot-export",
    "The vehicle is past one of Stockrig's limits, or a file that it needs cannot be used.",
    "Deal with the cause that the message names, and export again.",
)


def prepare(rig: Rig, request: Request) -> Export:
    """Everything but the writing."""
    findings, outputs = check(rig), []
    if not has_errors(findings):
        try:
            for result in import_module(f".{rig.target}", __package__).export(rig, request):
                outputs.append(result) if isinstance(result, Output) else findings.append(result)
        except (StockrigError, FormatError, OSError) as failure:
            findings.append(CANNOT_EXPORT.found(rig.name, str(failure)))
    return Export([] if has_errors(findings) else outputs, gravest_first(findings))
