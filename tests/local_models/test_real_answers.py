"""Questions and claims, read by the real models."""

from datetime import datetime

import pytest

from secondbrain.local_models import worker
from secondbrain.local_models.readers import Ranker, Reasoner, Spotter

pytestmark = pytest.mark.models

DIARY = [
    "cabin wifi pw is heron4471, router's behind the logs",
    "Long walk by the canal, saw a kingfisher. Soup for dinner.",
    "Rent for the studio is 900 a month from March, Mr Okoye says",
    "Anna's new number is 0171 555 0142",
    "sorry, it's 0143 at the end, not 0142",
    "Studio window is draughty again",
    "ugh, they put the rent up to 950",
    "Запасной ключ от гаража лежит у Веры Павловны",
    "Lily's allergic to cashews, we found out at dinner, scary",
]


@pytest.fixture
def brain(standard, fetched):
    standard.env["BRAIN_LOCAL_MODELS"] = "on"
    brain = standard.brain()
    for number, text in enumerate(DIARY):
        brain.inbox.add(text, at=datetime(2026, 3, 1 + number - (number == 4), 9, number))
    return brain


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("How do I get online at the cabin?", "heron4471"),
        ("who has the spare key to the garage?", "Веры"),
        ("¿A qué es alérgica Lily?", "cashews"),
    ],
)
def test_an_answer_is_found_in_other_words_and_languages(brain, question, words):
    answer = brain.answers.ask(question)
    assert words in answer.sentences[0].text and not answer.closest


@pytest.mark.parametrize(
    ("question", "near"), [("What is Anna's address?", "Anna"), ("How big is the studio?", "tudio")]
)
def test_the_subject_alone_is_no_answer(brain, question, near):
    answer = brain.answers.ask(question)
    assert not answer.sources and not answer.sentences and any(near in each.quote for each in answer.closest)


def test_one_dose_is_not_given_for_another(standard, brain):
    standard.write("Health.md", "## Vitamin B12\n\n- Around 1 mg per day.\n\n## Iron\n\n- Lentils have plenty of it.\n")
    assert not brain.answers.ask("How much iron should I take per day?").sources
    assert brain.answers.ask("How much B12 should I take?").sentences[0].text == "Vitamin B12 — Around 1 mg per day."


@pytest.mark.parametrize(
    ("question", "new", "old"), [("how much is my rent", "950", "900"), ("what's Anna's number?", "0143", "0142")]
)
def test_the_latest_word_wins(brain, question, new, old):
    first, second = brain.answers.ask(question).sentences
    assert new in first.text and second.text.startswith("Earlier: ") and old in second.text


def test_an_earlier_day_still_has_its_value(brain):
    [only] = brain.answers.ask("how much is my rent", as_of="2026-03-05").sentences
    assert "900" in only.text and not only.text.startswith("Earlier")


def test_a_search_turns_to_meaning_only_when_its_words_fail(brain):
    brain.notes.index()
    worker.release()
    assert not any(hit.closeness for hit in brain.notes.search("kingfisher").hits)
    assert "cashews" in brain.notes.search("nut allergy").hits[0].text


def test_vectors_that_the_user_turned_off_stay_off(standard, brain):
    off = standard.brain(vectors=False)
    off.notes.index()
    assert off.answers.ask("What is Lily allergic to?").sources
    assert not list(standard.settings().cache_dir.rglob("vectors.db"))


def test_a_hosted_provider_gets_nothing_until_vectors_are_turned_on(standard, brain):
    named = standard.brain(vectors_provider="openai", vectors_model="any")
    assert named.answers.ask("How do I get online at the cabin?").sources


@pytest.mark.parametrize(
    ("claim", "is_supported"),
    [
        ("The roof leak will be repaired by the landlord before winter.", True),
        ("The landlord has agreed to repair the roof and to lower the rent.", False),
        ("The landlord will not fix the roof before winter.", False),
        ("The landlord will fix the roof by 3 November.", False),
    ],
)
def test_a_paraphrase_passes_and_a_change_does_not(brain, claim, is_supported):
    source = "Spoke to the landlord about the drip from the roof. He says yes, he will fix it before winter."
    assert brain.checking.check(claim, [source]).supported == is_supported


def test_our_tokens_are_the_publishers(fetched):
    from tokenizers import Tokenizer

    question, text = "Who keeps the café's key?", "Vera has it since 3 May, ключ 🔑 (don't ask)."
    theirs = Tokenizer.from_file(str(fetched["prose"] / "tokenizer.json"))
    assert Spotter(fetched["prose"]).pair(question, [text]).ids == theirs.encode(question, f" {text}").ids
    theirs, text = Tokenizer.from_file(str(fetched["inference"] / "tokenizer.json")), "Turn it counterclockwise, ½ way."
    assert Reasoner(fetched["inference"]).pair(question, text) == theirs.encode(text, question).ids
    theirs, text = (
        Tokenizer.from_file(str(fetched["multilingual"] / "tokenizer.json")),
        "Ключ у Веры. Größe? 钥匙在这里。",
    )
    assert Reasoner(fetched["multilingual"]).pair(question, text) == theirs.encode(text, question).ids
    assert Ranker(fetched["answering"]).pair("Hello", ["world"]).ids == [0, 35378, 2, 2, 8999, 2]


def test_a_later_step_of_a_recipe_replaces_nothing(standard, brain):
    steps = "## Crust\n- Preheat the oven to 220C.\n\n## Filling\n- Lower the oven to 180C.\n"
    standard.write("Tart.md", f"---\ncreated: 2026-01-05\n---\n{steps}")
    answer = brain.answers.ask("what oven temperature for the tart?")
    assert answer.sources and "Earlier" not in answer.answer


def test_the_users_own_word_comes_before_a_saved_pages(standard, brain):
    page = "# Camp list\n\n> Lily is allergic to peanuts.\n"
    standard.write("links/Camp list (huts.example).md", f"---\ntype: link\nsite: huts.example\n---\n{page}")
    own, *others = brain.answers.ask("What is Lily allergic to?").sentences
    assert "cashews" in own.text
    assert [each.text.startswith("huts.example: ") for each in others if "peanuts" in each.text] == [True]


def test_a_search_that_asks_moves_the_answer_ahead_of_what_only_has_its_words(standard, brain):
    standard.env["BRAIN_VECTORS"] = "on"
    standard.write("Desk.md", "The studio rent book is in the desk.")
    notes = standard.brain().notes
    notes.index()

    def lead(query):
        hits = notes.search(query).hits
        answer, other = (next(hit.score for hit in hits if word in hit.text) for word in ("900", "desk"))
        return answer / other

    assert lead("How much is the studio rent?") > 1.03 * lead("How much is the studio rent")


def test_a_month_with_no_year_may_be_an_earlier_one(standard, brain, monkeypatch):
    standard.write("daily/2023-08-06.md", "## 09:00 [text]\nMade 640 at the craft market\n")
    asked, real = [], worker.Worker.findings
    monkeypatch.setattr(worker.Worker, "findings", lambda *given: asked.append(given[1]) or real(*given))
    assert "640" in brain.answers.ask("How much did I make at the craft market in August?").sentences[0].text
    assert "August" not in asked[0]


def test_a_day_is_told_of_on_the_next(standard, brain):
    standard.write("daily/2026-02-10.md", "## 09:00 [text]\nBought a new kettle at the market\n")
    standard.write("daily/2026-02-21.md", "## 09:00 [text]\nyesterday I bought walking boots at the market\n")
    answer = brain.answers.ask("What did I buy at the market on 20 February?")
    assert ["boots" in each.text for each in answer.sentences] == [True]
    assert not answer.range.widened


def test_a_second_opinion_orders_a_dialogues_turns_and_never_makes_an_answer(standard, brain, monkeypatch):
    turns = [
        "Mira: How is the boat coming along?",
        "Jonas: I painted the boat green on Sunday.",
        "Mira: And the cabin?",
        "Jonas: I painted the boat's cabin white.",
    ]
    standard.write("Chat.md", "\n\n".join(turns))
    real = worker.Worker.findings

    def first_with(favourite, question):
        def findings(self, asked, passages):
            found = real(self, asked, passages)
            if self is not brain.workspace.local_model("prose"):
                return found
            return [
                each._replace(odds=99 * (favourite in shown[-1])) for each, shown in zip(found, passages, strict=True)
            ]

        monkeypatch.setattr(worker.Worker, "findings", findings)
        return "".join(each.quote for each in brain.answers.ask(question).sources[:1])

    assert "green" in first_with("green", "What colour did Jonas paint the boat?")
    assert "white" in first_with("white", "What colour did Jonas paint the boat?")
    assert not first_with("green", "How much did Jonas pay for the boat?")


@pytest.mark.parametrize(
    ("claim", "is_supported"),
    [
        ("Der Vermieter hat zugesagt, das undichte Dach vor dem Winter zu reparieren.", True),
        ("Der Vermieter will das Dach flicken und die Miete senken.", False),
    ],
)
def test_a_paraphrase_in_another_language_is_judged_too(brain, claim, is_supported):
    source = "Durch das Dach tropft es. Der Vermieter hat versprochen, es noch vor dem Winter flicken zu lassen."
    assert brain.checking.check(claim, [source]).supported == is_supported
