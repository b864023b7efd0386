"""What a text means. `interpreter` is the way in: text and context go in, and validated intents come out.

Nothing here writes. Wordings are data, in `language/lexicons/`.
"""
