"""A symbol may have the name that ARs give to a TBU."""

import pytest

import mlverify


@pytest.mark.parametrize("learner", ["sl", "ml", "sp", "tsl"])
def test_a_symbol_called_sigma_is_like_any_other(learner):
    def verdicts(name):
        def spelled(words):
            return [word.replace("X", name) for word in words.split()]

        grammar = mlverify.learn(spelled("XH HXH H"), learner, k=2, alphabet=f"H {name}")
        return mlverify.pattern(grammar).accepts(spelled("XH XXH HX HXHXH HH"))

    assert verdicts("σ") == verdicts("X")
    assert not verdicts("σ")[1]
