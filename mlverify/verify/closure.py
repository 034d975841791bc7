"""Suffix substitution closure (SSC), and its melody-dependent form as Jardine states it (MSSC)."""

from dataclasses import replace
from typing import Literal

from mlverify.model import limits
from mlverify.model.errors import require
from mlverify.model.evidence import Splice
from mlverify.model.explanation import judge
from mlverify.model.membership import accepts
from mlverify.model.pattern import Pattern
from mlverify.model.verdict import Engine, Verdict
from mlverify.verify.engines import Options, answer, bounded, by_engines

Property = Literal["ssc", "clause 1", "clause 2"]


def ssc(pattern: Pattern, k: int, options: Options) -> Verdict:
    limits.whole_number("k", k, 1, limits.WINDOW)
    return answer(lambda: _closed(pattern, "ssc", k, k, options), options, pattern)


def mssc(pattern: Pattern, k: int, j: int, options: Options) -> Verdict:
    limits.whole_number("k", k, 1, limits.WINDOW)
    limits.whole_number("j", j, 1, limits.WINDOW)

    def clause(name: Property, size: int) -> Verdict:
        verdict = answer(lambda: _closed(pattern, name, size, max(k, j), options), options, pattern)
        return replace(verdict, question=name)

    with limits.time_limit(options.timeout):
        second, first = clause("clause 2", k), clause("clause 1", j)
    # A failure decides, an exact one best; otherwise the weaker of the two does.
    deciding = min(
        second,
        first,
        key=lambda v: (0, not v.exact) if v.holds is False else (1 + bool(v.holds), v.exact),
    )
    verdict = replace(deciding, clauses=(first, second))
    if verdict.holds:
        return verdict.noting("Passing MSSC does not show that a pattern is melody-local.")
    if first.holds is False and second.holds is not False:
        return verdict.noting("Failing clause 1 does not show that a pattern is not melody-local.")
    return verdict


def _closed(pattern: Pattern, what: Property, size: int, window: int, options: Options) -> Verdict:
    def smt(bound: int, glance: bool) -> Verdict:
        from mlverify.smt import closure
        from mlverify.smt.session import GLANCE, UNLIMITED

        budget = GLANCE if glance else UNLIMITED
        if what == "clause 1":
            splice = closure.failed_clause_1(pattern, size, bound, budget)
        elif bound >= size - 1:
            splice = closure.failed_splice(pattern, size, bound, what == "clause 2", budget)
        else:
            splice = None
        if splice is None:
            return bounded(bound, size)
        verdict = _replayed(pattern, splice, size, "smt")
        # That no word at all has a melody is more than a bounded search can know.
        return (
            replace(verdict, exact=False, bound={"length": bound})
            if splice.of_melodies
            else verdict
        )

    def automata() -> Verdict:
        from mlverify.automata import closure
        from mlverify.automata.compile import rejected_by, to_dfa

        dfa = to_dfa(pattern)
        if what == "clause 1":
            splice = closure.failed_clause_1(dfa, size)
        else:
            search = closure.failed_splice if what == "ssc" else closure.failed_clause_2
            splice = search(dfa, rejected_by(pattern), size)
        if splice is None:
            return Verdict(True, True, "automata")
        return _replayed(pattern, splice, size, "automata")

    return by_engines(options, (pattern,), window, smt, automata)


def _replayed(pattern: Pattern, splice: Splice, size: int, engine: Engine) -> Verdict:
    melody = pattern.alphabet.melody
    require(len(splice.x) == size - 1, "the shared part has the right length")
    require(all(accepts(pattern, word) for word in splice.sources), "the sources are members")
    melodies = tuple(map(melody, splice.sources))
    if splice.of_melodies:
        require(melodies == (splice.first, splice.second), "the sources have the two melodies")
    else:
        require(
            accepts(pattern, splice.first) and accepts(pattern, splice.second), "both are members"
        )
        require(melodies in ((), (melody(splice.word),)), "a member has the splice's melody")
        rejection = judge(pattern, splice.word)
        require(not rejection.accepted, "the splice is not a member")
        splice = replace(splice, rejection=rejection)
    return Verdict(False, True, engine, witness=splice)
