"""Comparing the bulk lookup with the plain definitions."""

from fstkit.machine.bulk import BulkLookup
from fstkit.machine.bulk_analyses import BulkAnalyzer
from fstkit.machine.streaming import word_format

STYLES = ("text", "tsv", "jsonl", "unimorph", "cg", "apertium")


def check_bulk(machine, words, styles=STYLES, *, best=False, weights=False):
    """Return the words that the kernels left to plain Python in some format."""
    expected, left = machine.decode_each(words), set()
    found = BulkAnalyzer(machine).analyses(words)
    assert found == expected
    assert [a.gloss for own in found for a in own] == [a.gloss for own in expected for a in own]
    for style in styles:
        format = word_format(machine, style, weights=weights)
        lookup = BulkLookup(machine, format, best=best)
        written = lookup.write(lookup.cut(lookup.search(lookup.prepare(words))))
        for place, (word, analyses) in enumerate(zip(words, expected, strict=True)):
            if written.counts[place] < 0:
                left.add(word)
            else:
                text = written.text[written.ends[place] : written.ends[place + 1]].tobytes().decode()
                assert text == format.text(word, analyses[:1] if best else analyses)
    return left
