"""The classes of words that the checker knows. `lexicons/en/grounding.toml` says what each is for."""

from secondbrain.language.lexicon import Lexicon

WORDS = Lexicon("grounding")

NEGATIONS = WORDS.words("negations")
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
FRAMING = WORDS.words("framing")
REPORTING = WORDS.words("reporting")
REPORT_OPENERS = WORDS.words("report_openers")
UNSPACED_FRAMING = WORDS.any("unspaced_framing")
MUTUAL = WORDS.words("mutual")
SAME = {word: group.split(",")[0] for group in " ".join(WORDS.spelt("same")).split() for word in group.split(",")}
OPPOSITES = [pair.split("/") for pair in WORDS.words("opposites")]
UNITS = {word: unit for unit in WORDS.keys("unit") for word in WORDS.words(f"unit.{unit}")}
OPENING_VERBS = WORDS.words("opening_verbs")
JUDGEMENTS = WORDS.words("judgements")
COMMON = WORDS.words("common")
ARTICLES = WORDS.words("articles")
DEFINITE_ARTICLES = WORDS.words("definite_articles")
BY = WORDS.words("by")
TO = WORDS.words("to")
THAT = WORDS.words("that")
NEGATIVE_PREFIXES = WORDS.words("negative_prefixes")
