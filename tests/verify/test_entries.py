"""Real words in verdicts: the exceptions of a claim, and spelt forms as arguments."""

import pytest

import mlverify

LIST = "form,gloss\nbábà,one\nkúmìná,two\nsólàlàmí,three\ntákìlú,four\nmà,five\n"


@pytest.fixture
def words(cli, tmp_path):
    (tmp_path / "list.csv").write_text(LIST, encoding="utf-8")
    return 'words("list.csv")'


def test_a_failed_inclusion_names_its_exceptions(cli, words):
    found = cli("subset", words, "utp", "--json").first["exceptions"]
    assert [(each["line"], each["form"], each["gloss"]) for each in found] == [
        (3, "kúmìná", "two"), (4, "sólàlàmí", "three"), (5, "tákìlú", "four")
    ]  # fmt: skip
    printed = cli("subset", words, "utp").out
    assert "3 exceptions" in printed
    assert "form kú mì ná gloss ‘two’" in " ".join(printed.split())


def test_only_entries_on_the_failing_side_are_exceptions(words):
    def lines(result):
        return [entry.line for entry in result.exceptions]

    assert lines(mlverify.subset(f"{words} - {{HLH}}", "utp")) == [4]
    assert lines(mlverify.equiv("utp", words)) == [3, 4, 5]
    assert lines(mlverify.subset(words, "utp", bound=3)) == [3, 4, 5]
    assert lines(mlverify.subset("utp", words)) == []
    assert lines(mlverify.subset(f"~{words}", "utp")) == []


def test_spelt_forms_are_judged_beside_tone_strings(cli):
    done = cli("judge", "utp", "dúuníyàa", "HLH", "bá.làm", "kúmìná, kúmì", "--json")
    found = [(each["subject"], each["holds"]) for each in done.data["results"]]
    assert found == [
        ("dúuníyàa", True), ("HLH", False), ("bá.làm", True), ("kúmìná", False), ("kúmì", True)
    ]  # fmt: skip
    assert mlverify.judge("utp", "kúminá", unmarked="L")[0].word == "HLH"
    assert mlverify.judge("forbid {55.55}", "ma55ta55", alphabet="55 21").holds is False
    assert mlverify.derive("rule {L -> H / H _}", "dúunìyàa")[0].outputs == ["HHL"]


@pytest.mark.parametrize(
    ("word", "message"),
    [("kúmina", "partly marked"), ("HLX", "unknown symbol"), ("Hː", "unknown symbol")],
)
def test_a_typed_form_that_cannot_be_read_is_an_error(word, message):
    with pytest.raises(mlverify.InputError, match=message):
        mlverify.judge("utp", word)
