"""HTML reports: single files that load nothing, and in which all text is escaped."""

from __future__ import annotations

from pathlib import Path


def render(name: str, **values: object) -> str:
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    loader = FileSystemLoader(Path(__file__).with_name("templates"))
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    return environment.get_template(name).render(values) + "\n"
