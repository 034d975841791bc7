"""An AT&T file can name its start state only by giving it the first arc."""

import mlverify
from mlverify.formats.att.writing import write_att
from mlverify.model.alphabet import DEFAULT
from mlverify.model.pattern import Acceptor


def test_a_start_state_without_arcs_stays_the_start(tmp_path):
    arcs = {}, {"H": (1,), "L": (1,)}
    (tmp_path / "a.att").write_text(write_att(Acceptor(DEFAULT, arcs, 0, frozenset({1}), "")))
    assert mlverify.equiv(tmp_path / "a.att", "{}")
