"""Small random grammars that between them use every key of the format.

They have so few letters that rules and environments often apply. Each takes a few of the larger features, so that its
words can all be listed.
"""

import json
from itertools import islice
from random import Random

from hypothesis import assume
from hypothesis import strategies as st

import fstkit
from fstkit.grammar.interpreter.listing import all_words
from fstkit.grammar.interpreter.selections import selections

LETTERS = {"V": ["a", "i"], "C": ["n", "g", "ng", "t"]}
ALL = [*LETTERS["V"], *LETTERS["C"]]
SLOTS = ["p", "q", "r"]
FEATURES = ["derivation", "derivation", "compounds", "pieces", "patterns", "tones", "copies", "changes", "allomorphs"]
MAX_WORDS, MAX_SELECTIONS = 1500, 5000


class Maker:
    def __init__(self, random):
        self.random, self.pick = random, random.choice
        self.uses = set(random.sample(FEATURES, random.randint(0, 3)))
        self.rule_names = [f"rule{number}" for number in range(random.randint(0, 2))]
        self.templates = ["noun", "verb"] if "derivation" in self.uses or self.chance(0.2) else []

    def chance(self, probability, feature=None):
        return (not feature or feature in self.uses) and self.random.random() < probability

    def several(self, make, least, most):
        return [make() for _ in range(self.random.randint(least, most))]

    def some(self, probability, **choices):
        """Take each key with a probability, and one of its values."""
        return {key.rstrip("_"): self.pick(values) for key, values in choices.items() if self.chance(probability)}

    def text(self, least=1, most=2):
        return "".join(self.several(lambda: self.pick("áìî" if self.chance(0.2, "tones") else ALL), least, most))

    def items(self, least=0):
        pool = [*ALL, "V", "C", "V", "C", "C*", "(V)", "(n)", "{a,t}", "{C,#}", "+", "=", "#", "<m>", "{+,#}"]
        pool += ["{not V}", "{not a, t}", "{t a, i}", "Stop", *(["H", "L"] if "tones" in self.uses else [])]
        return " ".join(self.several(lambda: self.pick(pool), least, 2))

    def environment(self):
        return f"{self.items()} _ {self.items()}"

    def affix(self, side):
        shape = self.pick(["-{}", "-{}", "{}-", "{}-", "={}", "{}=", "∅", "{}-...-{}"])
        text = shape.format(self.text() + ("A" if self.chance(0.05) else ""), self.text())
        if self.chance(0.4):
            looks_left = side == "suffix" if shape == "∅" else shape[0] in "-="
            last = self.pick([*ALL, "V", "C", "<m>"])
            text += f" / {self.items()} {last} _" if looks_left else f" / _ {last} {self.items()}"
        return text

    def copy(self, is_last):
        templates = ["C V", "(C) V", "C V (C)", "C* V C", "V", "C (V) (C) V"]
        copy = {"copy": self.pick(templates)} | self.some(0.3, add=[self.text(1, 1)], match=["any"], side=["suffix"])
        if "copies" not in self.uses:
            return copy
        copy |= self.some(0.3, copy=["ROOT", *SLOTS, [self.pick(templates), {"copy": "V", "add": "V (t)"}]])
        copy |= self.some(0.2, lead=["n", "(C)"], then=["C", "#"], skip=["C*", "V"], within=["root", "root", *SLOTS])
        copy |= self.some(0.2, alter=[self.line()], keep=["tones"])
        copy |= self.some(0.3, from_=["start", "end"], at=[self.environment()])
        return copy | (self.some(0.3, after=self.rule_names) if is_last and self.rule_names else {})

    def edits(self):
        edits = {"change": self.line() if self.chance(0.8) else self.rule()} if self.chance(0.4, "changes") else {}
        if "tones" in self.uses:
            edits |= self.some(0.15, tone=["H", "L", "H L"], melody=["H", "L H", "HL", "L H L", "∅"])
        return edits

    def form(self, side, depth=0, is_last=True):
        kinds = ["affix"] * 5 + ["infix", "copy", "drop"] + (["list", "list", "either"] if depth < 2 else [])
        kinds += ["copy"] * 4 if "copies" in self.uses else []
        kind, edits = self.pick(kinds + (["pattern"] * 3 if "patterns" in self.uses else [])), self.edits()
        if edits and self.chance(0.4):
            return edits
        if kind == "infix":
            return {"infix": self.text(), "at": self.environment()} | edits
        if kind == "copy":
            return self.copy(is_last) | edits
        if kind == "pattern":
            return {"pattern": self.pick(["C1 a C2", "i C2 C1", "C1 C1 a"])} | edits
        if kind == "drop":
            return {"form": self.affix(side), "drop": self.pick(["V", "C", "n", "C V"])} | edits
        if kind == "affix":
            form = self.affix(side)
        else:
            members = [self.form(side, depth + 1, False), self.form(side, depth + 1, is_last)]
            form = members if kind == "list" else {"either": [{"form": members[0], "weight": "2"}, members[1]]}
        return {"form": form} | edits if edits else form

    def condition(self):
        names = [*SLOTS, *SLOTS, "PST", "FUT", "1"]
        return self.pick(["{}", "{}", "{} and {}", "{} or {}"]).format(self.pick(names), self.pick(names))

    def entry(self):
        keys = self.some(0.1, requires=[self.condition()], excludes=[self.condition()], weight=["1", "2.5", "-0.5"])
        keys |= self.some(0.05, tense=["PST", "PST FUT"], tag=["T"], unimorph=["U", "∅"], note=["a remark"])
        return keys | (self.some(0.1, except_=self.rule_names) if self.rule_names else {})

    def morphs(self, slot, side, least):
        found = {}
        glosses = [slot.upper(), f"{slot.upper()}.PST", "FUT", "1SG"]
        for gloss in self.random.sample(glosses, self.random.randint(least, 2)):
            keys = self.entry() | self.some(0.1, class_="xy∅", elsewhere=["yes"], marks=["m"], gloss=["G.PST"])
            if "gloss" in keys:
                keys["when"] = "PST"
            if self.chance(0.3, "derivation"):
                keys |= {"template": self.pick(self.templates)} | self.some(0.4, lemma=["yes"])
            form = self.form(side)
            if self.chance(0.04):
                found[gloss] = {"form": "∅", "hidden": "yes"} | keys
            else:
                found[gloss] = (form if isinstance(form, dict) else {"form": form}) | keys if keys else form
        return found

    def slot(self, name, side):
        morphs = self.morphs(name, side, 1)
        if name == "p" or self.chance(0.2):
            other = self.morphs(name, side, 0) | self.some(0.5, like=["x"])
            morphs["by-class"] = {"x": self.morphs(name, side, 0), "y": other}
        return morphs

    def line(self):
        if self.chance(0.4, "tones"):
            change = self.pick(["H -> L", "∅ -> H", "L -> H L", "H -> ∅"])
            return f"{change} / {self.pick(['H', '∅', '', '#', 'H +', 'n'])} _ {self.pick(['', '', '#', 'L* H'])}"
        if self.chance(0.1):
            change = self.pick(
                ["{t a, i} -> {g, a n}", "C1 C2 -> C2 C1", "Stop -> {ng, n}", "{not V} -> ∅", "i -> \\ "]
            )
            return f"{change} / {self.environment()}"
        target = " ".join(self.several(lambda: self.pick([*ALL, "V"]), 0, 2)) or "∅"
        result = " ".join(self.several(lambda: self.pick(ALL), target == "∅", 2)) or "∅"
        return f"{target} -> {result} / {self.items()} _ {self.items(target == '∅')}"

    def rule(self):
        rule = {"rule": self.several(self.line, 1, 3)} | self.some(0.4, apply=["left-to-right", "right-to-left"])
        rule |= self.some(0.15, within=["morph"])
        return rule | ({"optional": "yes", "rule": rule["rule"][:1]} if self.chance(0.1) else {})

    def shape(self):
        def letters():
            return f"{self.text(1, 1)} {self.text(1, 1)}" if self.chance(0.7, "patterns") else self.text(1, 3)

        if not self.chance(0.6, "allomorphs"):
            return "∅" if self.chance(0.05) else letters()
        conditioned = [f"{letters()} / {self.environment()} {self.pick(['V', 'C', '#'])}", f"{letters()} / V _"]
        last = self.pick([letters(), {"either": [letters(), {"form": letters(), "weight": "1"}]}, f"{letters()} / # _"])
        return self.pick([last, [conditioned[0], last], [*conditioned, last]])

    def root(self, number, sides):
        root = {"gloss": f"root{number}{self.pick(['', '', '.PST'])}", "class": self.pick("xy")} | self.entry()
        root |= {"marks": "m"} if number == 0 else {}
        if self.chance(0.2) or self.uses & {"allomorphs", "patterns"}:
            root["form"] = self.shape()
        root |= self.some(0.2, stems=[{key: self.shape() for key in ("PST", "P.PST", "FUT")}])
        root |= self.some(0.1, suppletion=[{self.pick(["PST", "Q and FUT"]): self.shape()}])
        if self.templates:
            root["template"] = self.pick([*self.templates, "noun verb"])
        if self.chance(0.5, "pieces"):
            root["with"] = {"r": self.pick(["ta-", "-ni", self.affix(sides["r"])])}
        return root | ({"melody": self.pick(["H", "L H", "H L", "L H L"])} if self.chance(0.4, "tones") else {})

    def template(self, sides, slots):
        def item(slot):
            if self.chance(0.25):
                return slot
            return f"({slot})" + self.pick([""] * 12 + [" else FUT", " requires q", " excludes PST"])

        slots = [*slots, *self.several(lambda: "p", 0, self.chance(0.2))]
        before, after = ([item(slot) for slot in slots if sides[slot] == side] for side in ("prefix", "suffix"))
        if self.chance(0.7, "compounds"):
            self.pick([before, after]).append("(ROOT:x)")
        self.random.shuffle(before)
        self.random.shuffle(after)
        return [*before, "ROOT", *after]

    def grammar(self):
        sides = {slot: self.pick(["prefix", "suffix"]) for slot in SLOTS}
        rules = {name: self.rule() for name in self.rule_names}
        for rule in rules.values():
            rule |= self.some(0.15, requires=[self.condition()], excludes=[self.condition()])
        agreeing = " ".join(self.random.sample([*SLOTS, "ROOT"], 3))
        grammar = {
            "language": "Random",
            "letters": {name: " ".join(letters) for name, letters in LETTERS.items()},
            "sets": {"Stop": "C - n ng"},
            "abstract": "A",
            "features": {"tense": "PST FUT", "person": "1 2", "number": "SG PL"},
            "fused": "person number",
            "agree": {"tense": self.pick([agreeing, agreeing, {"slots": agreeing, "unless": self.condition()}])},
            "slots": {slot: self.slot(slot, sides[slot]) for slot in SLOTS},
            "roots": {f"{self.text(1, 4)}/{number}": self.root(number, sides) for number in range(3)},
            "rules": rules | {"archiphoneme": {"rule": ["A -> i / i C* _", "A -> a"]}},
        }
        if self.templates:
            slots = {"noun": SLOTS, "verb": self.random.sample(SLOTS, 2)}
            grammar["templates"] = {name: self.template(sides, slots[name]) for name in self.templates}
            grammar["depth"] = self.pick("0112")
        else:
            grammar["template"] = self.template(sides, SLOTS)
        if "tones" in self.uses:
            grammar["tones"] = {"H": "á", "L": "à", "H L": "â"} | self.some(0.3, bearers=["V"])
        grammar |= self.some(0.1, unimorph=[{"ROOT": "N", "q": {"∅": "BARE"}}], tags=[{"p": "TAG"}])
        if "unimorph" in grammar:
            grammar |= {"weights": {"q": "1.5"}, "competition": "yes"}
        grammar |= self.some(0.1, open=[{"ROOT": "C V"}], spelling=[{"ng": "ŋ"}], source=["invented"])
        grammar |= self.some(0.1, words=[{"ta": "root0"}], never=[{"tt": "a reason"}], properties=[PROPERTIES])
        if self.chance(0.1):
            own = {"slots": {"q": self.morphs("q", sides["q"], 1)}, "rules": {"east": self.rule()}}
            grammar["varieties"] = {"east": own}
        if self.chance(0.1):
            grammar["include"] = "table.csv"
        if self.chance(0.4):
            grammar["preferences"] = {self.condition(): weight for weight in ("4", "-0.25")}
        return grammar


PROPERTIES = {"one": {"if": "p", "contains": "V", "lacks": "t t", "requires": "q", "excludes": "r"}}
TABLE = "root,slot,gloss,form,class,template\n,q,TABLED,-ga,,\n"


def as_yaml(grammar):
    return json.dumps(grammar, ensure_ascii=False, indent=1).replace('"letters":', "letters:")


def saved(folder, grammar):
    """Write a grammar's files, and return it as read, or None if it names something that it happens to lack."""
    (folder / "table.csv").write_text(TABLE, "utf-8")
    (folder / "grammar.yaml").write_text(as_yaml(grammar), "utf-8")
    try:
        return fstkit.read_grammar(folder, variety=next(iter(grammar.get("varieties", ())), None))
    except fstkit.InputError as error:
        if all(problem.cause.startswith("unknown slot, gloss") for problem in error.problems):
            return None
        raise


def listed_words(source):
    """All of a grammar's words by the interpreter, or None if they are too many to list."""
    if next(islice(selections(source), MAX_SELECTIONS, None), None):
        return None
    found = list(islice(all_words(source), MAX_WORDS + 1))
    return found if len(found) <= MAX_WORDS else None


def usable(folder, grammar):
    """Save a grammar without its varieties and return it as read. Pass it over if it has no words, or too many."""
    grammar.pop("varieties", None)
    source = saved(folder, grammar)
    assume(source and listed_words(source))
    return source


grammars = st.integers(0, 1 << 30).map(lambda seed: Maker(Random(seed)).grammar())
