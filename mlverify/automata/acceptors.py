"""A pattern as the minimal acceptor that other tools are given."""

from dataclasses import replace

from mlverify.automata.compile import as_written, to_dfa
from mlverify.model.alphabet import IDENTITY, Alphabet
from mlverify.model.pattern import Acceptor, Named, leaves


def acceptor_of(pattern: Named) -> Acceptor:
    """What came from AT&T files goes out again: their identity arcs, and their empty word."""
    parts = leaves(pattern)
    files = [part for part in parts if isinstance(part, Acceptor)]
    identity = any(file.mentioned is not None for file in files)
    alphabet = pattern.alphabet | Alphabet.of([IDENTITY] if identity else [])
    dfa = (as_written if len(files) == len(parts) else to_dfa)(pattern, alphabet)
    acceptor = dfa.acceptor(pattern.name)
    if not identity:
        return acceptor
    # A symbol that only the identity arcs brought in is left to them.
    others = {
        symbol.name
        for symbol in pattern.alphabet
        if symbol.assumed
        and all(symbol.name not in (file.mentioned or file.alphabet) for file in files)
    }
    mentioned = frozenset(pattern.alphabet.names) - others
    return replace(acceptor, alphabet=pattern.alphabet, mentioned=mentioned)
