"""What thumbs and dictation leave out or cut short, put back so that the rules need to know one spelling."""

import re
from functools import partial

from secondbrain.understanding import verbs
from secondbrain.understanding.todos import run_ons

_SPELLINGS = [
    (re.compile(rf"(?i)(?<![\w#@/\[.'’-])(?:{short})(?![\w@/\]'’-]|\.\w)"), full)
    for short, full in {
        r"(do|did|does|have|has|had|is|was|are|ca|must|should|could|would)nt": r"\1n't",
        "im": "I'm",
        "weve": "we've",
        r"(?:^|(?<=so )|(?<=ok ))were(?= (?:out of|low on|running|nearly|almost)\b)": "we're",
        "ive": "I've",
        r"(?:(?<=said )|(?<=promised )|^)id(?= (?!card|badge|number|photo)[a-z])": "I'd",
        r"((?:told|promised) (?:my |the )?\w+) id": r"\1 I'd",
        r"(?:^|(?<=, )|(?<=so )|(?<=ok ))ill(?= (?!again|all|since|today|with|in|at|and)[a-z])": "I'll",
        r"(need|have|got|remember|forget|remind me|going|supposed) (?:2|too)"
        r"(?= (?P<verb>[a-z]+ (?!\w+s(?:[,.!]|$))\w+))": r"\1 to",
        "hafta": "have to",
        "needa|needta": "need to",
        r"remember(?= (?P<verb>(?!to )[a-z]+ \w+))": "remember to",
        r"^lets": "let's",
        r"(by|before|at|on) like(?= \d| \w+day)": r"\1",
        r"(?<=[a-z] )ill(?= (?P<verb>[a-z]+ \w+))": "I'll",
        "msg": "message",
        "txt": "text",
        "unsub": "unsubscribe",
        "otw": "on the way",
        "wanna": "want to",
        "gota": "gotta",
        "b4": "before",
        "pl[sz]": "please",
        "deff?o": "definitely",
        "(?<=should )probs?|(?<=must )probs?": "probably",
        "nd to|ned to": "need to",
        "lemme": "let me",
        "shoud|shld|shud": "should",
        "rly": "really",
        "probs?(?= (?:should|need|gotta|have|shoud))|prolly": "probably",
        "(?:^|(?<=, ))(?:I['’]?m )?doing (it|that)": r"will do \1",
        "нада|надо-бы": "надо",
    }.items()
]
_REMINDER_LAST = re.compile(r"(?i)(?<=[\w,-])(?<!\bi)(?<!\bwe)(?<!you)(?<!hey) (?:don|mustn)['’]t forget[.!]*$")


def spelt_out(text: str) -> str:
    for short, full in _SPELLINGS:
        text = short.sub(partial(_in_full, full), text)
    if last := _REMINDER_LAST.search(text):
        text = f"don't forget: {text[: last.start()].rstrip(' ,-—')}"
    return run_ons.with_commas(text)


def _in_full(full: str, match: re.Match[str]) -> str:
    """In "need 2 water bottles" the number is a number."""
    verb = match.groupdict().get("verb")
    return match[0] if verb and not verbs.is_order(verb.lower(), dated=True) else match.expand(full)
