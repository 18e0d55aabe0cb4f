"""Serving the glossing desk."""

from __future__ import annotations

import sys
from collections.abc import Callable

from fstkit.igt.desk.adviser import Adviser
from fstkit.igt.desk.chores import Chores
from fstkit.igt.desk.manuscript import Manuscript
from fstkit.web.desk_api import make_desk_app
from fstkit.web.hosting import bound, run_app
from fstkit.web.private_address import behind_key, own_key


def serve_desk(text: Manuscript, adviser: Adviser, *, port: int, announce: Callable[[str], object]) -> None:
    """Serve until interrupted, saving and retraining meanwhile."""
    sys.setswitchinterval(0.001)  # or each step of a request would wait 5 ms for a save that is under way
    with bound(port) as listener, Chores(text, adviser) as chores:
        key = own_key()
        run_app(behind_key(make_desk_app(chores), key), listener, lambda address: announce(f"{address}{key}/"))
