"""What a stretch of entries kept coming back to."""

from collections import Counter
from dataclasses import dataclass

from secondbrain.language import words
from secondbrain.understanding import titles, verbs

MOST_THEMES = 6
# Words that say how a thing was told, not what it was about.
_TELLING = frozenset(
    words.content_stems(
        """need must should gotta want idea todo task remind remember forget today tomorrow yesterday tonight morning
        evening day week month time monday tuesday wednesday thursday friday saturday sunday next last new good great
        really actually maybe thing lot bit yeah okay think feel know learn decide turn like still finally every much
        надо нужно хочу идея задача напомни забыть сегодня завтра вчера утром вечером день неделя время понедельник
        вторник среда четверг пятница суббота воскресенье новый очень просто короче кстати думаю решили оказывается"""
    )
)


@dataclass(frozen=True)
class Theme:
    word: str
    entries: int


def _without_addresses(text: str) -> str:
    return " ".join(word for word in titles.plain(text).split() if "://" not in word and "@" not in word[1:])


def themes(texts: list[str]) -> list[Theme]:
    """Words that two entries or more share. Of words that always come together, the first stands for all."""
    places: dict[str, set[int]] = {}
    spellings: dict[str, Counter[str]] = {}
    for index, text in enumerate(map(_without_addresses, texts)):
        for word in (text[start:end] for start, end in words.spans(text)):
            folded = words.fold(word)
            is_verb = verbs.is_common_verb(folded) or verbs.tells_of_the_past(folded)
            for stem in words.content_stems(word) if len(word) > 2 and word.isalpha() and not is_verb else ():
                places.setdefault(stem, set()).add(index)
                spellings.setdefault(stem, Counter())[word] += 1
    found: dict[frozenset[int], Theme] = {}
    for stem, entries in places.items():
        if len(entries) > 1 and stem not in _TELLING:
            found.setdefault(frozenset(entries), Theme(spellings[stem].most_common(1)[0][0], len(entries)))
    return sorted(found.values(), key=lambda theme: -theme.entries)[:MOST_THEMES]
