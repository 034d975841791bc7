"""Rules beside foma and pyfoma."""

import re
import shutil
import subprocess

import pytest
from hypothesis import given
from hypothesis.strategies import booleans, composite, lists, sampled_from
from map_strategies import Cascade, Step
from oracles import Inventory
from strategies import examples

from mlverify.model.membership import outputs

HLM = Inventory({"H": "H", "L": "L", "M": "M"})
WORDS = HLM.words(4)
PIECES = ["H", "L", "M", "(H | L)", "M*", "(H L)*", "L+"]  # all three languages have these
SINGLE = ["H", "L", "(H | M)"]
LONGER = ["H L", "H H", "H+", "L M*"]


@composite
def rules(draw, targets):
    """The target, the result, and the two contexts."""
    before, after = (draw(lists(sampled_from(PIECES), max_size=2)) for _ in range(2))
    if draw(booleans()) and draw(booleans()):
        before, after = draw(sampled_from([(["#", *before], after), (before, [*after, "#"])]))
    result = draw(sampled_from(["L", "H", "M H", "ε"]))
    return draw(sampled_from(targets)), result, " ".join(before), " ".join(after)


def ours(direction, *parts):
    text = "rule {} {{{} -> {} / {} _ {}}}".format(direction, *parts)
    map = Cascade(HLM, [Step(text, None)]).map
    return ["".join(outputs(map, word)[0]) for word in WORDS]


def by_foma(arrow, sign, target, result, before, after):
    rule = f"{target} {arrow} {result} {sign} {before} _ {after}"
    rule = rule.replace("(", "[").replace(")", "]").replace("#", ".#.").replace("ε", "0")
    lines = [f"regex {rule};", *(f"down {''.join(word)}" for word in WORDS)]
    arguments = [part for line in lines for part in ("-e", line)]
    done = subprocess.run(["foma", "-q", *arguments, "-s"], capture_output=True, check=True)
    return [line for line in done.stdout.decode().splitlines() if re.fullmatch("[HLM]*", line)]


needs_foma = pytest.mark.skipif(not shutil.which("foma"), reason="foma is not installed")


@needs_foma
@examples(0.3)
@given(rules(SINGLE + LONGER))
def test_foma_with_both_contexts_on_the_input(rule):
    assert ours("", *rule) == by_foma("@->", "||", *rule)


@needs_foma
@examples(0.3)
@given(rules(SINGLE), sampled_from([("left-to-right", "//"), ("right-to-left", "\\\\")]))
def test_foma_with_one_context_on_the_output(rule, way):
    assert ours(way[0], *rule) == by_foma("->", way[1], *rule)


@examples(0.1)
@given(rules(SINGLE + LONGER))
def test_pyfoma(rule):
    pyfoma = pytest.importorskip("pyfoma")
    target, result, before, after = rule
    context = f" / {before} _ {after}" if before or after else ""
    text = f"$^rewrite(({target}):({result}){context}, longest=True, leftmost=True)"
    theirs = pyfoma.FST.re(text.replace("ε", "''"))
    assert [{output} for output in ours("", *rule)] == [
        set(theirs.generate("".join(word))) for word in WORDS
    ]
