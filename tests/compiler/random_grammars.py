"""Small random grammars, over so few letters that rules and environments often apply."""

import json

from hypothesis import strategies as st

from tests.compiler.naive import LETTERS

ALL = [*LETTERS["V"], *LETTERS["C"]]
SLOTS = ["p", "q", "r"]


class Maker:
    def __init__(self, random):
        self.random = random
        self.pick = random.choice

    def chance(self, probability):
        return self.random.random() < probability

    def several(self, make, least, most):
        return [make() for _ in range(self.random.randint(least, most))]

    def text(self, least=1, most=2):
        return "".join(self.several(lambda: self.pick(ALL), least, most))

    def items(self, least=0):
        pool = [*ALL, "V", "C", "V", "C", "C*", "(V)", "(n)", "{a,t}", "{C,#}", "+", "=", "#", "<m>", "{+,#}"]
        return " ".join(self.several(lambda: self.pick(pool), least, 2))

    def affix(self, after_root):
        shape = self.pick(["-{}", "-{}", "{}-", "{}-", "={}", "{}=", "∅", "{}-...-{}"])
        text = shape.format(self.text(), self.text())
        if self.chance(0.4):
            looks_left = after_root if shape == "∅" else shape[0] in "-="
            last = self.pick([*ALL, "V", "C", "<m>"])
            text += f" / {self.items()} {last} _" if looks_left else f" / _ {last} {self.items()}"
        return text

    def form(self, after_root, depth=0):
        kind = self.pick(["affix"] * 5 + ["infix", "copy", "drop"] + ["list", "list", "either"] * (depth < 2))
        if kind == "infix":
            return {"infix": self.text(), "at": f"{self.items()} _ {self.items()}"}
        if kind == "copy":
            extras = [{"add": self.text(1, 1)}, {"match": "any"}, {"side": "suffix"}]
            copy = {"copy": self.pick(["C V", "(C) V", "C V (C)", "C* V C", "V", "C (V) (C) V"])}
            return copy | {key: value for extra in extras if self.chance(0.3) for key, value in extra.items()}
        if kind == "drop":
            return {"form": self.affix(after_root), "drop": self.pick(["V", "C", "n"])}
        if kind == "affix":
            return self.affix(after_root)
        members = self.several(lambda: self.form(after_root, depth + 1), 2, 3)
        return members if kind == "list" else {"either": members}

    def conditions(self, names):
        return {key: self.pick(names) for key in ("requires", "excludes") if self.chance(0.1)}

    def morphs(self, slot, after_root, least):
        found = {}
        for gloss in self.random.sample([slot.upper(), f"{slot.upper()}.PST", "FUT"], self.random.randint(least, 2)):
            extras = self.conditions(SLOTS) | ({"class": self.pick("xy")} if self.chance(0.15) else {})
            found[gloss] = {"form": self.form(after_root), **extras} if extras else self.form(after_root)
        return found

    def rule(self):
        def line():
            target = " ".join(self.several(lambda: self.pick([*ALL, "V"]), 0, 2)) or "∅"
            result = " ".join(self.several(lambda: self.pick(ALL), target == "∅", 2)) or "∅"
            return f"{target} -> {result} / {self.items()} _ {self.items(target == '∅')}"

        rule = {"rule": self.several(line, 1, 3)}
        rule |= {"apply": self.pick(["left-to-right", "right-to-left"])} if self.chance(0.4) else {}
        return rule | ({"optional": "yes", "rule": rule["rule"][:1]} if self.chance(0.1) else {})

    def grammar(self):
        template = [*SLOTS, "ROOT"]
        self.random.shuffle(template)
        twice = self.pick(SLOTS)
        template[template.index(twice) : template.index(twice)] = [twice] * self.chance(0.2)
        slots = {}
        for slot in SLOTS:
            after_root = template.index(slot) > template.index("ROOT")
            slots[slot] = self.morphs(slot, after_root, 1)
            if slot == "p" or self.chance(0.3):
                like = {"like": "x"} if self.chance(0.5) else {}
                slots[slot]["by-class"] = {
                    "x": self.morphs(slot, after_root, 0),
                    "y": self.morphs(slot, after_root, 0) | like,
                }
        rules = {f"rule{number}": self.rule() for number in range(self.random.randint(0, 2))}
        roots = {}
        for number in range(3):
            root = {"gloss": f"root{number}", "class": self.pick("xy")} | self.conditions(SLOTS)
            root |= {"marks": "m"} if number == 0 else {"gloss": f"root{number}.PST"} if self.chance(0.2) else {}
            root |= {"form": self.text(1, 3)} if self.chance(0.2) else {}
            root |= {"stems": {key: self.text() for key in ("PST", "P.PST", "FUT")}} if self.chance(0.3) else {}
            root |= {"except": self.pick(list(rules))} if rules and self.chance(0.3) else {}
            roots[f"{self.text(1, 4)}/{number}"] = root
        return {
            "letters": {name: " ".join(letters) for name, letters in LETTERS.items()},
            "features": {"tense": "PST FUT"},
            "agree": {"tense": " ".join(self.random.sample([*SLOTS, "ROOT"], 3))},
            "template": [f"({slot})" if slot != "ROOT" and self.chance(0.7) else slot for slot in template],
            "slots": slots,
            "roots": roots,
            "rules": rules,
        }


grammars = st.randoms(use_true_random=True).map(lambda random: Maker(random).grammar())


def as_yaml(grammar):
    return json.dumps(grammar, ensure_ascii=False, indent=1).replace('"letters":', "letters:")
