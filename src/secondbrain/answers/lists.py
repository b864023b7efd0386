"""An answer that is a list is given whole, though the index cuts a long list into several passages."""

from dataclasses import replace
from itertools import accumulate, takewhile

from secondbrain.answers.evidence import Pick, joined, passages, terms_in
from secondbrain.errors import BrainError
from secondbrain.index.vocabulary import Term
from secondbrain.vault.markdown import LIST_MARKER
from secondbrain.workspace import Workspace

LONGEST = 700  # characters


def with_its_list(workspace: Workspace, pick: Pick, terms: list[Term]) -> Pick:
    """For a line that leads into a list, and for an item that is found only by the words of that line."""
    try:
        note = workspace.note(pick.hit.path)
    except BrainError:  # changed since the search
        return pick
    lines, own = note.lines, pick.quote.line - 1
    if own < note.properties.lines or pick.quote.verbatim.split("\n")[0] not in "".join(lines[own : own + 1]):
        return pick
    lead = own if _leads_in(lines[own]) else _lead_of(lines, own)
    if lead is None or (lead != own and (terms_in(terms, lines[own]) or not terms_in(terms, lines[lead]))):
        return pick
    items = list(takewhile(lambda line: not line.strip() or _is_under(line, lines[lead]), lines[lead + 1 :]))
    hit = replace(pick.hit, text="\n".join([lines[lead], *items]), start_line=lead + 1, end_line=lead + 1 + len(items))
    quotes = [quote for passage in passages([hit]) for quote in passage.quotes]
    opening = sum(quote.line == hit.start_line for quote in quotes)
    if not 0 < opening < len(quotes) or (lead == own and quotes[opening - 1].verbatim not in pick.quote.verbatim):
        return pick
    first = next((n for n in range(opening) if quotes[n].verbatim in pick.quote.verbatim), opening - 1)
    fitting = sum(size <= LONGEST for size in accumulate(len(quote.text) for quote in quotes[first:]))
    if fitting < 2 or quotes[first + fitting - 1].line < pick.quote.line + pick.quote.verbatim.count("\n"):
        return pick
    whole = joined(hit, quotes[first : first + fitting])
    return replace(pick, quote=whole._replace(text=whole.text + " …" * (first + fitting < len(quotes))))


def _leads_in(line: str) -> bool:
    return line.rstrip("*_ ").endswith(":")


def _lead_of(lines: list[str], item: int) -> int | None:
    above = (n for n in reversed(range(item)) if lines[n].strip())
    lead = next((n for n in above if _is_under(lines[item], lines[n]) or not LIST_MARKER.match(lines[n])), None)
    return lead if lead is not None and _leads_in(lines[lead]) and _is_under(lines[item], lines[lead]) else None


def _is_under(line: str, lead: str) -> bool:
    def depth(text: str) -> int:
        return len(text) - len(text.lstrip())

    return bool(LIST_MARKER.match(line)) and (depth(line) > depth(lead) or not LIST_MARKER.match(lead))
