from __future__ import annotations

from typing import TYPE_CHECKING, Any, BinaryIO

import click

from secondbrain.brain.answers import Answers
from secondbrain.frontends.cli import completion
from secondbrain.frontends.cli.common import json_option, open_brain, stdin_lines
from secondbrain.frontends.cli.output import count, dim, notice, show, show_json, styled
from secondbrain.frontends.cli.views import answer_line, closest_lines, source_line
from secondbrain.frontends.repositories import own_repository

if TYPE_CHECKING:
    from secondbrain.answers.answer import Answer

QUOTE_LENGTH = 160

source_option = click.option(
    "--source",
    "sources",
    multiple=True,
    metavar='"NAME KEY=VALUE…"',
    help="Read this, whatever the question names. May be repeated. `brain sources` lists them.",
)
entities_option = click.option(
    "--entities",
    default="",
    metavar="FILE",
    shell_complete=completion.files,
    help="Answer for each entity of this YAML file, from its own sources.",
)


@click.command("ask")
@click.argument("question", nargs=-1)
@click.option("--strict", is_flag=True, help="Drop the sentences that no source supports.")
@click.option("--quoted", is_flag=True, help="Use no model: answer in the sources' own words.")
@click.option("--as-of", metavar="DAY", help="Answer from the notes as they stood on this day.")
@source_option
@click.option(
    "--file",
    "files",
    multiple=True,
    type=click.File("rb"),
    help="Read this text, HTML or PDF file. - is standard input.",
)
@entities_option
@click.option("--entity", "only_entities", multiple=True, metavar="NAME", help="Only this one of the entities.")
@click.option("--explain", is_flag=True, help="Say which sources were chosen, and what they gave.")
@click.option("--batch", is_flag=True, help="Read one question per line of standard input.")
@json_option
def command(
    question: tuple[str, ...], files: tuple[BinaryIO, ...], explain: bool, batch: bool, as_json: bool, **options: Any
) -> None:
    """Answer a question from your notes or from live sources, with citations."""
    if bool("".join(question).strip()) == batch:
        raise click.UsageError("Give a question, or --batch with questions on standard input.")
    if options["only_entities"] and not (options["entities"] or files):
        raise click.UsageError("--entity chooses from the file that --entities names.")
    here = {} if options["sources"] or options["entities"] else own_repository()
    answers = open_brain(**here, **({"explain": True} if explain else {})).answers
    contents = {file.name: file.read(Answers.most_file_bytes() + 1) for file in files}
    streamed: list[str] = []

    def stream(line: str) -> None:
        streamed.append(line)
        show(answer_line(line))

    for text in stdin_lines() if batch else [" ".join(question)]:
        streamed.clear()
        # What another program pipes in was not typed by the user.
        answer = answers.ask(
            text, on_sentence=None if as_json else stream, files=contents, trusted=not batch, **options
        )
        show_json(answer) if as_json else _show(answer, streamed)


def _show(answer: Answer, streamed: list[str]) -> None:
    for message in answer.notices:
        notice(message)
    for line in answer.answer.split("\n")[len(streamed) if answer.model else 0 :]:
        show(styled(line, bold=True) if line.startswith(("# ", "## ")) else answer_line(line))
    if answer.sources:
        show()
    for source in answer.sources:
        show(source_line(source))
        if answer.model:
            quote = " ".join(source.quote.split())
            show(dim(f"    {quote[:QUOTE_LENGTH]}{'…' * (len(quote) > QUOTE_LENGTH)}"))
    for line in closest_lines(answer.answer, answer.closest):
        show(line)
    if answer.model:
        left = f", and left out {answer.omitted:,}" if answer.omitted else ""
        notice(f"{answer.model} read {count(answer.read, 'document')}{left}.", "bright_black")
