"""Many strings through a small DFA at once, with a byte for each string.

The strings are padded to one length. A step adds a column of their letters to their states, as two
big integers, and looks all the sums up with `bytes.translate`.
"""

from collections.abc import Mapping, Sequence

from mlverify.automata.kernel.table import Table

PAD = " "  # what formatting pads with
FEW = 100  # strings, which are as quick to take one by one
WASTE = 10  # times as many characters with the padding as without it


def accepted_abreast(
    table: Table, columns: Mapping[str, int], strings: Sequence[str]
) -> list[bool] | None:
    """None if this way does not suit them. It needs a column for each of their characters."""
    width, size = len(table.rows[0]) + 1, len(strings)  # the padding is one more letter
    if width * len(table.rows) > 256 or size < FEW or PAD in columns:
        return None
    longest = max(map(len, strings))
    if longest > WASTE and longest * size > WASTE * sum(map(len, strings)):
        return None
    letters = {ord(name): column for name, column in columns.items() if len(name) == 1}
    if "".join(strings).translate(dict.fromkeys(letters)):
        return None
    padded = f"%-{longest}s" * size % tuple(strings)  # twice as quick as ljust on each
    text = padded.translate(letters | {ord(PAD): width - 1}).encode("latin-1")
    # A state is known by the place of its row in this flat table.
    steps = bytes(width * to for state, row in enumerate(table.rows) for to in (*row, state))
    finals = bytes(final for final in table.final for _ in range(width))
    states = bytes(size)
    for at in range(longest):
        sums = int.from_bytes(states) + int.from_bytes(text[at::longest])
        states = sums.to_bytes(size).translate(steps.ljust(256))
    return list(map(bool, states.translate(finals.ljust(256))))
