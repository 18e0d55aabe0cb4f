from functools import cache

import pytest

GRAMMARS = {
    "glottal": ("a i k k' m '", "ma': not, ma: mother, k'a: fire, k: be, a: one, ki: two, \"'im\": egg"),
    "ejective": ("a i k kʼ m", "ma: mother, kʼa: fire, ka: go"),
    "two marks": ("a o t s ʻ ʼ", "oʻt: grass, oʼt: fire, soʻ: say, ot: horse"),
    "latin": (
        "a c e i l m n o r t w",
        "we: we, well: well, eat: eat, ice: ice, cream: cream, ice cream: sweet, ice cream cone: cone, a: a, m: em, "
        "a new room: annex",
    ),
    "dotless": ("i ı k r t", "kir: dirt, kır: field, it: dog"),
    "dene": ("ı ì ı̨ t", "tı: water, tì: lake, tı̨: dog"),
    "german": ("a e m r s ß t", "straße: street, maße: sizes, masse: mass"),
    "greek": ("λ ο ό γ σ ς", "λόγος: word"),
    "digraphs": ("a e p dž ng ij s f i n", "džep: pocket, nga: I, ijs: ice, fin: end"),
    "names": ("a e i k l s u L", "kala: fish, lea: is, Lea: Leah, Lisa: Lisa"),
    "retroflex": ("a k t T", "kaTa: cut, kata: story, kaTak: army, tak: so, Tak: knock, akta: oiled"),
    "cherokee": ("Ꮳ Ꮃ Ꭹ", "ᏣᎳᎩ: Cherokee"),
    "persian": ("م ی ر و \\u200c", '"می\\u200cرو": go, میرو: other, رو: face'),
    "hyphens": ("a b k u -", "buku: book, 'buku\\-buku': books"),
    "chinese": ("我 们 看 书 店", "我: I, 我们: we, 看: read, 书: book, 书店: shop"),
    "thai": ("ต า ก ล ม", "ตา: eye, กลม: round, ตาก: dry, ลม: wind"),
}


@pytest.fixture(scope="session")
def grammar(tmp_path_factory):
    """Return the path of one of `GRAMMARS`, with more lines if they are given."""

    @cache
    def write(name, more=""):
        letters, roots = GRAMMARS[name]
        path = tmp_path_factory.mktemp("orthography") / "grammar.yaml"
        path.write_text(f'letters: {{Any: "{letters}"}}\ntemplate: [ROOT]\nroots: {{{roots}}}\n{more}', "utf-8")
        return path

    return write
