"""Which notation a list is in. No single form decides it: where one would, the user is asked."""

import re
from collections import Counter
from collections.abc import Sequence

from mlverify.formats.convention import Convention
from mlverify.formats.wordlist.notations import pinyin, strings, vietnamese
from mlverify.formats.wordlist.notations.characters import NUMBER
from mlverify.formats.wordlist.notations.diacritics import HOMONYM_NUMBERS
from mlverify.formats.wordlist.notations.marks import meanings
from mlverify.formats.wordlist.notations.symbols import attempt
from mlverify.formats.wordlist.pacing import timed
from mlverify.model.alphabet import Alphabet
from mlverify.model.errors import InputError

_CLEARLY = 0.8  # real lists have loans and slips, so no spelling fits all of one
# Spellings that few languages but Mandarin have, those that more have, and those that many have.
_MANDARIN = re.compile("zh|[xq][iu]|iao|[iu]ang|u\u0308")
_LIKE_MANDARIN = re.compile(f"{_MANDARIN.pattern}|[eo]ng(?![aeiou])")
_MANDARIN_RIME = re.compile("(?:ng|[iu]an|uo)(?![aeiou])")
_THIRD_TONE = re.compile("a\u030c[oin]|[eo]\u030c[iun]|zh|[xq]i")
_VIETNAMESE = re.compile(
    r"(?i)nh|ngh|\bqu|\bc[aou]\W?[a-z]|ch\b|[iy]e\u0302|uo\u0302|o\u0302i|a\u0302y|[eiou]\u0323"
)
_LIKE_VIETNAMESE = re.compile(r"(?i)\b(?:[nptk]h|ng|tr|qu|gi)|[nc]h\b|[\u0303\u0323]")


class Ambiguous(InputError):
    """The forms fit two notations that read them differently."""

    def __init__(self, spelling: str, plainer: str, difference: str) -> None:
        described = "IPA" if plainer == "diacritics" else "other tone numbers"
        super().__init__(
            f"the forms could be {spelling} or {described}, where {difference}; "
            f"say --notation {spelling.split()[-1].lower()} or --notation {plainer}"
        )
        self.plainer = plainer


def detect(sample: Sequence[str], convention: Convention, alphabet: Alphabet | None) -> str | None:
    """The name of the notation that most forms show, if any shows one."""
    accent = re.compile(meanings(convention).any_tone)
    own = alphabet and strings.declared(alphabet)
    votes: Counter[str] = Counter()
    for form in timed(sample):
        if (own and attempt(own, form)) or strings.is_letters(form) or strings.is_numbers(form):
            votes["tones"] += 1
        elif _has_tone_number(form, accent):
            votes["numbers"] += 1
        elif accent.search(form) or vietnamese.HALLMARK.search(form):
            votes["diacritics"] += 1
    if 4 * votes["tones"] < len(sample):  # a word such as "hmm"
        del votes["tones"]
    if not votes:
        return None
    name = max(sorted(votes), key=votes.__getitem__)
    if convention.mark or name == "tones":
        return name
    if name == "numbers":
        return "pinyin" if _is_numbered_pinyin(sample) else name
    if _is_vietnamese(sample):
        return "vietnamese"
    return "pinyin" if _is_marked_pinyin(sample) else name


def _has_tone_number(form: str, accent: re.Pattern[str]) -> bool:
    if accent.search(form) and form.endswith(HOMONYM_NUMBERS):
        form = form[:-1]
    return bool(NUMBER.search(form)) and any(map(str.isalpha, form))


def _is_vietnamese(sample: Sequence[str]) -> bool:
    fitting = [form for form in timed(sample) if attempt(vietnamese.SPELLING, form)]
    hallmarked = list(filter(vietnamese.HALLMARK.search, fitting))
    if 10 * len(hallmarked) < len(sample) or 2 * len(fitting) < len(sample):
        typical = list(filter(_VIETNAMESE.search, fitting))
        if len(fitting) >= _CLEARLY * len(sample) and len(typical) > max(1, len(sample) / 5):
            raise Ambiguous("Vietnamese", "diacritics", "á and à are other tones")
        return False
    others = [form for form in fitting if form != hallmarked[0]]
    if len(hallmarked) > 1 or any(map(_LIKE_VIETNAMESE.search, others)):
        return 2 * len(fitting) > len(sample) or len(hallmarked) > 1
    if len(fitting) < len(sample):
        return False
    if len(sample) > 2:
        raise Ambiguous("Vietnamese", "diacritics", "á and à are other tones")
    return True


def _spelt(pattern: re.Pattern[str], forms: Sequence[str]) -> int:
    return sum(bool(pattern.search(pinyin.toneless(form))) for form in forms)


def _is_numbered_pinyin(sample: Sequence[str]) -> bool:
    readings = pinyin.parsed(sample)
    forms = list(readings)
    if len(forms) < _CLEARLY * len(sample):
        return len(forms) == len(sample) - 1 and _spelt(_MANDARIN, forms) > 0
    fives = sum("5" in reading for reading in readings.values())
    typical = _spelt(_LIKE_MANDARIN, forms)
    if 10 * typical < len(forms):
        if not "".join(forms).isascii() or any(tones[:1] == ["5"] for tones in readings.values()):
            return False  # the neutral tone starts no word
        unclear = fives > 0
    else:
        unclear = fives > 0 and typical == 1 and len(forms) > 3
    if unclear:
        raise Ambiguous("pinyin", "numbers", "5 is not the neutral tone")
    return True


def _is_marked_pinyin(sample: Sequence[str]) -> bool:
    readings = pinyin.parsed(sample)
    forms = list(readings)
    odd = [form for form in sample if form not in readings]
    clear = len(forms) >= _CLEARLY * len(sample)
    mandarin = _spelt(_MANDARIN, forms)
    if not clear and not (len(odd) == 1 and (mandarin or len(forms) > 1)):
        return False
    falling = sum("\u0302" in form for form in odd)  # pinyin has no circumflex
    typical = _spelt(_LIKE_MANDARIN, forms)
    if falling > typical:
        return False
    first_or_third = [{"1", "3"}.intersection(reading) for reading in readings.values()]
    marked = sum(map(bool, first_or_third))
    is_typical = 10 * typical >= len(forms)
    enough = 1 if len(forms) < 3 or mandarin > 1 else 2
    if is_typical and marked >= enough and (clear or mandarin):
        return True
    if (
        is_typical
        or len(set().union(*first_or_third)) == 2
        or _spelt(_MANDARIN_RIME, forms) > max(1, len(sample) / 3)
        or _THIRD_TONE.search("\n".join(forms).lower())
    ):
        raise Ambiguous("marked pinyin", "diacritics", "ā and ǎ are other tones")
    return False
