"""The files in the public data's `field-files/`, as linguists saved them."""

import pytest

from fstkit.errors import InputError
from fstkit.igt import read, write

# Each file's number of sentences, and one of its words.
FILES = {
    "toolbox/kakabe.txt": (546, "kín-na-ma", "kín-la-ma", "bite-GER-PASS"),
    "toolbox/river.txt": (41, "rokosiva", "roko-si-va", "go down-2/3.DL.M-RP"),
    "toolbox/greedy_boy.txt": (43, "sigoara", "sigo-ara", "knife-PL"),
    "toolbox/tuwariToolbox.txt": (7, "wamealei", "wa-mea-lei", "back-upside-PL"),
    "toolbox/pem_txt_sb.db": (7, "epök", "e-pök", "3-on"),
    "toolbox/pem_txt_tb.txt": (2, "penatokon", "penato-kon", "ancient-PL"),
    "flex/apalai.flextext": (61, "akono", "a-kono", "3-brother in law"),
    "flex/tuwariInterlinear.xml": (15, "nahamwelo", "naham-we-lo", "Naham-MASC.SING-COMITATIVE"),
    "flex/zilo_test.flextext": (71, "бик1ойгъоди", "б-ик1-о-й=гъоди", "an-быть-pst-cvb(pf)=rep"),
    "elan/goemai_test.eaf": (29, "mang", "mang", "take/pass"),
    "elan/komnzo_test.eaf": (6, "bres=ane=ma", "bres-ane-ma", "Bres-POSS.SG-CHAR"),
    "elan/ref_po_mb_ge_ps_ft_nt.eaf": (10, "toqèèng1", "toqèèng1", "rflx"),
    "elan/ref_tx_ft_wd_mb.eaf": (15, "olal-an-e", "", "talk-IRR-SM"),
    "elan/saek_test.eaf": (105, "hit6", "hit6", "do/make"),
    "elan/test_minimal.eaf": (2, "ire", "i=re", "1.SG=IND"),
    "elan/totoli_test.eaf": (82, "antuknako", "antuk=na=ko", "meaning=3s.GEN=AND"),
    "cldf/cldf-metadata.json": (1276, "zəp-le:", "zəp-le:", "earth-DEF:CL"),
    "ingush/narrative.txt": (23, "Xexkaa", "Xexk-aa", "ride-CVant"),
}


@pytest.mark.parametrize("name", FILES)
def test_a_field_file_is_read_converted_and_glossed_without_loss(data, tmp_path, fill, name):
    path, encoding = data / "field-files" / name, "cp1252" if name.endswith(".db") else "utf-8"
    sentences = read(path, encoding=encoding)
    assert len(sentences) == FILES[name][0]
    assert FILES[name][1:] in {(w.form, w.segmentation, w.gloss) for one in sentences for w in one.words}
    for format in ("toolbox", "flextext", "elan", "csv", "conllu", "jsonl"):
        write(sentences[:60], tmp_path / "converted", format)
        assert read(tmp_path / "converted") == sentences[:60], format
    filled, glossed = fill(path, encoding=encoding)
    for after, meant in zip(read(filled, encoding=encoding), glossed, strict=True):
        assert (after.line("form"), after.translation, after.start) == (
            meant.line("form"),
            meant.translation,
            meant.start,
        )
        assert after.line("gloss") == meant.line("gloss")


def test_dictionaries_are_refused(data):
    for path in (data / "field-files" / "dictionaries").iterdir():
        with pytest.raises(InputError, match="fstkit import"):
            read(path)
