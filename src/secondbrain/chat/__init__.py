"""The conversation that the terminal, the bot and the page share.

A message is read by rules into typed actions (`understanding`). A model is asked only about an instruction that
the rules cannot read (`planning`), and to answer or brainstorm. Code carries the actions out and words the reply.
"""
