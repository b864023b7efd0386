"""Links for orphans: where a name is mentioned, or else to the notes that are most alike."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from secondbrain.garden.link_edits import is_linkable, pipe_for
from secondbrain.garden.map_text import outside_regions
from secondbrain.garden.mentions import Mention, Mentions, name_words, read_texts
from secondbrain.garden.proposals import Edit, Proposal, Proposed, propose, settle
from secondbrain.garden.survey import Survey
from secondbrain.language import words
from secondbrain.language.plural import count
from secondbrain.language.sentences import shorten
from secondbrain.vault import checkboxes, frontmatter, markdown, sections
from secondbrain.vault.layout import OWNER_PROPERTY
from secondbrain.vault.links import name_of
from secondbrain.vault.note import Note
from secondbrain.workspace import Workspace

PER_ORPHAN = 3
SIMILAR_PER_ORPHAN = 2
LEAST_LIKENESS = 0.3
LEAST_SHARED_WORDS = 3  # and more with a daily note, which touches on many things
COMMON_IN_NOTES = 5  # one word that more notes use is just a word
RELATED_HEADING = "Related"


class _Found(NamedTuple):
    note: Note
    mention: Mention
    target: str


def suggest_links(workspace: Workspace, within: str = "", ids: Collection[str] = (), apply: bool = False) -> Proposed:
    survey = Survey(workspace)
    chosen = set(survey.within(within))
    orphans = [path for path in survey.orphans if path in chosen and _is_open_to_links(survey, path)]
    mentioned = _mentions(survey, set(orphans)) if orphans else {}
    proposals: dict[str, Proposal] = {}
    left = 0
    with workspace.index.steady():
        for done, orphan in enumerate(orphans, 1):
            own = sorted(mentioned.get(orphan, []), key=lambda proposal: not proposal.sure)[:PER_ORPHAN]
            if not any(proposal.sure for proposal in own):
                own += [one for one in _similar(survey, orphan) if all(one.new != other.new for other in own)]
            proposals |= {proposal.id: proposal for proposal in own}
            left += not own
            workspace.progress("Comparing", done, len(orphans))
    ranked = sorted(proposals.values(), key=lambda proposal: (not proposal.sure, proposal.kind))
    return settle(workspace, "link", ranked, left, ids, apply, lambda n: f"Added {count(n, 'link')}")


def _is_open_to_links(survey: Survey, path: str) -> bool:
    ours = survey.notes[path].properties.text(OWNER_PROPERTY)
    no_prose = survey.is_template(path) or path.endswith(".excalidraw.md")
    return not ours and not no_prose and path not in survey.conflicts and is_linkable(path)


def _may_name(survey: Survey, path: str, target: str) -> bool:
    return survey.workspace.is_private(path) or not survey.workspace.is_private(target)


def _mentions(survey: Survey, orphans: set[str]) -> dict[str, list[Proposal]]:
    """By orphan, the mentions of it and in it."""
    notes = [path for path in survey.notes if _is_open_to_links(survey, path)]
    named: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for path in notes:
        for name in map(name_words, (name_of(path), *survey.notes[path].aliases)):
            if _telling_words(name):
                named[name].add(path)
    finder, spread, found = Mentions(named), Counter[tuple[str, ...]](), []
    for path, text in read_texts(survey.workspace, notes):
        note, first = Note(path, text), dict[tuple[str, ...], Mention]()
        for mention in finder.find(note):
            if mention.name not in first and _may_edit(note, mention):
                first[mention.name] = mention
        spread.update(first.keys())
        for name, mention in first.items():
            target, *others = named[name]
            if not others and target != path and not orphans.isdisjoint((path, target)):
                found.append(_Found(note, mention, target))
    by_orphan: dict[str, list[Proposal]] = defaultdict(list)
    pairs = set()
    for one in sorted(found, key=lambda one: (-_telling_words(one.mention.name), spread[one.mention.name])):
        if (one.note.path, one.target) not in pairs and (proposal := _link_mention(survey, one, spread)):
            pairs.add((one.note.path, one.target))
            for orphan in orphans.intersection((one.note.path, one.target)):
                by_orphan[orphan].append(proposal)
    return by_orphan


def _telling_words(name: tuple[str, ...]) -> int:
    languages = words.LATIN_LANGUAGES
    return sum(
        not word.isdigit()
        and len(word) > (1 if words.is_unspaced(word) else 2)
        and not any(words.is_stop_word(word, language) for language in languages)
        for word in name
    )


def _may_edit(note: Note, mention: Mention) -> bool:
    """Links lead to headings, a task is known by its words, and so is a waiting entry."""
    return (
        all(heading.line != mention.line for heading in note.headings)
        and not checkboxes.is_checkbox(note.lines[mention.line - 1])
        and not any(entry.line <= mention.line <= entry.end_line and not entry.filed for entry in note.entries)
        and outside_regions(note, mention.line)
    )


def _link_mention(survey: Survey, found: _Found, spread: Counter[tuple[str, ...]]) -> Proposal | None:
    note, mention, target = found
    if not _may_name(survey, note.path, target):
        return None
    written = note.text[mention.start : mention.end]
    before = note.text[note.text.rfind("\n", 0, mention.start) + 1 : mention.start]
    after = note.text[mention.end : mention.end + 2]
    several = _telling_words(mention.name) > 1
    if not several:
        # A capital marks a name only in mid-sentence, and not in a title where every word has one.
        previous = re.search(r"(\w+),? $", before[-40:])
        proper = written[0].isupper() and previous is not None and previous[1].islower()
        if (spread[mention.name] > COMMON_IN_NOTES and not proper) or len(written.encode()) < 4:
            return None
    # A comma or a full stop between the words parts them, unless the name has it too.
    marks = set(re.findall(r"[.,] ", written))
    if any(mark not in " ".join([target, *survey.notes[target].aliases]) for mark in marks):
        return None
    if before.endswith(("!", "[", "\\")) or after.startswith(("(", "]")):
        return None
    name = survey.resolver.shortest(target)
    same = survey.resolve(written, note.path) == target and name == name_of(target)
    link = f"[[{written}]]" if same else f"[[{name}{pipe_for(note, mention.line)}{written}]]"
    edit = Edit(note.path, mention.line, note.text, mention.start, mention.end, link)
    line = note.lines[mention.line - 1]
    excerpt = line if len(before) < 60 else "…" + line[len(before) - 50 :].partition(" ")[2]
    reason = f"mentioned in “{shorten(markdown.plain(excerpt), 110)}”"
    return propose("mention", several, written, target, reason, [edit], (note.path, target, "mention"))


def _similar(survey: Survey, orphan: str) -> Iterator[Proposal]:
    note = survey.workspace.note(orphan)
    # Without addresses: two notes that point at one site need have nothing else in common.
    about = re.sub(r"\S*://\S*", " ", " ".join([note.title, note.description, *note.tags, frontmatter.body(note.text)]))
    alike = [
        related
        for related in survey.workspace.index.similar(about, 2 * SIMILAR_PER_ORPHAN, [orphan])
        if related.score >= LEAST_LIKENESS
        and related.path in survey.notes
        and len(related.words) >= LEAST_SHARED_WORDS + 2 * (survey.notes[related.path].kind == "daily")
        and _is_open_to_links(survey, related.path)
        and _may_name(survey, orphan, related.path)
    ]
    for related in alike[:SIMILAR_PER_ORPHAN]:
        # At the very end, so that several can be accepted together or one after another.
        last = note.headings[-1].text if note.headings else ""
        heading = note.text if last == RELATED_HEADING else sections.append(note.text, f"## {RELATED_HEADING}\n")
        item = f"- {survey.resolver.wikilink(related.path)}\n"
        added = sections.append(heading, item)[len(note.text) :]
        edit = Edit(orphan, len(note.lines), note.text, len(note.text), len(note.text), added)
        reason = f"both speak of {', '.join(related.words[:5])}"
        yield propose("similar", False, "", related.path, reason, [edit], (orphan, related.path, "similar"))
