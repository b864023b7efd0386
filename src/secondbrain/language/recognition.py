"""Which of the languages that we reply in a text is written in. A short one may leave several possible."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache

from secondbrain.language.lexicon import USUAL, Lexicon, data, languages, letters, lowered

Spelling = Mapping[str, int]  # how typical each run of letters is of a language
MOST_WORDS = 200
# A word counts against a language by up to 1, and a language that is this far behind the best is out.
BEHIND = 1.0
PLAIN = 24  # how much better a word must score in one language to count in full against another
# Names and titles come from any language, and hardly ever open a message.
OPENING, CAPITALISED = 1.5, 0.4
FOREIGN = 6  # a text is in a language that we lack if one in so many words shows it
_OTHERS = Lexicon("others")
_NO_PROSE = r"\w+://\S+|\S+@\S+|(?<!\S)[#/]\S+|\[\[.*?\]\]|`[^`]*`"


def language_of(text: str, usual: str = USUAL) -> str:
    """Of those that we reply in. `usual` holds unless the text speaks against it."""
    possible = possible_in(text)
    return next((language for language in (usual, USUAL) if language in possible), possible[0])


@lru_cache(maxsize=1024)
def possible_in(text: str) -> tuple[str, ...]:
    """The likeliest first. Words such as "ok", and those of a language that we lack, leave all possible."""
    everywhere = data(USUAL, "words")["everywhere"].split()
    words = [word for word in words_of(text) if word.lower() not in everywhere]
    if not any(len(word) > 1 for word in words):
        return languages()
    rivals = _of_its_alphabet(lowered(" ".join(words)))
    if len(rivals) == 1:
        return rivals
    if is_foreign(text):
        return languages()
    spelt = by_spelling(words, {language: _spelling(language) for language in rivals if _spelling(language)})
    # One whose spelling has not been counted is known only by its function words.
    common = {language: sum(lowered(word) in _listed(language, "common") for word in words) for language in rivals}
    best = [language for language in rivals if common[language] == max(common.values())]
    others = [language for language in best if not _spelling(language)]
    if others and (any(common.values()) or not spelt):
        return (*others, *(language for language in spelt if language in best))
    return spelt


def is_foreign(text: str) -> bool:
    """Whether it has the letters or other signs of a language that we lack. A name within it is no sign."""
    said = lowered("".join(words_of(text)))
    if 2 * len(re.findall(f"[{letters()}]", said)) < len(said):
        return True
    words = [word.lower() for place, word in enumerate(words_of(text)) if not place or word.islower()]
    signs = sum(word in _OTHERS.words("words") or bool(_OTHERS.compiled("{letter}").search(word)) for word in words)
    return signs > 0 and signs * FOREIGN >= len(words)


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+(?:'(?=\w))?|[¿¡]", re.sub(_NO_PROSE, " ", text[: MOST_WORDS * 20].replace("’", "'")))


def runs_of(word: str) -> Iterator[str]:
    """The whole of a lowered word and its runs of up to four letters, with `_` for its ends."""
    whole = f"_{word}_"
    yield whole
    yield from (whole[at : at + size] for size in (1, 2, 3, 4) for at in range(len(whole) - size + 1))


def by_spelling(words: list[str], spellings: Mapping[str, Spelling]) -> tuple[str, ...]:
    against = dict.fromkeys(spellings, 0.0)
    for place, word in enumerate(words[:: len(words) // MOST_WORDS + 1]):
        weight = OPENING if place == 0 else CAPITALISED if word[0].isupper() else 1
        said, runs = lowered(word), list(runs_of(lowered(word)))
        scores = {language: PLAIN * (said in _listed(language, "telling")) for language in spellings}
        if not any(scores.values()):
            scores = {language: sum(own.get(run, 0) for run in runs) for language, own in spellings.items()}
        for language, score in scores.items():
            against[language] += weight * min(1, (max(scores.values()) - score) / PLAIN)
    ranked = sorted(against, key=against.__getitem__)
    return tuple(language for language in ranked if against[language] - against[ranked[0]] < BEHIND)


def _of_its_alphabet(said: str) -> tuple[str, ...]:
    """Names and terms come in Latin letters in any language, so other letters count double."""
    alphabets = {language: f"[{data(language, 'words')['letters']}]" for language in languages()}
    latin = tuple(language for language, alphabet in alphabets.items() if re.match(alphabet, "a"))
    counts = {language: len(re.findall(alphabets[language], said)) for language in alphabets if language not in latin}
    most = max(counts.values(), default=0)
    if not most or 2 * most <= len(re.findall("[a-z]", said)):
        return latin
    return tuple(language for language, count in counts.items() if count == most)


@cache
def _listed(language: str, name: str) -> frozenset[str]:
    return frozenset(data(language, "words").get(name, "").split())


@cache
def _spelling(language: str) -> Spelling:
    return {run: int(score) for score, runs in data(language, "spelling").items() for run in runs.split()}
