"""Reading and writing XML, for FLEx and ELAN."""

from __future__ import annotations

import re
from typing import Any

from lxml import etree

from fstkit.interlinear.document import Input

Element = Any
# Control characters that XML cannot hold.
ILLEGAL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def parse(source: Input, root: str, program: str) -> Element:
    """Parse a file whose root element must be `root`. Entities are refused, so none is ever expanded or fetched."""
    remedy = f"Export the file from {program} again."
    if (at := source.text.find("<!ENTITY")) >= 0:
        raise source.error("XML entities are not read", remedy, source.text.count("\n", 0, at) + 1)
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, no_network=True, remove_blank_text=True)
    try:
        element = etree.fromstring(source.text.lstrip().encode(), parser)
    except etree.XMLSyntaxError as error:
        raise source.error(f"this is not well-formed XML: {error.msg}", remedy, error.lineno or 0) from None
    if element.tag != root:
        remedy += " For a LIFT dictionary, use `fstkit import`." * (element.tag == "lift")
        raise source.error(f"expected <{root}>, as {program} writes, but found <{element.tag}>", remedy)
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
