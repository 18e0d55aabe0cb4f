"""Which marker of a Toolbox text plays which role."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence

from fstkit.files.markers import MarkedField
from fstkit.interlinear.document import Input
from fstkit.interlinear.marks import CONFIDENCE

# The usual markers for each role. The first is the one that is written.
MARKERS = {
    "id": ("ref",),
    "text": ("fulltext",),
    "words": ("tx", "t", "wd", "w", "txt", "mot", "trs", "text"),
    "morphs": ("mb", "m", "mr", "mph", "morph"),
    "gloss": ("ge", "g", "gl", "gls", "gloss", "gn"),
    "pos": ("ps", "p", "pos"),
    "translation": ("ft", "fe", "fte", "ften", "l", "eng", "tr", "f", "fn", "ftn", "ftr", "ftf"),
    "confidence": ("conf", CONFIDENCE),
    "checksum": ("confsum",),
    "speaker": ("ELANParticipant", "speaker"),
    "start": ("ELANBegin",),
    "end": ("ELANEnd",),
}
WRITTEN = {role: names[0] for role, names in MARKERS.items()}
RESERVED = {name.lower() for names in MARKERS.values() for name in names} | {"note", "lx", "_sh"}


def choose_markers(fields: Sequence[MarkedField], source: Input) -> tuple[dict[str, str], list[str]]:
    """Return each role's marker, and a notice for each choice that the user may not expect.

    It is the user's, or the first well-filled one of the project's and the usual ones, or else the one to write.
    """
    filled = Counter[str]()
    for item in fields:
        filled[item.marker] += bool(item.value.strip())
    spelt, project = {marker.lower(): marker for marker in filled}, source.usual("toolbox")
    roles = {role: source.named(role, filled, "marker") or "" for role in source.tiers}
    taken = {line[1:] for line in project.lines if line.startswith("\\")}
    if any(item.marker == "conf" and item.value.strip()[:1].isalpha() for item in fields):
        taken.add("conf")  # the project's own field of that name
    notices = []
    for role, names in MARKERS.items():
        if role in roles:
            continue
        own = [project.names[role]] if role in project.names else []
        present = [spelt[name.lower()] for name in dict.fromkeys([*own, *names]) if name.lower() in spelt]
        present = [marker for marker in present if marker not in taken and marker not in roles.values()]
        most = max((filled[marker] for marker in present), default=0)
        is_short = role in ("morphs", "gloss") and roles["words"] == "t"  # `\t` goes with `\m` and `\g`
        usual = [*own, names[1] if is_short else names[0]][0]
        free = usual if usual not in taken and usual not in roles.values() else "fstkit-" + role
        roles[role] = next((marker for marker in present if filled[marker] >= most / 2), free)
        if role in ("gloss", "translation") and present and roles[role] != present[0]:
            notices.append(
                f"The {role} is taken from \\{roles[role]}, which is fuller than \\{present[0]}. "
                f"`--tier {role}={present[0]}` takes that instead."
            )
    if "text" in source.tiers and roles["words"] not in filled and roles["morphs"] not in filled:
        roles["words"], roles["text"] = roles["text"], WRITTEN["text"]
    _check_has_words(roles, filled, source)
    return roles, notices


def _check_has_words(roles: Mapping[str, str], filled: Counter[str], source: Input) -> None:
    if "lx" in map(str.lower, filled) and "words" not in source.tiers:
        remedy = "`fstkit import` reads dictionaries. For its example sentences, use `--tier words=xv`."
        raise source.error(r"this is a Toolbox dictionary (it has \lx), not a text", remedy)
    if not filled[roles["words"]] and not filled[roles["morphs"]]:
        found = " ".join("\\" + marker for marker in list(filled)[:20]) or "none"
        remedy = "Name them, as in `--tier words=tx --tier morphs=mb --tier gloss=ge --tier translation=ft`."
        raise source.error(f"cannot tell which marker holds the words (markers: {found})", remedy)
