"""First-order formulas as SMT-LIB text, and the script that collects them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from mlverify.model import limits

Term = str
TRUE, FALSE = "true", "false"

_SIMPLE_NAME = re.compile(r"[A-Za-z][A-Za-z0-9!%.*+-]*")


def apply(relation: str, *arguments: Term) -> Term:
    return f"({relation} {' '.join(arguments)})" if arguments else relation


def _joined(operator: str, neutral: Term, terms: Iterable[Term]) -> Term:
    """The standard gives `and`, `or` and `+` at least two arguments."""
    parts = [term for term in terms if term != neutral]
    if len(parts) < 2:
        return parts[0] if parts else neutral
    return apply(operator, *parts)


def conj(*terms: Term) -> Term:
    return FALSE if FALSE in terms else _joined("and", TRUE, terms)


def disj(*terms: Term) -> Term:
    return TRUE if TRUE in terms else _joined("or", FALSE, terms)


def total(*terms: Term) -> Term:
    return _joined("+", "0", terms)


def neg(term: Term) -> Term:
    return {TRUE: FALSE, FALSE: TRUE}.get(term, f"(not {term})")


def implies(premise: Term, conclusion: Term) -> Term:
    return apply("=>", premise, conclusion)


def equal(left: Term, right: Term) -> Term:
    return apply("=", left, right)


def at_most_one(terms: Sequence[Term]) -> Term:
    """By halves, since an alphabet can have too many pairs to write out."""
    if len(terms) < 2:
        return TRUE
    left, right = terms[: len(terms) // 2], terms[len(terms) // 2 :]
    return conj(neg(conj(disj(*left), disj(*right))), at_most_one(left), at_most_one(right))


def _typed(variables: Iterable[str]) -> str:
    return "(" + " ".join(f"({variable} Node)" for variable in variables) + ")"


def exists(variables: Sequence[str], body: Term) -> Term:
    return apply("exists", _typed(variables), body) if variables else body


def forall(variables: Sequence[str], body: Term) -> Term:
    return apply("forall", _typed(variables), body) if variables else body


def _harmless(text: str) -> str:
    """Without the characters that could end a quoted name or a comment."""
    return "".join(c if c.isprintable() and c not in "|\\" else f"U+{ord(c):04X}" for c in text)


class Script:
    """Commands in order. Each takes a title, and makes of it a name that nothing else has.

    A user's text appears only in comments, and in titles after some word of ours.
    """

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.has_integers = False
        self._size = 0
        self._uses: Counter[str] = Counter()

    def write(self, line: str) -> None:
        self._size += len(line)
        limits.within(self._size, limits.FILE_BYTES, "characters in a first-order theory")
        self.lines.append(line)

    def section(self, heading: str) -> None:
        self.write(f"\n; {_harmless(heading)}")

    def _name(self, title: str) -> str:
        name = wanted = _harmless(title)
        while name in self._uses:
            self._uses[wanted] += 1
            name = f"{wanted}.{self._uses[wanted]}"
        self._uses[name] = 1
        return name if _SIMPLE_NAME.fullmatch(name) else f"|{name}|"

    def declare(self, title: str, arity: int = 1) -> str:
        """An uninterpreted relation."""
        name = self._name(title)
        self.write(f"(declare-fun {name} ({' '.join(['Node'] * arity)}) Bool)")
        return name

    def define(self, title: str, variables: Sequence[str], body: Term) -> str:
        """An abbreviation."""
        name = self._name(title)
        self.write(f"(define-fun {name} {_typed(variables)} Bool\n  {body})")
        return name

    def require(self, title: str, sentence: Term) -> None:
        self.write(f"(assert (!\n  {sentence}\n  :named {self._name(title)}))")

    def pin_down(self, relation: str, variables: Sequence[str], meaning: Term) -> None:
        """Leave a declared relation no freedom, so that it is right under negation too.

        The meaning may use the relation itself, but only nearer to one end of the tier.
        """
        sentence = forall(variables, equal(apply(relation, *variables), meaning))
        self.require(f"meaning-of-{relation.strip('|')}", sentence)
