"""Applying a map to words."""

from itertools import groupby
from typing import Any, cast

from mlverify.api.call import Forms, is_typed, require_a_list_for, take_convention
from mlverify.api.patterns import Context, MapLike, read_words
from mlverify.api.results import Derivations, call
from mlverify.model import findings, limits
from mlverify.model.alphabet import Word
from mlverify.model.errors import InputError
from mlverify.model.findings import DerivedWord
from mlverify.model.lexicon import Entry
from mlverify.model.reading import Reading
from mlverify.model.unread import notes_on_lists
from mlverify.verify.deriving import Deriver


@limits.room_for_nesting()
def derive(source: MapLike, *words: Word | Forms, **options: Any) -> Derivations:
    """Each word's derivation and outputs. A path or a list is a whole word list."""
    repeat = call("derive", source, *words, **options)
    convention = take_convention(options)
    context = Context(options)
    map = context.map(source)
    alphabet, notes = context.alphabet_for(map), notes_on_lists(map)
    require_a_list_for(convention, words)
    inputs: list[tuple[Word | None, Entry | None]] = []
    for typed, some in groupby(words, is_typed):
        if typed:
            texts = cast(list[str | Word], list(some))
            inputs += [(word, None) for word in read_words(texts, alphabet)]
            continue
        for forms in some:
            lexicon = context.lexicon(forms, convention, map)
            inputs += [(entry.tones, entry) for entry in lexicon.entries]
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
        return DerivedWord(alphabet.spell(word), spelt, deriver.derivations.get(word, ()), entry)

    found = findings.Derivations(map.name, tuple(derived(*each) for each in inputs), tuple(notes))
    return Derivations.of(found, "derive", repeat)
