"""Chat and vision models, behind one protocol.

model = model_for(workspace, "filing")  # None when no model is set up
if model and model.may_see(path):
    try:
        items = model.typed(text, Items, system=INSTRUCTIONS)
    except ModelError as error:
        ...  # do without, and say why
"""

from secondbrain.models.choice import JOBS, Job, model_for, model_from_command
from secondbrain.models.model import Model
from secondbrain.models.provider import OWN_PROMPT_MARKER, Image, ModelError, TooLongError
from secondbrain.models.tokens import estimate_tokens

__all__ = [
    "JOBS",
    "OWN_PROMPT_MARKER",
    "Image",
    "Job",
    "Model",
    "ModelError",
    "TooLongError",
    "estimate_tokens",
    "model_for",
    "model_from_command",
]
