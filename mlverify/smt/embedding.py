"""Subfactor containment: z3's model is the embedding."""

from mlverify.model.ar import AR, Placement, Tier
from mlverify.smt.circuit import FALSE, TRUE, Lit
from mlverify.smt.session import Session


def leftmost_embedding(factor: AR, host: AR) -> tuple[Placement, Placement] | None:
    """The leftmost injective map that keeps labels, successor and every line of the factor."""
    session = Session()
    tones, tbus = _map(session, factor.tones, host.tones), _map(session, factor.tbus, host.tbus)
    linked: list[list[int]] = [[] for _ in host.tones.labels]
    for tone, tbu in host.lines:
        linked[tone].append(tbu)
    for t, x in factor.lines:
        for there, lands in zip(linked, tones[t], strict=True):
            kept = session.implies(lands, session.any(tbus[x][tbu] for tbu in there))
            session.require("a line is kept", kept)
    fixed: list[Lit] = []
    if not session.check():
        return None
    image = []
    for places in tones + tbus:
        at = next(at for at, lit in enumerate(places) if session.value(lit))
        while session.check([*fixed, session.any(places[:at])]):
            at = next(at for at, lit in enumerate(places) if session.value(lit))
        fixed.append(places[at])
        image.append(at)
    return tuple(image[: len(tones)]), tuple(image[len(tones) :])


def _map(session: Session, tier: Tier, host: Tier) -> list[list[Lit]]:
    """For each node of the tier, when it lands on each node of the host's."""
    places = [
        [session.variable() if tier.fits(node, label) else FALSE for label in host.labels]
        for node in range(len(tier))
    ]
    after = [TRUE] + [FALSE] * len(host)  # the junction that the node before leaves off at
    for tight, lands in zip(tier.tight, [*places, [*[FALSE] * len(host), TRUE]], strict=True):
        session.require(
            "a node lands once", session.both(session.any(lands), session.at_most_one(lands))
        )
        earlier = FALSE
        for at, lit in enumerate(lands):
            earlier = session.either(earlier, after[at])
            follows = (after[at] if host.tight[at] else FALSE) if tight else earlier
            session.require("successor or precedence is kept", session.implies(lit, follows))
        after = [FALSE, *lands]
    return places
