"""Interlinear files, one module a format."""

from __future__ import annotations

import os
from collections.abc import Mapping

from fstkit.files import StrPath, read_text
from fstkit.igt.formats import conllu, sigmorphon
from fstkit.igt.formats.document import Input
from fstkit.igt.sentence import Sentence


def read(
    path: StrPath, *, format: str | None = None, encoding: str = "utf-8", tiers: Mapping[str, str] | None = None
) -> list[Sentence]:
    """Read an interlinear file. `tiers` names its markers, tiers or columns by role: `{"gloss": "gf"}`."""
    source = Input(os.fspath(path), read_text(path, encoding=encoding), tiers or {}, encoding)
    is_conllu = format == "conllu" or (format is None and source.path.endswith(".conllu"))
    return list((conllu if is_conllu else sigmorphon).read(source).sentences)
