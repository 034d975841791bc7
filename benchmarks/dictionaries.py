"""Made-up dictionaries in each format that is read. Each function writes one into a folder, and
returns the path to read. Nearly all forms differ, which is the slowest case for the readers."""

import csv
import json
import random
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

ONSETS = "b d g k t s z m n l r w y sh ts kw gb ɓ ɗ f".split()  # noqa: SIM905
RIMES = ["a", "e", "i", "o", "u", "a", "i", "aa", "ai", "an", "in"]
ACCENTS = ["\u0301"] * 5 + ["\u0300"] * 4 + ["\u0302"]
NUMBERS = ["⁵⁵", "³³", "²¹", "³⁵", "²¹⁴"]
MORAE = [*"あいかきくけこさしすたてとなにまみもらりるがぎだば", "きょ", "しゃ", "かん", "とー"]
PARTS_OF_SPEECH = ["noun", "verb", "adjective"]
LANGUAGES = ["North", "South"]
CONCEPTS = 2_000
TERMS = "http://cldf.clld.org/v1.0/terms.rdf#"


def _words(count: int, seed: int, tones: Sequence[str]) -> Iterator[list[tuple[str, str, str]]]:
    """Each is two to four syllables, as onset, rime and tone."""
    chance = random.Random(seed)
    for _ in range(count):
        size = chance.choice((2, 3, 3, 4))
        parts = (chance.choices(each, k=size) for each in (ONSETS, RIMES, tones))
        yield list(zip(*parts, strict=True))


def _accented(count: int, seed: int) -> Iterator[str]:
    for word in _words(count, seed, ACCENTS):
        yield "".join(onset + rime[0] + tone + rime[1:] for onset, rime, tone in word)


def _table(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(header)
        writer.writerows(rows)
    return path


def _dictionary(path: Path, forms: Iterable[str]) -> Path:
    rows = (
        (form, f"concept {n // 2}", PARTS_OF_SPEECH[n % 3], LANGUAGES[n % 2])
        for n, form in enumerate(forms)
    )
    return _table(path, ("Form", "Gloss", "POS", "Variety"), rows)


def diacritics(folder: Path, count: int, seed: int = 0) -> Path:
    """With the columns Form, Gloss, POS and Variety. Each gloss is in both varieties."""
    return _dictionary(folder / "diacritics.csv", _accented(count, seed))


def numbers(folder: Path, count: int, seed: int = 0) -> Path:
    """With the same columns."""
    forms = ("".join(map("".join, word)) for word in _words(count, seed, NUMBERS))
    return _dictionary(folder / "numbers.csv", forms)


def accent(folder: Path, count: int, seed: int = 0) -> Path:
    """To be read with --accent Accent."""
    chance = random.Random(seed)
    words = (chance.choices(MORAE, k=chance.randint(2, 5)) for _ in range(count))
    rows = (
        ("".join(word), chance.randint(0, len(word)), f"concept {n}")
        for n, word in enumerate(words)
    )
    return _table(folder / "accent.csv", ("Form", "Accent", "Gloss"), rows)


def cldf(folder: Path, count: int, seed: int = 0) -> Path:
    """A Wordlist of two languages, with tables of languages and of concepts."""
    folder = folder / "cldf"
    folder.mkdir(exist_ok=True)
    forms = (
        (n, LANGUAGES[n % 2].lower(), n // 2 % CONCEPTS, form)
        for n, form in enumerate(_accented(count, seed))
    )
    named = {"ID": "id", "Name": "name"}
    references = {"Language_ID": "languageReference", "Parameter_ID": "parameterReference"}
    tables = {
        "FormTable": ("forms.csv", {"ID": "id", **references, "Form": "form"}, forms),
        "LanguageTable": ("languages.csv", named, [(name.lower(), name) for name in LANGUAGES]),
        "ParameterTable": ("parameters.csv", named, [(n, f"concept {n}") for n in range(CONCEPTS)]),
    }
    described = []
    for component, (name, terms, rows) in tables.items():
        _table(folder / name, list(terms), rows)
        columns = [{"name": name, "propertyUrl": TERMS + term} for name, term in terms.items()]
        schema = {"columns": columns}
        described.append({"url": name, "dc:conformsTo": TERMS + component, "tableSchema": schema})
    metadata = {
        "@context": "http://www.w3.org/ns/csvw",
        "dc:conformsTo": TERMS + "Wordlist",
        "tables": described,
    }
    (folder / "Wordlist-metadata.json").write_text(json.dumps(metadata), encoding="utf-8")
    return folder


def lift(folder: Path, count: int, seed: int = 0) -> Path:
    """With only a form, a part of speech and a gloss, so that 200,000 entries fit in 50 MB."""
    entries = (
        f'<entry id="{n}">\n<lexical-unit><form lang="und"><text>{form}</text></form>'
        f'</lexical-unit>\n<sense><grammatical-info value="{PARTS_OF_SPEECH[n % 3]}"/>\n'
        f'<gloss lang="en"><text>concept {n}</text></gloss></sense>\n</entry>\n'
        for n, form in enumerate(_accented(count, seed))
    )
    path = folder / "lexicon.lift"
    path.write_text(f'<lift version="0.13">\n{"".join(entries)}</lift>\n', encoding="utf-8")
    return path


def textgrid(folder: Path, count: int, seed: int = 0, short: bool = False) -> Path:
    """With the tiers word and gloss. The long format is not indented, so as to fit in 50 MB."""
    tiers = {"word": _accented(count, seed), "gloss": (f"concept {n}" for n in range(count))}

    def field(name: str, value: object) -> str:
        return f"{value}\n" if short else f"{name} = {value}\n"

    def heading(text: str) -> str:
        return "" if short else f"{text}\n"

    span = field("xmin", 0) + field("xmax", count)
    parts = ['File type = "ooTextFile"\nObject class = "TextGrid"\n\n', span]
    parts += ["<exists>\n" if short else "tiers? <exists>\n", field("size", 2), heading("item []:")]
    for number, (name, labels) in enumerate(tiers.items(), 1):
        parts += [heading(f"item [{number}]:"), field("class", '"IntervalTier"')]
        parts += [field("name", f'"{name}"'), span, field("intervals: size", count)]
        for n, label in enumerate(labels):
            times = field("xmin", n) + field("xmax", n + 1)
            parts.append(heading(f"intervals [{n + 1}]:") + times + field("text", f'"{label}"'))
    path = folder / ("short.TextGrid" if short else "long.TextGrid")
    path.write_text("".join(parts), encoding="utf-8")
    return path
