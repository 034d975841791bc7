"""Every pattern as named sentences, and the whole script."""

from typing import assert_never

from mlverify.model.alphabet import Alphabet
from mlverify.model.counting import assignments
from mlverify.model.errors import InputError
from mlverify.model.pattern import (
    Acceptor,
    And,
    Counted,
    Forbid,
    ForbidAR,
    Image,
    Listed,
    Logic,
    Named,
    Not,
    Optimal,
    Or,
    Pattern,
    Regular,
    Sources,
    Weighted,
    children,
    knows_every_symbol,
)
from mlverify.model.views import MelodyView, TierView, View
from mlverify.smt.fol import sentences
from mlverify.smt.fol.regular import Matches, accepted, spells
from mlverify.smt.fol.script import Script, Term, apply, conj, disj, exists, neg, total
from mlverify.smt.fol.signature import Tier
from mlverify.smt.fol.structures import Structure, any_ar, any_word

Titled = tuple[str, Term]


def first_order_theory(pattern: Pattern, bound: int, over_ars: bool = False) -> str:
    """A whole SMT-LIB script with one model for each of the pattern's members up to the bound."""
    script = Script()
    if over_ars:
        models = f"ARs, with at most {bound} nodes on each tier"
        structure = any_ar(script, pattern.alphabet, bound)
    else:
        models = f"words of at most {bound} symbols"
        structure = any_word(script, pattern.alphabet, bound)
    script.section("The pattern.")
    _Translator(structure, pattern.alphabet).require(pattern)
    heading = [
        f"; The models are the pattern's {models}.",
        "; Run `z3 FILE` or `cvc5 --finite-model-find FILE`.",
        "(set-option :produce-models true)",
        f"(set-logic {'UFDTLIA' if script.has_integers else 'UFDT'})",
    ]
    return "\n".join([*heading, *script.lines, "", "(check-sat)", ""])


class _Translator:
    def __init__(self, structure: Structure, alphabet: Alphabet) -> None:
        self._alphabet = alphabet
        self._structure = structure
        self._signature = structure.signature
        self._script = structure.signature.script
        self._required: set[Pattern] = set()
        self._names: dict[Pattern, Term] = {}

    def require(self, pattern: Pattern) -> None:
        """Assert each conjunct by itself, so that an unsat core can name it."""
        if pattern in self._required:
            return
        self._required.add(pattern)
        if isinstance(pattern, And | Named):
            for part in children(pattern):
                self.require(part)
        else:
            for title, sentence in self._sentences(pattern):
                self._script.require(title, sentence)

    def _member(self, pattern: Pattern) -> Term:
        """Define each sentence, and leave it open whether they hold."""
        if pattern not in self._names:
            parts = self._sentences(pattern)
            names = [self._script.define(title, [], sentence) for title, sentence in parts]
            whole = conj(*names)
            if len(names) > 1:
                whole = self._script.define("grammar", [], whole)
            self._names[pattern] = whole
        return self._names[pattern]

    def _sentences(self, pattern: Pattern) -> list[Titled]:
        if knows_every_symbol(pattern):
            return self._meaning(pattern)
        tier, known = self._structure.word, pattern.alphabet
        if tier is None:
            tier, known = self._signature.tones, known.tones
        foreign = [name for name in tier.labels if name not in known]
        if not foreign:
            return self._meaning(pattern)
        only_known = neg(exists(["x"], tier.labelled(foreign, "x")))
        return [("only-known-symbols", only_known), *self._meaning(pattern)]

    def _meaning(self, pattern: Pattern) -> list[Titled]:
        structure = self._structure
        match pattern:
            case Named():
                return [(f"pattern-{pattern.name}", self._member(pattern.body))]
            case And():
                return [("all-of", conj(*map(self._member, pattern.parts)))]
            case Or():
                return [("any-of", disj(*map(self._member, pattern.parts)))]
            case Not():
                return [("negation", neg(self._member(pattern.body)))]
            case Logic():
                return [("logic", sentences.translated(structure, pattern.sentence, {}))]
            case ForbidAR():
                # A name cannot have the bars that a spec writes between the tiers.
                return [
                    (f"forbid ar {f}".replace("|", "/"), neg(sentences.has_subfactor(structure, f)))
                    for f in pattern.factors
                ]
        word = structure.word
        if word is None:
            raise InputError("only `forbid ar` and logic can judge an AR")
        alphabet = self._alphabet
        match pattern:
            case Forbid():
                return self._constraints(word, pattern)
            case Weighted():
                return [("weighted", self._below_limit(word, pattern))]
            case Listed():
                words = pattern.alphabet.sorted(pattern.words)
                return [("listed", disj(*(spells(word, symbols) for symbols in words)))]
            case Acceptor():
                return [("acceptor", accepted(self._script, word, pattern))]
            case Image():
                outputs = pattern.search.acceptor(alphabet, len(word.slots))
                return [("image", accepted(self._script, word, outputs))]
            case Sources():
                inputs = pattern.search.domain(alphabet, len(word.slots))
                return [("sources", accepted(self._script, word, inputs))]
            case Optimal():
                winners = pattern.solver.acceptor(len(word.slots))
                return [("winners", accepted(self._script, word, winners))]
            case Regular():
                return [("expression", Matches(self._script, word)(pattern.regex, {}))]
            case Counted():
                matches = Matches(self._script, word)
                tries = assignments(pattern.regex, pattern.condition, len(word.slots))
                return [("counted", disj(*(matches(pattern.regex, counts) for counts in tries)))]
        assert_never(pattern)

    def _seen(self, word: Tier, view: View) -> Tier:
        match view:
            case MelodyView():
                return self._signature.tones
            case TierView(symbols):
                return self._signature.projection("tier", word, symbols)
        return word

    def _constraints(self, word: Tier, grammar: Forbid) -> list[Titled]:
        view = grammar.view
        tier, spell = self._seen(word, view), view.alphabet(grammar.alphabet).spell
        has = sentences.has_substring if view.contiguous else sentences.has_subsequence
        heading = f"forbid {view}".strip()
        return [(f"{heading} {spell(f)}", neg(has(tier, f))) for f in grammar.factors]

    def _below_limit(self, word: Tier, grammar: Weighted) -> Term:
        self._script.has_integers = True
        limit, weights = grammar.in_integers()
        costs = (
            sentences.count_substring(self._seen(word, penalty.view), penalty.factor, weight)
            for penalty, weight in zip(grammar.penalties, weights, strict=True)
        )
        return apply("<", total(*costs), str(max(limit, 0)))
