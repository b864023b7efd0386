"""Descriptions for the notes that lack one, in the note's own words."""

import re
from collections.abc import Collection, Iterator

from secondbrain.garden.map_text import outside_regions
from secondbrain.garden.mentions import read_texts
from secondbrain.garden.proposals import Edit, Proposal, Proposed, propose, settle
from secondbrain.garden.survey import Survey
from secondbrain.language import sentences, words
from secondbrain.language.plural import count
from secondbrain.vault import checkboxes, frontmatter, markdown
from secondbrain.vault.note import Note
from secondbrain.workspace import Workspace

LENGTH = 150
LEAST_WORDS = 4
SURE_WORDS = 6
PARAGRAPHS_READ = 5
_NOT_A_STATEMENT = re.compile(r"\s*(#{1,6}\s|\||!\[|<|\x00{3}|\$\$|\[\^|[\w -]+::|[-=*_ ]{3,}$|>\s*\[!|#\w+ \[\[)")
_NOT_OWN_WORDS = re.compile(r"\[\[.*?\]\]|\[.*?\]\(.*?\)|`+.*?`+|(?<!\S)(?:#\S+|\S*\w[./]\w\S*)")
_LABEL = re.compile(r"""\A[\s>*+-]*\[\[[a-z]+\]\]:? (?=["“A-Z])""")  # as in `[[quote]] The sea is wide.`
_PRONOUN = re.compile(r"(?i)\b(it|they|them|he|him|she|her)\b")  # away from its note, it stands for nothing
_COMMENT = re.compile(r"%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL)


def suggest_descriptions(
    workspace: Workspace, within: str = "", ids: Collection[str] = (), apply: bool = False
) -> Proposed:
    survey = Survey(workspace)
    lacking = [note for note in map(survey.notes.__getitem__, survey.within(within)) if not note.description]
    # A day has no one subject, and properties that cannot be read are not ours to add to.
    paths = [
        note.path
        for note in lacking
        if note.kind != "daily" and not (note.problem or note.path in survey.conflicts or survey.is_template(note.path))
    ]
    found = (_proposal(Note(path, text)) for path, text in read_texts(workspace, paths))
    proposals = sorted(filter(None, found), key=lambda proposal: not proposal.sure)
    left = len(lacking) - len(proposals)
    return settle(workspace, "describe", proposals, left, ids, apply, lambda n: f"Described {count(n, 'note')}")


def describe(note: Note) -> tuple[str, int, bool] | None:
    """The first statement that adds to the title, its line, and whether it is a whole sentence that opens the note."""
    title = set(words.content_stems(note.title))
    for place, (line, paragraph) in zip(range(PARAGRAPHS_READ), _paragraphs(note), strict=False):
        text = markdown.plain(re.sub(r"!\[\[.*?\]\]|\[\^[^\]]*\]|</?\w[^<>]*>", "", _LABEL.sub("", paragraph)))
        first, *rest = sentences.split(text) or [""]
        size = len(words.split(words.fold(first)))
        if size < LEAST_WORDS or re.search(r"://|\{\{|<%|\[\[|\]\(", first) or set(words.content_stems(first)) <= title:
            continue
        if first.endswith(":") or len(words.split(words.fold(_NOT_OWN_WORDS.sub(" ", paragraph)))) < LEAST_WORDS - 1:
            continue
        whole = len(first) <= LENGTH and first.endswith((".", "。", "!")) and not first.endswith("..")
        sure = whole and place == 0 and size >= SURE_WORDS and not re.match(r"\s*>|\W*(See|TODO)\b", paragraph)
        sure = sure and not (_PRONOUN.search(first) and title.isdisjoint(words.content_stems(first)))
        if rest and size < 2 * SURE_WORDS and len(both := f"{first} {rest[0]}") <= LENGTH:
            first = both if both.endswith(".") and "://" not in both else first
        return sentences.shorten(first, LENGTH), line, sure
    return None


def _paragraphs(note: Note) -> Iterator[tuple[int, str]]:
    """Each paragraph or list item as one line, with its number."""
    lines = _COMMENT.sub(lambda match: "\n" * match[0].count("\n"), note.text).split("\n")
    headings = {heading.line for heading in note.headings}
    start, held = 0, list[str]()
    for number, line in enumerate([*lines[note.properties.lines :], ""], note.properties.lines + 1):
        item = markdown.LIST_MARKER.match(line)
        is_text = (
            line.strip()
            and number not in headings
            and note.masked_lines[number - 1].strip(f"{markdown.CODE} \t")
            and not _NOT_A_STATEMENT.match(line, item.end() if item else 0)
            and not checkboxes.is_checkbox(line)
            and outside_regions(note, number)
        )
        if held and (item or not is_text):
            yield start, " ".join(held)
            held = []
        if is_text:
            start = start if held else number
            held.append(line.lstrip(" \t>") if held else line)


def _proposal(note: Note) -> Proposal | None:
    found = describe(note)
    if found is None:
        return None
    description, line, sure = found
    described = frontmatter.update(note.text, {"description": description})
    if frontmatter.read(described).problem:  # properties in a form that a line cannot be added to
        return None
    edit = Edit(note.path, line, note.text, 0, len(note.text), described)
    reason = "the note's opening sentence" if sure else "the first statement in the note"
    return propose("description", sure, "", description, reason, [edit], (note.path, description))
