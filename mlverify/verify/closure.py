"""Suffix substitution closure (SSC), and its melody-dependent form as Jardine states it (MSSC)."""

from dataclasses import replace
from functools import partial
from typing import Literal

from mlverify.automata import closure as exact
from mlverify.automata.compile import to_dfa
from mlverify.model import definitions, limits
from mlverify.model.errors import require
from mlverify.model.evidence import Splice
from mlverify.model.explanation import judge
from mlverify.model.membership import accepts
from mlverify.model.pattern import Pattern, name_of
from mlverify.model.questions import Clause, Closure
from mlverify.model.sizes import Bound
from mlverify.model.verdict import Answer, Engine, Verdict
from mlverify.verify.engines import Options, answer, bounded, by_engines
lazy from mlverify.smt import closure
lazy from mlverify.smt.session import GLANCE, UNLIMITED

Property = Literal["ssc", "clause 1", "clause 2"]


def ssc(pattern: Pattern, k: int, options: Options) -> Answer:
    limits.whole_number("k", k, 1, limits.WINDOW)
    verdict = answer(lambda: _closed(pattern, "ssc", k, k, options), options, pattern)
    return verdict.answering(Closure(name_of(pattern), k))


def mssc(pattern: Pattern, k: int, j: int, options: Options) -> Answer:
    limits.whole_number("k", k, 1, limits.WINDOW)
    limits.whole_number("j", j, 1, limits.WINDOW)

    def clause(name: Property, size: int) -> Verdict:
        return answer(lambda: _closed(pattern, name, size, max(k, j), options), options, pattern)

    with limits.time_limit(options.timeout):
        second, first = clause("clause 2", k), clause("clause 1", j)
    both = _conjunction(second, first).helped_by(*first.engines, *second.engines)
    clauses = first.answering(Clause(1)), second.answering(Clause(2))
    verdict = replace(both.answering(Closure(name_of(pattern), k, j)), clauses=clauses)
    if verdict.holds:
        return verdict.noting("Passing MSSC does not show that a pattern is melody-local.")
    if first.holds is False and second.holds is not False:
        return verdict.noting("Failing clause 1 does not show that a pattern is not melody-local.")
    return verdict


def _conjunction(*verdicts: Verdict) -> Verdict:
    """The verdict that decides whether all hold: a failure, best an exact one; else the weakest."""
    failures = [verdict for verdict in verdicts if verdict.holds is False]
    exact_failures = [verdict for verdict in failures if verdict.exact]
    unanswered = [verdict for verdict in verdicts if verdict.holds is None]
    inexact = [verdict for verdict in verdicts if not verdict.exact]
    return (exact_failures or failures or unanswered or inexact or list(verdicts))[0]


def _closed(pattern: Pattern, what: Property, size: int, window: int, options: Options) -> Verdict:
    def smt(bound: int, glance: bool) -> Verdict:
        budget = GLANCE if glance else UNLIMITED
        search = {
            "ssc": closure.against_ssc,
            "clause 1": closure.against_mssc_clause_1,
            "clause 2": closure.against_mssc_clause_2,
        }[what]
        splice = search(pattern, size, bound, budget)
        if splice is None:
            return bounded(bound, size)
        verdict = _replayed(pattern, splice, size, "smt")
        # That no word at all has a melody is more than a bounded search can know.
        return replace(verdict, bound=Bound(length=bound)) if splice.of_melodies else verdict

    def automata() -> Verdict:
        search = {
            "ssc": exact.against_ssc,
            "clause 1": exact.against_mssc_clause_1,
            "clause 2": exact.against_mssc_clause_2,
        }[what]
        splice = search(to_dfa(pattern), size)
        if splice is None:
            return Verdict(True, ("automata",))
        return _replayed(pattern, splice, size, "automata")

    return by_engines(options, (pattern,), window, smt, automata)


def _replayed(pattern: Pattern, splice: Splice, size: int, engine: Engine) -> Verdict:
    alphabet, member = pattern.alphabet, partial(accepts, pattern)
    strings = splice.u1, splice.x, splice.u2, splice.w1, splice.w2
    require(all(map(member, splice.sources)), "the sources are members")
    # Of all the melodies of members, only those that the witness shows can be replayed.
    melodies = {definitions.mldy(alphabet, source) for source in splice.sources}.__contains__
    if splice.of_melodies:
        require(not definitions.ssc(melodies, size, *strings), "the melodies fail SSC")
        return Verdict(False, (engine,), witness=splice)
    if splice.sources:
        require(not definitions.mssc(alphabet, member, melodies, size, strings), "it fails MSSC")
    else:
        require(not definitions.ssc(member, size, *strings), "it fails SSC")
    witness = replace(splice, rejection=judge(pattern, splice.word))
    return Verdict(False, (engine,), witness=witness)
