import pytest

from secondbrain.answers.properties import property_answer

NOTES = {
    "Shelf/The Salt Road.md": 'categories:\n  - "[[Books]]"\nauthor: "[[Mara Quill]]"\nrating: 7\nlast: 2025-05-02',
    "Books/Tides.md": "author: Ivo Brandt\nrating: 9\nyear: 1961\npages: 212",
    "Shelf/Low Cloud.md": "tags: [book]\nauthor: Mara Quill\nstatus: to-read\nrating:",
    "Shelf/Night Ferry.md": 'type: movie\ndirector: "[[Lena Voss]]"\nrating: 7\nwatched: true',
    "Shelf/Dry Season.md": "type: movie\nwatched: false",
    "Books/Books.md": "tags: [index]",
    "Templates/Book.md": "categories: [Books]\nrating: 7",
    "New book.md": 'categories: [Books]\nrating: 7\nlast: "{{date}}"',
    "Anna.md": "phone: 0171 555 0142\ncreated: 2025-01-01",
    "School run.md": "tags: [kids]",
}


@pytest.fixture
def shelf(home):
    for path, properties in NOTES.items():
        home.write(path, f"---\n{properties}\n---\n![[Books.base]]\n")
    return home


@pytest.mark.parametrize(
    "question",
    [
        "Who directed Night Ferry?",
        "who is the director of the film Night Ferry",
        "Кто снял Night Ferry?",
        "¿Quién dirigió Night Ferry?",
        "Wer ist der Regisseur von Night Ferry?",
        "Qui a réalisé Night Ferry ?",
    ],
)
def test_a_property_is_cited_at_its_line(shelf, question):
    answer = shelf.brain().answers.ask(question)
    assert [sentence.text for sentence in answer.sentences] == ["Night Ferry — director: Lena Voss"]
    assert [(s.location, s.quote) for s in answer.sources] == [("Shelf/Night Ferry.md:3", 'director: "[[Lena Voss]]"')]


@pytest.mark.parametrize(
    ("question", "titles"),
    [
        ("which books have I rated 7?", {"The Salt Road"}),
        ("Какие книги я оценил на 7?", {"The Salt Road"}),
        ("books rated 7 or higher", {"The Salt Road", "Tides"}),
        ("rated above 6", {"The Salt Road", "Tides", "Night Ferry"}),
        ("books by Mara Quill", {"The Salt Road", "Low Cloud"}),
        ("books published before 1970", {"Tides"}),
        ("what movies have I seen?", {"Night Ferry"}),
        ("which books have I read?", {"The Salt Road", "Tides"}),
        ("what books did I read last year?", {"The Salt Road"}),
        ("How many books do I have?", {"The Salt Road", "Tides", "Low Cloud"}),
        ("how many books have I rated 2?", set()),
    ],
)
def test_the_first_sentence_counts_and_names_the_notes(shelf, question, titles):
    answer = shelf.brain().answers.ask(question)
    first = answer.sentences[0]
    assert {source.title for source in answer.sources} == titles
    assert str(len(titles)) in first.text.partition(":")[0]
    assert all(title in first.text for title in titles)
    assert len(first.citations) == len(titles)


@pytest.mark.parametrize(
    "question",
    [
        "Who directed Dry Season?",
        "Who wrote the music for Night Ferry?",
        "When was Tides written?",
        "When was Anna created?",
        "Why did I rate Tides 9?",
        "Which books have I not read?",
        "Which books should I read?",
        "Which movies did Mara Quill direct?",
        "What did I write about books?",
        "books by Tolstoy",
        "How many kids do I have?",
        "What is a book?",
        'books by "NEAR(" OR *',
    ],
)
def test_what_the_properties_do_not_wholly_answer_is_passed_on(shelf, question):
    assert property_answer(shelf.workspace(), question) is None


def test_a_value_that_a_day_s_note_may_have_changed_is_left_to_the_notes(shelf):
    question = "What's Anna's number?"
    assert property_answer(shelf.workspace(), question).sentences[0].text == "Anna — phone: 0171 555 0142"
    shelf.write("2026-03-10.md", "Anna's new number is 0171 555 0143.\n")
    assert property_answer(shelf.workspace(), question) is None


def test_a_private_note_is_neither_named_nor_counted_outside(shelf):
    workspace = shelf.workspace(private_folders=["Books"])
    assert property_answer(workspace, "how many books?").answer.startswith("3 ")
    assert property_answer(workspace.outward, "how many books?").answer.startswith("2 ")
    assert property_answer(workspace.outward, "who wrote Tides?") is None


def test_as_of_does_not_count_later_notes(home):
    home.write("Tides.md", "---\ntype: book\ncreated: 2026-02-01\n---\n")
    assert home.brain().answers.ask("how many books?").sources
    assert not home.brain().answers.ask("how many books?", as_of="2026-01-01").sources
