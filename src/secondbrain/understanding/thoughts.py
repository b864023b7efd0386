"""Tell an idea, learning, reflection, decision or project by the words that announce it."""

import re
from typing import NamedTuple

from secondbrain.language.lexicon import lowered
from secondbrain.understanding import speech

_LABEL = r"\s*(?::|[-—–]\s)\s*"
_CUES = {
    "project": (
        rf"(?:(?:new|side|новый) )?(?:project|проект){_LABEL}",
        r"(?:i'm |we're )?starting a (?:new )?project(?: to| on)?[:,]? |(?:начинаю|запускаю"
        r"|запускаем) (?:новый )?проект[:,]? ",
    ),
    "idea": (
        rf"(?:(?:an?|new|another|\w+) )?(?:idea|thought|идея|мысль){_LABEL}",
        r"(?:(?:i )?(?:just )?(?:have|had|got)|here's) an? (?:\w+ )?(?:idea|thought)(?: to| for| about)?[:,]? "
        r"|idea (?:for|to) ",
        r"(?:у меня )?(?:есть|появилась|пришла|возникла)(?: в голову)?(?: такая)? (?:идея|мысль)[:,]? "
        r"|придумала?[:,]? ",
        r"(?:i was (?:just )?thinking(?:(?: \w+){1,4},|,)? (?:that )?|я (?:тут )?подумала?,? (?:что )?)?"
        r"(?=what if |it(?: would|'d| might) be (?:(?:cool|great|fun|interesting) (?:to|if)|worth) "
        r"|(?:maybe )?we could "
        r"|how about (?:we|an?) |что,? если |было бы (?:круто|здорово|классно) |можно (?:было )?бы )",
    ),
    "learning": (
        rf"(?:til|learning|lesson(?: learned)?|learned|insight|takeaway|fun fact|good to know"
        rf"|урок|вывод|инсайт){_LABEL}",
        r"(?:today )?(?:i |we )?(?:just )?(?:learn(?:ed|t)|found out|discovered)(?: today)?(?: that|,)? ",
        r"(?:til|(?:it )?turns out|apparently|i never knew)(?: that|,)? ",
        r"(?:(?:сегодня )?(?:я )?(?:узнала?|выяснила?)|оказывается|оказалось|выяснилось),? (?:что )?",
    ),
    "reflection": (
        rf"(?:reflection|рефлексия|размышление){_LABEL}",
        r"(?=(?:(?:i|i've) (?:just )?(?:reali[sz]ed?|feel|felt|noticed?|been feeling|tend to|keep \w+ing)"
        r"|(?:i'm |i am )?(?:so )?(?:grateful|thankful|feeling|proud of)|reali[sz]ed|looking back)\b)",
        r"(?=(?:сегодня )?(?:я )?(?:осознала?|поняла?,|чувствую|заметила?,|замечаю,?|благодар(?:ен|на)"
        r"|горжусь|оглядываясь) )",
    ),
    "decision": (
        rf"(?:decision|decided|решение){_LABEL}",
        r"(?=(?:[^.,]{0,40}\b(?:i|we)(?:'ve| have)? )?(?:finally )?(?:decided|agreed) "
        r"(?:to|that|on|not|against|we|i)\b)",
        r"(?=(?:i'm|we're|i am|we are) going with "
        r"|(?:i|we)(?:'ve)? (?:chose|settled on|opted|made up (?:my|our) minds?)\b)",
        r"(?=(?:(?:после|в итоге|сегодня|вчера)[^.,]{0,40} )?(?:я |мы )?(?:решил[аи]?|договорились|решено),? "
        r"(?:что|не|\w+(?:ть|ти|чь)(?:ся|сь)?)\b)",
    ),
}


class Reading(NamedTuple):
    kind: str
    content: str  # the sentence without the words that announced it


def read_note(sentence: str) -> Reading | None:
    text = speech.without_fillers(speech.without_hesitations(sentence))
    said = lowered(text)
    for kind, cues in _CUES.items():
        for cue in cues:
            if (match := re.match(cue, said)) and not re.match(r"no idea|(?:if|whether) ", said):
                return Reading(kind, text[match.end() :])
    return None
