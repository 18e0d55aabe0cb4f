"""Writing a sketch's files without the rest of a draft."""

from fstkit.draft.writer import GRAMMAR, render


def write_sketch(sketch, folder):
    for name, text in render(sketch).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder / GRAMMAR
