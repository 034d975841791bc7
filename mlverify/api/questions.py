"""The functions that answer yes or no."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache, partial
from os import PathLike
from pathlib import Path
from typing import Any, Unpack

from mlverify.api.call import Common, Forms, is_typed, take_convention, written
from mlverify.api.jobs import check_jobs, in_processes
from mlverify.api.patterns import Context, MapLike, PatternLike
from mlverify.api.results import Progress, Result, Results, call
from mlverify.model import limits
from mlverify.model.alphabet import DEFAULT, Word
from mlverify.model.errors import InputError, NoAnswer
from mlverify.model.findings import Run
from mlverify.model.frozen import frozen
from mlverify.model.lexicon import Lexicon
from mlverify.model.pattern import Map, Named
from mlverify.model.questions import InClass, Membership
from mlverify.model.reading import Reading
from mlverify.model.verdict import Answer, Verdict
from mlverify.spec.files import Spec, argument, spec_files
from mlverify.verify.engines import Options
lazy from mlverify.api.typed import Typed
lazy from mlverify.classes.maps.registry import (
    MapClass,
    is_map_class,
    map_class_name,
    usual_map_classes,
)
lazy from mlverify.classes.registry import HIERARCHY, Class, class_name
lazy from mlverify.spec import words as syntax
lazy from mlverify.spec.claims import comparison
lazy from mlverify.spec.expressions import as_map, may_be_a_map
lazy from mlverify.verify import claims
lazy from mlverify.verify.claims import (
    Claim,
    Closed,
    Compare,
    CompareMaps,
    Contains,
    Statement,
    Unasked,
)
lazy from mlverify.verify.classify import Classifier, default_classes
lazy from mlverify.verify.map_classes import MapClassifier
lazy from mlverify.verify.membership import judged, judged_lazily, member, with_spelling
lazy from mlverify.verify.reasons import Reasons
lazy from mlverify.verify.redundancy import with_needs

Subject = PatternLike | MapLike
USUAL = "H L M F(HL) R(LH)"  # what `contains` reads when no alphabet is given


def _ask(statement: Callable[[], Statement], context: Context, subject: str) -> Answer:
    try:
        asked = statement()
    except NoAnswer as stop:
        asked = Unasked(str(stop))
    return replace(claims.ask(asked, context.options), subject=subject)


def _name(source: Subject) -> str:
    if isinstance(source, str | PathLike):
        return " ".join(str(source).split())
    return Context({}).subject(source).name


def _gather(
    command: str, verdicts: Iterable[Answer], total: int, progress: Progress | None
) -> tuple[Answer, ...]:
    found = []
    for verdict in verdicts:
        found.append(verdict)
        if progress:
            progress(Result.of(verdict, command), total)
    return tuple(found)


@limits.room_for_nesting()
def check(
    *paths: str | PathLike[str],
    jobs: int = 1,
    progress: Progress | None = None,
    **common: Unpack[Common],
) -> Results:
    """Run the claims of spec files and folders; with no path, those about the two papers."""
    context = Context(common)
    if context.declared:
        raise InputError("a spec declares its own alphabet")
    if odd := [path for path in paths if not isinstance(path, str | PathLike)]:
        raise InputError(f"each argument is the path of a spec or a folder, not {odd[0]!r}")
    options, files = context.options, spec_files([Path(path) for path in paths])
    loaded = [(file, _claims(file, options)) for file in files]
    tasks = [(file, i) for file, found in loaded for i in range(len(found))]
    if not tasks:
        raise InputError(f"there are no claims in {', '.join(map(str, paths))}")
    verdicts: Iterator[Answer] = (claims.check(c, options) for _, found in loaded for c in found)
    if check_jobs(jobs) > 1:
        verdicts = in_processes(partial(_check_in_worker, options), tasks, jobs)
    return Results(
        Run(
            "check",
            _gather("check", verdicts, len(tasks), progress),
            call("check", *paths, **common),
        )
    )


def _claims(file: Path, options: Options) -> list[Claim]:
    return Spec.load(file, options.bound, options.timeout).claims()


# Only workers use this, and they end with the call that started them.
_claims_of_worker = lru_cache(maxsize=1)(_claims)


@limits.room_for_nesting()
def _check_in_worker(options: Options, task: tuple[Path, int]) -> Answer:
    return claims.check(_claims_of_worker(task[0], options)[task[1]], options)


@limits.room_for_nesting()
def equiv(
    left: Subject, right: Subject, *, over_ars: bool = False, **common: Unpack[Common]
) -> Result:
    """Whether two patterns or maps are the same; if not, the shortest word that shows it."""
    return _compare("equiv", left, right, over_ars, common)


@limits.room_for_nesting()
def subset(
    left: Subject, right: Subject, *, over_ars: bool = False, **common: Unpack[Common]
) -> Result:
    """Whether every word of the first pattern, or pair of the first map, is in the second."""
    return _compare("subset", left, right, over_ars, common)


def _compare(command: str, left: Subject, right: Subject, over_ars: bool, common: Common) -> Result:
    context, both_ways = Context(common), command == "equiv"
    if over_ars and context.options.bound is None:
        raise InputError("a comparison over ARs needs a bound")

    @cache  # a file is read once
    def statement() -> Compare | CompareMaps:
        first = context.subject(left)
        second = context.subject(right, prefer_map=isinstance(first, Map))
        if isinstance(second, Map) and not may_be_a_map(first):
            first = context.subject(left, prefer_map=True)
        return comparison(first, second, both_ways, over_ars)

    verdict = _ask(
        statement, context, f"{_name(left)} {'==' if both_ways else '<='} {_name(right)}"
    )
    if (
        verdict.holds
        and not both_ways
        and not over_ars
        and isinstance(asked := statement(), Compare)
    ):
        verdict = with_needs(verdict, asked.left, asked.right, context.options)
    repeat = call(command, left, right, over_ars=over_ars or None, **common)
    return Result.of(verdict, command, repeat, context.definitions)


@limits.room_for_nesting()
def closure(source: PatternLike, k: int, j: int | None = None, **common: Unpack[Common]) -> Result:
    """Suffix substitution closure at k or, with j, both clauses of MSSC."""
    context = Context(common)
    verdict = _ask(lambda: Closed(context.tree(source), k, j), context, _name(source))
    repeat = call("closure", source, k=k, j=j, **common)
    return Result.of(verdict, "closure", repeat, context.definitions)


@limits.room_for_nesting()
def classify(
    sources: Subject | Sequence[Subject],
    classes: str | Sequence[str] = (),
    *,
    k: int | None = None,
    j: int | None = None,
    jobs: int = 1,
    progress: Progress | None = None,
    **common: Unpack[Common],
) -> Results:
    """Place patterns or maps in the named classes, or in every class that the options allow."""
    context = Context(common)
    each = [sources] if isinstance(sources, str) or not isinstance(sources, Sequence) else sources
    wanted = _Wanted(tuple([classes] if isinstance(classes, str) else classes), k, j)
    count = len(wanted.of_maps() if wanted.names_maps else wanted.of_patterns(context.options))
    if not each:
        raise InputError("there are no patterns to classify")
    verdicts = (verdict for source in each for verdict in _placed(context, wanted, source))
    if check_jobs(jobs) > 1 and len(each) > 1 and all(isinstance(s, str | PathLike) for s in each):
        for source in each:  # the files that these read must be known here, to be kept from harm
            if not str(source).endswith(".att"):
                with suppress(NoAnswer):
                    context.subject(source, wanted.names_maps)
        done = in_processes(partial(_placed_in_worker, context, wanted), each, jobs)
        verdicts = (verdict for some in done for verdict in some)
    repeat = call("classify", sources, classes=classes or None, k=k, j=j, **common)
    found = _gather("classify", verdicts, len(each) * count, progress)
    return Results(Run("classify", found, repeat, (), HIERARCHY, context.definitions))


@frozen
class _Wanted:
    """The classes that were named, if any, and the sizes."""

    names: tuple[str, ...]
    k: int | None
    j: int | None

    @property
    def names_maps(self) -> bool:
        return any(map(is_map_class, self.names))

    def of_patterns(self, options: Options) -> list[Class]:
        names = dict.fromkeys(map(class_name, self.names))
        # With several classes, j is meant for the one that takes it.
        sharing = {"melody-local"} if "melody-local" in names else names
        named = [Class(name, self.k, self.j if name in sharing else None) for name in names]
        return named or default_classes(self.k, self.j, options)

    def of_maps(self) -> list[MapClass]:
        if self.j is not None:
            raise InputError("the classes of maps take no j")
        names = dict.fromkeys(map(map_class_name, self.names))
        return [MapClass(name, self.k) for name in names] or usual_map_classes(self.k)


def _placed(context: Context, wanted: _Wanted, source: Subject) -> Iterator[Answer]:
    name, options = _name(source), context.options
    try:
        found = context.subject(source, wanted.names_maps)
        if isinstance(found, Map) or wanted.names_maps:
            answers = map(MapClassifier(as_map(found), options).place, wanted.of_maps())
        else:
            answers = map(Classifier(found, options).place, wanted.of_patterns(options))
    except NoAnswer as stop:
        unanswered, of_maps = Verdict.unanswered("direct", str(stop)), wanted.names_maps
        kinds = wanted.of_maps() if of_maps else wanted.of_patterns(options)
        questions = (InClass(name, kind.name, of_maps=of_maps) for kind in kinds)
        return (unanswered.answering(question, name) for question in questions)
    return (replace(answer, subject=name) for answer in answers)


@limits.room_for_nesting()
def _placed_in_worker(context: Context, wanted: _Wanted, source: Subject) -> list[Answer]:
    return list(_placed(context, wanted, source))


@limits.room_for_nesting()
def judge(source: PatternLike, *words: Word | Forms, **options: Any) -> Results:
    """Whether each word is in the pattern, and why not. A path or a list is a whole word list."""
    repeat = call("judge", source, *words, **options)
    convention = take_convention(options)
    context = Context(options)
    tree = context.tree(source)
    typed = Typed(words, tree, convention, context)
    given = [w if is_typed(w) else context.lexicon(w, convention, tree) for w in words]
    lists = [each for each in given if isinstance(each, Lexicon)]
    notes = (*typed.notes, *(note for each in lists for note in Reading.of(each).notes))
    verdicts: Sequence[Verdict]
    match given:
        case [Lexicon() as alone] if alone.plain and context.options.timeout is None:
            verdicts, answers = judged_lazily(alone, tree, context.options)
        case _:
            verdicts = answers = _explained(given, typed, tree, context.options)
    if not verdicts:
        raise InputError("there are no words to judge")
    return Results(Run("judge", answers, repeat, notes, (), context.definitions), verdicts)


def _explained(
    given: Sequence[str | Word | Lexicon], typed: Typed, tree: Named, options: Options
) -> tuple[Answer, ...]:
    answers, reasons = list[Answer](), Reasons(tree)
    for word in given:
        if isinstance(word, Lexicon):
            answers += judged(word, tree, options)
            continue
        for tones, spelling in typed.readings(word):
            found = member(tones, typed.alphabet, tree, options, reasons)
            entry = spelling.entry if spelling else None
            subject = entry.text if entry else written(word)
            answers.append(with_spelling(found, spelling).answering(Membership(entry), subject))
    return tuple(answers)


@limits.room_for_nesting()
def contains(host: str, factor: str, **common: Unpack[Common]) -> Result:
    """Whether an AR, or a word's surface AR, contains a factor; with the embedding."""
    context = Context(common if common.get("alphabet") else common | {"alphabet": USUAL})
    ars = []
    for text, what in ((host, "AR"), (factor, "factor")):
        cursor = argument(text, what)
        read = syntax.ar_or_word if what == "AR" else syntax.ar
        ars.append(read(cursor, context.declared or DEFAULT))
        cursor.finish()
    verdict = _ask(lambda: Contains(*ars), context, f"{host} contains {factor}")
    return Result.of(verdict, "contains", call("contains", host, factor, **common))
