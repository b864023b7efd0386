"""A mail with its attachments, a mailbox, or a web page that was saved as one."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from email import message_from_bytes, policy, utils
from email.message import Message

from secondbrain.encoding import NotTextError, decode
from secondbrain.formats import html
from secondbrain.formats.text import Part, Text

Attached = Callable[[bytes, str], Text]  # reads a file of that name
_HEADERS = ("From", "To", "Cc", "Date", "Subject")
_FROM_LINE = re.compile(rb"(?m)^From \S+ +\w{3},? .*\d\d:\d\d.*\n")
_OF_NO_WORDS = ("image/", "audio/", "video/", "font/", "text/css", "application/pgp-sig", "application/pkcs7-sig")


class _Lenient(policy.Compat32):
    """Hands headers over unparsed, since the newer policy raises at some that real mail has."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        value = value.strip()  # or `base64 ` would be no encoding that the parser knows
        return value if value.isascii() else decode(value.encode(errors="surrogateescape")).text


def read_mail(data: bytes, attached: Attached, is_mailbox: bool = False) -> Text:
    if data.startswith((b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff")):  # saved again by an editor
        data = decode(data).text.encode()
    pieces = _FROM_LINE.split(data) if is_mailbox else [data]
    mails = [message_from_bytes(piece.lstrip(), policy=_Lenient()) for piece in pieces if piece.strip()]
    if not any(name in mail for mail in mails for name in (*_HEADERS, "Content-Type")):
        raise NotTextError("it has none of a mail's headers")
    notices: list[str] = []
    parts = [part for mail in mails for part in _mail(mail, attached, notices, is_headed=len(mails) > 1)]
    if len(mails) > 1:
        return Text("mail", parts, notices=notices)
    day = None
    with suppress(ValueError, OverflowError):
        day = utils.parsedate_to_datetime(_header(mails[0], "Date")).date()
    return Text("mail", parts, _header(mails[0], "Subject"), day, notices)


def _mail(mail: Message, attached: Attached, notices: list[str], is_headed: bool) -> Iterator[Part]:
    heading = (_header(mail, "Subject") or "No subject") if is_headed else ""
    said = ((name, re.sub(r"<([^<>]*)>", r"(\1)", _header(mail, name)).replace('"', "")) for name in _HEADERS[:-1])
    lines = [f"{name}: {value}" for name, value in (*said, ("Subject", _header(mail, "Subject"))) if value]
    yield Part("\n".join(lines), heading)
    yield from _body(mail, attached, notices)


def _body(part: Message, attached: Attached, notices: list[str]) -> Iterator[Part]:
    kind, payload = part.get_content_type(), part.get_payload()
    if isinstance(payload, list):
        inner = [each for each in payload if isinstance(each, Message)]
        if kind == "multipart/encrypted":
            notices.append("The mail is encrypted.")
        elif kind == "message/rfc822":
            yield from (each for mail in inner for each in _mail(mail, attached, notices, is_headed=True))
        elif kind == "multipart/alternative":  # the plain one may be no more than "view this in a browser"
            versions = [list(_body(each, attached, notices)) for each in inner]
            sizes = [sum(len(re.sub(r"\S+://\S+|\s", "", each.text)) for each in version) for version in versions]
            yield from next((each for each, size in zip(versions, sizes, strict=True) if 1.5 * size >= max(sizes)), [])
        else:
            yield from (each for child in inner for each in _body(child, attached, notices))
        return
    data = part.get_payload(decode=True)
    if kind.startswith(_OF_NO_WORDS) or not isinstance(data, bytes) or not data.strip():
        return
    name = _decoded(part.get_filename() or "")
    try:
        if kind == "text/html" and not name:
            yield from html.sections(html.source_of(data, part.get_content_charset()))
        elif kind.startswith(("text/plain", "multipart/")) and not name:
            yield Part(_unwrapped(html.decoded(data, part.get_content_charset()), part))
        else:
            text = attached(data, name or f"attachment.{part.get_content_subtype()}")
            notices += [f"{name}: {notice}" for notice in text.notices]
            for each in text.parts:
                yield replace(each, heading=", ".join(filter(None, (name, each.label))), page=None, seconds=None)
    except NotTextError as error:
        notices.append(f"{name or f'A part of type {kind}'} in the mail was not read: {error}.")


def _unwrapped(text: str, part: Message) -> str:
    if str(part.get_param("format")).lower() != "flowed":
        return text
    return re.sub(r"(?<!\n--) \n(?:>+ ?)?(?=.)", "" if str(part.get_param("delsp")).lower() == "yes" else " ", text)


def _header(mail: Message, name: str) -> str:
    return _decoded(mail.get(name, ""))


def _decoded(value: str) -> str:
    """A header may be encoded in pieces. Taken for a subject it is free text, whose decoding never fails."""
    return " ".join(str(policy.default.header_factory("subject", " ".join(value.split()))).split())
