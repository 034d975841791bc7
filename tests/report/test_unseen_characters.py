"""No character in a user's text can reorder a line of a report."""

import unicodedata

from mlverify.report.inline import visible

REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def test_every_mark_that_reorders_text_is_shown_as_an_escape():
    marks = [c for c in map(chr, range(0x10000)) if unicodedata.bidirectional(c) in REORDERING]
    assert len(marks) == len(REORDERING)
    for mark in marks:
        assert visible(f"H{mark}L") == f"H\\u{ord(mark):04x}L"
