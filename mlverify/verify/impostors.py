"""Impostors and their families, turned into evidence and replayed."""

from collections.abc import Callable, Sequence
from functools import partial

from mlverify.model import definitions
from mlverify.model.alphabet import Word
from mlverify.model.errors import InternalError, require
from mlverify.model.evidence import Attestation, Impostor, ImpostorFamily
from mlverify.model.explanation import judge
from mlverify.model.family import Family, length_at, word_at
from mlverify.model.membership import accepts
from mlverify.model.pattern import Pattern
from mlverify.model.views import View, Windows


def impostor(
    pattern: Pattern, word: Word, windows: Windows, member_with: Callable[[View, Word], Word | None]
) -> Impostor:
    """The word with a member for each of its factors, using few different members."""
    alphabet = pattern.alphabet
    members: list[Word] = []
    attestations = []
    for view, k in windows:
        for factor in view.factors(alphabet, word, k):
            member = next(
                (m for m in members if view.occurs(factor, view.marked(alphabet, m))), None
            )
            if member is None:
                if (member := member_with(view, factor)) is None:
                    raise InternalError("a factor of an impostor has no member")
                members.append(member)
            attestations.append(Attestation(view, factor, member))
    _replay(pattern, word, windows, attestations)
    return Impostor(judge(pattern, word), tuple(attestations))


def _replay(
    pattern: Pattern, word: Word, windows: Windows, attestations: Sequence[Attestation], n: int = 1
) -> None:
    alphabet = pattern.alphabet
    members = [word_at(attestation.member, n) for attestation in attestations]
    for attestation, member in zip(attestations, members, strict=True):
        view, factor = attestation.view, word_at(attestation.factor, n)
        require(view.occurs(factor, view.marked(alphabet, member)), "a member has what it attests")
    wanted = [(view, factor) for view, k in windows for factor in view.factors(alphabet, word, k)]

    def factors(of: Word) -> list[tuple[View, Word]]:
        """Those that matter here: a long word can have too many subsequences to list."""
        seen = {view: view.marked(alphabet, of) for view, _ in windows}
        return [(view, factor) for view, factor in wanted if view.occurs(factor, seen[view])]

    is_impostor = definitions.impostor(partial(accepts, pattern), factors, word, set(members))
    require(is_impostor, "it is not a member, and members have all its factors")


def impostor_family(
    pattern: Pattern, family: Family, views: tuple[View, ...], attestations: tuple[Attestation, ...]
) -> ImpostorFamily:
    """The engines have checked the family for every n. This replays its first few words."""
    sizes = [n for n in (1, 2, 3, 6) if n == 1 or length_at(family, n) <= 300]
    for n in sizes:
        _replay(pattern, word_at(family, n), tuple((view, n) for view in views), attestations, n)
    example = judge(pattern, word_at(family, max(n for n in sizes if n <= 3)))
    return ImpostorFamily(family, 1, views, example, attestations)
