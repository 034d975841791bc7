"""Applying a rule directly: the meaning against which every derivation is replayed."""

from typing import NamedTuple, assert_never

from mlverify.model import limits
from mlverify.model.alphabet import END, START, Word, common_prefix
from mlverify.model.ar import surface
from mlverify.model.errors import InputError
from mlverify.model.logic import Structure
from mlverify.model.regex import Matcher
from mlverify.model.rules import (
    Action,
    MelodyRewriting,
    NewTones,
    Pairs,
    Relabelling,
    Rewriting,
    Rule,
    Transduction,
)
lazy from mlverify.model.definitions import mldy
lazy from mlverify.model.melody import grow


class Change(NamedTuple):
    """The input's symbols from `start` up to `end` are replaced."""

    start: int
    end: int
    result: Word


Changes = tuple[Change, ...]  # from left to right


def changed(word: Word, changes: Changes) -> Word:
    output: list[str] = []
    done = 0
    for start, end, result in changes:
        output += word[done:start] + result
        done = end
    return (*output, *word[done:])


def applications(action: Action, word: Word) -> list[Changes]:
    """The changes that make each output of a word."""
    if not word:
        return [()]
    if isinstance(action, Transduction):
        return [differences(word, output) for output in _transduced(action, word)]
    if not all(symbol in action.alphabet for symbol in word):
        return []
    match action:
        case Rewriting():
            changes = _rewritten(action, word)
        case MelodyRewriting():
            changes = _with_melody_rewritten(action, word)
        case Relabelling():
            changes = _relabelled(action, word)
        case Pairs():
            return [differences(word, output) for output in action.outputs.get(word, ())]
        case _:
            assert_never(action)
    return [tuple(each for each in changes if word[each.start : each.end] != each.result)]


def _rewritten(rewriting: Rewriting, word: Word) -> list[Change]:
    if rewriting.direction == "right-to-left":
        size, mirrored = len(word), _rewritten(rewriting.mirrored, word[::-1])
        return [Change(size - c.end, size - c.start, c.result[::-1]) for c in reversed(mirrored)]

    scan = _Scan(word, rewriting.rules)
    output = Matcher((START,)) if rewriting.direction else None
    changes: list[Change] = []
    at, may_insert = 0, True
    while at <= len(word):
        limits.tick()
        change = scan.first_change(at, may_insert, output)
        if change:
            changes.append(change)
        if output:
            output.extend(change.result if change else word[at : at + 1])
        may_insert = change is None or change.end > at
        at = change.end if change else at + 1
    return changes


class _Scan:
    """Where rules can apply in one word. A set of junctions is a bit mask."""

    def __init__(self, word: Word, rules: tuple[Rule, ...]) -> None:
        self._word, self._rules = Matcher(word), rules
        forwards, backwards = Matcher((START, *word)), Matcher((END, *reversed(word)))
        self._after_its_context = [forwards.ends_anywhere(rule.before) >> 1 for rule in rules]
        self._before_its_context = [
            _mirrored(backwards.ends_anywhere(rule.after_backwards) >> 1, len(word) + 1)
            for rule in rules
        ]

    def first_change(self, at: int, may_insert: bool, output: Matcher | None) -> Change | None:
        """By the first rule that can apply. With `output`, the context behind is read there."""
        for number, rule in enumerate(self._rules):
            if output is None and not self._after_its_context[number] >> at & 1:
                continue
            if rule.target is None:
                ends = 1 << at if may_insert else 0
            else:
                ends = self._word.ends_from(rule.target, at)
            ends &= self._before_its_context[number]
            if ends and (output is None or output.ends_anywhere(rule.before) >> output.length):
                return Change(at, ends.bit_length() - 1, rule.result)  # the longest match
        return None


def _mirrored(junctions: int, count: int) -> int:
    return int(f"{junctions:0{count}b}"[::-1], 2)


def _with_melody_rewritten(rewriting: MelodyRewriting, word: Word) -> list[Change]:
    alphabet = rewriting.alphabet
    melody: list[str | None] = list(tones := mldy(alphabet, word))
    for change in _rewritten(rewriting.tones, tones):
        melody[change.start] = change.result[0] if change.result else None
    changes = []
    done, open_tone = 0, None
    for at, symbol in enumerate(map(alphabet.__getitem__, word)):
        growth, open_tone = grow(open_tone, symbol)
        done += len(growth.added)
        new: NewTones = tuple(melody[done - len(symbol.tones) : done])
        if (result := rewriting.respelt(symbol, new)) is None:
            left = " ".join(filter(None, new))
            having = f"the tones {left}" if left else "no tone"
            kind = "heavy " if symbol.heavy else "" if symbol.is_tbu else "floating "
            raise InputError(
                f"in {alphabet.spell(word)}, {rewriting.source} leaves {symbol.name} with "
                f"{having}, and the alphabet has no such {kind}symbol; declare one"
            )
        changes.append(Change(at, at + 1, result))
    return changes


def _relabelled(relabelling: Relabelling, word: Word) -> list[Change]:
    places = relabelling.alphabet.tbus(word)
    structure = Structure(surface(relabelling.alphabet, word), [(word[at],) for at in places])
    changes = []
    for tbu, at in enumerate(places):
        for case in relabelling.cases:
            if structure.holds(case.condition.pushed_inward, {case.variable: tbu}):
                changes.append(Change(at, at + 1, (case.symbol,)))
                break
    return changes


def _transduced(transduction: Transduction, word: Word) -> list[Word]:
    """It is a function, so of the paths that meet in a state one is enough."""
    paths: dict[int, Word] = {0: ()}
    for symbol in word:
        limits.tick()
        paths = {
            target: done + written
            for state, done in paths.items()
            for written, target in transduction.step(state, symbol)
        }
    outputs = (done + end for state, done in paths.items() for end in transduction.endings[state])
    return list(dict.fromkeys(outputs))


def differences(word: Word, output: Word) -> Changes:
    """Where nothing says which symbol came from which, the plainest changes that would do."""
    if len(word) == len(output):
        pairs = enumerate(zip(word, output, strict=True))
        return tuple(Change(at, at + 1, (new,)) for at, (old, new) in pairs if old != new)
    start = len(common_prefix(word, output))
    kept = len(common_prefix(word[start:][::-1], output[start:][::-1]))
    return (Change(start, len(word) - kept, output[start : len(output) - kept]),)
