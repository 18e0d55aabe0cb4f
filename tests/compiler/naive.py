"""A slow, plain reading of the grammar format that shares no code with the product.

It takes the dictionaries that `random_grammars` makes, with tokens separated by spaces, and builds each word as a
list of letters, `+`, `=` and marks.
"""

import re
from itertools import product

LETTERS = {"V": ["a", "i"], "C": ["n", "g", "ng", "t"]}


def is_hidden(token):
    return token in "+=" or token.startswith("<")


def split(text):
    return re.findall("ng|.", text)


def letters(word):
    return [token for token in word if not is_hidden(token)]


def fits(item, token):
    names = item.strip("()*{}").split(",")
    return any(token == name or token in LETTERS.get(name, ()) or (name, token) == ("+", "=") for name in names)


def ends(items, tokens, start=0):
    """Every place where a match of `items` that begins at `start` can end."""
    if not items:
        return {start}
    found = ends(items[1:], tokens, start) if items[0][-1] in ")*" else set()
    if start < len(tokens) and fits(items[0], tokens[start]):
        found |= ends(items if items[0].endswith("*") else items[1:], tokens, start + 1)
    if start < len(tokens) and is_hidden(tokens[start]):
        found |= ends(items, tokens, start + 1)
    return found


def holds(environment, before, after):
    left, right = (side.split() for side in environment.split("_"))
    return bool(ends(left[::-1], [*before[::-1], "#"]) and ends(right, [*after, "#"]))


def attach(morph, word, after_root):
    """Return the (word, joiner) results of one morph, and None if its environment does not hold."""
    if isinstance(morph, list):
        return next((found for member in morph if (found := attach(member, word, after_root)) is not None), None)
    if isinstance(morph, str):
        return attach_text(morph, word, "", after_root)
    if "either" in morph:
        results = [found for member in morph["either"] if (found := attach(member, word, after_root)) is not None]
        return [result for found in results for result in found] if results else None
    if "infix" in morph:
        return attach_infix(morph, word)
    if "copy" in morph:
        return attach_copy(morph, word)
    if "drop" in morph:
        return attach_text(morph["form"], word, morph["drop"], after_root)
    return attach(morph["form"], word, after_root)


def attach_text(text, word, drop, after_root):
    form, _, environment = text.partition(" / ")
    if environment and not holds(environment, word, word):
        return None
    places = [index for index, token in enumerate(word) if not is_hidden(token)]
    if drop and places:
        place = places[-1 if form[0] in "-=" or "..." in form or (form == "∅" and after_root) else 0]
        word = [token for index, token in enumerate(word) if index != place or not fits(drop, token)]
    if form == "∅":
        return [(word, "-")]
    if "-...-" in form:
        prefix, suffix = form.split("-...-")
        return [([*split(prefix), "+", *word, "+", *split(suffix)], "-")]
    boundary, joiner = ("=", "=") if "=" in form else ("+", "-")
    if form[0] in "-=":
        return [([*word, boundary, *split(form[1:])], joiner)]
    return [([*split(form[:-1]), boundary, *word], joiner)]


def attach_infix(morph, word):
    place = next((p for p in range(len(word) + 1) if holds(morph["at"], word[:p], word[p:])), None)
    if place is None:
        return None
    while place < len(word) and is_hidden(word[place]):
        place += 1
    before = [token for token in word[:place] if not token.startswith("<")]
    left = ["+"] if before and before[-1] not in "+=" else []
    right = ["+"] if place < len(word) else []
    return [([*word[:place], *left, *split(morph["infix"]), *right, *word[place:]], "<>")]


def attach_copy(morph, word):
    step = -1 if morph.get("side") == "suffix" else 1
    source = letters(word)[::step]
    lengths = sorted(ends(morph["copy"].split()[::step], source))
    copies = [source[:n][::step] + split(morph.get("add", "")) for n in (lengths if "match" in morph else lengths[-1:])]
    return [([*copy, "+", *word] if step == 1 else [*word, "+", *copy], "~") for copy in copies] or None


def tidy(word):
    """One boundary between two letters, and none at an edge."""
    result = []
    for index, token in enumerate(word):
        shown = [token for token in result if not token.startswith("<")]
        if token not in "+=" or (shown and shown[-1] not in "+=" and letters(word[index:])):
            result.append(token)
    return result


def apply_rule(rule, word):
    lines = [re.fullmatch(r"(.+) -> (.+) / (.+)", line).groups() for line in rule["rule"]]
    lines = [(a.strip("∅").split(), b.strip("∅").split(), environment) for a, b, environment in lines]
    mode, optional = rule.get("apply"), "optional" in rule
    if mode != "right-to-left":
        return list(scan(lines, word, 0, [], False, mode is not None, optional))
    lines = [(a[::-1], b[::-1], " ".join(environment.split()[::-1])) for a, b, environment in lines]
    return [result[::-1] for result in scan(lines, word[::-1], 0, [], False, True, optional)]


def scan(lines, word, place, output, inserted, sees_output, optional):
    def first(insertion):
        before = output if sees_output else word[:place]
        for target, result, environment in lines:
            for end in ends(target, word, place) if (not target) == insertion else ():
                if holds(environment, before, word[end:]):
                    return result, end
        return None

    def go(place, output, inserted):
        return scan(lines, word, place, output, inserted, sees_output, optional)

    if not inserted and (found := first(True)):
        yield from go(place, output + found[0], True)
        if optional:
            yield from go(place, output, True)
    elif place == len(word):
        yield output
    elif is_hidden(word[place]):
        yield from go(place + 1, [*output, word[place]], inserted)
    else:
        if found := first(False):
            yield from go(found[1], output + found[0] + [t for t in word[place : found[1]] if is_hidden(t)], False)
        if not found or optional:
            yield from go(place + 1, [*output, word[place]], False)


def choices(slot, inflection):
    tables = slot.get("by-class", {})
    own = tables.get(inflection, {})
    merged = {**slot, **tables.get(own.get("like"), {}), **own}
    return [(gloss, morph) for gloss, morph in merged.items() if gloss not in ("by-class", "like")]


def selections(grammar, order, inflection):
    """Every choice of (position, gloss, morph) for the positions in `order`."""
    if not order:
        yield []
        return
    item = grammar["template"][order[0]]
    if item.startswith("("):
        yield from selections(grammar, order[1:], inflection)
    for gloss, morph in choices(grammar["slots"][item.strip("()")], inflection):
        becomes = morph.get("class", inflection) if isinstance(morph, dict) else inflection
        for rest in selections(grammar, order[1:], becomes):
            yield [(order[0], gloss, morph), *rest]


def allowed(grammar, root, chosen):
    morphs = [(grammar["template"][position].strip("()"), gloss, morph) for position, gloss, morph in chosen]
    morphs.append(("ROOT", root["gloss"], root))
    agreeing = grammar.get("agree", {}).get("tense", "").split()
    if {"PST", "FUT"} <= {part for slot, gloss, _ in morphs if slot in agreeing for part in gloss.split(".")}:
        return False
    names = [{slot, *gloss.split(".")} for slot, gloss, _ in morphs]
    for index, (_, _, morph) in enumerate(morphs):
        keys = morph if isinstance(morph, dict) else {}
        if "requires" in keys and not any(keys["requires"] in own for own in names):
            return False
        if "excludes" in keys and any(keys["excludes"] in own for own in names[:index] + names[index + 1 :]):
            return False
    return True


def gloss_line(root, middle, chosen, joiners):
    parts = {middle: root["gloss"]}
    for (position, gloss, _), joiner in zip(chosen, joiners, strict=True):
        parts[position] = f"<{gloss}>" if joiner == "<>" else joiner + gloss if position > middle else gloss + joiner
    return "".join(parts[position] for position in sorted(parts))


def language(grammar):
    """Every `word gloss` pair."""
    middle = grammar["template"].index("ROOT")
    order = [*range(middle + 1, len(grammar["template"])), *reversed(range(middle))]
    found = set()
    for headword, root in grammar["roots"].items():
        for chosen in selections(grammar, order, root.get("class")):
            if not allowed(grammar, root, chosen):
                continue
            stems = root.get("stems", {})
            keys = [k for k in stems if any(set(k.split(".")) <= set(gloss.split(".")) for _, gloss, _ in chosen)]
            form = (
                stems[max(keys, key=lambda key: key.count("."))] if keys else root.get("form", headword.split("/")[0])
            )
            built = [(split(form) + ["<m>"] * ("marks" in root), [])]
            for position, _, morph in chosen:
                built = [
                    (longer, [*joiners, joiner])
                    for word, joiners in built
                    for longer, joiner in attach(morph, word, position > middle) or ()
                ]
            for word, joiners in built:
                words = [tidy(word)]
                for name, rule in grammar["rules"].items():
                    if root.get("except") != name:
                        words = [result for word in words for result in apply_rule(rule, word)]
                lines = [gloss_line(root, middle, chosen, joiners)]
                found |= {f"{''.join(letters(word))} {line}" for word, line in product(words, lines)}
    return found
