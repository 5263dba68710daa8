"""A report as one self-contained web page."""

from collections import Counter
from collections.abc import Sequence
from html import escape
from typing import Any

from ..rules.findings import Severity

STYLE = """
:root { color-scheme: light dark; font: 15px/1.45 system-ui, sans-serif }
body { max-width: 70rem; margin: 2rem auto; padding: 0 1rem }
summary { cursor: pointer; font-weight: 600; padding: .5rem 0; overflow-wrap: anywhere }
table { border-collapse: collapse; width: 100%; margin-bottom: 1rem }
td { border-top: 1px solid #8884; padding: .4rem .6rem; vertical-align: top }
td:nth-child(2) { width: 25%; overflow-wrap: anywhere }
small, summary span { opacity: .7; font-weight: 400 }
b { border-radius: .3rem; color: #fff; padding: .1rem .45rem; font-size: .8rem }
.error { background: #c62828 } .warning { background: #a86400 } .note { background: #546e7a }
"""


def _tally(findings: Sequence[dict[str, str]]) -> str:
    counts = Counter(finding["severity"] for finding in findings)
    words = [
        f"{counts[kind]} {kind}{'s' * (counts[kind] > 1)}" for kind in Severity if counts[kind]
    ]
    return ", ".join(words) or "nothing found"


def _row(finding: dict[str, str]) -> str:
    return (
        '<tr><td><b class="{severity}">{severity}</b></td><td>{subject}</td>'
        "<td>{message}<br><small>{remedy} ({code})</small></td></tr>"
    ).format_map({name: escape(value) for name, value in finding.items()})


def _section(record: dict[str, Any]) -> str:
    findings = record["findings"]
    outputs = "".join(f"<li>{escape(path)}</li>" for path in record["outputs"])
    return (
        f"<details{' open' * bool(findings)}><summary>{escape(record['path'])} "
        f"<span>{_tally(findings)}</span></summary>"
        f"<table>{''.join(map(_row, findings))}</table><ul>{outputs}</ul></details>\n"
    )


def render(records: Sequence[dict[str, Any]]) -> str:
    findings = [finding for record in records for finding in record["findings"]]
    failed_first = sorted(records, key=lambda record: (record["ok"], not record["findings"]))
    return (
        '<!doctype html>\n<html lang="en"><meta charset="utf-8"><title>Stockrig report</title>'
        f"<style>{STYLE}</style>\n<h1>Stockrig report</h1>\n"
        f"<p>Files: {len(records)}. In all, {_tally(findings)}.</p>\n"
        f"{''.join(map(_section, failed_first))}</html>\n"
    )
