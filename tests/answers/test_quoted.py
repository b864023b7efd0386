from datetime import date

import pytest

from tests.support import THOUGHT


@pytest.fixture
def ask(home):
    home.write("2026-03-03.md", "Slept badly.\n\nThe marketing plan needs a video. Lunch was late.\n")
    home.write("2025-11-20.md", "The marketing budget is 4,000 euros.\n\nOlga lives in Lisbon.\n")
    return home.brain().answers.ask


def test_the_answer_is_the_sentence_with_its_line(ask):
    answer = ask("What does the marketing plan need?")
    assert answer.sentences[0].text == "The marketing plan needs a video."
    assert (answer.sources[0].location, answer.sources[0].quote) == ("2026-03-03.md:3", answer.sentences[0].text)


def test_a_filed_thought_is_said_once(standard):
    brain = standard.brain()
    brain.inbox.add(THOUGHT)
    brain.filing.process()
    answer = brain.answers.ask("what was my idea about beginners?")
    assert [sentence.text for sentence in answer.sentences] == ["Idea: a workshop for beginners."]


def test_a_named_range_is_used_and_shown(ask):
    answer = ask("What did I write about marketing last week?")
    assert [source.location for source in answer.sources] == ["2026-03-03.md:3"]
    assert (answer.range.since, answer.range.until, answer.range.widened) == (date(2026, 3, 2), date(2026, 3, 8), False)


def test_an_empty_range_is_widened_with_a_notice(ask):
    answer = ask("What was the marketing budget in January?")
    assert answer.sources[0].location == "2025-11-20.md:1"
    assert answer.notices == ["Nothing dated 2026-01-01 to 2026-01-31 answers this, so all dates were searched."]


@pytest.mark.parametrize("question", ["Where does Boris live?", "How do volcanoes form?", "", "?"])
def test_nothing_is_cited_when_the_vault_does_not_answer(ask, question):
    answer = ask(question)
    assert (answer.answer, answer.sources, answer.sentences) == ("Your notes do not answer that.", [], [])


def test_one_word_in_common_is_no_answer(home):
    home.write("Chains.md", "People are bad at protecting passwords.\n\nA wiki is a garden.\n\nA wiki needs care.")
    assert home.brain().answers.ask("What is my wifi password?").sources == []


@pytest.mark.parametrize(
    ("question", "subject", "fact"),
    [
        ("What's my passport number?", "I hold a Spanish passport.", "Passport: XD 448812."),
        ("What is my locker number?", "The locker is at gym B2.", "My locker is 12."),
        ("How much rent do I pay?", "I pay the rent by transfer.", "I pay nine hundred in rent."),
        ("Какой у меня номер паспорта?", "Номер паспорта спросили в банке.", "Номер паспорта 4510 112233."),
    ],
)
def test_a_question_for_a_figure_is_answered_only_by_one(home, ask, question, subject, fact):
    home.write("Errands.md", subject)
    assert ask(question).sources == []
    home.write("Papers.md", fact)
    assert [source.quote for source in ask(question).sources] == [fact]


def test_a_note_named_for_the_subject_answers_in_its_own_words(home):
    home.write("Sleep.md", "- Sleep in a dark and cold room.")
    assert home.brain().answers.ask("How should I prepare my bedroom for sleep?").sources[0].location == "Sleep.md:1"
    assert home.brain().answers.ask("What is the sleep clinic's phone number?").sources == []


def test_an_overview_stops_at_the_as_of_day(home):
    home.write("2026-02-03.md", "Bought paper.")
    home.write("2026-02-20.md", "Sold prints.")
    answer = home.brain().answers.ask("What did I write in February?", as_of="2026-02-10")
    assert [source.quote for source in answer.sources] == ["Bought paper."]


def test_what_is_to_be_done_comes_from_the_task_list(home, ask):
    home.write("list.md", "- [ ] Call Sam 📅 2026-03-11\n- [ ] Pay rent 📅 2026-04-01\n- [x] Buy glue 📅 2026-03-10\n")
    for question in ("What do I have to do today?", "какие задачи на сегодня?"):
        answer = ask(question)
        assert [(source.title, source.location) for source in answer.sources] == [("Call Sam", "list.md:1")]
    assert ask("what is overdue?").sources == []


def test_goals_are_listed_without_their_placeholders(standard):
    ask = standard.brain().answers.ask
    assert ask("What are my goals?").sources == []
    standard.write("goals/3-weekly.md", "## ONE Big Thing\n> Ship the site\n")
    standard.write("goals/1-yearly.md", "## Health\n### Goal 1: Learn to swim\n### Goal 2: [Your goal]\n")
    assert [source.location for source in ask("What are my goals?").sources] == [
        "goals/3-weekly.md:2",
        "goals/1-yearly.md:2",
    ]


def test_ask_and_chat_list_goals_alike_with_their_latest_steps(standard):
    standard.write("goals/1-yearly.md", "### Goal 1: Learn to swim\n### Goal 2: Read more\n")
    steps = "".join(f"- 2026-03-0{day}: {day}00 metres\n" for day in range(1, 6))
    standard.write("goals/progress.md", f"---\nsecondbrain: progress\n---\n## Learn to swim\n{steps}")
    brain = standard.brain()
    answer = brain.answers.ask("What are my goals?")
    assert [source.quote[-10:] for source in answer.sources[2:]] == ["500 metres", "400 metres", "300 metres"]
    assert brain.conversation.say("What are my goals?").text == answer.answer
    assert "Read more" in brain.conversation.say("read the second one").text


def test_a_day_in_review_quotes_a_recordings_words(home, ask):
    home.write("2026-03-10.md", "## 09:00 [voice]\n> ![[voice.ogg]]\n\nThe kiln is fixed.\n")
    assert [sentence.text for sentence in ask("what did I do yesterday?").sentences] == ["The kiln is fixed."]


def test_a_property_is_quoted_with_its_notes_title(home, ask):
    home.write("Dune.md", "---\npublisher: Chilton\n---\nSand.\n")
    assert ask("who is the publisher of Dune?").sentences[0].text == "Dune — publisher: Chilton"


def test_a_line_on_another_subject_is_shown_only_as_closest(home):
    home.write("Health.md", "## Vitamin B12\n\n- Take around 1 mg per day.\n\n## Sleep\n\n- Eight hours.\n")
    ask = home.brain().answers.ask
    missed = ask("How much iron should I take per day?")
    assert not missed.sources and [each.quote for each in missed.closest] == ["Take around 1 mg per day."]
    assert ask("How much B12 should I take per day?").answer == "Vitamin B12 — Take around 1 mg per day. [1]"


def test_a_word_is_not_respelt_into_another_but_a_slip_is(home):
    home.write("House.md", "The painter charges 300 euros.\n\nThe electrician charges 80 euros.\n")
    assert not home.brain().answers.ask("What does the printer charge?").sources
    assert "80" in home.brain().answers.ask("What does the electircian charge?").answer


def test_placeholders_bare_headings_and_digests_are_no_evidence(home):
    home.write("Plan.md", "## Active deals\n\n## Vision\n\n[Describe your active deals]\n")
    home.write("2026-W10-summary.md", "---\ntype: weekly-summary\n---\nActive deals were a theme.\n")
    answer = home.brain().answers.ask("What are the active deals?")
    assert not answer.sources and not answer.closest


def test_a_corrected_number_comes_first_and_the_old_one_holds_for_its_day(home):
    home.write(
        "2026-03-02.md", "## 09:00 [text]\nAnna's number is 0171 555 0142\n\n## 09:02 [text]\nsorry, 0143, not 0142\n"
    )
    home.write("2026-03-03.md", "The rent is 900.\n")
    home.write("2026-03-09.md", "They put the rent up to 950.\n")

    def texts(question, **options):
        return [sentence.text for sentence in home.brain().answers.ask(question, **options).sentences]

    assert texts("What's Anna's number?") == ["sorry, 0143, not 0142", "Earlier: Anna's number is 0171 555 0142"]
    assert texts("What is the rent?") == ["They put the rent up to 950.", "Earlier: The rent is 900."]
    assert texts("What is the rent?", as_of="2026-03-05") == ["The rent is 900."]


def test_a_task_is_no_second_source_and_lends_the_day_that_it_has_now(standard):
    brain = standard.brain()
    brain.inbox.add("Need to see the dentist on Friday.")
    brain.filing.process()
    brain.tasks.change(brain.tasks.list()[0].id, None, "2026-03-20")
    answer = brain.answers.ask("When do I see the dentist?")
    assert [source.location.split("/")[0] for source in answer.sources] == ["daily"]
    assert answer.sentences[0].text.endswith("On your list: See the dentist, Fri 20 Mar.")


def test_a_row_of_links_is_no_evidence(standard):
    standard.write("Home.md", "[[Harbour]] · [[Lighthouse]] · [[Ferry]]\n")
    answer = standard.brain().answers.ask("harbour lighthouse ferry?")
    assert not answer.sources and not answer.closest


KIT = [f"item number {number} of the hiking bag" for number in range(1, 13)]


@pytest.mark.parametrize(
    "note",
    [
        "Things to pack for camping:\n\n{}\n\nThe train is at nine.\n".format("\n".join(f"- {each}" for each in KIT)),
        "- Things to pack for camping:\n{}\n- The train is at nine.\n".format(
            "\n".join(f"\t1. {each}" for each in KIT)
        ),
    ],
    ids=["under a paragraph", "under an item"],
)
def test_a_list_is_given_whole(home, note):
    home.write("Trips.md", note)
    [source] = (answer := home.brain().answers.ask("Which things to pack for camping?")).sources
    assert answer.sentences[0].text == f"Trips — Things to pack for camping: {'; '.join(KIT)}"
    assert source.location == "Trips.md:1" and source.quote in note


def test_a_list_that_is_too_long_says_that_it_goes_on(home):
    home.write("Trips.md", "Things to pack for camping:\n" + "".join(f"- {each}\n" for each in 4 * KIT))
    text = home.brain().answers.ask("Which things to pack for camping?").sentences[0].text
    assert text.endswith("hiking bag …") and len(text) < 800


def test_an_item_that_answers_by_itself_comes_without_its_list(home):
    home.write("Trips.md", "Codes:\n- the gate is 4471\n- the shed is 9020\n- the bicycle is 1188\n")
    assert "4471" not in home.brain().answers.ask("What is the code of the shed?").answer


def test_a_property_is_said_without_its_markup(home):
    home.write("Tour.md", '---\nstops:\n  - "[[Kyoto]]"\n  - "[[Nara]]"\n---\n')
    assert home.brain().answers.ask("Nara").sentences[0].text == "Tour — stops: Kyoto · Nara"


def test_what_someone_says_in_brackets_is_no_placeholder(home):
    turns = ["Ann: Guess what!", "Bo: What?", "Ann: She rides now. [photo: Josie on a purple bicycle]", "Bo: Lovely."]
    home.write("Chat.md", "\n\n".join(turns))
    assert "purple" in home.brain().answers.ask("Is Josie on a bicycle in the photo?").answer
