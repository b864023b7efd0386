"""A vault to talk to, with goals and cards when a test wants them."""

from secondbrain.vault import frontmatter

WEEK, MONTH, YEAR = "Launch the workshop landing page", "Finish the book proposal", "Run a half marathon"
ACME = "business/crm/acme-labs.md"
# As old vaults have it: a bare description, and empty tags.
ACME_CARD = """---
type: crm
description: >-
tags:
aliases: [Acme]
deal_status: Proposal
---
# Acme Labs

## History
- 2026-02-01: first call

## Notes
Mine.
"""


class Desk:
    def __init__(self, home):
        self.home = home
        self.brain = home.brain()

    def file(self, *texts, type="text", **settings):
        for text in texts:
            self.brain.inbox.add(text, type=type)
        return (self.home.brain(**settings) if settings else self.brain).filing.process()

    def with_goals(self):
        head = "---\nupdated: 2026-03-09\n---\n"
        self.home.write("goals/3-weekly.md", f"{head}## ONE Big Thing\n> {WEEK}\n")
        self.home.write("goals/2-monthly.md", f"{head}## Top 3 Priorities\n1. {MONTH}\n2. [Second]\n")
        self.home.write("goals/1-yearly.md", f"{head}## Health\n### Goal 1: {YEAR}\n")
        return self

    def with_cards(self):
        self.home.write(ACME, ACME_CARD)
        self.home.write("business/crm/romashka.md", "# ООО Ромашка\n")
        self.home.write("business/network/anna-berg.md", "# Anna Berg\n")
        self.home.write("business/network/anna-petrova.md", "# Anna Petrova\n")
        return self

    def properties(self, path):
        return frontmatter.read(self.home.read(path))

    def tasks(self):
        return [(task.title, task.due and f"{task.due:%m-%d}") for task in self.brain.tasks.list()]
