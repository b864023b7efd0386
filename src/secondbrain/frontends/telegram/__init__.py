"""The Telegram bot: what becomes of each message, from the moment that it arrives.

A message is stored (`store`), then taken through steps, each in a lane with a thread of its own (`lanes`), so that
a slow one holds up no other. Any step may be cut off and run again, so each is safe to repeat.
"""
