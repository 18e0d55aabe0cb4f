import json

import pytest
import yaml
from jsonschema import Draft7Validator

from fstkit.grammar import edits, entries, morphs, properties, reader, roots, schema, slots
from fstkit.grammar.bundled import BUNDLED
from fstkit.grammar.nodes import NOTES
from tests.grammar.test_reference import EXAMPLES

VALIDATOR = Draft7Validator(json.loads(schema.schema_text()))


def test_every_known_grammar_is_valid():
    Draft7Validator.check_schema(VALIDATOR.schema)
    files = [*BUNDLED.glob("*.yaml"), *(BUNDLED.parent / "lexicons").rglob("*.yaml")]
    for text in [*(file.read_text("utf-8") for file in files), *EXAMPLES.values()]:
        VALIDATOR.validate(yaml.load(text, yaml.BaseLoader))


@pytest.mark.parametrize("text", ["slot: {}", "rules: {a: {apply: backwards}}", "slots: {a: {PL: {hidden: maybe}}}"])
def test_mistakes_are_invalid(text):
    assert not VALIDATOR.is_valid(yaml.safe_load(text))


def test_the_schema_has_the_readers_keys():
    assert {*schema.GRAMMAR, *NOTES} == set(reader.KEYS)
    assert {*schema.ENTRY, *NOTES} == {*entries.SHARED_KEYS, "weight"}
    assert {*schema.ROOT, *schema.ENTRY, *NOTES} == set(roots.ROOT_KEYS)
    forms = (key for keys in morphs.KEYS.values() for key in keys)
    assert {*schema.AFFIX, *schema.ENTRY, *NOTES} == {*slots.AFFIX_KEYS, *edits.EDIT_KEYS, *forms}
    assert {*schema.PROPERTY, *NOTES} == set(properties.PROPERTY_KEYS)


def test_a_new_grammar_points_editors_to_its_schema(cli, tmp_path):
    cli("init", tmp_path)
    name = (tmp_path / "grammar.yaml").read_text("utf-8").partition("\n")[0].partition("$schema=")[2]
    assert (tmp_path / name).read_text("utf-8") == cli("schema").out
