"""The conversation that the terminal, the bot and the page share.

A message is kept (`exchange`), read in the light of the earlier turns (`continuations`), and filed at once by the same
interpreter and executor as any entry (`writes`). What it asks is then answered.
"""
