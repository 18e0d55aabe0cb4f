"""HTML pages: single files that load nothing, and in which all text is escaped."""

from __future__ import annotations

from pathlib import Path


def render_page(beside: str, name: str, /, **values: object) -> str:
    """Fill in the Jinja template `name`, from the folder `templates` beside the module whose `__file__` is given.

    It may extend `base.html`, which has the blocks `title`, `style` and `body`.
    """
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    loader = FileSystemLoader([Path(file).with_name("templates") for file in (beside, __file__)])
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    return environment.get_template(name).render(values) + "\n"
