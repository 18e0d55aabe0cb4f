"""The check for the optional packages that the models need."""

from importlib.util import find_spec

from fstkit.errors import bad_input


def require_torch() -> None:
    if missing := [name for name in ("torch", "safetensors", "matplotlib") if not find_spec(name)]:
        remedy = 'In fstkit\'s folder, run `pip install ".[neural]"`, or `make bootstrap`.'
        raise bad_input(f"neural models need `{missing[0]}`, which is not installed", remedy)
