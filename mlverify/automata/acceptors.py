"""A pattern or a map as the machine that other tools are given."""

from dataclasses import replace

from mlverify.automata.compile import as_written, to_dfa, to_transducer
from mlverify.automata.images import require_symbols
from mlverify.model.alphabet import IDENTITY, Alphabet
from mlverify.model.pattern import Acceptor, Map, Named, leaves, require_function
from mlverify.model.rules import Transduction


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


def transduction_of(map: Map) -> Transduction:
    """If every step has identity arcs, so has the whole."""
    require_symbols(map)
    require_function(map)
    actions = [step.action for step in map.steps]
    identity = all(isinstance(a, Transduction) and a.mentioned is not None for a in actions)
    alphabet = map.alphabet | Alphabet.of([IDENTITY] if identity else [])
    machine = to_transducer(map, alphabet).numbered()
    states = sorted(machine.states(alphabet.names))
    arcs = tuple(
        {name: tuple(moves) for name in alphabet.names if (moves := machine.arcs(state, name))}
        for state in states
    )
    endings = tuple(tuple(machine.endings(state)) for state in states)
    mentioned = frozenset(map.alphabet.names) if identity else None
    return Transduction(map.alphabet, arcs, endings, map.name, mentioned)
