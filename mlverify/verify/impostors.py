"""Impostors and their families, turned into evidence and replayed."""

from collections.abc import Callable

from mlverify.model.alphabet import Word
from mlverify.model.errors import InternalError, require
from mlverify.model.evidence import Attestation, Impostor, ImpostorFamily
from mlverify.model.explanation import judge
from mlverify.model.factors import View, Windows
from mlverify.model.family import Family, length_at, word_at
from mlverify.model.membership import accepts
from mlverify.model.pattern import Pattern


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
                require(accepts(pattern, member), "an attesting word is a member")
                require(view.occurs(factor, view.marked(alphabet, member)), "it has the factor")
                members.append(member)
            attestations.append(Attestation(view, factor, member))
    rejection = judge(pattern, word)
    require(not rejection.accepted, "an impostor is not a member")
    return Impostor(rejection, tuple(attestations))


def impostor_family(
    pattern: Pattern, family: Family, views: tuple[View, ...], attestations: tuple[Attestation, ...]
) -> ImpostorFamily:
    """The engines have checked the family for every n. This replays its first few words."""
    alphabet = pattern.alphabet
    sizes = [n for n in (1, 2, 3, 6) if n == 1 or length_at(family, n) <= 300]
    for n in sizes:
        require(not accepts(pattern, word_at(family, n)), "a word of the family is not a member")
        seen: dict[View, set[Word]] = {view: set() for view in views}
        for attestation in attestations:
            view, member = attestation.view, word_at(attestation.member, n)
            require(accepts(pattern, member), "an attesting word is a member")
            has = view.occurs(word_at(attestation.factor, n), view.marked(alphabet, member))
            require(has, "an attesting word has its stretch")
            seen[view].update(view.factors(alphabet, member, n))
        for view in views:
            for factor in view.factors(alphabet, word_at(family, n), n):
                require(any(view.occurs(factor, f) for f in seen[view]), "each factor is attested")
    example = judge(pattern, word_at(family, max(n for n in sizes if n <= 3)))
    return ImpostorFamily(family, 1, views, example, attestations)
