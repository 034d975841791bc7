"""A run of every kind, built from the real engines where there is one."""

from dataclasses import replace
from fractions import Fraction

from mlverify.classes.registry import CLASSES
from mlverify.model.alphabet import DEFAULT, END, START, Alphabet, Symbol
from mlverify.model.ar import AR, TBU, Tier, surface
from mlverify.model.constraints import Constraint
from mlverify.model.errors import Place
from mlverify.model.evidence import Attestation
from mlverify.model.explanation import judge
from mlverify.model.family import Pump
from mlverify.model.findings import Description, Grammar, Run, Sample, Support
from mlverify.model.lexicon import Entry, Lexicon
from mlverify.model.pattern import Forbid, ForbidAR, Listed, Penalty, Weighted, both, named
from mlverify.model.questions import EQUIVALENCE, INCLUSION, Closure, HasFactor, InClass, Membership
from mlverify.model.sizes import Sizes
from mlverify.model.verdict import Answer, Verdict
from mlverify.model.views import MELODY, SUBSTRING
from mlverify.verify.closure import mssc, ssc
from mlverify.verify.compare import compare
from mlverify.verify.engines import Options
from mlverify.verify.hierarchy import Hierarchy
from mlverify.verify.impostors import impostor, impostor_family
from mlverify.verify.membership import contains, member

CONTOURS = Alphabet((*DEFAULT, Symbol("F", ("H", "L")), Symbol("R", ("L", "H"))))
EXACT = Options(engine="automata")
AWKWARD = (
    "<b>x</b> [red]y 50% a_b",
    "σ ƙásáa ˥˩ ǹ ŋ́",
    "`a` ``b`` | *c* $d$ {e} \\f #g &amp; ~h~ ^i --j 'k' \"l\" ![m](n)",
    "\x1b[31mred\x07",
)


def factor(tones, tbus, lines):
    return AR(Tier.unbroken(tones), Tier.unbroken([TBU] * tbus), tuple(lines))


def forbid(name, view, *factors, alphabet=DEFAULT):
    return named(name, Forbid(alphabet, view, tuple(map(tuple, factors))))


UTP = forbid("utp", MELODY, "HLH")
LOCAL = forbid("local", SUBSTRING, "HLH", "HHH")
SPREADING = AR(
    Tier.unbroken("HLH"),
    Tier((TBU,) * 4, (False, True, False, True, False)),
    ((0, 0), (0, 1), (2, 2), (2, 3)),
)
NO2H = named("no2h", ForbidAR(DEFAULT, (SPREADING,)))
WEIGHTED = named(
    "soft",
    Weighted(
        DEFAULT,
        Fraction(2),
        (Penalty(SUBSTRING, ("H", "H"), Fraction(3, 4)), Penalty(MELODY, ("L", END), Fraction(1))),
    ),
)


def said(verdict, subject, question):
    if isinstance(verdict, Answer):
        return replace(verdict, subject=subject, question=question)
    return verdict.answering(question, subject)


def family_verdict():
    n = Pump(("L",))
    attested = (
        Attestation(SUBSTRING, (START, "H", "H", n), ("H", "H", n)),
        Attestation(SUBSTRING, (n, "H", "H", END), (n, "H", "H")),
        Attestation(MELODY, (START, *"HLH", END), tuple("HLH")),
    )
    found = impostor_family(NO2H, ("H", "H", n, "H", "H"), (SUBSTRING, MELODY), attested)
    return Verdict(False, ("automata",), witness=found)


def impostor_verdict():
    def member_with(view, part):
        return tuple(s for s in part if s not in (START, END))

    found = impostor(UTP, tuple("HLLH"), ((SUBSTRING, 3),), member_with)
    return Verdict(False, ("smt",), witness=found)


def verdicts():
    long = named("long", Listed(DEFAULT, frozenset({tuple("HH" + "L" * 60 + "HHLHLHLHLHLHL")})))
    contour = named("plain", ForbidAR(CONTOURS, (factor("HL", 1, [(0, 0), (1, 0)]),)))
    return [
        said(compare(UTP, UTP, True, EXACT), "utp == utp", EQUIVALENCE),
        said(compare(UTP, UTP, True, Options(bound=12)), "utp == utp up to 12", EQUIVALENCE),
        said(compare(UTP, LOCAL, True, EXACT), "utp == local", EQUIVALENCE),
        said(compare(UTP, LOCAL, True, EXACT).negated(), "utp != local", EQUIVALENCE),
        said(compare(long, NO2H, False, EXACT), "long <= no2h", INCLUSION),
        said(ssc(UTP, 3, EXACT), "utp", Closure("utp", 3)),
        said(mssc(NO2H, 3, 3, EXACT), "no2h", Closure("no2h", 3, 3)),
        said(impostor_verdict(), "utp", InClass("utp", "strictly-local", Sizes(k=3))),
        said(family_verdict(), "no2h", InClass("no2h", "melody-local")),
        said(Hierarchy(NO2H).place("lt"), "no2h", InClass("no2h", "locally-testable")),
        said(member(tuple("HHHFLRH"), CONTOURS, contour, EXACT), "HHHFLRH", Membership()),
        said(member(tuple("HHHL"), DEFAULT, WEIGHTED, EXACT), "HHHL", Membership()),
        said(
            contains(surface(CONTOURS, tuple("LHF")), factor("LHL", 2, [(1, 0), (1, 1)]), EXACT),
            "LHF contains <L H L | σ σ | 2-1 2-2>",
            HasFactor(),
        ),
        said(Verdict.unanswered("smt", "timed out after 1 s"), "a == b", EQUIVALENCE),
    ]


def check_run(label=None):
    claims = [
        replace(
            verdict, place=Place("specs/b.mlv" if at > 6 else "specs/a.mlv", at + 1), label=label
        )
        for at, verdict in enumerate(verdicts())
    ]
    return Run("check", tuple(claims), "mlverify check specs")


def classify_run(*patterns):
    found = [
        said(hierarchy.place(name), hierarchy.pattern.name, InClass(hierarchy.pattern.name, name))
        for hierarchy in map(Hierarchy, patterns)
        for name in CLASSES
        if name != "melody-local"
    ]
    shape = tuple((c.name, c.above) for c in CLASSES.values())
    return Run("classify", tuple(found), "mlverify classify utp", hierarchy=shape)


def lexicon(glosses=("land", "water", "dog")):
    entries = [Entry(i + 2, "ƙásáa", gloss, ("H", "H")) for i, gloss in enumerate(glosses)]
    entries += [
        Entry(20, "kàréè", "dog", ("L", "F"), warning="passed over the number 2"),
        Entry(21, "ruwa", "water", error="no tone is marked"),
    ]
    return Lexicon("hausa.csv", "tone diacritics", CONTOURS, tuple(entries), ("Read Form.",))


RULE = {"found": 0, "p": 1e-15, "verdict": "rule"}
GAP = {"found": 1, "p": 1.0, "verdict": "gap"}


def learn_run(words=None, copies=1):
    words = words or lexicon()
    rising = Constraint(CONTOURS, factor("LH", 1, [(0, 0), (1, 0)]))
    floating = Constraint(CONTOURS, factor("HLH", 2, [(0, 0), (1, 0)]))
    only = (judge(ForbidAR(CONTOURS, (rising.factor,)), ("R",)),)
    supports = (
        Support(rising, only, nearest=words.read, expected=41.3, **RULE),
        Support(floating, expected=0.8, exceptions=words.read[:1], **GAP),
        Support(Constraint(CONTOURS, tuple("HLH"), MELODY, Fraction(3, 2)), implied_by=(rising,)),
    )
    checks = (
        Verdict(True, ("smt",)).answering(
            INCLUSION, "The grammar accepts every form that was read."
        ),
    )
    found = Grammar(
        "hausa.csv", "learn", "ar", {"tones": 3}, CONTOURS, supports * copies,
        "pattern g = forbid ar {<L H | σ | 1-1 2-1>}\n", words, checks,
    )  # fmt: skip
    return Run("learn", (found,), "mlverify learn hausa.csv --class ar")


def judge_run(words):
    pattern = forbid("level", SUBSTRING, "HH", alphabet=CONTOURS)
    judged = {word: member(word, CONTOURS, pattern, EXACT) for word in words.words}
    found = (said(judged[e.tones], e.text, Membership(e)) for e in words.read)
    return Run("judge", tuple(found), "mlverify judge level hausa.csv")


def other_runs():
    words = (("H",), ("L",), ("H", "L"))
    support = Support(Constraint(DEFAULT, tuple("HLH"), MELODY), (judge(UTP, tuple("HLH")),))
    shown = Description(
        "utp",
        DEFAULT,
        "H L",
        "forbid melody {HLH}",
        words,
        (tuple("HLH"),),
        words,
        3,
        (2, 4, 7),
        (support,),
    )
    rivals = (judge(UTP, tuple("HLLH")), judge(both(LOCAL), tuple("HHH")))
    return [
        Run("show", (shown,)),
        Run("sample", (Sample("utp", DEFAULT, "melody-local", {"k": 2, "j": 3}, words),)),
        Run("sample", (Sample("utp against local", DEFAULT, disagreements=rivals),)),
    ]


def all_runs():
    return [
        check_run(),
        Run("equiv", tuple(verdicts()), "mlverify equiv A B"),
        classify_run(UTP),
        classify_run(UTP, NO2H, LOCAL),
        Run("tones", (lexicon(),), "mlverify tones hausa.csv"),
        learn_run(),
        judge_run(lexicon()),
        *other_runs(),
    ]
