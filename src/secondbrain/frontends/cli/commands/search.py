from __future__ import annotations

import re
from contextlib import nullcontext
from typing import TYPE_CHECKING

import click

from secondbrain.frontends.cli.common import end_quickly, json_option, open_brain, stdin_lines
from secondbrain.frontends.cli.output import dim, notice, safe, show, show_json, styled
from secondbrain.frontends.cli.views import project_text

if TYPE_CHECKING:
    from secondbrain.index.search import Results

SNIPPET_LENGTH = 220


# Unknown options are kept as words, so that `-word` can leave a word out.
@click.command("search", context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("query", nargs=-1)
@click.option("--limit", default=10, type=click.IntRange(1, 10_000), metavar="N", help="The most passages to show.")
@click.option("--kind", help="Only notes of this kind, such as idea or daily.")
@click.option("--since", metavar="DAY", help="Only notes from this day on, such as `last week`.")
@click.option("--until", metavar="DAY", help="Only notes up to this day.")
@click.option("--as-of", metavar="DAY", help="Search the notes as they stood on this day.")
@click.option("--batch", is_flag=True, help="Read one query per line of standard input.")
@json_option
def command(
    query: tuple[str, ...],
    limit: int,
    kind: str | None,
    since: str | None,
    until: str | None,
    as_of: str | None,
    batch: bool,
    as_json: bool,
) -> None:
    """Find passages in your notes and documents.

    QUERY may hold "a phrase", -word, tag:name, path:folder, file:name and [property:value].
    """
    if unknown := [word for word in query if word.startswith("--") and word[2:].isalpha()]:
        raise click.NoSuchOption(unknown[0])
    if bool(query) == batch and (batch or not (kind or since or until)):
        raise click.UsageError("Give a query, or --batch with queries on standard input.")
    brain = open_brain()
    with nullcontext() if batch else brain.notes.looking_ahead():
        for text in stdin_lines() if batch else [" ".join(query)]:
            results = brain.notes.search(text, limit, kind, since, until, as_of)
            show_json(results) if as_json else _show(results)
    if not batch:
        end_quickly(brain)


def _show(results: Results) -> None:
    for typed, meant in results.corrections.items():
        notice(
            f"No note has {typed}; showing its words."
            if typed[0] == '"'
            else f"No note has “{typed}”; showing “{meant}”."
        )
    for hit in results.hits:
        name = re.sub(r"(?i)^.*/|\.md$", "", hit.path)
        title = "" if hit.title == name else hit.title.removeprefix(f"{name}, ")  # of a document, the page stays
        about = [title, hit.heading, hit.speaker, str(hit.date or "") * (str(hit.date) not in hit.path)]
        about += [project_text(hit.project), f"superseded by {hit.superseded_by}" if hit.superseded_by else ""]
        remark = " · ".join(filter(None, about))
        show(styled(f"{hit.path}:{hit.start_line}", "cyan") + (dim(f"  {remark}") if remark else ""))
        text = hit.text
        if hit.kind in ("document", "attachment"):
            from secondbrain.formats.text import unescaped

            text = unescaped(text)
        show(f"  {_snippet(results, safe(' '.join(text.split()))) or dim('(no text)')}")
    if not results.hits:
        notice("Nothing found.")


def _snippet(results: Results, text: str) -> str:
    """The stretch with the most matches, those highlighted."""
    matches = results.matches(text)

    def held(start: int) -> int:
        return len(
            {text[first:last].lower() for first, last in matches if start <= first < start + SNIPPET_LENGTH - 30}
        )

    start = max([0, *(text.rfind(" ", 0, max(first - 30, 0)) + 1 for first, _ in matches[:200])], key=held)
    end = start + SNIPPET_LENGTH
    if end < len(text):
        end = max(text.rfind(" ", start, end), end - 30)
    pieces, done = ["…" * (start > 0)], start
    for first, last in matches:
        if start <= first and last <= end:
            pieces += [text[done:first], styled(text[first:last], "yellow", bold=True)]
            done = last
    return "".join([*pieces, text[done:end], "…" * (end < len(text))])
