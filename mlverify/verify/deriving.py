"""Applying a map to many words."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.derivation import Derivation
from mlverify.model.errors import InputError, NoAnswer, require
from mlverify.model.membership import derivations, outputs
from mlverify.model.pattern import Map, finite_state, require_function
lazy from mlverify.automata.compile import to_transducer
lazy from mlverify.automata.images import require_symbols, tied_input
lazy from mlverify.automata.kernel.rational import as_function

IN_FULL = 100  # distinct words that are derived rule by rule; a transducer does the rest


class Deriver:
    def __init__(self, map: Map, alphabet: Alphabet) -> None:
        self._map, self._alphabet = map, alphabet
        self.derivations: dict[Word, tuple[Derivation, ...]] = {}

    def outputs(self, words: Iterable[Word]) -> dict[Word, list[Word]]:
        distinct = list(dict.fromkeys(words))
        found = {}
        for word in distinct[:IN_FULL]:
            each = self.derivations[word] = tuple(derivations(self._map, word, self._alphabet, ()))
            found[word] = self._alphabet.sorted(d.output for d in each if d.output is not None)
        if rest := distinct[IN_FULL:]:
            apply = self._quickest()
            whole = found.keys() - set(self.cut_short)
            require(all(apply(w) == found[w] for w in whole), "the transducer follows the rules")
            for word in rest:
                limits.tick()
                found[word] = apply(word)
        return found

    @property
    def cut_short(self) -> list[Word]:
        """The words with more outputs than were listed."""
        found = self.derivations.items()
        return [word for word, some in found if any(each.one_of_too_many for each in some)]

    def _quickest(self) -> Callable[[Word], list[Word]]:
        def directly(word: Word) -> list[Word]:
            return self._alphabet.sorted(outputs(self._map, word))

        def by_transducer(function: Callable[[Word], Word | None], word: Word) -> list[Word]:
            try:
                output = function(word)
            except NoAnswer:  # its tables are full; or time is up, which the rules will find too
                return directly(word)
            return [] if output is None else [output]

        # What is wrong with a map as a whole need not be wrong with these words.
        with suppress(NoAnswer, InputError):
            if finite_state(self._map) and not tied_input(self._map):
                require_symbols(self._map)
                require_function(self._map)
                machine = to_transducer(self._map, self._alphabet)
                return partial(by_transducer, as_function(machine, self._alphabet.names))
        return directly
