"""A reader of text files that owes nothing to Stockrig's. It knows no includes or quirks."""

import re


class Node(list):
    """A block: its words, and its inner blocks as (name, Node)."""

    def all(self, name):
        return [item[1] for item in self if isinstance(item, tuple) and item[0] == name.lower()]

    def __getitem__(self, key):
        return self.all(key)[-1] if isinstance(key, str) else super().__getitem__(key)

    def walk(self, above=""):
        """Each block below, as (lower-cased path, Node)."""
        for name, inner in (item for item in self if isinstance(item, tuple)):
            yield above + name, inner
            yield from inner.walk(f"{above}{name}/")

    @property
    def words(self):
        return [item for item in self if isinstance(item, str)]

    def numbers(self, name, *default):
        found = self.all(name)
        return [float(word.rstrip(",")) for word in found[-1]] if found else list(default)


def text_in(path):
    content = path.read_bytes()
    return content.decode("utf-16" if content[:2] == b"\xff\xfe" else "latin-1")


def read(path):
    text = text_in(path).split("\n", 1)[1]
    stack = [Node()]
    for word in re.findall(r'"[^"]*"|[()]|[^\s()]+', text):
        if word == "(":
            name = stack[-1].pop().lower()
            stack[-1].append((name, inner := Node()))
            stack.append(inner)
        elif word == ")":
            stack.pop()
        else:
            stack[-1].append(word.strip('"'))
    (root,) = stack
    return root


def entries(path):
    """Each block, as (lower-cased path, its values)."""
    return [(name, block.words) for name, block in read(path).walk()]
