from collections.abc import Iterator

from ...formats.stf.reader import Document
from ...rules.findings import Finding
from .materials import MaterialBuilder
from .vehicle import Built


def adopt(document: Document, built: Built, materials: MaterialBuilder) -> Iterator[Finding]:
    yield from ()
