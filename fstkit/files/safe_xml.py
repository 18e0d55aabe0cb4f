"""Reading users' XML without expanding or fetching anything, and writing XML that holds any text."""

from __future__ import annotations

import re
from typing import Any

from lxml import etree

from fstkit.errors import bad_input

Element = Any
# Control characters that XML cannot hold.
ILLEGAL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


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


def serialise(root: Element) -> str:
    text: str = etree.tostring(root.getroottree(), encoding="unicode", pretty_print=True)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + text
