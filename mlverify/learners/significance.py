"""How surprising a low count is, given all the factors whose counts could have been low."""

from functools import cache
from math import exp, lgamma, log, log1p

from mlverify.learners.learned import Learned, space_of, windows_of
from mlverify.learners.shapes import Space
from mlverify.model.alphabet import Alphabet
from mlverify.model.ar import TBU, weights
from mlverify.model.melody import may_repeat
from mlverify.model.views import TierView, View


def p_value(found: int, expected: float, trials: int, tests: int) -> float:
    """At least the probability that any of so many tests finds so few successes (Bonferroni).

    The trials are independent but may differ in their odds. A binomial count with the same mean
    is at least as likely to fall one or more below it (Hoeffding 1956), so its tail is used.
    """
    if found > expected - 1 or expected >= trials:
        return 1.0
    odds = expected / trials
    log_ways = lgamma(trials + 1) - lgamma(found + 1) - lgamma(trials - found + 1)
    log_exactly = log_ways + found * log(odds) + (trials - found) * log1p(-odds)
    # The probabilities of the lower counts are taken relative to that one, which may underflow.
    relative = tail = 1.0
    for count in range(found, 0, -1):
        relative *= count / (trials - count + 1) * (1 - odds) / odds
        tail += relative
        if relative < 1e-15:
            break
    return exp(min(0.0, log_exactly + log(tail) + log(tests)))


def candidates(learned: Learned) -> int:
    """No fewer than the factors that the learner could have reported."""
    settings, alphabet = learned.settings, learned.pattern.alphabet
    if settings.learner == "ar":
        return ar_factors(space_of(settings, alphabet))
    if learned.tier_induced:  # any set of symbols could have been the tier
        tiers: int = 2 ** len(alphabet.names)
        return tiers * string_factors(alphabet, TierView(alphabet.names), settings.k)
    return sum(string_factors(alphabet, view, k) for view, k in windows_of(settings))


def string_factors(alphabet: Alphabet, view: View, k: int) -> int:
    """Those up to size k, edge marks included."""
    symbols = len(view.alphabet(alphabet).names)

    def unmarked(longest: int) -> int:
        return sum(symbols**size for size in range(1, longest + 1))

    if not view.contiguous:
        return unmarked(k)
    return unmarked(k) + 2 * unmarked(k - 1) + unmarked(k - 2) + 1  # the last is ##


def ar_factors(space: Space) -> int:
    """Each is a melody, a row of TBUs, and perhaps a staircase of lines between them."""
    tones = space.alphabet.tones.names
    repeats = any(may_repeat(space.alphabet, tone) for tone in tones)
    next_tones = len(tones) if repeats else len(tones) - 1
    labels = len({TBU, *weights(space.alphabet)})
    edge_marks = 4 if space.edges else 1  # on one tier: neither, either or both

    @cache
    def staircases(height: int, width: int) -> int:
        """Those that start at the first tone and TBU, and stay among so many."""
        if not height or not width:
            return 0
        steps = ((1, 0), (0, 1), (1, 1))
        return 1 + sum(staircases(height - up, width - along) for up, along in steps)

    @cache
    def anywhere(height: int, width: int) -> int:
        """Those that start at any tone, and at one of so many TBUs."""
        if not width:
            return 0
        return anywhere(height, width - 1) + sum(staircases(h + 1, width) for h in range(height))

    total = 0
    for height in range(space.tones + 1):
        melodies = edge_marks * len(tones) * next_tones ** (height - 1) if height else 1
        for width in range(space.tbus + 1):
            rows = edge_marks * labels**width if width else 1
            linked = staircases(height, width) if space.left else anywhere(height, width)
            total += melodies * rows * (1 + linked)
    return total - 1  # the empty factor is in every word
