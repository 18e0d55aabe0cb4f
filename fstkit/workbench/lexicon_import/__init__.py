"""Making a lexicon file from a dictionary: a spreadsheet, LIFT or Toolbox."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from fstkit.collector import collector_paused
from fstkit.dictionaries import Dictionary, Sense, read_dictionary
from fstkit.errors import InputError, bad_input, suggest
from fstkit.files import StrPath, claim, guarding, note_input, shell_quoted
from fstkit.files.guard import refuse_inputs, rereading
from fstkit.grammar.model import Grammar
from fstkit.grammar.reader import read_grammar
from fstkit.language import Language, LanguageLike, open_language
from fstkit.workbench.lexicon_import.lexicon_file import write_lexicon
from fstkit.workbench.lexicon_import.root_maker import ENTRY_KEYS, KEYS, Remark, RootKeys, RootMaker, named_fields
from fstkit.workbench.phrases import counted, listed, quoted


@dataclass(frozen=True)
class Imported:
    """`skipped` are the entries that gave no root, and `left_out` the forms and environments that roots lack.

    `notices` tell of the choices that were made for the whole dictionary.
    """

    roots: Mapping[str, RootKeys]
    skipped: Sequence[Remark]
    left_out: Sequence[Remark]
    notices: Sequence[str]

    def skipped_by_reason(self) -> dict[str, list[Remark]]:
        groups: dict[str, list[Remark]] = {}
        for entry in self.skipped:
            groups.setdefault(entry.reason, []).append(entry)
        return groups


@guarding("import")
@collector_paused()
def import_dictionary(
    file: StrPath,
    output: StrPath,
    *,
    grammar: LanguageLike | None = None,
    pos: Sequence[str] = (),
    fields: Mapping[str, str] | None = None,
    language: str | None = None,
    writing_system: str | None = None,
    encoding: str = "utf-8",
) -> Imported:
    """Write a dictionary's roots as a YAML lexicon. An `output` that has been edited is refused.

    `fields` says which column, marker or trait fills a key, as in `{"class": "ps"}`. With a `grammar`, the entries that
    it has already or could not build are skipped. `pos` keeps only some parts of speech. `language` and
    `writing_system` choose among those of a LIFT file.
    """
    if Path(output).suffix.lower() not in (".yaml", ".yml"):
        remedy = f"Use `-o {shell_quoted(Path(Path(output).parent, Path(output).stem + '.yaml'))}`."
        raise bad_input("a lexicon's file name ends in `.yaml`", remedy, output)
    note_input(file)
    claim(output)
    source = _grammar_awaiting(open_language(grammar), output) if grammar else None
    names = {key: name.lstrip("\\").casefold() for key, name in (fields or {}).items()}
    dictionary = read_dictionary(
        file, language=language, writing_system=writing_system, headword_field=names.get("root"), encoding=encoding
    )
    present = _field_names(dictionary)
    _check_names(names, present, source)
    maker = RootMaker(dictionary, names, pos, source)
    result = Imported(maker.roots(), maker.skipped, maker.left_out, list(_notices(maker, present)))
    if not result.roots:
        reasons = (
            f"{counted(len(found), 'entry', 'entries')}: {why}" for why, found in result.skipped_by_reason().items()
        )
        remedy = f"Skipped {listed(reasons)}." if dictionary.entries else "It has no entries."
        raise bad_input("this dictionary gives no root", remedy, file)
    remarks = {"Left out of roots": result.left_out, "Skipped": result.skipped}
    write_lexicon(output, [f"Roots from {Path(file).name}.", *result.notices], result.roots, remarks)
    return result


def _grammar_awaiting(language: Language, lexicon: StrPath) -> Grammar:
    """Read a grammar without the lexicon that is about to be written, whose roots do not count as known."""
    if not (language.has_grammar and language.path):
        return language.grammar  # which says that a compiled language has none
    if Path(lexicon).exists():
        # An edited lexicon that the grammar includes is an input. An unedited one may go, even if it does not build.
        with rereading(lexicon), suppress(InputError):
            read_grammar(language.path, variety=language.recipe.variety)
        refuse_inputs(lexicon)
    grammar = read_grammar(language.path, variety=language.recipe.variety, awaiting=lexicon)
    return grammar.without(*language.recipe.without)


def _field_names(dictionary: Dictionary) -> list[str]:
    names: dict[str, str] = {}
    for entry in dictionary.entries:
        for sense in entry.all_senses or [Sense()]:
            names |= named_fields(entry, sense, dictionary.language)
    return list(names)


def _check_names(names: Mapping[str, str], present: Sequence[str], grammar: Grammar | None) -> None:
    keys = [*KEYS, *ENTRY_KEYS, *(grammar.features if grammar else ())]
    for key, name in names.items():
        if key not in keys:
            raise bad_input(f"a root has no key `{key}`", f"{suggest(key, keys)} A feature needs `--grammar`.")
        if name not in present and key != "root":
            raise bad_input(f"no entry has a field `{name}`", suggest(name, present))


def _notices(maker: RootMaker, present: Sequence[str]) -> Iterator[str]:
    dictionary = maker.dictionary
    if others := dictionary.writing_systems[1:]:
        yield f"Headwords are in `{dictionary.writing_systems[0]}`. `--writing-system` chooses {quoted(others, 'or')}."
    if others := [language for language in dictionary.gloss_languages() if language != dictionary.language]:
        yield f"Glosses are in `{dictionary.language}` where it has one. `--language` chooses {quoted(others, 'or')}."
    if maker.forms.sets:
        yield f"The allomorphs' environments need {quoted(maker.forms.sets, most=20)} among the grammar's sets."
    common = {"pos", "gloss", "definition", "homonym", "infl-class"}
    unused = [name for name in present if name not in maker.used | common and not name.endswith("-infl-class")]
    if unused and not maker.is_table:
        yield f"Fields that are not imported: {quoted(unused, most=20)}. `--field note=FIELD` keeps one."
