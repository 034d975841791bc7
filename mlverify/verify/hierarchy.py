"""Placing a finite-state pattern in the subregular hierarchy, and replaying the evidence."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from importlib import import_module

from mlverify.automata.compile import to_dfa
from mlverify.classes.registry import CLASSES, LanguageClass, class_name
from mlverify.classes.subject import Effort, Forgery, Parameters, Procedure, Subject, Witness
from mlverify.model import limits
from mlverify.model.alphabet import Word
from mlverify.model.errors import InputError, InternalError, require
from mlverify.model.evidence import Attestation, Confusion, Evidence, Impostor, ImpostorFamily
from mlverify.model.explanation import judge
from mlverify.model.factors import View
from mlverify.model.family import Family, Pump, word_at
from mlverify.model.membership import accepts
from mlverify.model.pattern import Not, Pattern, empty_word_counts, name_of, named
from mlverify.model.verdict import Verdict


class Hierarchy:
    """The answers about one pattern, which share their work."""

    def __init__(self, pattern: Pattern) -> None:
        self.pattern = pattern
        self._implied: set[str] = set()  # the classes above one that has the pattern
        self._on_tier: dict[str, str] = {}

    @cached_property
    def _subject(self) -> Subject:
        return Subject.of(to_dfa(self.pattern), empty_word_counts(self.pattern))

    def place(self, name: str, k: int | None = None) -> Verdict:
        """Whether the pattern is in a class, with a grammar of size at most k if that is given."""
        kind = CLASSES[class_name(name)]
        if k is not None and "k" not in kind.parameters:
            raise InputError(f"the class {kind.name} takes no k")
        if k is not None and not 1 <= k <= limits.WINDOW:
            raise InputError(f"k must be from 1 to {limits.WINDOW:,} for {kind.name}, not {k}")
        module, attribute = kind.procedure.split(".")
        procedure: Procedure = getattr(import_module(f"mlverify.classes.{module}"), attribute)
        subject = self._subject.tier if kind.on_tier else self._subject
        subject = subject.complement if kind.complemented else subject
        if kind.name in self._implied:
            subject.grant(procedure)
        if witness := subject.witness(procedure):
            return self._no(kind, witness)
        self._imply(kind)
        parameters = subject.parameters(procedure)
        if k is not None and k < parameters["k"] and procedure.refute_at:
            if witness := procedure.refute_at(subject, k, Effort()):
                return self._no(kind, witness)
            parameters = {"k": k, "least": False}
        return self._yes(kind, parameters)

    def _imply(self, kind: LanguageClass) -> None:
        for name in set(kind.above) - self._implied:
            self._implied.add(name)
            self._imply(CLASSES[name])

    def _yes(self, kind: LanguageClass, parameters: Parameters) -> Verdict:
        if kind.on_tier:
            parameters = parameters | {"tier": list(self._subject.tier.dfa.alphabet.names)}
        verdict = Verdict(True, True, "automata", parameters=dict(parameters), question=kind.name)
        if "threshold" in kind.parameters and "threshold" not in parameters:
            return verdict.noting("Some threshold suffices at this k; finding it costs too much.")
        return verdict

    def _no(self, kind: LanguageClass, witness: Witness) -> Verdict:
        evidence: Evidence
        notes = []
        if isinstance(witness, Confusion):
            self._replay(self.pattern, witness.inside, witness.least, True)
            self._replay(self.pattern, witness.outside, witness.least, False)
            evidence = witness
            if kind.on_tier:
                tier = self._tier_argument(*(witness.inside or ()), *(witness.outside or ()))
                evidence = replace(witness, why=f"{witness.why} {tier}")
        else:
            evidence = self._impostors(kind, witness)
            if kind.complemented:
                notes.append(
                    "The evidence is about the complement: its members are the words that the pattern rejects."
                )
            if kind.on_tier and witness.family:
                notes.append(self._tier_argument(*witness.family))
        return Verdict(
            False, True, "automata", witness=evidence, notes=tuple(notes), question=kind.name
        )

    def _impostors(self, kind: LanguageClass, forgery: Forgery) -> Impostor | ImpostorFamily:
        pattern, (view, family, stretches) = self.pattern, forgery
        if kind.complemented:
            pattern = named(f"the complement of {name_of(pattern)}", Not(pattern.alphabet, pattern))
        if kind.on_tier:
            view = View("tier", self._subject.tier.dfa.alphabet.names)
        self._replay(pattern, family, 1, False)
        for factor, member in stretches:
            self._replay(pattern, member, 1, True)
            seen = view.marked(pattern.alphabet, word_at(member, 2))
            require(
                view.occurs(word_at(factor, 2), seen), "a member has the factor that it attests"
            )
        attestations = tuple(Attestation(view, factor, member) for factor, member in stretches)
        example = judge(pattern, word_at(family, 1))
        if any(isinstance(part, Pump) for part in family):
            return ImpostorFamily(family, 1, (view,), example, attestations)
        return Impostor(example, attestations)

    def _replay(self, pattern: Pattern, family: Family | None, least: int, inside: bool) -> None:
        for word in {word_at(family, least + i) for i in range(3)} if family is not None else ():
            require(word or self._subject.empty_word_counts, "a witness is not the empty word")
            require(accepts(pattern, word) == inside, "a witness is on the side that it claims")

    def _tier_argument(self, *family: str | Pump) -> str:
        """Why no choice of tier helps: each symbol of the witness can change a word's fate."""
        used = set(word_at(family, 1))
        symbols = [symbol for symbol in self.pattern.alphabet.names if symbol in used]
        for symbol in symbols:
            if symbol not in self._on_tier:
                self._on_tier[symbol] = self._minimal_pair(symbol)
        pairs = "; ".join(dict.fromkeys(map(self._on_tier.__getitem__, symbols)))
        return (
            f"No tier can leave out {' or '.join(symbols)}, since adding one can change the "
            f"verdict ({pairs})."
        )

    def _minimal_pair(self, symbol: str) -> str:
        subject = self._subject.tier
        dfa, letters = subject.dfa, [(letter,) for letter in subject.graph.symbols]

        def contexts() -> Iterator[tuple[Word, Word]]:
            # The later ones matter only where the first would pair a word with the empty one.
            yield from ((dfa.access(state), ()) for state in range(len(dfa)))
            yield from (((), after) for after in letters)
            yield from ((dfa.access(state) + a, ()) for state in range(len(dfa)) for a in letters)

        for before, after in contexts():
            short, long = before + after, (*before, symbol, *after)
            if dfa.run(short) != dfa.run(long):
                ending = subject.separator(dfa.run(short), dfa.run(long))
                if short + ending or subject.empty_word_counts:
                    inside, outside = sorted(
                        (short + ending, long + ending), key=dfa.accepts, reverse=True
                    )
                    self._replay(self.pattern, inside, 1, True)
                    self._replay(self.pattern, outside, 1, False)
                    spell = self.pattern.alphabet.spell
                    return f"{spell(inside) or 'the empty word'} is in, {spell(outside) or 'the empty word'} is out"
        raise InternalError("self-check failed: a symbol on the tier changes nothing")
