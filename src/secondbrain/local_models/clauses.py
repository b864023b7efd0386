"""What the worker process finds in a text, and what it is asked about it."""

from typing import NamedTuple

# The guide in training/corpus says what each means. The first is plain diary, and "!" marks an order.
LABELS = (
    *("", "todo", "event", "done", "off", "move", "still", "wait", "fact", "idea", "lesson", "decision"),
    *("ask", "list", "order", "done!", "off!", "move!"),
)
ROLES = ("", "core", "when", "about")
RELATIONS = ("todo", "done", "off", "move", "still")  # what words may say of a listed task
# The guide in training/corpus/affairs says what these mean.
AFFAIRS = (
    *("", "lead", "offer", "haggle", "won", "lost", "hold", "wait", "came", "week", "month", "year", "add", "tick"),
    *("show", "agenda", "free", "brief", "recap", "did", "ideas", "about", "deals", "promised", "owed", "goals"),
)
TAGS = ("", "who", "whom", "firm", "at", "role", "addr", "phone", "mail", "price", "allergy", "born")
NAMES = TAGS[1:5]
STEPS = ("", "advances", "reaches")  # what words may say of a goal

Span = tuple[int, int]


class Clause(NamedTuple):
    label: str
    start: int
    end: int
    core: tuple[Span, ...] = ()  # the words of its title, or those that name its task
    when: tuple[Span, ...] = ()
    about: tuple[Span, ...] = ()  # what a pronoun in the core stands for
    chances: tuple[float, ...] = ()  # of each label
    subject: tuple[Span, ...] = ()  # the best guess at `about` among all the words before the core
    subject_chance: float = 0

    def chance_of(self, *labels: str) -> float:
        return sum(self.chances[LABELS.index(label)] for label in labels)

    @property
    def to_do(self) -> float:
        return self.chance_of("todo", "event")

    @property
    def chance(self) -> float:
        """That the label is right. A to-do and an event count as one."""
        return self.to_do if self.label in ("todo", "event") else self.chance_of(self.label)


class Affair(NamedTuple):
    """A clause about a deal, a promise, a goal or a list, or a request."""

    label: str
    start: int
    end: int
    chance: float
    core: tuple[Span, ...] = ()
    when: tuple[Span, ...] = ()
    about: tuple[Span, ...] = ()  # the name of a list


class Tagged(NamedTuple):
    """A name, or a detail of someone."""

    tag: str
    start: int
    end: int
    chance: float = 1


class Affairs(NamedTuple):
    clauses: list[Affair]
    tagged: list[Tagged]


class Mention(NamedTuple):
    """Words that may be about a listed task."""

    label: str
    clause: str
    name: str  # those of them that name it


class Bearing(NamedTuple):
    """Of a mention on one task."""

    chance: float  # that it is about that task
    relations: tuple[float, ...] = ()  # the chance of each if it is; none for a task that is hardly meant


class Finding(NamedTuple):
    """Of a question in a passage, which was given in pieces."""

    odds: float  # the logarithm of those that it answers
    shares: tuple[float, ...]  # for each piece, the chance that the answer stands in it


def words_at(text: str, spans: tuple[Span, ...]) -> str:
    return " ".join(text[start:end] for start, end in spans)


def name_of(text: str, clause: Clause) -> str:
    """The words by which it names a task."""
    return words_at(text, clause.about + clause.core)


def title_of(text: str, clause: Clause) -> str:
    """What a pronoun stands for follows in brackets, which reads well in any language."""
    core, about = (words_at(text, spans).strip(" ,.;:!") for spans in (clause.core, clause.about))
    return f"{core} ({about})" if core and about else core or about
