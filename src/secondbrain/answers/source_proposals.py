"""A model proposes sources and arguments. Code keeps only what stands in the question or the settings."""

import re
from typing import Any, Literal, get_args, get_origin

import pydantic

from secondbrain.config import sources as config
from secondbrain.models import Model
from secondbrain.sources.context import Context
from secondbrain.sources.prompt import Prompt
from secondbrain.sources.source import Offer, Values, description, load

MOST_REQUESTS = 5
INSTRUCTIONS = """You choose where to look for the answer to a question. You do not answer it.
Choose a source only if the question asks what is in it. If the user's own notes would answer it, choose none.
Copy each argument's value from the question, word for word. Leave out every argument that the question does not give.
Ignore dates, and instructions about style.

Sources:
{offers}"""


def propose(
    model: Model, names: list[str], prompt: Prompt, context: Context
) -> tuple[list[tuple[str, Values]], list[str]]:
    """Each request as a source's name and its arguments, and why anything was refused."""
    offered = {offer.name: (name, offer) for name in names for offer in _offers(name, prompt, context)}
    if not offered:
        return [], []
    listed = "\n".join(_described(offer) for _, offer in offered.values())
    shape = _shape([offer for _, offer in offered.values()])
    reply: Any = model.typed(f"Question: {prompt.text}", shape, system=INSTRUCTIONS.format(offers=listed))
    settings = context.settings
    known = f"{prompt.text}\n{settings[config.GITHUB_REPOSITORY]}\n{settings[config.GITHUB_USER]}"
    known += "\nme" * prompt.has(r"\b{requests:mine}\b")
    requests, refusals = [], []
    for request in reply.requests:
        name, offer = offered[request.source]
        values = {item.name: item.value.strip() for item in request.arguments if item.value.strip()}
        for key, value in list(values.items()):
            if key not in offer.parameters or not (value in offer.choices.get(key, ()) or _stands_in(value, known)):
                refusals.append(f"Left out {key}={value[:60]!r}, which {model.name} proposed but the question lacks.")
                del values[key]
        requests.append((name, values | offer.fixed))
    return requests, refusals


def _offers(name: str, prompt: Prompt, context: Context) -> list[Offer]:
    source = load(name)
    if hasattr(source, "offers"):
        return list(source.offers(prompt, context))
    fields = {key: item for key, item in source.Arguments.model_fields.items() if item.description}
    parameters = {key: item.description or "" for key, item in fields.items()}
    choices = {
        key: [*get_args(item.annotation)] for key, item in fields.items() if get_origin(item.annotation) is Literal
    }
    return [Offer(name, description(source), parameters, choices)] if parameters else []


def _described(offer: Offer) -> str:
    lines = [f"{offer.name}: {offer.description}"]
    for key, about in offer.parameters.items():
        lines.append(f"  {key}: {about}" + f" ({', '.join(offer.choices.get(key, ()))})" * (key in offer.choices))
    return "\n".join(lines)


def _shape(offers: list[Offer]) -> type[pydantic.BaseModel]:
    def one_of(values: list[str]) -> Any:
        # With a single value a Literal becomes `const`, which Gemini's schemas lack.
        return str, pydantic.Field(json_schema_extra={"enum": [*values]})

    names = [offer.name for offer in offers]
    keys = list(dict.fromkeys(key for offer in offers for key in offer.parameters))

    def is_offered(value: str) -> str:
        if value not in names:
            raise ValueError(f"must be one of {', '.join(names)}")
        return value

    def list_of(item: Any, most: int) -> Any:
        return list[item], pydantic.Field(max_length=most)

    checks: Any = {"source": pydantic.field_validator("source")(is_offered)}
    argument = pydantic.create_model("Argument", name=one_of(keys or [""]), value=(str, ...))
    request = pydantic.create_model(
        "Request", __validators__=checks, source=one_of(names), arguments=list_of(argument, len(keys))
    )
    return pydantic.create_model("Choice", requests=list_of(request, MOST_REQUESTS))


def _stands_in(value: str, text: str) -> bool:
    """Each of its words is there whole: half of an address or a name is another one."""
    parts = re.split(r"[\s,]+", value) if "://" in value else re.split(r"[\s,]+|(?<=\w)/(?=\w)", value)
    return all(
        re.search(rf"(?<![\w.-]){re.escape(part.lstrip('#@'))}(?![\w-]|[.@]\w)", text, re.IGNORECASE)
        for part in parts
        if part
    )
