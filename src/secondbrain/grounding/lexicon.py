"""The classes of words that the checker knows. `lexicons/en/grounding.toml` says what each is for."""

from functools import cache

from secondbrain.language.lexicon import Lexicon, data, known

WORDS = Lexicon("grounding")

CONCORD = WORDS.words("concord")
NEGATIONS = WORDS.words("negations") | CONCORD
AFTER_IDLE_NEGATION = WORDS.words("after_idle_negation")
IMPLIED_NEGATIONS = WORDS.words("implied_negations")
REFUSALS = WORDS.words("refusals")
FAILURES = WORDS.words("failures")
ATTEMPTS = WORDS.words("attempts")
HEDGES = WORDS.words("hedges")
WISHES = WORDS.words("wishes")
CONDITIONS = WORDS.words("conditions")
NEAR_MISSES = WORDS.words("near_misses")
TENTATIVE = HEDGES | WISHES | WORDS.words("tentative")
ASKING = WORDS.words("asking")
CLAUSE_OPENERS = WORDS.words("clause_openers")
JOINERS = WORDS.words("joiners")
NAME_LINKS = WORDS.words("name_links")
SUBJECTS = WORDS.words("subjects")
REFERRING = SUBJECTS | WORDS.words("referring")
SPEAKER = WORDS.words("speaker")
FIRST_PERSON = SPEAKER | WORDS.words("first_person")
REPORTING = WORDS.words("reporting")
REPORT_OPENERS = WORDS.words("report_openers")
UNSPACED_FRAMING = WORDS.any("unspaced_framing")
MUTUAL = WORDS.words("mutual")
UNITS = {word: unit for unit in WORDS.keys("unit") for word in WORDS.words(f"unit.{unit}")}
OPENING_VERBS = WORDS.words("opening_verbs")
ACTIONS = Lexicon("verbs").words("actions")
JUDGEMENTS = WORDS.words("judgements")
ARTICLES = WORDS.words("articles")
DEFINITE_ARTICLES = WORDS.words("definite_articles")
BY = WORDS.words("by")
TO = WORDS.words("to")
THAT = WORDS.words("that")
NEGATIVE_PREFIXES = WORDS.words("negative_prefixes")
LIMITS = WORDS.words("limits")
UNKNOWNS = WORDS.words("unknowns")
CORRECTIONS = WORDS.words("corrections")
APPROXIMATIONS = WORDS.words("approximations")
PREPOSITIONS = WORDS.words("prepositions")
OUT_OF = WORDS.words("out_of")
TWOS = WORDS.words("twos")

# Those that share their letters with the usual one, so that a word alone does not show its language.
LATIN = tuple(code for code in known() if "a-z" in data(code, "words").get("letters", ""))


@cache
def listed(name: str, language: str) -> frozenset[str]:
    """The words of a class in one language alone."""
    return frozenset(" ".join(WORDS.values(name, language)).split())


@cache
def usable(name: str, language: str) -> frozenset[str]:
    """Those of the language, and of all that cannot be mistaken for it."""
    return frozenset[str]().union(*(listed(name, code) for code in known() if code == language or code not in LATIN))


@cache
def foreign(language: str) -> frozenset[str]:
    """Words that the lists have for another language's sake: "once" is a number only in Spanish."""
    return WORDS.words("own") - listed("own", language)


@cache
def function_words(language: str) -> frozenset[str]:
    return frozenset(data(language, "words")["common"].split()) | usable("framing", language)


def holds(name: str, language: str) -> bool:
    return any(WORDS.values(name, language))
