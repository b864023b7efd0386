"""Text as comparable words: folded, split and stemmed, in whatever mix of languages it comes."""

import re
import threading
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from secondbrain.language import lexicon
from secondbrain.language.stemmers import stemmer

# Here a language goes by the name of its stemmer, which the index stores.
_CODES = {own.get("stemmer", code): code for code in lexicon.known() if (own := lexicon.data(code, "words"))}
_OWN = {language: lexicon.data(code, "words") for language, code in _CODES.items()}
USUAL = next(iter(_CODES))
STOP_WORDS = {language: frozenset(own.get("common", "").split()) for language, own in _OWN.items()}
# These are told apart by their function words. In any other alphabet a word shows its language by itself.
LATIN_LANGUAGES = tuple(language for language, own in _OWN.items() if "a-z" in own["letters"])
_OTHER_ALPHABETS = {
    language: f"[{own['letters']}]" for language, own in _OWN.items() if language not in LATIN_LANGUAGES
}
_OTHER_STOP_WORDS = frozenset[str]().union(*(STOP_WORDS[language] for language in _OTHER_ALPHABETS))
_ANY_STOP_WORDS = frozenset[str]().union(*STOP_WORDS.values())
MAX_WORD_LENGTH = 60

# Written without spaces: Chinese, Japanese, Korean and Thai. Each character is a word, and each pair is one more.
_UNSPACED = "\u0e00-\u0e7f\u3005\u3040-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U0002ffff"
# `\w` leaves out the vowel signs of Indian scripts.
_LETTER = rf"(?:[^\W_{_UNSPACED}]|[\u0900-\u0963\u0980-\u0dff])"
_SUFFIX = r"(?:\+\+|(?<![a-z0-9].)#(?![a-z0-9]))?"  # C++, C#
_WORD = rf"{_LETTER}+{_SUFFIX}|[{_UNSPACED}]"
# The vowels and other marks of Hebrew and Arabic, which are mostly left out. The gaps are punctuation.
_POINTS = "\u034f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\ufb1e\u064b-\u0652\u0670"
# A decomposed accent is no letter to `\w`, and would cut its word in two.
_UNFOLDED_WORD = rf"(?:{_LETTER}[\u0300-\u036f{_POINTS}]*)+{_SUFFIX}|[{_UNSPACED}]"
_SPACED_WORD = rf"[^\W_]+{_SUFFIX}"
_ASCII_WORD = rf"[a-z0-9]+{_SUFFIX}"
_BLANK_ALL_BUT_WORDS = bytes(byte if byte in b"abcdefghijklmnopqrstuvwxyz0123456789" else 32 for byte in range(256))
_SUFFIX_SIGN = r"#(?<=[^\W_]#)(?![a-z0-9])"
_COMPOUND = r"(?<![^\W_])[^\W_]++(?:[-.@_][^\W_]++)+"  # foo-bar, v1.2, me@example.org
_ASCII_COMPOUND = r"(?<![a-zA-Z0-9])[a-zA-Z0-9]++(?:[-.@_][a-zA-Z0-9]++)+"
# Each byte as `a` if it may be of a word, `-` if it may join two, and otherwise as a space.
_SHAPES = bytes(97 if n > 127 or chr(n).isalnum() else 45 if n in b"-.@_" else 32 for n in range(256))
_UPPER, _LOWER = "A-ZÀ-ÖØ-ÞА-ЯЁ", "a-zß-öø-ÿа-яё"
# The capital that begins a further part of a name: refreshInvoices, utf8Decoder, HTTPServer, but not PDFs.
_HUMP = rf"[{_UPPER}](?:(?<=[{_LOWER}].)|(?<=[{_UPPER}\d].)(?=[{_LOWER}]{{2}}))"
_UNSPACED_RUN = f"[{_UNSPACED}]{{2,}}"
# Latin, Greek, Cyrillic, punctuation and emoji need no pattern with those wide ranges, which are slow.
_NEEDS_CARE = "[^\x00-\u02ff\u0370-\u08ff\u2000-\u2bff\ufe0f\U0001f000-\U0001faff]"
_compiled = lru_cache(re.compile)  # on first use, as a one-shot search needs few of them
_MARK = f"[\u0300-\u036f\u00ad\u200b-\u200d{_POINTS}]"  # quicker to look for than _ACCENTS
_ACCENTS = (
    "(?<=[a-z\u03b1-\u03c9])[\u0300-\u036f]+|(?<=\u0435)\u0308|(?<=[\u0430-\u044f])\u0301"
    f"|[\u00ad\u200b-\u200d{_POINTS}]"
)
_LIGATURES = {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"}
_stemming = threading.Lock()  # a stemmer keeps state while it works


def fold(text: str) -> str:
    """Without case, accents or look-alike forms. `ё` becomes `е`; `й` stays."""
    if text.isascii():
        return text.lower()
    bare = unicodedata.normalize("NFKD", text).casefold()
    if _compiled(_MARK).search(bare):
        bare = _compiled(_ACCENTS).sub("", bare)
    return unicodedata.normalize("NFC", re.sub("[æœøłđı]", lambda match: _LIGATURES[match[0]], bare))


def bare(text: str) -> str:
    """Its folded words with a space between them, to compare wordings by."""
    return " ".join(split(fold(text)))


def split(folded: str) -> list[str]:
    if folded.isascii():
        if "++" in folded or ("#" in folded and _compiled(_SUFFIX_SIGN).search(folded)):
            return _compiled(_ASCII_WORD).findall(folded)
        return folded.encode().translate(_BLANK_ALL_BUT_WORDS).decode().split()  # the same, with no pattern to run
    return _compiled(_WORD if _needs_care(folded) else _SPACED_WORD).findall(folded)


def spans(text: str) -> list[tuple[int, int]]:
    """Where the words stand in text that is not folded."""
    pattern = _compiled(_UNFOLDED_WORD if _needs_care(text) or _compiled(f"[{_POINTS}]").search(text) else _SPACED_WORD)
    return [match.span() for match in pattern.finditer(text)]


def joined(folded: str) -> list[str]:
    """What should also be findable whole: `foo-bar`, `v1.2`, addresses, and pairs of unspaced characters."""
    runs = _compiled(_UNSPACED_RUN).findall(folded) if _needs_care(folded) else []
    spaced = _compiled(_UNSPACED_RUN).sub(" ", folded) if runs else folded
    # A pattern is slow, so it is shown only the pieces that have a joining sign inside.
    data, pieces, end = f"{spaced} ".encode(errors="replace"), [], 0
    shape = data.translate(_SHAPES)
    while (sign := shape.find(b"a-a", end)) >= 0:
        pieces.append(data[shape.rfind(b" ", 0, sign) + 1 : (end := shape.find(b" ", sign))])
    if not (pieces or runs):
        return []
    punctuated = b" ".join(pieces).decode()
    found = _compiled(_ASCII_COMPOUND if punctuated.isascii() else _COMPOUND).findall(punctuated)
    compounds = [compound for compound in found if len(compound) <= MAX_WORD_LENGTH]
    return compounds + [run[n : n + 2] for run in runs for n in range(len(run) - 1)]


def inner(text: str) -> list[str]:
    """The folded parts of the camelCase names in text that is not folded."""
    found: list[str] = []
    end = 0
    while hump := _compiled(_HUMP).search(text, end):
        start = hump.start()
        while start > end and text[start - 1].isalnum():
            start -= 1
        end = _compiled(r"[^\W_]+").match(text, start).end()  # type: ignore[union-attr]
        found += _parts(text[start:end]) if end - start <= MAX_WORD_LENGTH else ()
    return found


@lru_cache(maxsize=20_000)
def _parts(name: str) -> tuple[str, ...]:
    parts = _compiled(_HUMP).sub(r" \g<0>", name).split()
    is_random = len(name) < 3 * len(parts)  # an id falls into crumbs
    return () if is_random else tuple(fold(part) for part in parts if len(part) > 1)


def is_unspaced(word: str) -> bool:
    return bool(_needs_care(word[:1]) and _compiled(_UNSPACED_RUN).match(word[0] * 2))


def detect(words: Sequence[str], usual: str = USUAL) -> str:
    """The language of the Latin-script words, by their function words. It takes two to differ from `usual`."""
    if len(_foreign_to(usual).intersection(words)) < 2:
        return usual
    common = list(filter(_ANY_STOP_WORDS.__contains__, words))
    return max((usual, *LATIN_LANGUAGES), key=lambda language: sum(map(STOP_WORDS[language].__contains__, common)))


def is_english(text: str) -> bool:
    """For encoders that know nothing else."""
    found = split(fold(text))
    return 2 * sum(map(bool, map(_compiled(_ASCII_WORD).fullmatch, found))) >= len(found) and detect(found) == "english"


def is_stop_word(word: str, language: str = USUAL) -> bool:
    return word in STOP_WORDS[language] or word in _OTHER_STOP_WORDS


@lru_cache(maxsize=200_000)
def stem(word: str, language: str = USUAL) -> str:
    """A word in another alphabet than the Latin is stemmed as its own language, whatever `language` is."""
    if len(word) < 3 or not word.isalpha() or len(word) > MAX_WORD_LENGTH:
        return word[:MAX_WORD_LENGTH]
    language = _language_by_letter(word[-1]) or language
    word = _base_forms(language).get(word, word)
    if "stemmer" not in _OWN[language]:
        return word
    with _stemming:
        return str(stemmer(language).stemWord(word))


def content_stems(text: str) -> list[str]:
    """The stems that carry a text's meaning, for comparing two texts."""
    words = split(fold(text))
    language = detect(words)
    return [stem(word, language) for word in words if not is_stop_word(word, language)]


def _needs_care(text: str) -> bool:
    return not text.isascii() and bool(_compiled(_NEEDS_CARE).search(text))


@lru_cache
def _foreign_to(language: str) -> frozenset[str]:
    return frozenset[str]().union(*(STOP_WORDS[other] for other in LATIN_LANGUAGES)) - STOP_WORDS[language]


@lru_cache(maxsize=1024)
def _language_by_letter(letter: str) -> str | None:
    return next((language for language, letters in _OTHER_ALPHABETS.items() if re.match(letters, letter)), None)


@lru_cache
def _base_forms(language: str) -> dict[str, str]:
    from secondbrain.language.irregular import base_forms  # reads a file

    return base_forms(_CODES[language])
