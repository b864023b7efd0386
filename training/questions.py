"""Teach the reranker whether a note answers a question, whether a later one replaces it, and what bears out a claim.

The guides in `corpus/questions` and `corpus/claims` explain the marks.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import mean
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from secondbrain.local_models.readers import ANSWERS, BREAK, HOLDS_IT, PUBLISHED, REPLACES, Ranker
from secondbrain.local_models.tensors import Floats
from training.adapter import AdaptedRoberta, Design
from training.marks import CORPUS, is_held_out

Pieces = tuple[str, ...]  # of a passage. Where it answers, the last but one is the answer.


class Case(NamedTuple):
    sort: str  # for the figures
    question: str
    pieces: Pieces
    output: int
    is_so: bool


@dataclass
class Block:
    heading: str
    groups: list[list[tuple[str, str]]] = field(default_factory=list)  # a note and its lines, each after its mark

    @property
    def is_held_out(self) -> bool:
        return is_held_out(self.heading)


@dataclass(frozen=True)
class Example:
    ids: list[int]
    edges: list[int]
    case: Case


def blocks(name: str) -> list[Block]:
    found: list[Block] = []
    for file in sorted((CORPUS / name).glob("*.txt")):
        for mark, text in re.findall(r"(?m)^(\S) (.+)", file.read_text(encoding="utf-8")):
            if mark == "#":
                found.append(Block(text))
            elif mark == "=":
                found[-1].groups.append([(mark, text)])
            else:
                found[-1].groups[-1].append((mark, text))
    return found


def claim_cases(block: Block, _: random.Random) -> Iterator[Case]:
    for (_mark, source), *claims in block.groups:
        yield from (Case(f"claim {mark}", claim, (source,), ANSWERS, mark == "+") for mark, claim in claims)


def question_cases(block: Block, chance: random.Random) -> Iterator[Case]:
    kind = re.split(r"\W", block.heading)[0]
    for group in block.groups:
        lines = [line for each in block.groups if each is not group for line in each]
        others = [text.partition(" => ")[0] for mark, text in lines if mark in "=>~"]
        for case in _of_a_note(group, others, chance) if others else ():
            if kind == "captures" and chance.random() < 0.2:  # people say more in one breath than the writers made them
                more, (first, *rest) = chance.choice(others), case.pieces
                pieces = (f"{more}. {first}", *rest) if chance.random() < 0.5 else case.pieces
                is_after = pieces == case.pieces
                case = case._replace(pieces=(*pieces[:-1], f"{pieces[-1]}. {more}") if is_after else pieces)
            question = case.question.lower().strip("¿? ") if chance.random() < 0.15 else case.question
            yield case._replace(sort=f"{kind}: {case.sort}", question=question)


def _of_a_note(group: list[tuple[str, str]], others: list[str], chance: random.Random) -> Iterator[Case]:
    note = current = group[0][1]
    asked: list[str] = []  # the wordings of the last question
    answer, is_changed = "", False
    for mark, line in group[1:]:
        text, _, words = line.partition(" => ")
        if mark == "+" and is_changed and words.lower() in current.lower():
            asked.append(text)
            yield from _changes(text, note, current, words)
            yield Case("answers", text, _around(note, answer), ANSWERS, True)
        elif mark == "+" and words.lower() in note.lower():
            is_reworded = not is_changed and (words in answer or answer in words)
            asked, answer, current, is_changed = [*asked, text] if is_reworded else [text], words, note, False
            yield Case("answers", text, _around(note, words), ANSWERS, True)
            if chance.random() < 0.35:
                yield Case("another note", text, (_likest(text, others, words, chance),), ANSWERS, False)
            if chance.random() < 0.15:
                yield Case(
                    "another is later", text, (note, BREAK, _likest(note, others, words, chance)), REPLACES, False
                )
        elif mark == "-":
            yield Case("near miss", text, (note,), ANSWERS, False)
            if chance.random() < 0.3:
                later = [each.partition(" => ")[0] for mark, each in group if mark in ">~"]
                yield Case("another note", text, (_likest(text, later + others, "", chance),), ANSWERS, False)
        elif mark == ">" and asked and words.lower() in text.lower():
            yield from _changes(chance.choice(asked), current, text, words)
            current, is_changed = text, True
            if chance.random() < 0.4:  # a change to something else
                yield Case(
                    "another is later", asked[0], (note, BREAK, _likest(text, others, words, chance)), REPLACES, False
                )
        elif mark == "~" and asked:
            yield Case("same subject", chance.choice(asked), (text,), ANSWERS, False)
            yield Case("leaves it", chance.choice(asked), (note, BREAK, text), REPLACES, False)


def _changes(question: str, earlier: str, later: str, words: str) -> Iterator[Case]:
    yield Case("replaces", question, (earlier, BREAK, *_around(later, words)), REPLACES, True)
    if _stems(question) & _stems(later):  # else it may not say what it is about
        yield Case("answers later", question, _around(later, words), ANSWERS, True)


def _around(text: str, words: str) -> Pieces:
    found = re.search(rf"(?i)\S*{re.escape(words)}\S*", text) if words else None
    return (text[: found.start()], found[0], text[found.end() :]) if found else ("", text, "")


def _stems(text: str) -> set[str]:
    return {word[:5] for word in re.findall(r"\w{4,}", text.lower())}


def _likest(text: str, others: list[str], answer: str, chance: random.Random) -> str:
    wrong = [each for each in others if not answer or answer.lower() not in each.lower()] or others
    return max(wrong, key=lambda each: len(_stems(text) & _stems(each)) + 1.5 * chance.random())


def train(ranker: Ranker, task: str, seen: list[Block], design: Design) -> dict[str, Floats]:
    model = AdaptedRoberta(ranker.encoder, design, 3)

    def examples(chance: random.Random) -> list[Example]:
        cases = (case for block in seen for case in CASES[task](block, chance))
        return [Example(*ranker.pair(case.question, case.pieces), case) for case in cases]

    def loss_of(batch: list[Example]) -> Tensor:
        states = model.states(batch)
        asked = [
            torch.cat([rows[0], rows[1 : each.edges[0]].mean(0)]) for rows, each in zip(states, batch, strict=True)
        ]
        passages = [rows[each.edges[0] : len(each.ids)] for rows, each in zip(states, batch, strict=True)]
        scores = model.scores(torch.cat([torch.stack(asked), torch.stack([each.mean(0) for each in passages])], 1))
        published = model.linear("classifier.out_proj", model.linear("classifier.dense", states[:, 0]).tanh())[:, 0]
        is_answer = torch.tensor([each.case.output == ANSWERS for each in batch])
        odds = torch.where(is_answer, scores[:, ANSWERS] + PUBLISHED * published, scores[:, REPLACES])
        targets = 0.02 + 0.96 * torch.tensor([each.case.is_so for each in batch])
        loss = functional.binary_cross_entropy_with_logits(odds, targets, reduction="sum")
        for first, rows, each in zip(asked, passages, batch, strict=True):
            start, end = (edge - each.edges[0] for edge in each.edges[-3:-1]) if len(each.edges) > 3 else (0, 0)
            if each.case.is_so and start < end:
                holds = model.scores(torch.cat([first.expand(len(rows), -1), rows], 1))[:, HOLDS_IT].log_softmax(0)
                loss = loss - 0.25 * (holds[start:end].logsumexp(0) + 0.3 * holds[start:end].mean())
        return loss / len(batch)

    return model.fit(examples, loss_of)


def figures(ranker: Ranker, task: str, unseen: list[Block]) -> dict[str, float]:
    """For each sort of case, the share that is judged right at even odds."""
    found = defaultdict(list)
    for case in (case for block in unseen for case in CASES[task](block, random.Random(0))):
        finding = ranker.read(case.question, [case.pieces], task, case.output)[0]
        found[case.sort].append((finding.odds > 0) == case.is_so)
    return {name: round(mean(values), 3) for name, values in sorted(found.items())}


CASES = {"answers": question_cases, "support": claim_cases}
