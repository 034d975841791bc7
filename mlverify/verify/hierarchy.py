"""Placing a finite-state pattern in the subregular hierarchy, and replaying the evidence."""

from dataclasses import replace
from functools import cache, cached_property

from mlverify.automata.compile import as_written, to_dfa
from mlverify.classes.procedures import PROCEDURES
from mlverify.classes.registry import CLASSES, LanguageClass, class_name
from mlverify.classes.subject import Effort, Forgery, Subject, Witness
from mlverify.classes.tiers import minimal_pair
from mlverify.model import limits
from mlverify.model.errors import InputError, require
from mlverify.model.evidence import COMPLEMENT, Attestation, Confusion, Impostor, ImpostorFamily
from mlverify.model.explanation import judge
from mlverify.model.family import Family, Pump, word_at
from mlverify.model.membership import accepts
from mlverify.model.pattern import Not, Pattern, name_of, named
from mlverify.model.sizes import Sizes
from mlverify.model.verdict import Verdict
from mlverify.model.views import TierView
from mlverify.verify.impostors import impostor, impostor_family
from mlverify.verify.locality import Locality, with_automata

_ABOUT_THE_COMPLEMENT = (
    "The evidence is about the complement, whose members are the words that the pattern rejects."
)


def _side(subject: Subject, kind: LanguageClass) -> Subject:
    """What the class's procedure is asked about."""
    subject = subject.tier if kind.on_tier else subject
    return subject.complement if kind.complemented else subject


class Hierarchy:
    """The answers about one pattern, which share their work."""

    def __init__(self, pattern: Pattern) -> None:
        self.pattern = pattern
        self._implied: set[str] = set()  # the classes above one that has the pattern
        self._on_tier = cache(self._minimal_pair)

    @cached_property
    def _subject(self) -> Subject:
        return Subject.of(to_dfa(self.pattern))

    def place(self, name: str, k: int | None = None) -> Verdict:
        """Whether the pattern is in a class, with a grammar of size at most k if that is given."""
        kind = CLASSES[class_name(name)]
        if k is not None and "k" not in kind.parameters:
            raise InputError(f"the class {kind.name} takes no k")
        if k is not None and not 1 <= k <= limits.WINDOW:
            raise InputError(f"k must be from 1 to {limits.WINDOW:,} for {kind.name}, not {k}")
        if kind.base not in PROCEDURES:
            return self._melody_local(kind)
        procedure, subject = PROCEDURES[kind.base], _side(self._subject, kind)
        if kind.name in self._implied:
            subject.grant(procedure)
        if witness := subject.witness(procedure):
            return self._no(kind, witness)
        self._imply(kind)
        sizes = subject.parameters(procedure)
        if k is not None and k < subject.k(procedure) and procedure.refute_at:
            if witness := procedure.refute_at(subject, k, Effort()):
                return self._no(kind, witness)
            sizes = Sizes(k=k, least=False)
        return self._yes(kind, sizes)

    def hangs_on_the_empty_word(self, name: str) -> bool:
        """Of a class that has the pattern: whether it lacks the automaton as that is written."""
        kind, written = CLASSES[name], as_written(self.pattern, self.pattern.alphabet)
        if kind.base not in PROCEDURES or to_dfa(self.pattern).is_empty:
            return False
        if name.endswith("strictly-piecewise"):  # every word has the empty one as a subsequence
            return written.accepts(()) == kind.complemented
        if written == self._subject.dfa:
            return False
        return not _side(Subject(written, written), kind).is_in(PROCEDURES[kind.base])

    def _melody_local(self, kind: LanguageClass) -> Verdict:
        verdict = with_automata(Locality(self.pattern, kind.name, (None, None)))
        if verdict.holds:
            self._imply(kind)
        return verdict

    def _imply(self, kind: LanguageClass) -> None:
        for name in set(kind.above) - self._implied:
            self._implied.add(name)
            self._imply(CLASSES[name])

    def _yes(self, kind: LanguageClass, sizes: Sizes) -> Verdict:
        if kind.on_tier:
            sizes = replace(sizes, tier=self._subject.tier.dfa.alphabet.names)
        verdict = Verdict(True, ("automata",), sizes=sizes)
        if "threshold" in kind.parameters and sizes.threshold is None:
            return verdict.noting("Some threshold suffices at this k; finding it costs too much.")
        return verdict

    def _no(self, kind: LanguageClass, witness: Witness) -> Verdict:
        if isinstance(witness, Confusion):
            self._replay(witness.inside, witness.least, True)
            self._replay(witness.outside, witness.least, False)
            if witness.outside is not None:
                rejection = judge(self.pattern, word_at(witness.outside, witness.least))
                witness = replace(witness, rejection=rejection)
            if kind.on_tier:
                tier = self._tier_argument(*(witness.inside or ()), *(witness.outside or ()))
                witness = replace(witness, why=f"{witness.why} {tier}")
            return Verdict(False, ("automata",), witness=witness)
        impostors = self._impostors(kind, witness)
        verdict = Verdict(False, ("automata",), witness=impostors)
        if kind.complemented:
            verdict = verdict.noting(_ABOUT_THE_COMPLEMENT)
        if kind.on_tier:
            verdict = verdict.noting(self._tier_argument(*witness.family))
        return verdict

    def _impostors(self, kind: LanguageClass, forgery: Forgery) -> Impostor | ImpostorFamily:
        pattern, (view, family, stretches) = self.pattern, forgery
        if kind.complemented:
            pattern = named(COMPLEMENT + name_of(pattern), Not(pattern.alphabet, pattern))
        if kind.on_tier:
            view = TierView(self._subject.tier.dfa.alphabet.names)
        attestations = tuple(Attestation(view, factor, member) for factor, member in stretches)
        if any(isinstance(part, Pump) for part in family):
            return impostor_family(pattern, family, (view,), attestations)
        word, members = word_at(family, 1), dict(stretches)
        size = max(map(len, members))
        return impostor(pattern, word, ((view, size),), lambda _, f: word_at(members[f], 1))

    def _replay(self, family: Family | None, least: int, inside: bool) -> None:
        for word in {word_at(family, least + i) for i in range(3)} if family is not None else ():
            require(word, "a witness is not the empty word")
            require(accepts(self.pattern, word) == inside, "a witness is on the side it claims")

    def _tier_argument(self, *family: str | Pump) -> str:
        """Why no choice of tier helps: each symbol of the witness can change a word's fate."""
        tier = self._subject.tier
        used = set(word_at(family, 1))
        # A witness with symbols from off the tier holds for this tier, so say why it is the one.
        other = not used or not used <= {*tier.dfa.alphabet.names}
        if other:
            used.update(tier.graph.symbols)
        symbols = [symbol for symbol in tier.dfa.alphabet.names if symbol in used]
        pairs = "; ".join(dict.fromkeys(map(self._on_tier, symbols)))
        argument = (
            f"No tier can leave out {' or '.join(symbols)}, since adding one can change the "
            f"verdict ({pairs})."
        )
        if other:
            argument += " Symbols that never change it gain nothing by being on the tier."
        return argument

    def _minimal_pair(self, symbol: str) -> str:
        inside, outside = minimal_pair(self._subject, symbol)
        self._replay(inside, 1, True)
        self._replay(outside, 1, False)
        spell = self.pattern.alphabet.spell
        return f"{spell(inside)} is in, {spell(outside)} is out"
