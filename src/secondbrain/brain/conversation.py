"""The types that `Brain.conversation` takes and gives, for programs and front ends."""

from secondbrain.chat.reply import Exchange, Material, Reply

__all__ = ["Exchange", "Material", "Reply"]
