from __future__ import annotations

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from secondbrain.errors import UsageError
from secondbrain.frontends.cli import completion
from secondbrain.frontends.cli.common import json_option, open_brain, read_stdin, stdin_lines
from secondbrain.frontends.cli.output import count, dim, safe, show, show_json, styled
from secondbrain.language.sentences import shorten

if TYPE_CHECKING:
    from secondbrain.answers.verification import Verification

QUOTE_LENGTH = 200


@click.command("verify")
@click.argument("text", nargs=-1)
@click.option(
    "--source",
    "-s",
    "sources",
    multiple=True,
    metavar="FILE",
    shell_complete=completion.files,
    help="A text file or a note to check against. Repeatable.",
)
@click.option("--strict", is_flag=True, help="Exit with 1 if any sentence is unsupported.")
@click.option("--batch", is_flag=True, help='Read {"claim": TEXT, "sources": [TEXT]} from each line of standard input.')
@json_option
def command(text: tuple[str, ...], sources: tuple[str, ...], strict: bool, batch: bool, as_json: bool) -> None:
    """Check each sentence of a text against your notes, or against given sources.

    With no TEXT, it is read from standard input.
    """
    if batch and (text or sources):
        raise click.UsageError("--batch reads its claims and sources from standard input.")
    if not (text or batch) and sys.stdin.isatty():
        raise click.UsageError("Give the text to check, or pipe it in.")
    supported = _batch(as_json) if batch else _verify(" ".join(text) if text else read_stdin(), sources, as_json)
    if strict and not supported:
        click.get_current_context().exit(1)


def _verify(text: str, sources: tuple[str, ...], as_json: bool) -> bool:
    files = [Path(source) for source in sources if Path(source).exists() and not Path(source).is_dir()]
    notes = [source for source in sources if Path(source) not in files]
    result = open_brain().checking.verify(text, notes, files)
    show_json(result) if as_json else _show(result)
    return result.supported


def _batch(as_json: bool) -> bool:
    checking, supported = open_brain().checking, True
    for number, line in enumerate(stdin_lines(), 1):
        if line.strip():
            claim, sources = _parse(line, number)
            result = checking.check(claim, sources)
            supported &= result.supported
            show_json(result) if as_json else show(f"{_mark(result.supported)} {safe(result.reason)}")
    return supported


def _parse(line: str, number: int) -> tuple[str, list[str]]:
    try:
        case = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"Line {number} is not JSON: {getattr(error, 'msg', error)}.") from error
    match case:
        case {"claim": str(claim), "sources": list(sources)} if all(isinstance(source, str) for source in sources):
            return claim, sources
    raise UsageError(f'Line {number} must look like {{"claim": "…", "sources": ["…"]}}.')


def _mark(supported: bool) -> str:
    return styled("✓", "green") if supported else styled("✗", "red")


def _show(result: Verification) -> None:
    for sentence in result.sentences:
        text = f"{_mark(sentence.supported)} {safe(' '.join(sentence.text.split()))}"
        marks = "".join(f"[{number}]" for number in sentence.citations)
        if sentence.supported:
            show(f"{text} {marks}")
        else:
            show(f"{text}\n  {styled(sentence.reason, 'red')}{f' Closest: {marks}' if marks else ''}")
    if result.sources:
        show()
    for source in result.sources:
        show(f"[{source.id}] {styled(source.location, 'cyan')}  {dim(shorten(source.quote, QUOTE_LENGTH))}")
    if len(result.sentences) > 1:
        passed = sum(sentence.supported for sentence in result.sentences)
        show(f"\n{passed} of {count(len(result.sentences), 'sentence')} supported.")
