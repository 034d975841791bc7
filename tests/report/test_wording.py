import re
from dataclasses import replace
from fractions import Fraction

import pytest
from report import samples
from report.samples import EXACT, LOCAL, NO2H, UTP, said

from mlverify.model.constraints import Constraint
from mlverify.model.findings import Run, Support
from mlverify.model.questions import EQUIVALENCE, INCLUSION, Closure, CutShort, InClass
from mlverify.model.sizes import Bound, Sizes
from mlverify.model.verdict import Verdict
from mlverify.report.compose import blocks, document, heading, summary
from mlverify.report.outputs import FORMATS, render
from mlverify.report.text import as_text
from mlverify.verify.closure import ssc
from mlverify.verify.compare import compare


def text(found):
    return " ".join(as_text(found).split())


def screen(run):
    return text(document(run).blocks)


def test_a_claim_that_holds_takes_one_line_and_names_its_witness():
    verdict = said(compare(UTP, LOCAL, True, EXACT).negated(), "utp != local", EQUIVALENCE)
    assert as_text(blocks(verdict, "check")) == "✓ holds  utp != local  [proof; witness HHH]\n"
    assert "is in utp but not in local" in text(blocks(verdict, "check", verbose=True))
    for extension in FORMATS:
        assert "it contains" in render(document(Run("check", (verdict,))), extension)


@pytest.mark.parametrize("command", ["check", "equiv", "classify", "closure"])
@pytest.mark.parametrize("holds", [True, False, None])
def test_only_an_exact_answer_is_called_a_proof(command, holds):
    for verdict in samples.verdicts():
        bounded = replace(verdict, holds=holds, bound=Bound(length=9), reason="none")
        report = render(document(Run(command, (replace(bounded, clauses=()),))), ".txt")
        assert not re.search("proof|proved|✓|every length", report)
        assert ("no answer" if holds is None else "bounded") in " ".join(report.split())


def test_a_negated_claim_that_fails_says_why():
    verdict = said(compare(UTP, UTP, True, EXACT).negated(), "utp != utp", EQUIVALENCE)
    assert "The opposite holds. This is proved" in text(blocks(verdict, "check"))


def test_an_inclusion_says_nothing_of_the_other_direction():
    verdict = said(compare(NO2H, UTP, False, EXACT), "no2h <= utp", INCLUSION)
    assert "other way" not in text(blocks(verdict, "subset"))
    verdict = said(compare(NO2H, UTP, True, EXACT), "no2h == utp", EQUIVALENCE)
    assert "Every word of utp is in no2h." in text(blocks(verdict, "equiv"))


def test_a_splice_stands_under_its_two_words():
    lines = as_text(
        blocks(said(ssc(UTP, 3, EXACT), "utp", Closure("utp", 3)), "closure")
    ).splitlines()
    assert [line.strip("\n")[6:] for line in lines if "[ L L ]" in line] == [
        "H [ L L ]      a member",
        "  [ L L ] H    a member",
        "H [ L L ] H    spliced: not a member",
    ]


def test_an_impostor_has_each_factor_marked_in_a_member():
    verdict = said(samples.impostor_verdict(), "utp", InClass("utp", "strictly-local", Sizes(k=3)))
    report = text(blocks(verdict, "classify"))
    assert "HL #HL word [#HL]# HLL HLL word #[HLL]# LLH LLH word #[LLH]# LH# word #L[LH#]" in report
    assert "strictly local grammar with k = 3" in report
    assert "any size" not in report


def test_a_family_has_its_argument_and_its_members():
    report = text(
        blocks(said(samples.family_verdict(), "no2h", InClass("no2h", "melody-local")), "classify")
    )
    assert "For every n ≥ 1, the word HH(L)^nHH is not in no2h" in report
    assert "HH(L)^n #HH(L)^n word [#HH(L)^n]#" in report


def test_claims_are_tallied_and_grouped_by_file():
    run = samples.check_run()
    assert text(summary(run)).startswith(
        "14 claims: 3 hold by exact proof, 1 holds only within a bound, 9 fail, 1 has no answer."
    )
    pairs = zip(run.findings, (None, *run.findings), strict=False)
    assert [h.text for pair in pairs for h in heading(*pair)] == ["specs/a.mlv", "specs/b.mlv"]


def test_every_class_gets_its_reason_once():
    run = samples.classify_run(UTP)
    report = screen(run)
    assert re.findall(r"[├└] ★ ([\w-]+)", report) == [
        "strictly-piecewise",
        "locally-threshold-testable",
    ]
    reasons = report.partition("Why not the others")[2]
    for verdict in run.findings:
        assert len(re.findall(f" {verdict.question.name}[ ,.]", reasons)) == (not verdict.holds)


def test_a_no_at_one_size_settles_no_class_below():
    found = [
        replace(v, question=replace(v.question, sizes=Sizes(k=2)))
        for v in samples.classify_run(UTP).findings
    ]
    report = screen(replace(samples.classify_run(UTP), findings=tuple(found)))
    assert "Nor, then" not in report
    assert "at k = 2" in report.partition("star-free")[0]
    assert "not strictly-local (k = 2)" in report


def test_several_patterns_make_one_table():
    report = screen(samples.classify_run(UTP, NO2H, LOCAL))
    assert "strictly-local ✗ ✗ ★" in report
    assert "star-free ✓ ★ ✓" in report


def test_a_question_that_was_cut_short_is_shown_whatever_the_command():
    stop = said(Verdict.unanswered("direct", "interrupted"), "what was left", CutShort("classify"))
    for run in samples.all_runs():
        assert "no answer: interrupted" in screen(replace(run, findings=(*run.findings, stop)))


def test_no_form_vanishes():
    report = screen(Run("tones", (samples.lexicon(),)))
    assert "20 kàréè dog LF (warning: passed over the number 2)" in report
    assert "21 ruwa water ✗ no tone is marked" in report
    assert "notation tone diacritics" in report
    assert "read 4 of 5 forms" in report


def test_rejected_entries_are_named():
    report = screen(samples.judge_run(samples.lexicon()))
    assert "3 ƙásáa water HH it contains HH at TBU 1" in report
    assert "kàréè" not in report
    assert "1 accepted, 3 rejected" in report


def test_a_long_grammar_is_a_table_with_the_rest_in_files():
    short, long = samples.learn_run(), samples.learn_run(copies=67)
    assert "41.3 expected, none found, p < 0.001: looks like a rule" in screen(short)
    assert "nearest forms" not in screen(long)
    assert render(document(long), ".txt").count("nearest forms") == 67


def test_a_weighted_constraint_is_never_called_a_rule():
    grammar = samples.learn_run().findings[0]
    soft = Constraint(samples.CONTOURS, ("H", "H"), weight=Fraction(1))
    supports = (
        Support(soft, nearest=grammar.lexicon.read, expected=3.5, found=3, p=1.0, verdict="gap"),
        Support(soft, expected=19.0, found=3, p=0.02, verdict="rule"),
    )
    report = " ".join(text(blocks(replace(grammar, constraints=supports), "learn")).split())
    assert "3.5 expected, 3 found, p = 1: not clearly rarer" in report
    assert "19.0 expected, 3 found, p = 0.02: rarer than chance" in report


def test_many_notes_on_one_file_name_it_once():
    remarks = ("a.csv: one.", "a.csv: two: too.", "a.csv: three.", "b.csv: four.", "Saved.")
    assert text(summary(Run("learn", (), notes=remarks))) == (
        "Note: b.csv: four. Note: Saved. On reading a.csv: Note: one. Note: two: too. Note: three."
    )


def test_a_size_or_an_option_is_not_broken_across_lines_of_a_page():
    page = render(
        document(Run("learn", (), notes=("With k = 3, say --max-refused <b>.",))), ".html"
    )
    assert '<span class="short">k = 3</span>, say <span class="short">--max-refused</span>' in page
    assert "&lt;b&gt;" in page
