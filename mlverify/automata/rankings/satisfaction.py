"""Where some candidate satisfies a constraint, its count does not matter, gradient or not."""

from functools import reduce
from operator import and_

from mlverify.automata.grammars import avoiding
from mlverify.automata.kernel.dfa import DFA
from mlverify.automata.kernel.transducer import Arcs, Transducer
from mlverify.automata.logic import sentence_dfa
from mlverify.automata.rankings.gen import Gen
from mlverify.model.alphabet import Alphabet
from mlverify.model.logic import exists, neg
from mlverify.model.ranking import Count, Embeddings, Tuples


def satisfying(gen: Gen, candidates: DFA, count: Count) -> DFA | None:
    """The candidates with no violation, if every input has one."""
    if (words := _without_violations(count, gen.alphabet)) is None:
        return None

    def written(_state: int, letter: str) -> Arcs[str]:
        symbol = gen.pair[letter][1]
        return [((symbol,), 0)] if symbol in gen.alphabet else []

    clean = candidates & Transducer(0, written, lambda _: [()]).preimage(words, gen.letters)
    return clean if gen.inputs(clean) == gen.inputs(candidates) else None


def _without_violations(count: Count, alphabet: Alphabet) -> DFA | None:
    """Only these kinds of count can be gradient."""
    if isinstance(count, Embeddings) and count.factors:
        return reduce(and_, (avoiding(alphabet, factor) for factor in count.factors))
    if isinstance(count, Tuples):
        violated = count.formula
        for variable in reversed(count.variables):
            violated = exists(variable, violated)
        return sentence_dfa(alphabet, neg(violated))
    return None
