"""Every rule that applies to a rig."""

from importlib import import_module

from ..rig.vehicle import Rig
from . import losses
from .findings import Finding, gravest_first, has_errors


def check(rig: Rig) -> list[Finding]:
    findings = [finding for member in rig.family() for finding in losses.check(member)]
    if not has_errors(findings):  # a target's rules may count on meshes, and on finite numbers
        findings += import_module(f".{rig.target}", __package__).check(rig)
    return gravest_first(findings)
