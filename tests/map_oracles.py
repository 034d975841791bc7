"""What maps mean, by brute force. Nothing here imports mlverify.

A map is a function from a word to its output, or to None if it has none.
"""

import re
from itertools import combinations, groupby, product
from typing import NamedTuple


class LacksSymbol(Exception):
    """A melody rule has left a TBU with tones that no symbol has."""


class Rule(NamedTuple):
    """Expressions for `re`, over a letter for each symbol and # for an edge."""

    target: str | None
    result: tuple
    before: str
    after: str


def letters(symbols, word):
    return "".join(chr(ord("A") + symbols.index(symbol)) for symbol in word)


def scan(symbols, rules, direction, word, tier=None):
    """The pieces that the word is cut into, each with what it becomes, from left to right."""
    backwards = direction == "right-to-left"

    def seen(some):
        return letters(symbols, [s for s in some if tier is None or s in tier])

    def cut(rest, size):
        """The next piece, and what then remains."""
        at = len(rest) - size
        return (rest[at:], rest[:at]) if backwards else (rest[:size], rest[size:])

    def applies(rule, piece, ahead):
        behind = [s for old, new in done for s in (new if direction else old)]
        left, right = (ahead, behind) if backwards else (behind, ahead)
        return (
            re.fullmatch(rule.target or "", letters(symbols, piece))
            and re.search(f"(?:{rule.before})$", f"#{seen(left)}")
            and re.match(rule.after, f"{seen(right)}#")
        )

    def first_match(rest, may_insert):
        for rule in rules:
            if rule.target or may_insert:
                for size in range(len(rest), 0, -1) if rule.target else [0]:
                    if applies(rule, *cut(rest, size)):
                        return size, rule.result
        return None

    done, rest, may_insert = [], word, True
    while (match := first_match(rest, may_insert)) or rest:
        piece, rest = cut(rest, match[0] if match else 1)
        done.insert(0 if backwards else len(done), (piece, match[1] if match else piece))
        may_insert = bool(piece)
    return done


def rewritten(symbols, rules, direction, word, tier=None):
    return tuple(s for _, new in scan(symbols, rules, direction, word, tier) for s in new)


def merged(tones):
    return tuple(tone for tone, _ in groupby(tones))


def tones_of(inventory, symbol):
    return inventory.melody((symbol,))


def is_downstepped(inventory, symbol):
    return symbol in inventory.tbus and inventory.expansions[symbol].startswith("|")


def with_melody_rewritten(inventory, rules, direction, word):
    ar = inventory.surface(word)
    fates = [new for _, new in scan(inventory.tones, rules, direction, ar.tones)]

    def kind(symbol):
        return symbol in inventory.heavy, symbol in inventory.tbus, symbol in inventory.floating

    output = []
    for at, symbol in enumerate(word):
        earlier, own = inventory.surface(word[:at]), tones_of(inventory, symbol)
        if symbol in inventory.tbus:
            places = sorted(tone for tone, tbu in ar.lines if tbu == len(earlier.tbus))
        else:
            places = range(len(earlier.tones), len(earlier.tones) + len(own))
        new = tuple(tone for place in places for tone in fates[place])
        if new == own:
            output.append(symbol)
        elif new or symbol in inventory.tbus:
            alike = [s for s in inventory.symbols if kind(s) == kind(symbol)]
            fitting = [s for s in alike if tones_of(inventory, s) == merged(new)]
            if not fitting:
                raise LacksSymbol
            output.append(min(fitting, key=lambda s: is_downstepped(inventory, s)))
    return tuple(output)


def relabelled(inventory, cases, word):
    """A case is a symbol, and a test of an AR, its TBUs' symbols and the value of x."""
    places = [at for at, symbol in enumerate(word) if symbol in inventory.tbus]
    ar, labels, output = inventory.surface(word), [[word[at]] for at in places], list(word)
    for tbu, at in enumerate(places):
        output[at] = next((s for s, holds in cases if holds(ar, labels, {"x": tbu})), word[at])
    return tuple(output)


def transduced(arcs, finals, word):
    """All the outputs. An arc is (source, target, read, written), with "" for ε and "?" for any
    symbol that no arc mentions. ε-arcs must not form a loop."""
    mentioned = {label for arc in arcs for label in arc[2:]}

    def outputs(state, rest):
        if not rest and state in finals:
            yield ()
        for source, target, read, written in arcs:
            if source == state and not read:
                yield from ((*written.split(), *more) for more in outputs(target, rest))
            elif source == state and rest and read == (rest[0] if rest[0] in mentioned else "?"):
                new = rest[:1] if read == "?" else written.split()
                yield from ((*new, *more) for more in outputs(target, rest[1:]))

    return set(outputs(0, word))


def associated(inventory, melody, length, direction, rest=None, delete_excess=False):
    """The words of this length that linking the melody gives."""
    step = 1 if direction == "left-to-right" else -1
    tones = melody[::step]
    spare = tones_of(inventory, rest)[::step] if rest else tones[-1:]
    linked = [(tone,) for tone in tones[:length]] + [spare] * (length - len(tones))
    if len(tones) > length and not delete_excess:
        linked[-1] = merged(tones[length - 1 :])
    choices = [
        [
            symbol
            for symbol in inventory.tbus
            if tones_of(inventory, symbol)[::step] == wanted
            and is_downstepped(inventory, symbol)
            == bool(rest and at >= len(tones) and is_downstepped(inventory, rest))
        ]
        for at, wanted in enumerate(linked)
    ]
    return set(product(*choices[::step]))


def mirror_image(function):
    def mirrored(word):
        output = function(word[::-1])
        return output and output[::-1]

    return mirrored


def shared_start(words):
    first, last = min(words), max(words)
    return next(first[:n] for n in range(len(first), -1, -1) if first[:n] == last[:n])


def tails(function, prefix, continuations):
    """What all the outputs after a prefix share, and what each continuation adds; or None."""
    outputs = [function(prefix + more) for more in continuations]
    if not (some := [output for output in outputs if output is not None]):
        return None
    shared = shared_start(some)
    return shared, tuple(output and output[len(shared) :] for output in outputs)


def least_window(function, prefixes, continuations, on_output):
    """The least k whose last k - 1 symbols fix the tails, as far as these words can tell."""
    endings = {}
    for prefix in prefixes:
        if found := tails(function, prefix, continuations):
            seen = ("#", *(found[0] if on_output else prefix))
            endings.setdefault(found[1], set()).add(seen[::-1])
    k = 1
    for some, others in combinations(endings.values(), 2):
        if some & others:
            return float("inf")
        while {ending[: k - 1] for ending in some} & {ending[: k - 1] for ending in others}:
            k += 1
    return k


def distance(one, other):
    """How much of two words is left after what they begin with alike."""
    return len(one) + len(other) - 2 * len(shared_start([one, other]))


def is_circumambient_at(function, words, near):
    """Whether some symbol changes, but not after an edit more than `near` to either side of it."""
    changed, kept_by_left, kept_by_right = [], set(), set()
    for word in words:
        output = function(word)
        for at in range(near, len(word) - near) if output else ():
            left, right = (at, word[: at + near + 1]), word[at - near :]
            if output[at] == word[at]:
                kept_by_left.add(right)
                kept_by_right.add(left)
            else:
                changed.append((left, right))
    return any(left in kept_by_right and right in kept_by_left for left, right in changed)
