"""A report stands alone: a spec's own words, the summary first, and reasons in plain words."""

import re
from pathlib import Path

import pytest

import mlverify
from mlverify.model.explanation import judge
from mlverify.model.passages import Passage
from mlverify.spec.files import Spec

SPEC = """// Two <b>spans</b> in Foo. They are
// rare, as `HLH` shows.
alphabet H L

// ## The pattern
// ------
//   H   L
//   |   |
pattern foo = /L* H* L*/     // (1)
pattern short = {H}

// - one point
// - another
claim foo == utp  // as expected
claim "a // label": H in short
// The end.
"""


def surroundings(text):
    return [claim.surroundings for claim in Spec(text, "a.mlv", Path()).claims()]


def test_comments_and_definitions_keep_their_order():
    first, second = surroundings(SPEC)
    assert first.title == "Two <b>spans</b> in Foo"
    assert [(each.kind, each.text) for each in first.before] == [
        ("prose", "They are rare, as `HLH` shows."),
        ("listing", "alphabet H L"),
        ("heading", "The pattern"),
        ("listing", "H   L\n|   |\npattern foo = /L* H* L*/     // (1)\npattern short = {H}"),
        ("prose", "- one point"),
        ("prose", "- another"),
        ("listing", "pattern utp = /L* H* L*/                             // (12)"),
    ]
    assert first.after == (Passage("prose", "as expected"),)
    assert (second.before, second.after) == ((), (Passage("prose", "The end."),))


@pytest.mark.parametrize(
    ("opening", "title"),
    [
        ("// Bemba\n// A study of spreading.", "Bemba"),
        ("// Bemba, after Bickmore et al. And others\n", "Bemba, after Bickmore et al. And others"),
        ("// A title that is\n// wrapped. More.", "A title that is wrapped"),
        ("////////\n// Bemba\n////////", "Bemba"),
        ("alphabet H L\n// Bemba", "Bemba"),
        ("pattern a = {H}\n// not a title", ""),
        ("", ""),
    ],
)
def test_the_first_comment_is_the_title(opening, title):
    assert surroundings(f"{opening}\nclaim H in utp")[0].title == title


@pytest.mark.parametrize("extension", ["txt", "md", "html", "tex", "svg"])
def test_every_format_has_them_as_text(cli, extension):
    Path("a.mlv").write_text(SPEC, encoding="utf-8")
    printed = cli("check", "a.mlv", "--report", f"a.{extension}", "--jobs", "2").out
    text = Path(f"a.{extension}").read_text(encoding="utf-8")
    for shown in printed, text.replace("~", " "):
        pieces = "in Foo", "They are rare", "The pattern", "pattern foo", "as expected", "The end"
        places = [shown.index(piece) for piece in pieces]
        assert places == sorted(places)
    assert ("<b>" in text) == (extension == "txt")


def test_many_specs_show_only_their_titles_on_a_terminal(cli):
    for name in "ab":
        Path(f"{name}.mlv").write_text(SPEC, encoding="utf-8")
    printed = cli("check", ".", "--report", "all.txt").out
    assert printed.count("in Foo") == 2
    assert "They are rare" not in printed
    assert Path("all.txt").read_text(encoding="utf-8").count("They are rare") == 2


def test_a_list_starts_with_its_summary_and_every_refused_form(cli):
    forms = ["bábà"] * 200 + [f"bá{letter}a" for letter in "bdfgklmnpst"]
    Path("list.txt").write_text("\n".join(forms), encoding="utf-8")
    for command in ("tones",), ("learn", "--class", "sl"):
        cli(command[0], "list.txt", *command[1:], "--report", "a.txt")
        text = Path("a.txt").read_text(encoding="utf-8")
        opening = re.split("Every form|Constraints", text)[0]
        assert "200 of 211 forms" in opening
        assert all(form in opening for form in forms[200:])


def test_alternatives_are_one_reason():
    [violation] = mlverify.classify("karanga", "melody-local")[0].witness.example.violations
    assert violation.why.endswith("comes nearest to /HHH L+ H/: it ends too soon")


def test_a_word_spliced_with_itself_is_named_once():
    text = " ".join(repr(mlverify.closure("/(HLHHL)+/", 5, 30)).split())
    assert "(HL)^16 is the melody of (HLHHL)^8" in text
    assert "(HL)^16 and (HL)^16" not in text


def test_a_classification_shows_its_pattern_and_links_to_its_evidence(tmp_path):
    mlverify.classify(["karanga", "utp"]).report(tmp_path / "a.html")
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert "pattern utp = /L* H* L*/" in page
    links = set(re.findall('href="#([^"]*)"', page))
    assert len(links) == 52
    assert links <= set(re.findall(' id="([^"]*)"', page))


def test_a_long_ar_grammar_has_a_drawing_in_each_row(tmp_path):
    found = mlverify.learn(["H", "LM", "HLH", "MHHL", "HMMLL", "LLHM", "MLM", "LMH"], "ar")
    needed = sum(not each.spare for each in found.constraints)
    assert needed > 20
    found.report(tmp_path / "a.html")
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert page.split("Each constraint in full")[0].count('<td class="drawn"><svg') == needed


def test_a_no_for_any_class_says_what_is_wrong_with_one_word():
    text = " ".join(str(mlverify.classify("utp", "definite")).split())
    assert re.search(r"is out: it does not match /L\* H\* L\*/: the match fails at TBU \d", text)


def test_an_automaton_says_where_it_gives_up(tmp_path):
    path = tmp_path / "a.att"
    path.write_text("0\t1\tH\n1\t1\tL\n1\t2\tH\n2\n")
    tree = mlverify.pattern(path).tree
    reasons = ["".join(judge(tree, tuple(word)).violations[0].clause) for word in ("HHL", "HL")]
    assert reasons == ["the automaton stops at TBU 3", "the automaton ends in no final state"]


def test_a_report_defines_all_that_its_subject_is_made_of(tmp_path):
    lines = [
        "pattern high = {H}",
        "map spread = rule {L -> H / high _}",
        "map both = spread then spread",
    ]
    (tmp_path / "a.mlv").write_text("\n".join(["pattern unused = {L}", *lines]))
    assert mlverify.derive(tmp_path / "a.mlv", "HLL").run.definitions == tuple(lines)
