"""Reading a word list for its own sake."""

from typing import Any

from mlverify.api.call import Call, Forms, take_convention
from mlverify.api.results import WordList, call
from mlverify.formats.wordlist import require_some
from mlverify.model import limits


@limits.room_for_nesting()
def tones(forms: Forms, **options: Any) -> WordList:
    """Each form of a word list beside the tones read from it. Takes the word-list options."""
    repeat = call("tones", forms, **options)
    convention = take_convention(options)
    lexicon = Call(options).lexicon(forms, convention)
    require_some(lexicon)
    return WordList.of(lexicon, "tones", repeat)
