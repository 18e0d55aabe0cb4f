"""The parts of `speed.py` that look words up, inflect and suggest.

Each row sets a whole command beside the fastest peer. The timed output is then checked in two steps: its start is what
the plain definitions give, and the analyses are the peers'.
"""

import re
import sys
from functools import cache
from itertools import islice
from unittest.mock import patch

from timing import FSTKIT, agreed, heading, median, row, timed
from word_lists import edit_model, misspelled, other_forms, peer_answers, repeated, rows, saved, sentences

import fstkit
from fstkit.machine.streaming import analyze_stream
from fstkit.orthography.other_tokenizers import LineTokenizer

HFST, FOMA, LT_PROC = "hfst-optimized-lookup", "flookup", "lt-proc"
COMPARED = 3000
API_SCRIPT = """
import sys, fstkit
for analyses in fstkit.load("kunwinjku").analyze_many(sys.stdin.read().split()):
    sys.stdout.write("".join([f"{analysis.word}\\t{analysis.gloss}\\n" for analysis in analyses]))
"""


class Lookups:
    """`settings` are the command line's. Inputs, exports and the peers' runs are made once, for all the parts."""

    def __init__(self, folder, settings):
        self.folder, self.settings, self.out = folder, settings, folder / "ours"
        self.sampled, self.exported, self.peer = cache(self._sampled), cache(self._exported), cache(self._peer)
        self._listed, self._compared = cache(self._list), set()

    def formats(self):
        size, peers = self.settings.words, self._peers("kunwinjku")
        words, fewer = self._listed("kunwinjku", size), self._listed("kunwinjku", size // 4)
        self._heading(f"Kunwinjku, {size:,} distinct words")
        for style in ("tsv", "unimorph", "cg", "apertium"):
            self._analyze(f"`{style}`", "kunwinjku", words, style, peers)
        for style in ("text", "jsonl"):
            self._analyze(f"`{style}`, a quarter of them", "kunwinjku", fewer, style, peers)
        ours = self._timed(sys.executable, "-c", API_SCRIPT, stdin=words)
        expected = [[a.word, a.gloss] for found in self._plainly("kunwinjku", words) for a in found]
        agreed(list(islice(rows(self.out), len(expected))) == expected)
        self._row("`analyze_many`, printing each gloss", ours, peers, words)

    def text(self):
        size, peers = self.settings.words, self._peers("kunwinjku")
        self._heading(f"Kunwinjku, {size:,} words of running text")
        distinct = self._listed("kunwinjku", size)
        text = saved(self.folder / "text", sentences(self.sampled("kunwinjku", size)))
        for style in ("tsv", "cg"):
            self._analyze(f"All distinct, `{style}`", "kunwinjku", text, style, peers, theirs=distinct)
        self._zipf("kunwinjku", self.sampled("kunwinjku", size)[: size // 10], size, peers)

    def imported(self):
        words, peers = self._listed("kunwinjku", self.settings.words), self._peers("kunwinjku")
        self._heading(f"Kunwinjku's export, imported again, {self.settings.words:,} distinct words")
        self._analyze("`tsv`", peers[HFST], words, "tsv", peers)

    def cree(self):
        self._transducer("Plains Cree", "plains-cree.txt", "crk.foma", {FOMA: "crk.foma", HFST: "crk.hfstol"})

    def basque(self):
        self._transducer("Basque", "basque.txt", "eu.att", {HFST: "eu.hfstol", LT_PROC: "eu-es.automorf.bin"})

    def turkish(self):
        grammar, size = self.settings.turkish, self.settings.words
        if not grammar:
            print("\nThe full Turkish grammar is left out. Give it as `--turkish`: `turkish.py --keep` makes it.")
            return
        peers = self._peers(grammar)
        self._heading(f"The full Turkish grammar, {size:,} words")
        self._analyze("All distinct, `tsv`", grammar, self._listed(grammar, size), "tsv", peers)
        self._zipf(grammar, self.sampled(grammar, size)[: size // 10], size, peers)

    def inflect(self):
        machine, size = fstkit.load("kunwinjku"), self.settings.words // 2
        words = self.sampled("kunwinjku", self.settings.words)[:size]
        pairs = [(found[0].gloss, found[0].ids) for found in machine.analyze_many(words)]
        glosses = saved(self.folder / "glosses", (gloss for gloss, _ in pairs))
        ids = saved(self.folder / "ids", (ids for _, ids in pairs))
        peers = {HFST: self.exported("kunwinjku", "hfstol", True), "flookup -i": self.exported("kunwinjku", "foma")}
        ours = self._timed(FSTKIT, "inflect", "kunwinjku", stdin=glosses)
        made, gloss_of = set(map(tuple, rows(self.out))), {ids: gloss for gloss, ids in pairs}
        for tool, file in peers.items():  # a gloss line may name more than one row of ids
            theirs = {(gloss_of[ids], word) for ids, word in peer_answers(self.peer(tool, file, ids)[1])}
            agreed(theirs <= made and {gloss for gloss, _ in theirs} == {gloss for gloss, _ in made})
        expected = [[gloss, word] for gloss, _ in pairs[:COMPARED] for word in machine.inflect(gloss)]
        agreed(list(islice(rows(self.out), len(expected))) == expected)
        self._heading("Kunwinjku, `inflect`")
        self._row(f"{size:,} gloss lines", ours, peers, ids)

    def suggest(self):
        """Both look two edits away. The peer's model has neither exchanges nor digraphs, so fstkit may come nearer."""
        folder, words = self.folder, self.sampled("kunwinjku", self.settings.words)[: self.settings.words // 100]
        typos = saved(folder / "typos", misspelled(words))
        model = saved(folder / "edits.att", edit_model(sorted(set("".join(words)))))
        timed("sh", "-c", "hfst-txt2fst | hfst-fst2fst -w", stdin=model, stdout=folder / "edits.hfstol")
        to_lexicon = "hfst-txt2fst | hfst-project -p output | hfst-minimize | hfst-fst2fst -w"
        timed("sh", "-c", to_lexicon, stdin=self.exported("kunwinjku", "att"), stdout=folder / "lexicon.hfstol")
        ours = self._timed(FSTKIT, "suggest", "kunwinjku", stdin=typos)
        tool = f"hfst-ospell -S -n 5 -m {folder / 'edits.hfstol'} -l"
        found = {}
        for typed, word, edits, _ in rows(self.out):
            found.setdefault(typed, {})[word] = int(edits or 3)
        answers = self.peer(tool, folder / "lexicon.hfstol", typos)[1].read_text("utf-8")
        corrections = re.findall(r'Corrections for "(.*)":\n(\S+) +(\d)', answers)
        agreed(len(corrections) > len(words) // 2)
        for typed, word, edits in corrections:
            nearest = min(found[typed].values())
            agreed(nearest < int(edits) or (nearest == int(edits) and (word in found[typed] or len(found[typed]) == 5)))
        self._heading("Kunwinjku, `suggest`")
        self._row(f"{len(words):,} misspelled words", ours, {tool: folder / "lexicon.hfstol"}, typos)

    def _transducer(self, name, word_list, own_file, peer_files):
        data, given = self.settings.data, self.settings.transducers
        if not (data and given):
            print(f"\n{name} is left out. It needs `--data`, and `--transducers` with {own_file} and its peers' files.")
            return
        real, transducer, size = data / "word-lists" / word_list, given / own_file, self.settings.words // 2
        peers = {tool: given / file for tool, file in peer_files.items()}
        words = real.read_text("utf-8").split()
        forms = other_forms(fstkit.load(transducer), words, size, self.folder)
        listed = saved(self.folder / f"{name}.forms", forms)
        self._heading(name)
        self._analyze(f"{len(forms):,} distinct forms, `--lines`, `tsv`", transducer, listed, "tsv", peers, lines=True)
        self._analyze("The same, `apertium`", transducer, listed, "apertium", peers, lines=True)
        self._analyze("The same, `tsv` without `--lines`", transducer, listed, "tsv", peers)
        self._analyze(f"{len(words):,} real words, `--lines`, `tsv`", transducer, real, "tsv", peers, lines=True)
        self._zipf(transducer, words, size, peers)

    def _zipf(self, grammar, words, size, peers):
        drawn, name = repeated(words, size), fstkit.load(grammar).language
        text, tokens = saved(self.folder / "text", sentences(drawn)), saved(self.folder / f"{name}.tokens", drawn)
        title = f"Text of {size:,} words, drawn by Zipf's law from {len(words):,}, `cg`"
        self._analyze(title, grammar, text, "cg", peers, theirs=tokens)

    def _analyze(self, title, grammar, text, style, peers, *, theirs=None, lines=False):
        """The peers get `theirs`, if `text` is not a list of words."""
        machine, theirs = fstkit.load(grammar), theirs or text
        ours = self._timed(FSTKIT, "analyze", grammar, "--format", style, *(["--lines"] if lines else []), stdin=text)
        with text.open(encoding="utf-8") as file, patch.object(machine, "takes_bulk", return_value=False):
            tokenizer = LineTokenizer(machine.orthography) if lines else None
            start = "".join(islice(file, COMPARED if theirs == text else COMPARED // 10))
            expected = b"".join(b"".join(out) for out in analyze_stream(machine, [start], style, tokenizer=tokenizer))
        with self.out.open("rb") as file:
            agreed(file.read(len(expected) * 9 // 10) == expected[: len(expected) * 9 // 10])
        for tool, file in peers.items():
            if (grammar, tool, theirs) not in self._compared:
                self._compared.add((grammar, tool, theirs))
                self._compare(grammar, tool, file, theirs, whole=style == "tsv" and theirs == text)
        self._row(title, ours, peers, theirs)

    def _compare(self, grammar, tool, file, words, *, whole):
        """Check the analyses of the first words, and if fstkit's `tsv` is at hand, which of all the words have any.

        fstkit also reads capitals as small letters, and lt-proc cuts at signs, so those words are left out.
        """
        answers = _lt_proc_answers if tool == LT_PROC else peer_answers
        is_compared = (lambda word: word.islower() and word.isalpha()) if tool == LT_PROC else str.islower
        output = self.peer(tool, file, words)[1]
        some = set(filter(is_compared, _first_lines(words)))
        analyses = (one for found in self._plainly(grammar, words) for one in found if one.origin == "grammar")
        own = {(one.word, one.ids) for one in analyses if one.word in some}
        agreed(own and own == {pair for pair in islice(answers(output), 30 * COMPARED) if pair[0] in some})
        if whole and tool == HFST:
            known = {cells[0] for cells in rows(self.out) if cells[3] == "grammar" and cells[0].islower()}
            theirs = {word for word, _ in answers(output) if word.islower()}
            agreed(known == theirs)

    def _plainly(self, grammar, words):
        return fstkit.load(grammar).decode_each(_first_lines(words))

    def _timed(self, *command, stdin):
        start = saved(self.folder / "start", islice(stdin.read_text("utf-8").split("\n"), self.settings.words // 40))
        timed(*command, stdin=start)  # the machine is built, and the kernels are compiled, once
        return median(self.settings.runs, *command, stdin=stdin, stdout=self.out)

    def _heading(self, title):
        heading(title, "fstkit", "The fastest peer", "By wall", "By CPU", "Other peers")

    def _row(self, title, ours, peers, words):
        (best, tool), *others = sorted(
            (self.peer(tool, file, words)[0], tool.split()[0]) for tool, file in peers.items()
        )
        ratios = (f"{ratio:.1f}" for ratio in (best.wall / ours.wall, best.cpu / ours.cpu))
        row(
            title,
            ours,
            f"`{tool}`, {best}",
            *ratios,
            ", ".join(f"`{name}`, {took.wall:.1f} s" for took, name in others),
        )

    def _peers(self, grammar):
        return {HFST: self.exported(grammar, "hfstol"), FOMA: self.exported(grammar, "foma")}

    def _peer(self, tool, file, words):
        output = self.folder / f"peer{self.peer.cache_info().misses}"
        return timed(*tool.split(), file, stdin=words, stdout=output), output

    def _sampled(self, grammar, size):
        timed(FSTKIT, "sample", grammar, "-n", size * 11 // 10, "-o", self.folder / "pairs.tsv")
        words = list(dict.fromkeys(cells[0] for cells in rows(self.folder / "pairs.tsv")))[:size]
        assert len(words) == size
        return words

    def _list(self, grammar, size):
        words = self.sampled(grammar, self.settings.words)[:size]
        return saved(self.folder / f"{fstkit.load(grammar).language}.{size}.txt", words)

    def _exported(self, grammar, to, invert=False):
        machine = fstkit.load(grammar)
        fstkit.export(
            machine,
            path := self.folder / f"{machine.language}{'.inverted' if invert else ''}.{to}",
            to=to,
            invert=invert,
        )
        return path


def _first_lines(path):
    with path.open(encoding="utf-8") as file:
        return [line.strip() for line in islice(file, COMPARED)]


def _lt_proc_answers(path):
    units = (re.fullmatch(r"\^([^$]*)\$", cells[0]) for cells in rows(path))
    for word, *readings in (unit[1].split("/") for unit in units if unit):
        yield from ((word, reading) for reading in readings if not reading.startswith("*"))
