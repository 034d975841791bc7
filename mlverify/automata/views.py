"""The views of a word, and its surface AR, as transducers."""

from collections.abc import Callable, Hashable

from mlverify.automata.kernel.dfa import DFA
from mlverify.automata.kernel.transducer import Arcs, Transducer
from mlverify.model import melody
from mlverify.model.alphabet import END, START, Alphabet
from mlverify.model.melody import Growth, OpenTone
from mlverify.model.views import MELODY, State, View

EDGE_MARKS: Transducer[str, str] = Transducer(
    start=None,
    arcs=lambda state, symbol: [((symbol,), state)],
    endings=lambda _: [(END,)],
    beginning=(START,),
    behaviour=lambda symbol, reader: reader(symbol),
)


def projection(view: View, alphabet: Alphabet) -> Transducer[str, str]:
    def arcs(state: State, symbol: str) -> Arcs[str]:
        return [view.step(state, alphabet[symbol])]

    def behaviour(symbol: str, reader: Callable[[str], Hashable]) -> Hashable:
        return view.behaviour(alphabet[symbol], reader)

    return Transducer(None, arcs, lambda _: [()], (), behaviour)


def marked(view: View, alphabet: Alphabet) -> Transducer[str, str]:
    """What the view's factors are looked for in."""
    return projection(view, alphabet).compose(EDGE_MARKS).numbered()


def surface(alphabet: Alphabet) -> Transducer[str, Growth]:
    """For each symbol, what it adds to the AR."""

    def arcs(open_tone: OpenTone, symbol: str) -> Arcs[Growth]:
        growth, open_tone = melody.grow(open_tone, alphabet[symbol])
        return [((growth,), open_tone)]

    def behaviour(name: str, reader: Callable[[Growth], Hashable]) -> Hashable:
        symbol = alphabet[name]
        return melody.behaviour(symbol), *map(reader, melody.growths(symbol))

    return Transducer(None, arcs, lambda _: [()], (), behaviour).numbered()


def melodies(language: DFA) -> DFA:
    """mldy(L), over the tones."""
    mldy = projection(MELODY, language.alphabet).numbered()
    image = mldy.image(language, mldy.representatives(language))
    return image.determinise(language.alphabet.tones)
