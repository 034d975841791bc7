"""The axioms of well-formed ARs, and of words with their surface ARs."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from mlverify.model.alphabet import Alphabet, Symbol
from mlverify.model.melody import may_repeat
from mlverify.smt.fol.script import (
    FALSE,
    TRUE,
    Script,
    Term,
    apply,
    conj,
    exists,
    forall,
    implies,
    neg,
)
from mlverify.smt.fol.signature import Signature, Tier, among, numbered, precedes, succ


@dataclass(frozen=True)
class Structure:
    """What sentences speak of. The relation `heavy` is there too."""

    signature: Signature
    tbus: Tier  # labelled with the symbols that they count as
    word: Tier | None  # its TBUs, floating tones and boundaries; an AR alone has no word


def any_ar(script: Script, alphabet: Alphabet, bound: int) -> Structure:
    """Every well-formed AR with at most `bound` nodes on each tier. Tones and TBUs may float."""
    signature = Signature(script, alphabet, bound, bound)
    script.declare("tbu")
    if any(symbol.heavy for symbol in alphabet):
        script.declare("heavy")
        script.require("only-TBUs-are-heavy", forall(["x"], implies("(heavy x)", "(tbu x)")))
    else:
        script.define("heavy", ["x"], FALSE)
    signature.order(Tier(signature.timing_slots, "tbu", {}))
    script.section("A well-formed autosegmental representation.")
    _lines_join(script, "assoc", "tbu")
    script.require("no-crossing", _no_crossing("assoc"))
    script.require("OCP", _ocp(signature))
    script.section("A TBU counts as a symbol if it has just that symbol's tones and weight.")
    labels = {
        symbol.name: script.define(f"symbol-{symbol.name}", ["x"], _counts_as(signature, symbol))
        for symbol in alphabet
        if symbol.is_tbu
    }
    return Structure(signature, Tier(signature.timing_slots, "tbu", labels), None)


def any_word(script: Script, alphabet: Alphabet, bound: int) -> Structure:
    """Every word of at most `bound` symbols, with the one AR that is its surface."""
    most_tones = max((len(symbol.tones) for symbol in alphabet), default=0)
    signature = Signature(script, alphabet, bound, bound * most_tones)
    word = signature.labelled_tier("symbol", signature.timing_slots, alphabet.names)
    signature.order(word)
    script.section("The timing tier.")
    if all(symbol.is_tbu for symbol in alphabet):
        tbus = Tier(word.slots, script.define("tbu", ["x"], "(symbol x)"), word.labels)
    else:
        tbus = signature.projection("tbu", word, [s.name for s in alphabet if s.is_tbu])
    script.define("heavy", ["x"], word.labelled([s.name for s in alphabet if s.heavy], "x"))
    _surface(signature, word)
    return Structure(signature, tbus, word)


def _surface(signature: Signature, word: Tier) -> None:
    script, alphabet = signature.script, signature.alphabet
    script.section("The melody and the lines are those of the word's surface representation.")
    link = "assoc"
    if any(symbol.role == "floating" for symbol in alphabet):
        # A floating tone has no line, but it does come from a place in the word.
        link = script.declare("comes-from", 2)
        script.pin_down("assoc", ["t", "x"], conj(apply(link, "t", "x"), "(tbu x)"))
    _lines_join(script, link, "symbol")
    for symbol in alphabet:
        tones = numbered("t", len(symbol.tones))
        in_a_row = (succ(t, u) for t, u in pairwise(tones))
        expansion = exists(tones, conj(*in_a_row, _has_just(signature, link, tones, symbol)))
        sentence = forall(["x"], implies(word.labelled([symbol.name], "x"), expansion))
        script.require(f"expansion-of-{symbol.name}", sentence)
    has_source = exists(["x"], apply(link, "t", "x"))
    script.require("no-stray-tones", forall(["t"], implies("(tone t)", has_source)))
    script.require("no-crossing", _no_crossing(link))
    if any(may_repeat(alphabet, tone) for tone in alphabet.tones.names):
        _ocp_with_exceptions(signature, word, link)
    else:
        script.require("OCP", _ocp(signature))


def _lines_join(script: Script, link: str, timing: str) -> None:
    ends = conj("(tone t)", apply(timing, "x"))
    script.require("lines-join-tiers", forall(["t", "x"], implies(apply(link, "t", "x"), ends)))


def _no_crossing(link: str) -> Term:
    lines = apply(link, "t", "x"), apply(link, "u", "y")
    return neg(exists(["t", "u", "x", "y"], conj(*lines, precedes("t", "u"), precedes("y", "x"))))


def _ocp(signature: Signature, where: Term = TRUE) -> Term:
    return neg(exists(["t", "u"], conj(succ("t", "u"), signature.same_tone("t", "u"), where)))


def _ocp_with_exceptions(signature: Signature, word: Tier, link: str) -> None:
    """Equal tones merge just where no downstep, toneless TBU or floating tone keeps them apart."""
    script, alphabet = signature.script, signature.alphabet
    seen = [symbol.name for symbol in alphabet if symbol.role != "boundary"]
    row = word if len(seen) == len(word.labels) else signature.projection("segment", word, seen)
    toned = [symbol for symbol in alphabet if symbol.is_tbu and symbol.tones]
    gives = word.labelled([symbol.name for symbol in toned], "x")
    takes = word.labelled([symbol.name for symbol in toned if not symbol.apart], "y")
    script.define("may-share", ["x", "y"], conj(apply(row.succ, "x", "y"), gives, takes))

    def only(tone: str, mine: str, other: str) -> Term:
        return conj(apply(link, tone, mine), neg(apply(link, tone, other)))

    unshared = conj("(may-share x y)", only("t", "x", "y"), only("u", "y", "x"))
    script.require("OCP", _ocp(signature, exists(["x", "y"], unshared)))
    shared = conj(apply(link, "t", "z"), apply(link, "t", "y"), precedes("z", "y"))
    spreads = exists(["x"], conj("(may-share x y)", apply(link, "t", "x")))
    script.require("no-other-sharing", forall(["t", "z", "y"], implies(shared, spreads)))


def _has_just(signature: Signature, link: str, tones: Sequence[str], symbol: Symbol) -> Term:
    """These are all the tones of x, and are labelled as the symbol's are."""
    labels = (signature.tones.labelled([s], t) for s, t in zip(symbol.tones, tones, strict=True))
    no_others = forall(["t"], implies(apply(link, "t", "x"), among("t", tones)))
    return conj(*labels, *(apply(link, tone, "x") for tone in tones), no_others)


def _counts_as(signature: Signature, symbol: Symbol) -> Term:
    tones = numbered("t", len(symbol.tones))
    in_order = (precedes(t, u) for t, u in pairwise(tones))
    linked = exists(tones, conj(*in_order, _has_just(signature, "assoc", tones, symbol)))
    return conj("(tbu x)", "(heavy x)" if symbol.heavy else neg("(heavy x)"), linked)
