"""Placing a map in the classes of maps."""

from functools import cached_property

from mlverify.automata.compile import to_transducer
from mlverify.automata.images import require_symbols, tied_input
from mlverify.automata.kernel.rational import change_of_length
from mlverify.classes.maps.circumambient import circumambience
from mlverify.classes.maps.registry import MapClass
from mlverify.classes.maps.strictly_local import input_local, output_local
from mlverify.classes.maps.subject import MapSubject
from mlverify.classes.maps.subsequential import against_subsequential
from mlverify.model.alphabet import Word
from mlverify.model.derivation import Contrast
from mlverify.model.errors import InputError, NoAnswer
from mlverify.model.membership import outputs
from mlverify.model.pattern import Map, obstacle, require_function
from mlverify.model.sizes import Sizes
from mlverify.model.verdict import Answer, Verdict
from mlverify.verify.engines import Options, answer


class MapClassifier:
    """Answers class questions about one map, sharing work between them."""

    def __init__(self, map: Map, options: Options) -> None:
        if options.z3_alone():
            given = "the bound" if options.engine is None else "--engine smt"
            raise InputError(f"the classes of maps have no bounded test; leave out {given}")
        self._map, self._options = map, options

    @cached_property
    def _subject(self) -> MapSubject:
        if why := obstacle(self._map):
            raise NoAnswer(why)
        require_symbols(self._map)
        require_function(self._map)
        if tie := tied_input(self._map):
            spelt = self._map.alphabet.spell(tie)
            raise NoAnswer(f"these are classes of functions, and {spelt} has two outputs")

        def apply(word: Word) -> Word | None:
            return next(iter(outputs(self._map, word)), None)

        return MapSubject(to_transducer(self._map), self._map.alphabet, apply)

    def place(self, wanted: MapClass) -> Answer:
        verdict = answer(lambda: self._place(wanted), self._options, self._map)
        return verdict.answering(wanted.question_about(self._map.name))

    def _place(self, wanted: MapClass) -> Verdict:
        if wanted.name == "circumambient":
            return self._circumambient()
        subject = self._subject.mirrored if wanted.name.startswith("right") else self._subject
        found: int | Contrast | None
        if wanted.name.endswith("subsequential"):
            found = against_subsequential(subject)
        elif wanted.name == "input-strictly-local":
            found = input_local(subject, wanted.k)
        else:
            found = output_local(subject, wanted.k)
        if isinstance(found, Contrast):
            return Verdict(False, ("automata",), witness=found)
        return Verdict(True, ("automata",), sizes=None if found is None else Sizes(k=found))

    def _circumambient(self) -> Verdict:
        if word := change_of_length(self._subject.machine, self._map.alphabet.names):
            spell = self._map.alphabet.spell
            reason = (
                "the class is defined for maps that keep the length, and this one takes "
                f"{spell(word)} to {spell(self._subject.apply(word) or ()) or 'nothing'}"
            )
            return Verdict.unanswered("automata", reason)
        found = circumambience(self._subject)
        return Verdict(found is not None, ("automata",), witness=found)
