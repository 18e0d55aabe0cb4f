"""Reading users' XML without expanding or fetching anything, and writing XML that holds any text."""

from __future__ import annotations

import re
from functools import cached_property
from itertools import compress, count
from operator import ne
from typing import Any

from lxml import etree

from fstkit.errors import bad_input

Element = Any
# Control characters that XML cannot hold.
ILLEGAL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# An element with nothing in it, however it is spelled; any other tag; or the text between tags.
_OPENING = r"""<[^\s<>/!?](?:[^<>"']|"[^"]*"|'[^']*')*+>"""
TOKEN = re.compile(rf"<!--(?s:.*?)-->|{_OPENING}(?:(?<!/>)</[^<>]*>)?|<[^<>]*>|[^<]+")


def parse_xml(text: str, file: str, root: str, remedy: str, *, keep_spaces: bool = False) -> Element:
    """Parse a file whose root element must be `root`. Entities are refused.

    The spaces between elements are dropped, so that the tree can be indented afresh, unless `keep_spaces` is set.
    """
    if "<!ENTITY" in text:
        raise bad_input("XML entities are not read", remedy, file, text.count("\n", 0, text.index("<!ENTITY")) + 1)
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities=False, no_network=True, remove_blank_text=not keep_spaces
    )
    try:
        element = etree.fromstring(text.lstrip().encode(), parser)
    except etree.XMLSyntaxError as error:
        raise bad_input(f"this is not well-formed XML: {error.msg}", remedy, file, error.lineno or 0) from None
    if element.tag != root:
        if element.tag == "lift":
            remedy = "This is a dictionary, which `fstkit import` reads."
        raise bad_input(f"expected <{root}>, but found <{element.tag}>", remedy, file, element.sourceline or 0)
    return element


def add(parent: Element | None, tag: str, text: str | None = None, /, **attributes: str) -> Element:
    """Make an element, as the last child of `parent`."""
    element = etree.Element(tag, {name: ILLEGAL.sub("\ufffd", value) for name, value in attributes.items()})
    set_text(element, text)
    if parent is not None:
        parent.append(element)
    return element


def set_text(element: Element, text: str | None) -> None:
    element.text = text and ILLEGAL.sub("\ufffd", text)


def discard(element: Element) -> None:
    """Take an element out, and leave what follows it indented as it was."""
    parent, before = element.getparent(), element.getprevious()
    if before is None:
        parent.text = element.tail
    else:
        before.tail = element.tail
    parent.remove(element)


class XmlSpelling:
    """How a file spells its XML, so that a changed copy differs from it only where it was changed.

    `root` is the file's tree, parsed from `text` with its spaces kept.
    """

    def __init__(self, root: Element, text: str) -> None:
        self.before = self.after = ""
        self.ours: list[str] = []
        self.theirs: list[str] = []
        plain = etree.tostring(root, encoding="unicode")
        if plain in text:
            self.before, _, self.after = text.partition(plain)
            return
        written, ours = TOKEN.findall(text), TOKEN.findall(plain)
        start = next(at for at, token in enumerate(written) if token.startswith(f"<{root.tag}"))
        end = next(at for at in range(len(written), 0, -1) if re.search(rf"</{root.tag}\s*>$", written[at - 1]))
        self.before, self.after = "".join(written[:start]), "".join(written[end:])
        if end - start == len(ours):
            self.ours, self.theirs = ours, written[start:end]

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {ours: theirs for ours, theirs in zip(self.ours, self.theirs, strict=True) if ours != theirs}

    def serialise(self, copy: Element) -> str:
        """Write a changed copy of the tree, with its new elements indented like the rest."""
        _indent_new(copy)
        text: str = etree.tostring(copy, encoding="unicode")
        if self._spellings:
            new = TOKEN.findall(text)
            alike = next(compress(count(), map(ne, self.ours, new)), len(new))
            text = "".join([*self.theirs[:alike], *(self._spellings.get(token, token) for token in new[alike:])])
        return self.before + text + self.after


def _indent_new(root: Element) -> None:
    if "\n" not in (root.text or ""):
        return
    step = root.text.rpartition("\n")[2]
    for parent in dict.fromkeys(element.getparent() for element in root.iter() if element.sourceline is None):
        outer = "\n" + step * sum(1 for _ in parent.iterancestors())
        for child in parent:
            before = child.getprevious()
            if child.sourceline is None:
                child.tail = outer + step if child.getnext() is not None else outer
                if before is None:
                    parent.text = outer + step
                else:
                    before.tail = outer + step


def serialise(root: Element) -> str:
    text: str = etree.tostring(root.getroottree(), encoding="unicode", pretty_print=True)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + text
