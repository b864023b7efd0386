"""What the worker process finds in a text, and what it is asked about it."""

from typing import NamedTuple

# The guide in training/corpus says what each means. The first is plain diary, and "!" marks an order.
LABELS = (
    *("", "todo", "event", "done", "off", "move", "still", "wait", "fact", "idea", "lesson", "decision"),
    *("ask", "list", "order", "done!", "off!", "move!"),
)
ROLES = ("", "core", "when", "about")

Span = tuple[int, int]


class Clause(NamedTuple):
    label: str
    start: int
    end: int
    core: tuple[Span, ...] = ()  # the words of its title, or those that name its task
    when: tuple[Span, ...] = ()
    about: tuple[Span, ...] = ()  # what a pronoun in the core stands for
    chance: float = 1.0  # that the label is right; a to-do and an event count as one
    to_do: float = 0.0  # the chance that it is either


class Mention(NamedTuple):
    """Words that may be about a listed task."""

    label: str
    clause: str
    name: str  # those of them that name it


def words_at(text: str, spans: tuple[Span, ...]) -> str:
    return " ".join(text[start:end] for start, end in spans)


def title_of(text: str, clause: Clause) -> str:
    """What a pronoun stands for follows in brackets, which reads well in any language."""
    core, about = (words_at(text, spans).strip(" ,.;:!") for spans in (clause.core, clause.about))
    return f"{core} ({about})" if core and about else core or about
