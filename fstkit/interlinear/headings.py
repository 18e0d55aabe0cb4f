"""What the columns of a table of examples are called."""

from __future__ import annotations

from collections.abc import Sequence

from fstkit.files.tables import columns_by_role, fold_heading

# The usual headings for each role. The first is the one that is written, and is CLDF's where CLDF has one.
HEADINGS = {
    "id": ("ID", "ref", "sentence_id", "sent_id"),
    "original_id": ("Original_ID",),
    "speaker": ("Speaker", "participant"),
    "start": ("Start_ms",),
    "end": ("End_ms",),
    "text": ("Primary_Text", "text", "transcription", "sentence", "utterance", "orthography", "tx", "t"),
    "words": ("Words", "word", "tokens", "form"),
    "morphs": ("Analyzed_Word", "analysed_word", "segmentation", "segmented", "morphemes", "morphs", "mb", "m"),
    "gloss": ("Gloss", "glosses", "glossing", "ge", "gl", "g"),
    "pos": ("Part_Of_Speech", "pos", "ps"),
    "translation": ("Translated_Text", "translation", "free_translation", "english", "ft", "l"),
    "confidence": ("Gloss_Confidence",),
    "checksum": ("Gloss_Checksum",),
    "notes": ("Notes",),
}


def heads_glossed_examples(cells: Sequence[str]) -> bool:
    """Tell the header of a table of examples from that of a word list, a dictionary or a transcript."""
    if any(fold_heading(cell) in ("primarytext", "analyzedword") for cell in cells):
        return len(cells) > 1
    roles = set(columns_by_role(cells, HEADINGS))
    if "gloss" not in roles:
        return False
    return "morphs" in roles or {"words", "translation"} <= roles or ("text" in roles and "words" not in roles)
