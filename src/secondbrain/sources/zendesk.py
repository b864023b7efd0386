"""Support tickets in Zendesk, with their comments."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from pydantic import Field

from secondbrain.config import sources
from secondbrain.errors import ServiceError
from secondbrain.language.lexicon import letters
from secondbrain.language.sentences import shorten
from secondbrain.sources.context import Context
from secondbrain.sources.document import Document
from secondbrain.sources.prompt import AND, EMAIL, QUOTED, WORDS, Prompt, count
from secondbrain.sources.replies import detailed, until_failure
from secondbrain.sources.source import Dated, Names, Values
from secondbrain.sources.window import EPOCH, stamp
from secondbrain.sources.zendesk_api import Zendesk

USUAL_DAYS = 1
LAG = timedelta(minutes=5)  # the search takes a few minutes to see a new ticket
_NO_NAME = r"(?:{calendar:month}|{calendar:weekday}|zen ?desk|slack|github|google|{zendesk.no_name})\b"
_WORD = rf"(?!{_NO_NAME})(?-i:[{letters().upper()}])[\w&-]*+(?!@|\.\S+@)"
_PROPER_NAME = rf"{_WORD}(?: {_WORD})*"
_NAME = rf"\d+|{_PROPER_NAME}"
# It ends with its sentence, or where the request goes on to say what it wants.
_EXCLUSION = r"\b{zendesk.leave_out}\b(?:(?!{zendesk.after_left_out}\b)(?:[^.;]|\.(?=\S)))*"


class Arguments(Dated):
    organization: str = Field("", description="the customer organisation's name or id")
    recipient: str = Field("", description="the email address that the tickets were sent to")
    status: str = Field("", pattern=r"^(new|open|pending|hold|solved|closed|unsolved)?$")
    comments: int = Field(0, ge=0)  # the most to read of each ticket
    exclude_organizations: Names = Field([], description="organisations to leave out")
    exclude_submitters: Names = Field([], description="submitters to leave out")
    private_notes: bool = False


def recognise(prompt: Prompt, context: Context) -> list[Values]:
    is_named = prompt.has(r"zen ?desk") or (is_ready(context) and not prompt.has(r"\b{zendesk.other_tickets}"))
    if not (prompt.is_forced or (is_named and prompt.has(r"\b{zendesk.tickets}"))):
        return []
    left_out = Prompt(" ".join(clause[0] for clause in prompt.take(_EXCLUSION)))
    organizations = _organisations(prompt, "{zendesk.before_organisation}")
    recipient = prompt.first(rf"""\b{{zendesk.recipient}} ["'“`]?({EMAIL})""")
    status = prompt.first(r"\b({status}) {zendesk.after_status}", r"\b{zendesk.before_status} ({status})\b")
    if not (organizations or recipient or status or prompt.asks_to_read):
        return []
    submitters = left_out.find(f"({EMAIL})") + left_out.named("{zendesk.submitter}", _NAME)
    left_out.take(rf"{EMAIL}|\b{{zendesk.submitter}} (?:{QUOTED}|{_NAME})")
    comments = prompt.first(r"\b({calendar:number}) {zendesk.comments}\b")
    values = {
        "recipient": recipient,
        "status": WORDS.key_of("status", status.lower()) or "",
        "comments": count(comments) or int(prompt.has(r"\b{zendesk.first_comment}\b")),
        "exclude_organizations": _organisations(left_out, "{zendesk.before_left_out}|{zendesk.leave_out}"),
        "exclude_submitters": list(dict.fromkeys(submitters)),
        "private_notes": prompt.has("{zendesk.private_notes}"),
    }
    return [{"organization": organization} | values for organization in organizations or [""]]


def _organisations(prompt: Prompt, lead: str) -> list[str]:
    """Those that are called so, or else the proper names that follow `lead`."""
    name = rf"(?:{QUOTED}|{_PROPER_NAME})"
    return prompt.named("{zendesk.organisation}", _NAME) or [
        found
        for listed in prompt.take(rf"\b(?:{lead}) ({name}(?:{AND}{name})*)")
        for found in Prompt(listed[1]).find(f"({name})")
        if not re.search(EMAIL, found)
    ]


def is_ready(context: Context) -> bool:
    return bool(context.settings[sources.ZENDESK_URL])


def fetch(arguments: Arguments, context: Context) -> Iterator[Document]:
    zendesk = Zendesk(context)
    tickets, failure = until_failure(_tickets(zendesk, arguments, context))
    private = beyond = 0

    def read_comments(ticket: Any) -> tuple[list[Any], dict[int, str]]:
        pages = list(zendesk.pages(f"tickets/{int(ticket['id'])}/comments", {"include": "users"}))
        names = {user["id"]: user["name"] for page in pages for user in page.get("users") or []}
        return [comment for page in pages for comment in page["comments"]], names

    try:
        for ticket, found in detailed(tickets, read_comments, "comments", context):
            comments, names = found or ([], {})
            shown = [comment for comment in comments if comment.get("public") or arguments.private_notes]
            private += len(comments) - len(shown)
            if 0 < arguments.comments < len(shown):
                beyond += len(shown) - arguments.comments
                shown = shown[: arguments.comments]
            said = [_comment(comment, names) for comment in shown]
            # The description repeats the first comment, so unless the ticket has no others it may be a private note.
            if not comments and (arguments.private_notes or (found and ticket.get("is_public", True))):
                said = [ticket.get("description") or ""]
            yield _document(ticket, said, names, zendesk.root, context)
    finally:
        if private:
            context.leave_out(f"Private notes left out: {private:,}. Say “including private notes” to read them.")
        if beyond:
            context.leave_out(f"Comments after the first {arguments.comments:,} left out, as asked: {beyond:,}.")
    if failure:
        raise failure


def _tickets(zendesk: Zendesk, arguments: Arguments, context: Context) -> Iterator[Any]:
    # A ticket that still waits does so however old it is.
    window = context.window(arguments, USUAL_DAYS if arguments.status in ("", "solved", "closed") else 0)
    terms = [f"created>{stamp(window.since - timedelta(seconds=1) if window.since else EPOCH)}"]
    if window.until:
        terms.append(f"created<{stamp(window.until)}")
    if arguments.organization:
        terms += [f"organization:{found}" for found in _ids(zendesk, "organizations", [arguments.organization])]
    if arguments.status:
        terms.append("status<solved" if arguments.status == "unsolved" else f"status:{arguments.status}")
    organizations = _ids(zendesk, "organizations", arguments.exclude_organizations)
    submitters = _ids(zendesk, "users", arguments.exclude_submitters)
    excluded = 0
    # The plain search stops at 1,000 results; the export has no end.
    for page in zendesk.pages("search/export", {"query": " ".join(terms), "filter[type]": "ticket"}):
        for ticket in page["results"]:
            # The search term `recipient:` knows only Zendesk's own addresses, not those that forward to them.
            is_addressed = arguments.recipient.lower() in ("", (ticket.get("recipient") or "").lower())
            if is_addressed and datetime.fromisoformat(ticket["created_at"]) in window:
                if ticket.get("organization_id") in organizations or ticket.get("submitter_id") in submitters:
                    excluded += 1
                else:
                    yield ticket
    if excluded:
        context.leave_out(f"Tickets left out, as asked: {excluded:,}.")


def _ids(zendesk: Zendesk, kind: str, names: list[str]) -> set[int]:
    ids = {int(name) for name in names if name.isdecimal()}
    for name in (name for name in names if not name.isdecimal()):
        listed = zendesk.get(f"{kind}/search", {"query" if kind == "users" else "name": name})[kind]
        found = {
            item["id"] for item in listed if name.lower() in (item["name"].lower(), (item.get("email") or "").lower())
        }
        if not found:
            raise ServiceError(f"Zendesk has no {kind[:-1]} {name!r}. Give the whole name, or the id.")
        ids |= found
    return ids


def _comment(comment: Any, names: dict[int, str]) -> str:
    who = names.get(comment.get("author_id"), "") + " (private note)" * (not comment.get("public"))
    text = str(comment.get("body") or comment.get("plain_body") or "").strip()
    return f"{who.strip()}: {text}" if who else text


def _document(ticket: Any, said: list[str], names: dict[int, str], root: str, context: Context) -> Document:
    # The ticket's number is in the link alone, so that an answer can be asked to leave it out.
    subject = (ticket.get("subject") or "").strip() or shorten(next(iter(said), ""), 80) or "(no subject)"
    status = ticket.get("status") or "open"
    about = f"This ticket is {status}" + f", with {ticket.get('priority')} priority" * bool(ticket.get("priority"))
    return Document(
        subject,
        f"{root}/agent/tickets/{ticket['id']}",
        "\n\n".join(filter(None, (subject, *said, f"{about}."))),
        context.local(ticket["created_at"]).date(),
        "zendesk",
        f"{status.capitalize()} tickets",
        names.get(ticket.get("requester_id"), ""),
        subject,
        "ticket, customer, user",
    )
