"""What the user answers when an agent asks through a tool. Agents log it as that tool's output.

A choice such as "Postgres" says nothing alone, so each answer is given with its question: `Which one? → Postgres`.
"""

import json
import re
from collections.abc import Iterable
from contextlib import suppress

from secondbrain.memory.logs.turns import Record, mapping, spoken, string

# A refused tool or plan, and what the user typed to say why.
_REFUSAL = re.compile(
    r"The user doesn't want to proceed with this tool use\..*?the user said:\s*+"
    r"(?!The user wants to clarify these questions)(.*?)(?:\n\nNote: The user's next message.*)?",
    re.DOTALL,
)
_NOT_TYPED = re.compile(r"\A(?:user_note: |\(notes only\)\Z|The user did not provide a response.*)| \(Recommended\)\Z")


def of_claude_code(record: Record) -> str:
    result = mapping(record.get("toolUseResult"))
    if "questions" in result and "afkTimeoutMs" not in result:
        notes = mapping(result.get("annotations"))
        given = mapping(result.get("answers")).items()
        answers = _worded((asked, [answer, mapping(notes.get(asked)).get("notes")]) for asked, answer in given)
        return spoken([answers, result.get("response")])
    blocks = map(mapping, _listed(mapping(record.get("message")).get("content")))
    errors = (spoken(block.get("content")) for block in blocks if block.get("is_error"))
    return spoken([refusal[1] for refusal in map(_REFUSAL.fullmatch, errors) if refusal])


def of_codex(call: Record, output: object) -> str:
    answers = mapping(_decoded(output).get("answers"))
    questions = map(mapping, _listed(_decoded(call.get("arguments")).get("questions")))
    return _worded(
        (asked.get("question"), mapping(answers.get(string(asked.get("id")))).get("answers"))
        for asked in questions
        if not asked.get("isSecret")
    )


def of_gemini(calls: object) -> str:
    pairs: list[tuple[object, object]] = []
    for call in (call for call in map(mapping, _listed(calls)) if call.get("name") == "ask_user"):
        questions = _listed(mapping(call.get("args")).get("questions"))
        for part in map(mapping, _listed(call.get("result"))):
            output = mapping(mapping(part.get("functionResponse")).get("response")).get("output")
            answers = mapping(_decoded(output).get("answers"))
            pairs += [(mapping(asked).get("question"), answers.get(str(n))) for n, asked in enumerate(questions)]
    return _worded(pairs)


def of_hermes(output: object) -> str:
    result = _decoded(output)
    rows = map(mapping, _listed(result.get("responses", result)))
    return _worded((row.get("question"), row.get("user_response")) for row in rows)


def _worded(pairs: Iterable[tuple[object, object]]) -> str:
    lines = []
    for question, answer in pairs:
        parts = (_NOT_TYPED.sub("", string(part)).strip() for each in _listed(answer) for part in _listed(each))
        if said := "; ".join(filter(None, parts)):
            lines.append(f"{string(question).strip()} → {said}")
    return "\n\n".join(lines)


def _decoded(output: object) -> Record:
    with suppress(ValueError, RecursionError):
        return mapping(json.loads(output) if isinstance(output, str) else output)
    return {}


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]
