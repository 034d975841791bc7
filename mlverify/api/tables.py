"""The tables of a paper: the melodies of a word list, and varieties side by side."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from os import PathLike
from typing import Any

from mlverify.api.call import Call, Forms, take_convention
from mlverify.api.results import Melodies, Varieties, call
from mlverify.api.settings import learning_settings, take_learning
from mlverify.formats.wordlist import require_representative
from mlverify.model import limits, tallies
from mlverify.model.errors import InputError, Place
from mlverify.model.lexicon import Lexicon
from mlverify.model.tallies import LENGTH, ONSET, Crosstab
from mlverify.tallies.correspondences import pairings
from mlverify.tallies.forms import by_value
from mlverify.tallies.melodies import by_group, by_length, melody_counts
from mlverify.tallies.onsets import by_onset, onset_classes
from mlverify.tallies.varieties import varieties

Onsets = str | Iterable[str] | Mapping[str, str | Iterable[str]]


@limits.room_for_nesting()
def melodies(
    forms: Forms, *, by: str | int | None = None, onsets: Onsets = (), **options: Any
) -> Melodies:
    """Each melody of a word list with its count; or against "length", "onset" or a column."""
    repeat = call("melodies", forms, by=by, onsets=onsets or None, **options)
    convention, context = take_convention(options), Call(options)
    classes, grouping = onset_classes(_as_texts(onsets)), _column("by", by)
    built_in = grouping.casefold() if grouping else None
    if classes and built_in != ONSET:
        raise InputError("onsets has no effect without --by onset")
    columns = [grouping] if grouping and built_in not in (LENGTH, ONSET) else []
    lexicon = context.lexicon(forms, convention, columns=columns)
    require_representative(lexicon)
    crosstab: Crosstab | None = None
    notes: list[str] = []
    with limits.time_limit(context.options.timeout):
        if built_in == LENGTH:
            crosstab = by_length(lexicon)
        elif built_in == ONSET:
            crosstab, notes = by_onset(lexicon, classes)
        elif grouping:
            groups = by_value(lexicon)
            crosstab = by_group(grouping, groups, lexicon.alphabet, in_order=False)
            notes = _on_thin_groups(groups, lexicon.max_refused)
        found = tallies.Melodies(lexicon, melody_counts(lexicon), crosstab, tuple(notes))
    return Melodies.of(found, "melodies", repeat)


def _as_texts(onsets: Onsets) -> list[str]:
    if isinstance(onsets, Mapping):
        return [f"{name}={c if isinstance(c, str) else ' '.join(c)}" for name, c in onsets.items()]
    texts = list(onsets) if isinstance(onsets, list | tuple) else [onsets]
    return [str(text) for text in texts]


def _column(option: str, name: str | int | None) -> str | None:
    if name is not None and not str(name).strip():
        raise InputError(f"{option} is empty")
    return None if name is None else str(name).strip()


def _on_thin_groups(groups: dict[str, Lexicon], most: float) -> list[str]:
    thin = [
        f"{name or '(empty)'} ({len(group.refused):,} of {len(group.refused) + len(group.read):,})"
        for name, group in groups.items()
        if len(group.refused) > most * (len(group.refused) + len(group.read))
    ]
    if not thin:
        return []
    some = ", ".join(thin[:10]) + (f" and {len(thin) - 10:,} more" if len(thin) > 10 else "")
    return [f"Over {most:.0%} of the forms of these groups could not be read: {some}."]


@limits.room_for_nesting()
def compare(
    *lists: Forms,
    by: str | int | None = None,
    pair: str | int | None = None,
    learner: str = "melody-local",
    **options: Any,
) -> Varieties:
    """Several word lists side by side, or the varieties that a column of one list names."""
    repeat = call("compare", *lists, by=by, pair=pair, learner=learner, **options)
    convention, given = take_convention(options), take_learning(learner, options)
    context, grouping, concept = Call(options), _column("by", by), _column("pair", pair)
    if not (len(lists) == 1 if grouping else len(lists) > 1):
        raise InputError("compare takes one word list with --by COLUMN, or two lists without it")
    columns = [name for name in (grouping, concept) if name]
    lexicons = [context.lexicon(forms, convention, columns=columns) for forms in lists]
    named, notes = _split(lexicons[0]) if grouping else (_named(lists, lexicons), [])
    limits.whole_number("the number of varieties", len(named), 2, limits.VARIETIES)
    alphabet = lexicons[0].alphabet
    for lexicon in lexicons[1:]:
        alphabet |= lexicon.alphabet
    settings = learning_settings(given, alphabet)
    if settings.learner == "maxent":
        raise InputError("compare counts violations, so it takes any learner but maxent")
    with limits.time_limit(context.options.timeout):
        paired = pairings(named, alphabet) if concept else ()
        if concept and not paired:
            raise InputError(f"no two varieties share a value in the column {concept}")
        found = tallies.Varieties(
            tuple(lexicons),
            alphabet,
            settings.learner,
            settings.parameters,
            by_group(grouping or "list", named, alphabet, in_order=True),
            varieties(named, alphabet, settings),
            paired,
            tuple(notes),
        )
    return Varieties.of(found, "compare", repeat)


def _named(lists: tuple[Forms, ...], lexicons: list[Lexicon]) -> dict[str, Lexicon]:
    named: dict[str, Lexicon] = {}
    for number, (forms, lexicon) in enumerate(zip(lists, lexicons, strict=True), 1):
        name = lexicon.source if isinstance(forms, str | PathLike) else f"list {number}"
        if named.setdefault(name, lexicon) is not lexicon:
            raise InputError(f"{name} is given twice")
        require_representative(lexicon)
    return named


def _split(lexicon: Lexicon) -> tuple[dict[str, Lexicon], list[str]]:
    """Each variety has a grammar of its own, so each must be a fair sample."""
    groups = by_value(lexicon)
    named = {name: group for name, group in groups.items() if group.read}
    unread = [name or "(empty)" for name in groups if name not in named]
    if not named:
        require_representative(lexicon)
    if unread and lexicon.max_refused < 1:
        message = (
            f"no form of {unread[0]} could be read. Choose the varieties with --where, "
            "or say --max-refused 100 to leave out those that have none"
        )
        raise InputError(message, Place(lexicon.source))
    for name, group in named.items():
        require_representative(replace(group, source=f"{lexicon.source}: {name}"))
    if len(named) == 1:
        message = f"there is only one variety to compare, {next(iter(named)) or '(empty)'}"
        raise InputError(message, Place(lexicon.source))
    return named, [f"No form of these could be read: {', '.join(unread)}."] if unread else []
