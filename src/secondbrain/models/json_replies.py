"""From a model's text to validated data."""

import json
import re
from itertools import islice
from typing import TypeVar

from pydantic import BaseModel, ValidationError

Shape = TypeVar("Shape", bound=BaseModel)


class InvalidReplyError(ValueError):
    """Says what is wrong, in words that the model can act on."""


def parse(text: str, shape: type[Shape]) -> Shape:
    """Models wrap JSON in fences and remarks, so the object is looked for."""
    try:
        return shape.model_validate_json(_object_in(text))
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, fault['loc'])) or 'the object'}: {fault['msg']}" for fault in error.errors())
        raise InvalidReplyError("; ".join(islice(faults, 3))) from None


def _object_in(text: str) -> str:
    # Only the first opening counts: an object inside a broken one could pass for an empty reply.
    opening = re.search(r'(?:\[\s*)?\{\s*["}]', text)
    if not opening:
        raise InvalidReplyError("it holds no JSON object")
    try:
        _, end = json.JSONDecoder().raw_decode(text, opening.start())
    except (ValueError, RecursionError) as error:
        raise InvalidReplyError(f"the JSON is broken ({error})") from None
    return text[opening.start() : end]
