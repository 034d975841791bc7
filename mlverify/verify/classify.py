"""Class questions: which test answers which."""

from contextlib import suppress

from mlverify.classes.registry import CLASSES, Class
from mlverify.model.errors import InputError, NoAnswer
from mlverify.model.pattern import (
    Acceptor,
    Pattern,
    finite_state,
    leaves,
    name_of,
    obstacle,
    rankings_in,
)
from mlverify.model.verdict import Answer, Verdict
from mlverify.verify import locality
from mlverify.verify.engines import Options, answer, by_engines
from mlverify.verify.hierarchy import Hierarchy

_EMPTY_WORD = (
    "The empty word is outside every question. If it counted as the file has it, "
    "the answer would be no."
)


class Classifier:
    """Answers class questions about one pattern, sharing work between them."""

    def __init__(self, pattern: Pattern, options: Options) -> None:
        self._pattern = pattern
        self._options = options
        self._hierarchy = Hierarchy(pattern)

    def place(self, wanted: Class) -> Answer:
        verdict = answer(lambda: self._with_note(wanted), self._options, self._pattern)
        return verdict.answering(wanted.question_about(name_of(self._pattern)))

    def _with_note(self, wanted: Class) -> Verdict:
        verdict = self._place(wanted)
        from_files = all(
            isinstance(leaf, Acceptor) and leaf.from_file for leaf in leaves(self._pattern)
        )
        if from_files and verdict.holds and verdict.exact:
            with suppress(NoAnswer):  # the answer stands without its note
                if self._hierarchy.hangs_on_the_empty_word(wanted.name):
                    return verdict.noting(_EMPTY_WORD)
        return verdict

    def _place(self, wanted: Class) -> Verdict:
        pattern, options = self._pattern, self._options
        if wanted.name not in locality.VIEWS:
            if options.z3_alone():
                given = "the bound" if options.engine is None else "--engine smt"
                raise InputError(f"{wanted.name} has no bounded test; leave out {given}")
            if why := obstacle(pattern):
                return Verdict.unanswered("automata", why)
            return self._hierarchy.place(wanted.name, wanted.k)
        if unknown := [s for s in wanted.tier or () if s not in pattern.alphabet]:
            raise InputError(f"the tier symbol {unknown[0]} is not in the pattern's alphabet")
        sizes = (wanted.k, wanted.j)[: len(locality.VIEWS[wanted.name])]
        question = locality.Locality(pattern, wanted.name, sizes, wanted.tier)

        def smt(bound: int, _glance: bool) -> Verdict:
            if options.bound is None and not finite_state(pattern) and not rankings_in(pattern):
                return locality.counted(question, bound)
            return locality.with_z3(question, bound)

        def automata() -> Verdict:
            if sizes == (None,) and wanted.tier is None:  # graph tests are faster than impostors
                return self._hierarchy.place(wanted.name)
            return locality.with_automata(question)

        return by_engines(options, (pattern,), question.window, smt, automata, z3_first=False)


def default_classes(k: int | None, j: int | None, options: Options) -> list[Class]:
    """What `classify` describes when no class is named: all that the sizes and the engine fit."""
    if j is not None:
        return [Class("melody-local", k, j)]
    strict = k is not None or options.z3_alone()
    return [Class(name, k) for name in CLASSES if name in locality.VIEWS or not strict]
