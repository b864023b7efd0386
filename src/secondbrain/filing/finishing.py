"""Tell that some words report a task as done: "Bought cat food" finishes "Buy cat food". When in doubt they do not."""

import re
from functools import lru_cache

from secondbrain.language import words
from secondbrain.language.lexicon import lowered
from secondbrain.runs.journal import Journal
from secondbrain.tasks.task import Task
from secondbrain.understanding import speech, titles, verbs
from secondbrain.vault.entries import Entry

RUNS_SEARCHED = 500
_UNFINISHED = re.compile(
    r"n't\b|\?|\b(?:not|no|never|nobody|nothing|but|only|half|halfway|partly|almost|nearly|if|again|still|wrong|busy"
    r"|voicemail|failed|declined|bounced|closed$|не|нет|но|бы|если|почти|только|частично|половину|снова|опять|занято)\b"
)
_LEAD = re.compile(
    r"(?:(?:i|we|i've|we've|have|just|finally|already|today|yesterday|я|мы|уже|наконец\S*|сегодня|вчера),? )*"
)
_EMPTY = frozenset(
    """the a an my our some this today yesterday morning afternoon evening tonight earlier already finally too
    свой свою свои мой мою сегодня вчера утром днем вечером уже наконец""".split()
)
_PREPOSITIONS = frozenset("to for about at from on in with by в во на у из для про о об по с со к".split())


def finishable(tasks: list[Task]) -> list[Task]:
    """Ours alone, and only those whose ticking changes nothing else, so that a correction can take it back."""
    parents = {task.parent for task in tasks if task.status == "open"}
    return [
        task for task in tasks if task.status == "open" and task.block and not task.repeat and task.id not in parents
    ]


def finished_by(sentence: str, open_titles: list[str]) -> list[str]:
    """The titles that `sentence` repeats in the past tense. A deed that fits two of them finishes neither."""
    said = lowered(speech.without_fillers(titles.plain(sentence)))
    if _UNFINISHED.search(said.rstrip(" .!")):
        return []
    found = []
    for deed in _deeds(said):
        stems = _stems(deed)
        fitting = [title for title in open_titles if _is_deed_of(stems, title)]
        found += fitting if len(fitting) == 1 else []
    return list(dict.fromkeys(found))


def was_added_after(journal: Journal, task: Task, entry: Entry) -> bool:
    """ "Called mum" in the morning does not finish the "Call mum" that was added at noon."""
    for run in journal.recent(RUNS_SEARCHED):
        if run.at.replace(tzinfo=None) < entry.at.replace(tzinfo=None):
            break
        for change in journal.changes(run.id) if run.kind in ("capture", "task", "process", "correction") else ():
            for block in (entry.id, task.block):
                mark = f"^{block}".encode()
                if mark in (change.after or b"") and mark not in (change.before or b""):
                    return block == task.block
    return False


def _deeds(said: str) -> list[str]:
    """The clauses from the first on that tell what the speaker did. "Bought milk and eggs" is one."""
    deeds: list[str] = []
    for joint, clause in re.findall(r"(^|,? (?:and|и) |[,;] | [-—–] )(.+?)(?=,? (?:and|и) |[,;] | [-—–] |$)", said):
        bare = _LEAD.sub("", speech.without_fillers(clause), count=1)
        if verbs.tells_of_the_past(bare.partition(" ")[0]):
            deeds.append(bare)
        elif deeds and re.search(r"\w", joint) and not verbs.has_finite_verb(bare):
            deeds[-1] += joint + clause
        else:
            break
    return deeds


def _is_deed_of(said: list[str], title: str) -> bool:
    """It has the title's verb and object, and says nothing that the title does not."""
    wanted = _title_stems(title)
    if said[:1] != wanted[:1]:
        return False
    end = next((at for at, stem in enumerate(wanted) if stem in _PREPOSITIONS and at > 1), len(wanted))
    is_named = len(wanted) > 1 and not {"it", "them", "that"} & set(wanted[:end])
    return is_named and set(wanted[:end]) <= set(said) <= set(wanted)


@lru_cache(maxsize=20_000)  # each open task is held against each deed
def _title_stems(title: str) -> list[str]:
    return _stems(re.sub(r" \(.*\)$", "", title))


def _stems(text: str) -> list[str]:
    """A Russian noun keeps its ending, which tells "позвонила Оле" from "позвонила Оля"."""
    said = [word for word in words.split(words.fold(text)) if word not in _EMPTY]
    return [words.stem(word) if at == 0 or word.isascii() else word for at, word in enumerate(said)]
