"""How analyses name a grammar's entries: as morphs, with their tags and UniMorph features."""

from __future__ import annotations

from fstkit.grammar.forms import Variant
from fstkit.grammar.labels import UNMARKED, label
from fstkit.grammar.model import ROOT, Affix, Grammar, Labels, Root, Template
from fstkit.machine.analysis import Morph


class Namer:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar

    def root(self, root: Root, template: Template, index: int, *, is_guessed: bool) -> Morph:
        """Return what the roots of a position share, since each is spelled out before its symbol."""
        slot = template.positions[index].slot
        return Morph(
            "",
            slot,
            gloss="",
            source=root.source if is_guessed else None,
            kind="root" if slot == ROOT else "incorporated",
            tag=_root_label(self._grammar.tags, template, slot),
            features=_root_label(self._grammar.unimorph, template, slot),
            template=template.name if slot == ROOT else "",
            homonym=root.homonym,
            is_guessed=is_guessed,
            inflection=root.inflection if is_guessed else "",
            unmarked=self._unmarked(template) if slot == ROOT else (),
        )

    def affix(self, affix: Affix, variant: Variant) -> Morph:
        """A deriving morph has the features of a root of its template, and then only those that are stated for it."""
        tags, unimorph = self._grammar.tags, self._grammar.unimorph
        features = affix.unimorph
        if features is None:
            features = label(unimorph, affix.slot, affix.gloss, ";", listed_only=bool(affix.derives))
        morph = Morph(
            affix.name,
            affix.slot,
            affix.gloss,
            source=affix.source,
            kind="hidden" if affix.hidden else variant.kind,
            tag=label(tags, affix.slot, affix.gloss, ".") if affix.tag is None else affix.tag,
            features=features,
            order=affix.order,
            is_piece=affix.is_piece,
            when=affix.when,
        )
        if not affix.derives:
            return morph
        template = self._grammar.template(affix.derives)
        both = [*_root_label(unimorph, template, ROOT).split(";"), *features.split(";")]
        return morph._replace(
            features=";".join(filter(None, dict.fromkeys(both))),
            derives=affix.derives,
            ends_lemma=affix.ends_lemma,
            unmarked=self._unmarked(template),
        )

    def _unmarked(self, template: Template) -> tuple[tuple[str, str], ...]:
        tables = self._grammar.unimorph.by_slot
        slots = {position.slot: tables.get(position.slot, {}).get(UNMARKED, "") for position in template.positions}
        return tuple(slots.items()) if any(slots.values()) else ()


def _root_label(labels: Labels, template: Template, slot: str) -> str:
    return labels.general.get(template.name if slot == ROOT and template.name in labels.general else slot, "")
