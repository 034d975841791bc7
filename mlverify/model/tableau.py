"""What verdicts about rankings rest on, as plain data that a reader can check by hand."""

from collections.abc import Iterable

from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.errors import require
from mlverify.model.frozen import frozen
from mlverify.model.ranking import Input, Ranking


@frozen
class Entrant:
    word: Word
    violations: tuple[int, ...]


@frozen
class Tableau:
    """Under a ranking, its first row wins. A comparison has an intended winner and a rival."""

    alphabet: Alphabet
    input: Input
    constraints: tuple[str, ...]
    rows: tuple[Entrant, ...]
    intended: tuple[Word, ...] = ()  # the candidates that were claimed to win
    more_ties: bool = False  # there are winners that it does not list

    @staticmethod
    def of(ranking: Ranking, given: Input, words: Iterable[Word]) -> Tableau:
        """Each candidate is checked, and its violations are counted directly."""
        words = list(dict.fromkeys(words))
        require(all(ranking.is_candidate(given, word) for word in words), "these are candidates")
        rows = tuple(Entrant(word, ranking.violations(given, word)) for word in words)
        return Tableau(ranking.alphabet, given, tuple(c.name for c in ranking.constraints), rows)

    @property
    def is_a_tie(self) -> bool:
        return all(map(self.wins, self.rows))

    def wins(self, row: Entrant) -> bool:
        return row.violations == self.rows[0].violations

    def preferences(self, winner: Entrant, loser: Entrant) -> tuple[str, ...]:
        """For each constraint, W if it prefers the one, L if the other, and nothing if neither."""
        pairs = zip(winner.violations, loser.violations, strict=True)
        return tuple(
            "W" if mine < theirs else "L" if mine > theirs else "" for mine, theirs in pairs
        )


@frozen
class Domination:
    """In every ranking that will do, the one constraint is above the other."""

    above: str
    below: str
    comparisons: tuple[Tableau, ...]  # the fewest that were found to force it


@frozen
class Alternative:
    """In every ranking that will do, at least one of these constraints is above the other."""

    above: tuple[str, ...]
    below: str
    comparison: Tableau


@frozen
class Ranked:
    """A ranking that gives the target."""

    ranking: tuple[str, ...]
    needed: tuple[Domination, ...]  # without those that follow from two others
    alternatives: tuple[Alternative, ...] = ()  # those that the search met


@frozen
class Unrankable:
    """Comparisons that no ranking satisfies together."""

    comparisons: tuple[Tableau, ...]


@frozen
class Misfit:
    """Whatever the ranking, the target has a word that is no candidate, or no word for an input."""

    alphabet: Alphabet
    input: Input
    word: Word | None
