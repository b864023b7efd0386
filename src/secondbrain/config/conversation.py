"""Settings of the conversation."""

from secondbrain.config._setting import Setting

CHAT_TURNS = Setting("chat_turns", 1000, "How many of its latest messages each conversation remembers.")
