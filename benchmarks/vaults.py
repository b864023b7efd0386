"""Generated vaults, whose words come from the paragraphs of `garden` and `handbook`."""

import random
import re
from datetime import date, timedelta
from pathlib import Path


class Writer:
    def __init__(self, sources: list[Path]) -> None:
        files = sorted(file for source in sources for file in source.rglob("*.md"))
        blocks = (block for file in files for block in file.read_text(errors="replace").split("\n\n"))
        self._blocks = [block for block in blocks if 20 < len(block) < 2000 and not block.startswith("---")]

    def words(self, count: int, chance: random.Random) -> str:
        """As they stand in a note, so that common words are as common as in real queries."""
        while len(found := re.findall(r"[^\W\d_]+", chance.choice(self._blocks))) < count:
            pass
        first = chance.randrange(len(found) - count + 1)
        return " ".join(found[first : first + count])

    def prose(self, vault: Path, notes: int) -> None:
        """Each note is a few runs of paragraphs."""
        chance, blocks = random.Random(1), self._blocks
        for number in range(notes):
            runs = (blocks[(first := chance.randrange(len(blocks))) : first + 3] for _ in range(chance.randint(1, 3)))
            file = vault / f"folder {number % 300}" / f"{self.words(3, chance)[:60]} {number}.md"
            _write(file, "\n\n".join(block for run in runs for block in run))

    def catalogue(self, vault: Path, notes: int) -> None:
        """Short notes as templates leave them: more properties, comments and links than prose."""
        chance = random.Random(3)
        names = [f"{self.words(2, chance)[:40].title()} {number}" for number in range(notes)]
        topics = [self.words(1, chance).lower() for _ in range(200)]
        for number, name in enumerate(names):
            author, *others = chance.sample(names, chance.randint(4, 9))
            slug = name.lower().replace(" ", "-")
            tags = "".join(f"\n  - {tag}" for tag in chance.sample(topics, chance.randint(0, 3)))
            # One in ten has YAML that is more than keys, words and lists.
            nested = f"source:\n  name: {author}\n  note: >\n    {self.words(8, chance)}\n" * (number % 10 == 0)
            links = "".join(f"- [[{other}|{self.words(2, chance)}]]\n" for other in others[1:])
            text = f"""---
id: {slug}
aliases:
  - {self.words(3, chance)}
tags:{tags}
author: "[[{author}]]"
created: {date(2016, 1, 1) + timedelta(chance.randrange(3650))}
topics: [{", ".join(chance.sample(topics, 2))}]
{nested}publish: true
---

%% {self.words(12, chance)} %%

![Downloads](https://example.org/badges/{slug}?style=flat&logo=github)

# {name}

Id: `{slug}`
Site: [{slug}](https://example.org/{chance.choice(topics)}/{slug})
By: [[{author}]] #{chance.choice(topics)}

{self.words(chance.randint(8, 30), chance)}.

## Related

{links}
<!-- {self.words(10, chance)} -->

%% ![[{others[0]}#Related]] %%

%% The footer is generated: do not edit anything below this line. %%
"""
            _write(vault / f"{number % 4} shelf" / f"case {number % 13}" / f"{name}.md", text)


def _write(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8")
