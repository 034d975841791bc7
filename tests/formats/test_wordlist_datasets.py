"""CLDF data sets, LIFT dictionaries and Praat TextGrids."""

import json
import random
import socket
import zipfile

import pytest
from praatio import textgrid as praat

from mlverify.formats.convention import Convention
from mlverify.formats.wordlist import read_lexicon
from mlverify.model import limits
from mlverify.model.errors import InputError

TERMS = "http://cldf.clld.org/v1.0/terms.rdf#"
TABLES = {
    "FormTable": (
        "words.csv",
        {"ID": "id", "Lect": "languageReference", "Idea": "parameterReference", "Word": "form"},
        "1,n,water,rúwá\n2,s,water,rùwá\n3,n,fire,wútà\n",
    ),
    "LanguageTable": (
        "languages.csv",
        {"ID": "id", "Name": "name", "Glottocode": "glottocode"},
        "n,North,nort1234\ns,South,sout1234\n",
    ),
    "ParameterTable": (
        "parameters.csv",
        {"ID": "id", "Name": "name", "French": "comment"},
        "water,the water,eau\nfire,the fire,feu\n",
    ),
}
LIFT = """<?xml version="1.0" encoding="UTF-8"?>
<lift producer="SIL.FLEx" version="0.13">
<header><ranges><range id="x" href="file://nowhere.lift-ranges"/></ranges></header>
<!-- <entry> -->
<entry id="a">
<lexical-unit><form lang="ha"><text>ruwa</text></form>
<form lang="ha-fonipa"><text>rú<span lang="ha">w&#225;</span></text></form></lexical-unit>
<trait name="morph-type" value="stem"/>
<sense><grammatical-info value="Noun"><trait name="class" value="m"/></grammatical-info>
<gloss lang="fr"><text>eau</text></gloss><gloss lang="en"><text>water</text></gloss>
<example><form lang="ha-fonipa"><text>bà rúwá</text></form></example></sense>
<sense><grammatical-info value="Verb"/><gloss lang="en"><text>rain</text></gloss></sense>
</entry>
<entry id="b" dateDeleted="2020-01-01"/>
<entry id="c">
<lexical-unit><form lang="ha-fonipa"><text>wút</text></form></lexical-unit>
<citation><form lang="ha-fonipa"><text>wútà</text></form></citation>
<pronunciation><field type="tone"><form lang="en"><text>HL</text></form></field></pronunciation>
<sense><grammatical-info value="Noun"/><gloss lang="en"><text>fire</text></gloss></sense>
</entry>
</lift>
"""


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    attempts = []

    def attempt(*arguments, **_):
        attempts.append(arguments)
        raise OSError

    monkeypatch.setattr(socket, "getaddrinfo", attempt)
    monkeypatch.setattr(socket.socket, "connect", attempt)
    yield
    assert not attempts


def read(path, columns=(), **options):
    lexicon = read_lexicon(path, Convention(**options), columns=columns)
    return [(e.line, "".join(e.tones or "?"), e.gloss, *e.values) for e in lexicon.entries]


def data_set(folder, tables=TABLES, **first_table):
    folder.mkdir(parents=True, exist_ok=True)
    described = []
    for component, (name, terms, rows) in tables.items():
        (folder / name).write_text(",".join(terms) + "\n" + rows, encoding="utf-8")
        columns = [{"name": name, "propertyUrl": TERMS + term} for name, term in terms.items()]
        schema = {"columns": columns}
        described.append({"url": name, "dc:conformsTo": TERMS + component, "tableSchema": schema})
    described[0] |= first_table
    path = folder / "cldf-metadata.json"
    path.write_text(json.dumps({"dc:conformsTo": TERMS + "Wordlist", "tables": described}))
    return path


ALL = [(2, "HH", "the water"), (3, "LH", "the water"), (4, "HL", "the fire")]


def test_a_data_set_by_its_metadata_or_its_folder(tmp_path):
    metadata = data_set(tmp_path / "cldf")
    (tmp_path / "metadata.json").write_text('{"title": "of the repository"}')
    assert read(metadata) == read(metadata.parent) == read(tmp_path) == ALL


@pytest.mark.parametrize(
    "where",
    ["Lect=s", "Language_Name=south", "Name=South", "Language=South", "Glottocode=sout1234"],
)
def test_joined_columns(tmp_path, where):
    found = read(data_set(tmp_path), ["languages.Name"], where=where, gloss="French")
    assert found == [(3, "LH", "eau", "South")]


def test_a_column_by_its_title_beside_a_malformed_one(tmp_path):
    columns = [
        {"name": "ID", "propertyUrl": []},
        {"name": "spelling", "titles": "Word", "propertyUrl": TERMS + "form"},
    ]
    found = read(data_set(tmp_path, tableSchema={"columns": columns}))
    assert [tones for _, tones, _ in found] == ["HH", "LH", "HL"]


def test_an_id_in_another_letter_case(tmp_path):
    name, terms, rows = TABLES["FormTable"]
    path = data_set(tmp_path, TABLES | {"FormTable": (name, terms, rows.replace("1,n,", "1,N,"))})
    assert read(path, where="Language=North") == [ALL[0], ALL[2]]


def test_languages_are_not_said_to_be_mixed_if_they_are_told_apart(tmp_path):
    def mixed(*columns):
        notes = read_lexicon(data_set(tmp_path), Convention(), columns=columns).notes
        return any("mix 2 languages" in note for note in notes)

    assert mixed() and mixed("Concept") and not mixed("Language")


def test_a_heading_that_two_tables_have(tmp_path):
    assert read(data_set(tmp_path), gloss="Name") == ALL
    with pytest.raises(InputError, match="Name may be Language_Name or Parameter_Name"):
        read(tmp_path, ["Name"])


def test_a_zipped_table_in_another_dialect(tmp_path, monkeypatch):
    data_set(tmp_path, dialect={"delimiter": "\t", "encoding": "utf-16"})
    table = tmp_path / "words.csv"
    with zipfile.ZipFile(tmp_path / "words.csv.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        text = table.read_text(encoding="utf-8").replace(",", "\t") + "\n" * 5_000
        archive.writestr("words.csv", text.encode("utf-16"))
    table.unlink()
    assert read(tmp_path) == ALL
    monkeypatch.setattr(limits, "FILE_BYTES", 5_000)
    with pytest.raises(InputError, match="unzipped, it is past the limit"):
        read(tmp_path)


def test_a_table_that_a_spreadsheet_has_saved(tmp_path):
    data_set(tmp_path)
    table = tmp_path / "words.csv"
    table.write_bytes(b"My words\r\n" + table.read_bytes().replace(b",", b";").lower())
    assert read(tmp_path) == [(line + 1, *rest) for line, *rest in ALL]


def test_a_dictionary_with_its_senses(tmp_path):
    senses = {"ID": "id", "Description": "description", "Entry_ID": "entryReference"}
    tables = {
        "EntryTable": ("entries.csv", {"ID": "id", "Headword": "headword"}, "a,rúwá\n"),
        "SenseTable": ("senses.csv", senses, "1,water,a\n2,rain,a\n"),
    }
    assert read(data_set(tmp_path, tables), where="Sense=rain") == [(2, "HH", "water; rain")]


def test_a_folder_with_no_metadata(tmp_path):
    with pytest.raises(InputError, match="no CLDF metadata"):
        read(tmp_path)
    rows = "ID,Parameter_ID,Form,Segments\n1,p,ma,m a ⁵\n2,q,ta,t a ¹\n3,p,ka,k a ¹,x\n"
    (tmp_path / "forms.csv").write_text(rows, encoding="utf-8")
    (tmp_path / "parameters.csv").write_text("ID,Name\np,horse\n")
    assert read(tmp_path) == [(2, "5", "horse"), (3, "1", ""), (4, "?", "horse")]
    assert "lacks 1 Parameter_ID value" in "".join(read_lexicon(tmp_path, Convention()).notes)


@pytest.mark.parametrize("key", ["url", "dialect", "tableSchema"])
@pytest.mark.parametrize("name", ["https://example.invalid/a", "../outside", "{folder}/outside"])
def test_nothing_is_read_from_outside_the_folder(tmp_path, key, name):
    (tmp_path / "outside").write_text("{}")
    with pytest.raises(InputError, match="outside the data set's folder"):
        read(data_set(tmp_path / "set", **{key: name.format(folder=tmp_path)}))


def test_nor_by_way_of_a_link(tmp_path):
    metadata = data_set(tmp_path / "set")
    table = tmp_path / "set/words.csv"
    try:
        table.symlink_to(table.rename(tmp_path / "outside.csv"))
    except OSError:
        pytest.skip("links need a privilege here")
    with pytest.raises(InputError, match="outside the data set's folder"):
        read(metadata)


def write(folder, name, text, encoding="utf-8"):
    (folder / name).write_text(text, encoding=encoding)
    return folder / name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_lift(tmp_path, encoding):
    path = write(tmp_path, "a.lift", LIFT, encoding)
    assert read(path, ["pos", "class"]) == [
        (5, "HH", "water; rain", "Noun; Verb", "m"),
        (15, "HL", "fire", "Noun", ""),
    ]
    assert read(path, where="pos=verb", gloss="fr", column="ha-fonipa") == [(5, "HH", "eau")]
    assert read(path, column="lexeme:ha-fonipa")[1] == (15, "H", "fire")
    assert read(path, column="tone") == [(15, "HL", "fire")]
    assert "passed over 1 record marked as deleted" in read_lexicon(path, Convention()).notes


@pytest.mark.parametrize(
    "declaration",
    ['[<!ENTITY a "bá"><!ENTITY b "&a;&a;">]', '[<!ENTITY b SYSTEM "b.txt">]', 'SYSTEM "b.txt"'],
)
def test_lift_reads_no_entity(tmp_path, declaration):
    write(tmp_path, "b.txt", "bá")
    text = LIFT.replace("<lift ", f"<!DOCTYPE lift {declaration}><lift ").replace("wútà", "&b;")
    with pytest.raises(InputError, match="DOCTYPE"):
        read(write(tmp_path, "a.lift", text))


def test_damaged_lift(tmp_path):
    with pytest.raises(InputError, match=r"a\.lift:17: cannot read it as XML"):
        read(write(tmp_path, "a.lift", LIFT.replace("</citation>", "</citatio>")))
    with pytest.raises(InputError, match="not directly inside"):
        read(write(tmp_path, "a.lift", LIFT.replace("<header>", "<header><entry/>")))


def grid(folder, layout="long"):
    """As another program writes it."""
    written = praat.Textgrid()
    tiers = {
        "speaker": [(0, 4, "Audu"), (4, 6, "Binta")],
        "word": [(1e-05, 1, "rúwá"), (2, 3, "wútà"), (4, 5, "kàré")],
        "gloss": [(0.1, 1.1, 'item [2] "water"'), (2, 2.5, "big"), (2.5, 3, "fire!")],
    }
    for name, intervals in tiers.items():
        written.addTier(praat.IntervalTier(name, intervals, 0, 6))
    written.addTier(praat.PointTier("peak", [(2.2, "early")], 0, 6))
    path = folder / "a.TextGrid"
    written.save(str(path), f"{layout}_textgrid", includeBlankSpaces=True)
    return path


@pytest.mark.parametrize("layout", ["long", "short"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_tiers_are_aligned_by_time(tmp_path, layout, encoding):
    text = grid(tmp_path, layout).read_text(encoding="utf-8").rstrip()
    path = write(tmp_path, "a.TextGrid", text, encoding)
    found = read(path, ["speaker", "peak"])
    assert [row[1:] for row in found] == [
        ("HH", 'item [2] "water"', "Audu", ""),
        ("HL", "big fire!", "Audu", "early"),
        ("LH", "", "Binta", ""),
    ]
    assert "wútà" in text.split("\n")[found[1][0] - 1]
    assert [row[1] for row in read(path, where="speaker=binta")] == ["LH"]


@pytest.mark.parametrize("layout", ["long", "short"])
def test_a_textgrid_that_is_cut_short_or_too_long(tmp_path, layout):
    text = grid(tmp_path, layout).read_text(encoding="utf-8")
    for damaged in (text[: text.index("kàré")], text + '7\n"late"\n'):
        with pytest.raises(InputError, match=r"TextGrid:\d+: this TextGrid is damaged"):
            read(write(tmp_path, "a.TextGrid", damaged))


@pytest.mark.parametrize("kind", ["metadata", "table", "lift", "long", "short"])
def test_a_mangled_file_is_read_or_refused(tmp_path, kind):
    if kind in ("metadata", "table"):
        path = data_set(tmp_path, dialect={"delimiter": ",", "skipRows": 0, "trim": True})
        mangled = path if kind == "metadata" else tmp_path / "words.csv"
    else:
        path = mangled = write(tmp_path, "a.lift", LIFT) if kind == "lift" else grid(tmp_path, kind)
    text, chance = mangled.read_text(encoding="utf-8"), random.Random(4)
    outcomes = set()
    for _ in range(150):
        at, source = chance.randrange(len(text)), chance.randrange(len(text))
        patch = chance.choice(["", '"', "\n", "-", "9", ",", text[source : source + 12]])
        mangled.write_text(text[:at] + patch + text[at + chance.randrange(9) :], encoding="utf-8")
        try:
            outcomes.add(type(read(path)))
        except InputError:
            outcomes.add(InputError)
    assert outcomes == {list, InputError}
