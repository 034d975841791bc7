"""Maximum entropy grammars over local and melody constraints (Hayes and Wilson 2008; Jardine §5.3).

Among the words of its length, a word's probability is proportional to exp(−its score). The sum over
those words runs over the paths of the machine that finds the factors, so none is ever listed.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import product

import numpy as np
from numpy.typing import NDArray

from mlverify.automata.grammars import occurrences
from mlverify.learners.strings import possible
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, Word, with_edges
from mlverify.model.errors import InputError
from mlverify.model.pattern import Penalty, Weighted
from mlverify.model.views import View, Windows

try:
    from scipy.optimize import minimize
    from scipy.sparse import csr_array
except ImportError:
    raise InputError("the maxent learner needs scipy; run: pip install scipy") from None

Vector = NDArray[np.float64]
Feature = tuple[View, Word]

# Each unit of weight costs this much log likelihood, and a little more on a longer factor. That
# leaves most weights at zero, and favours the general constraint where a specific one would do.
COST = 0.05
STEP = Fraction(1, 10)  # weights are rounded to this, which keeps their automaton small


class Model:
    """The features' machine. Each state has an arc for each symbol, and a last one for the edge."""

    def __init__(self, alphabet: Alphabet, features: Sequence[Feature]) -> None:
        finder = occurrences(alphabet, features).numbered()
        states = finder.states(alphabet.names)
        limits.within(len(states), limits.STATES // 10, "states of the MaxEnt model")
        targets, arcs, found = list[int](), list[int](), list[int]()
        for state in states:
            moves = [finder.arcs(state, name)[0] for name in alphabet.names]
            for written, target in [*moves, (finder.endings(state)[0], finder.start)]:
                found += written
                arcs += [len(targets)] * len(written)
                targets.append(target)
        self._rank = alphabet.rank
        self._targets = np.array(targets).reshape(len(states), -1)
        self._features = csr_array(
            (np.ones(len(arcs)), (arcs, found)), (len(targets), len(features))
        )

    def violations(self, words: Sequence[Word]) -> csr_array:
        """How often each word has each feature."""
        targets, width = self._targets.tolist(), self._targets.shape[1]
        rows, arcs = list[int](), list[int]()
        for row, word in enumerate(words):
            state = 0
            for column in (*map(self._rank.__getitem__, word), width - 1):
                arcs.append(state * width + column)
                state = targets[state][column]
            rows += [row] * (len(word) + 1)
        used = csr_array((np.ones(len(arcs)), (rows, arcs)), (len(words), self._targets.size))
        return used @ self._features

    def normaliser(self, weights: Vector, lengths: Mapping[int, int]) -> tuple[float, Vector]:
        """Σ count·log Z(length), and the expected violations, which are minus its gradient."""
        costs = (self._features @ weights).reshape(self._targets.shape)
        inner, targets = costs[:, :-1], self._targets[:, :-1]
        # Sums are kept as logarithms: long words would underflow.
        forward = [np.where(np.arange(len(costs)) == 0, 0.0, -np.inf)]
        for _ in range(max(lengths)):
            limits.tick()
            forward.append(np.full(len(costs), -np.inf))
            np.logaddexp.at(forward[-1], targets, forward[-2][:, None] - inner)
        total, used = 0.0, np.zeros(costs.shape)
        backward = np.full(len(costs), -np.inf)
        for length in reversed(range(len(forward))):
            ways = np.column_stack([backward[targets] - inner, np.full(len(costs), -np.inf)])
            if count := lengths.get(length):
                log_z = np.logaddexp.reduce(forward[length] - costs[:, -1])
                total += count * log_z
                ways[:, -1] = np.log(count) - log_z - costs[:, -1]
            used += np.exp(forward[length][:, None] + ways)
            backward = np.logaddexp.reduce(ways, axis=1)
        return total, used.ravel() @ self._features


def all_features(alphabet: Alphabet, windows: Windows) -> list[Feature]:
    features: list[Feature] = []
    for view, k in windows:
        for size, start, end in product(range(1, k + 1), (False, True), (False, True)):
            if size + len(with_edges((), start, end)) > k:
                continue
            for inner in product(view.alphabet(alphabet).names, repeat=size):
                factor = with_edges(inner, start, end)
                if possible(alphabet, view, factor):
                    features.append((view, factor))
                limits.within(len(features), limits.FACTORS // 10, "MaxEnt constraints")
    if not features:
        raise InputError("with k and j both 0 there is nothing to weigh")
    return features


def fit(
    alphabet: Alphabet, counts: Mapping[Word, int], windows: Windows, threshold: Fraction | None
) -> Weighted:
    features = all_features(alphabet, windows)
    model = Model(alphabet, features)
    violations = model.violations(list(counts))
    observed = np.array(list(counts.values())) @ violations
    lengths: Counter[int] = Counter()
    for word, count in counts.items():
        lengths[len(word)] += count
    prices = observed + COST * np.array([1 + len(factor) / 10 for _, factor in features])

    def loss(weights: Vector) -> tuple[float, Vector]:
        log_z, expected = model.normaliser(weights, lengths)
        return prices @ weights + log_z, prices - expected

    start, bounds = np.zeros(len(features)), [(0, None)] * len(features)
    result = minimize(
        loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-12}
    )
    steps = np.rint(result.x / float(STEP))
    penalties = tuple(Penalty(*f, int(n) * STEP) for f, n in zip(features, steps, strict=True) if n)
    if threshold is None:
        threshold = (int((violations @ steps).max()) + 1) * STEP
    return Weighted(alphabet, threshold, penalties)
