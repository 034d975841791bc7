"""Applying a map to words."""

from typing import Any

from mlverify.api.call import Forms, is_typed, take_convention
from mlverify.api.patterns import Context, MapLike
from mlverify.api.results import Derivations, call
from mlverify.api.typed import Typed
from mlverify.model import findings, limits
from mlverify.model.alphabet import Word
from mlverify.model.errors import InputError
from mlverify.model.findings import DerivedWord
from mlverify.model.lexicon import Entry
from mlverify.model.reading import Reading
from mlverify.model.spelling import SPELT, Spelling
from mlverify.model.unread import notes_on_lists
from mlverify.verify.deriving import Deriver


@limits.room_for_nesting()
def derive(source: MapLike, *words: Word | Forms, **options: Any) -> Derivations:
    """Each word's derivation and outputs. A path or a list is a whole word list."""
    repeat = call("derive", source, *words, **options)
    convention = take_convention(options)
    context = Context(options)
    map = context.map(source)
    typed = Typed(words, map, convention, context)
    alphabet, notes = typed.alphabet, notes_on_lists(map) + typed.notes
    inputs: list[tuple[Word | None, Entry | None]] = []
    spellings: dict[Entry | None, Spelling | None] = {}
    for word in words:
        if is_typed(word):
            for tones, spelling in typed.readings(word):
                inputs.append((tones, spelling.entry if spelling else None))
                spellings[inputs[-1][1]] = spelling
        else:
            lexicon = context.lexicon(word, convention, map)
            inputs += [(entry.tones, entry) for entry in lexicon.entries if not entry.phrase]
            spellings |= {entry: Spelling.of(entry, lexicon) for entry in lexicon.read[:SPELT]}
            alphabet |= lexicon.alphabet
            notes += Reading.of(lexicon).notes
    if not inputs:
        raise InputError("there are no words to derive")

    deriver = Deriver(map, alphabet)
    with limits.time_limit(context.options.timeout):
        outputs = deriver.outputs(word for word, _ in inputs if word is not None)

    if deriver.cut_short:
        notes.append(
            f"Where over {limits.SOURCES:,} candidates tie, only the first few are listed."
        )

    def derived(word: Word | None, entry: Entry | None) -> DerivedWord:
        if word is None:
            return DerivedWord(entry.text if entry else "", None, (), entry)
        spelt = [alphabet.spell(output) for output in outputs[word]]
        steps = deriver.derivations.get(word, ())
        spelling = spellings.get(entry) if steps else None
        return DerivedWord(alphabet.spell(word), spelt, steps, entry, spelling)

    found = findings.Derivations(map.name, tuple(derived(*each) for each in inputs), tuple(notes))
    return Derivations.of(found, "derive", repeat, context.definitions)
