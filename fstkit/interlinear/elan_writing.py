"""Writing glosses into the tiers of an ELAN file, and writing a new file."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import pairwise
from unicodedata import normalize

from fstkit.files.safe_xml import add, serialise
from fstkit.interlinear.columns import assemble, group, is_joiner
from fstkit.interlinear.conventions import APART, INSIDE, Conventions
from fstkit.interlinear.document import Input, Revision, pack_note
from fstkit.interlinear.eaf import ASSOCIATION, SUBDIVISION, Annotation, Eaf, ElanTier
from fstkit.interlinear.elan_tiers import TIME, Roles, own_name
from fstkit.interlinear.elan_words import WordAnnotations, divides, value_on, word_at, word_places
from fstkit.interlinear.marks import CONFIDENCE, packed_marks
from fstkit.interlinear.morph_cells import bare, is_line
from fstkit.interlinear.sentence import GAP, MorphCells, Sentence, Word, is_punctuation

# The name, parent and constraint of the tier that is made for each role.
NEW_TIERS = {
    "text": ("tx", "sentence", ASSOCIATION),
    "words": ("wd", "sentence", SUBDIVISION),
    "morphs": ("mb", "words", SUBDIVISION),
    "gloss": ("ge", "morphs", ASSOCIATION),
    "pos": ("ps", "morphs", ASSOCIATION),
    "translation": ("ft", "sentence", ASSOCIATION),
    "notes": ("note", "sentence", SUBDIVISION),
    "confidence": (CONFIDENCE, "sentence", ASSOCIATION),
    "time": (TIME, "sentence", ASSOCIATION),
}


@dataclass
class SpeakerTiers:
    """One speaker's tiers, to write on. Those that are missing are made under the project's names."""

    eaf: Eaf
    roles: Roles
    conventions: Conventions

    def tier(self, role: str) -> ElanTier:
        if role not in self.roles:
            name, parent, constraint = (role[1:], "morphs", ASSOCIATION) if is_line(role) else NEW_TIERS[role]
            self._add(role, name, self.roles.get(parent) or self.roles["words"], constraint)
        return self.roles[role]

    def _add(self, role: str, default: str, parent: ElanTier, constraint: str) -> None:
        layout, top = self.conventions.layout("elan"), self.roles["sentence"]
        name = layout.names.get(role, default)
        if any(own_name(tier) == name for tier in self.roles.values()):
            name = default
        before, _, after = top.name.partition(own_name(top))  # the speaker, as in `ref@Ann` or `Ann_phrase-txt-en`
        if before and not name.startswith(("phrase-", "word-", "morph-")):
            before, after = "", "@" + before.strip("_- ")
        if not before and not after and top.speaker:
            after = "@" + top.speaker
        kind = layout.kinds.get(role, name)
        self.roles[role] = self.eaf.add_tier(before + name + after, kind, top.speaker, parent, constraint)

    def put(self, role: str, values: Sequence[str], near: Annotation) -> list[Annotation]:
        """Write values on a role's tier, unless there is nothing to write or to erase."""
        if not any(values) and not near.on(self.roles.get(role)):
            return []
        return self._put(self.tier(role), values if any(values) else [], near)

    def _put(self, tier: ElanTier, values: Sequence[str], near: Annotation) -> list[Annotation]:
        """Write under `near`, or under the annotation beside it that the tier depends on."""
        assert tier.parent
        parents = near.on(tier.parent) or self._put(tier.parent, [""], near)
        if not values and any(any(one.children.values()) for one in parents[0].children[tier]):
            values = [""]  # other tiers hang from it
        return self.eaf.put(tier, values, parents[0])

    def revise(self, sentence: Annotation, old: Sentence, revision: Revision) -> None:
        new, roles = revision.sentence, self.roles
        if any(role in roles and not divides(roles, role) for role in ("morphs", "gloss")):
            self._revise_lines(sentence, old, new)
            self.put("confidence", [packed_marks(new.words)], sentence)
            return
        words = []
        places = word_places(sentence, roles) or self._divide(sentence, new)
        for place, word, is_changed in zip(places, new.words, revision.changed, strict=True):
            as_read = word_at(self._revise_word(place, word) if is_changed else place, roles)
            words.append(replace(word, segmentation=as_read.segmentation, gloss=as_read.gloss))
        self.put("confidence", [packed_marks(words)], sentence)

    def _revise_lines(self, sentence: Annotation, old: Sentence, new: Sentence) -> None:
        """Revise a sentence whose morphs or glosses are one annotation each."""
        for role, field in (("morphs", "segmentation"), ("gloss", "gloss"), ("pos", "pos")):
            line = new.line(field)
            if [normalize("NFC", item) for item in line] == old.line(field) or divides(self.roles, role):
                continue
            if role not in self.roles:
                self._add(role, NEW_TIERS[role][0], self.roles["sentence"], ASSOCIATION)
            self.put(role, [" ".join(line)], sentence)

    def _divide(self, sentence: Annotation, glossed: Sentence) -> list[WordAnnotations]:
        """Make the annotations for the words of a sentence that has only its text."""
        forms = [word.form for word in glossed.words]
        if "morphs" in self.roles and self.roles.get("words") not in self.roles["morphs"].line:
            morphs = self.put("morphs", list(map(_unanalysed, forms)), sentence)
            return [WordAnnotations(None, [morph]) for morph in morphs]
        return [WordAnnotations(word, []) for word in self.put("words", forms, sentence)]

    def _revise_word(self, place: WordAnnotations, word: Word) -> WordAnnotations:
        assert word.record
        roles = self.roles
        is_glossed_whole = "gloss" in roles and roles.get("morphs") not in roles["gloss"].line
        if "morphs" not in roles and word.segmentation and (word.confidence is None or not is_glossed_whole):
            self.tier("morphs")
        if "morphs" in roles:
            place = self._revise_morphs(place, word)
        for role, value in (("gloss", word.gloss), ("pos", word.pos)):
            is_of_words = roles.get("morphs") not in roles[role].line if role in roles else "morphs" not in roles
            if place.word and is_of_words:
                self.put(role, [value], place.word)
        return place

    def _revise_morphs(self, place: WordAnnotations, word: Word) -> WordAnnotations:
        assert word.record
        morphs, old, tier = list(word.record.morphs), place.morphs, self.roles["morphs"]
        if not word.segmentation:
            needs_a_morph = not place.word or (word.gloss and tier in self.tier("gloss").line)
            form = word.form if word.gloss else _unanalysed(word.form)
            morphs = [MorphCells(form, word.gloss, word.pos)] if needs_a_morph else []
        forms = [morph.value for morph in old]
        spelled = assemble("", [MorphCells(form) for form in forms]).segmentation
        count = sum(not is_joiner(form) for form in forms)
        annotations = list(old)
        if normalize("NFC", spelled) != normalize("NFC", word.segmentation) or count not in (1, len(morphs)) or not old:
            hyphens = INSIDE if tier.constraint == ASSOCIATION else ""
            forms = [form or GAP for form in self.conventions.forms(morphs, hyphens)]
            if not place.word and len(group(forms)) > 1:  # only the joiners hold a word together
                forms = self.conventions.forms(morphs, APART)
            for annotation in old:
                self.eaf.clear(annotation)
            if old and old[0].parent:
                annotations = self.eaf.put(tier, forms, old[0].parent, old)
            elif place.word:
                annotations = self._put(tier, forms, place.word) if forms else []
        self.write_cells(annotations, self.conventions.rows(morphs, forms) if morphs else [])
        return WordAnnotations(place.word, annotations)

    def write_cells(self, annotations: Sequence[Annotation], rows: Sequence[dict[str, str]]) -> None:
        """Write each morph's gloss and other cells, on the tiers that depend on the morphs."""
        usual = self.conventions.layout("elan").lines
        for annotation, row in zip(annotations, rows, strict=True):
            for line in dict.fromkeys([*usual, "gloss", "pos", *filter(is_line, self.roles)]):
                tier, cell = self.roles.get(line), row.get(line, "")
                is_of_morphs = not tier or annotation.tier in tier.line[1:]
                if line != "morphs" and is_of_morphs and bare(cell) != bare(value_on(annotation, tier)):
                    self.put(line, [cell], annotation)


def _unanalysed(form: str) -> str:
    """Hold a word's place on a tier of morphs, as Toolbox does for a word that it cannot parse."""
    return form if is_punctuation(form) else "*" + form


def _keeps_its_times(sentences: Sequence[Sentence]) -> bool:
    """Say whether the sentences have times, are in their order, and have no speaker overlapping themselves."""
    free: dict[str, int] = {}
    for sentence in sentences:
        if sentence.start is None or sentence.end is None:
            return False
        if not free.get(sentence.speaker, 0) <= sentence.start < sentence.end:
            return False
        free[sentence.speaker] = sentence.end
    return all((a.start or 0) < (b.start or 0) for a, b in pairwise(sentences))


def write(sentences: Sequence[Sentence], conventions: Conventions) -> str:
    """Sentences that cannot be shown at their times get three seconds each, and a tier that holds the true times."""
    now = datetime.now(UTC).isoformat(timespec="seconds")
    root = add(None, "ANNOTATION_DOCUMENT", AUTHOR="", DATE=now, FORMAT="3.0", VERSION="3.0")
    add(add(root, "HEADER", MEDIA_FILE="", TIME_UNITS="milliseconds"), "PROPERTY", "0", NAME="lastUsedAnnotationId")
    order, eaf, timed = add(root, "TIME_ORDER"), Eaf(root, Input("", "")), _keeps_its_times(sentences)
    speakers: dict[str, SpeakerTiers] = {}
    for number, sentence in enumerate(sentences):
        if sentence.speaker not in speakers:
            top_tier = eaf.add_tier("ref@" + sentence.speaker if sentence.speaker else "ref", "ref", sentence.speaker)
            speakers[sentence.speaker] = SpeakerTiers(eaf, {"sentence": top_tier}, conventions)
            for role in ("text", "words", "morphs", "gloss", "pos", "translation"):
                speakers[sentence.speaker].tier(role)
        tiers, slots = speakers[sentence.speaker], {}
        times = (sentence.start, sentence.end)
        for side, time in enumerate(times if timed else (3000 * number, 3000 * number + 3000), 1):
            slots[f"TIME_SLOT_REF{side}"] = f"ts{2 * number + side}"
            add(order, "TIME_SLOT", TIME_SLOT_ID=f"ts{2 * number + side}", TIME_VALUE=str(time))
        top = eaf.add_annotation(tiers.roles["sentence"], sentence.id, None, **slots)
        _write_sentence(tiers, top, sentence, timed)
    return serialise(eaf.close())


def _write_sentence(tiers: SpeakerTiers, top: Annotation, sentence: Sentence, is_at_its_time: bool) -> None:
    by_role = {
        "text": [sentence.text],
        "translation": [sentence.translation],
        "notes": [pack_note(*note) for note in sentence.notes],
        "confidence": [packed_marks(sentence.words)],
    }
    if not is_at_its_time:
        by_role["time"] = ["-".join("" if time is None else str(time) for time in (sentence.start, sentence.end))]
    for role, values in by_role.items():
        tiers.put(role, values, top)
    parents = tiers.eaf.put(tiers.tier("words"), [word.form for word in sentence.words], top)
    for word, parent in zip(sentence.words, parents, strict=True):
        if word.segmentation or word.gloss or word.pos:
            morphs = tiers.conventions.converted(word)
            forms = [form or GAP for form in tiers.conventions.forms(morphs)]
            tiers.write_cells(tiers.eaf.put(tiers.tier("morphs"), forms, parent), tiers.conventions.rows(morphs, forms))
