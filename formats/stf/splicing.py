"""A file with all that it includes, as one text that reads the same wherever it is put."""

from collections.abc import Iterator

from .reader import Document
from .source import LINE_END, Source, legible


def spliced(document: Document) -> str:
    """Without the first line, which is never read. An include that is missing stays."""
    found = (include for include in document.includes if include.is_found)
    included = list(zip(found, document.sources[1:], strict=True))

    def pieces(source: Source) -> Iterator[str]:
        done = source.second_line
        for include, inner in included:
            if include.word.source is source:
                yield from (source.text[done : include.word.start], "\n", *pieces(inner), "\n")
                done = include.end
        yield source.text[done:]

    text = legible("".join(pieces(document.sources[0]))).replace("\0", " ")
    return LINE_END.sub("\n", text).strip()
