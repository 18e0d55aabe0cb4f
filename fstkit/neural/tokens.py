"""The tokens of Lane and Bird (2020), section 4.2: letters are units, and fused labels are split.

`kabenbeneng` with `[3sg.3ua.nonpast]na[NPST]` would be `k a b e n b e n e ng` and `[ 3sg . 3ua . nonpast ] n a [NPST]`.
"""

from __future__ import annotations

import re

FUSED = re.compile(r"\[[^\[\]]+\.[^\[\]]+\]")


def tag_tokens(tag: str) -> list[str]:
    return ["[", *filter(None, re.split(r"(\.)", tag[1:-1])), "]"] if FUSED.fullmatch(tag) else [tag]
