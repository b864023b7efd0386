from secondbrain.filing import records
from tests.desk import MONTH, Desk


def test_a_note_has_a_description_tags_and_links(desk):
    desk.home.write("Sourdough starter.md", "---\ntags: [baking]\n---\nFeed the sourdough starter with rye flour.\n")
    desk.home.write("Bikes.md", "Oil the chain.\n")
    [idea] = desk.file("Idea: a baking class on rye sourdough starter, because neighbours keep asking #local").items
    note = desk.properties(idea.destination)
    assert idea.destination == "thoughts/ideas/2026-03-11-a-baking-class-on-rye-sourdough-starter.md"
    assert note.text("description") == "Because neighbours keep asking"
    assert (note.list("tags"), note.list("related")) == (["idea", "local", "baking"], ["[[Sourdough starter]]"])


def test_a_note_links_its_goal_and_is_not_tagged_as_another_kind(desk):
    desk.with_goals().file("Idea: a quiz")
    note = desk.properties(desk.file("TIL a book proposal needs one idea").items[0].destination)
    assert (note.list("tags"), note.list("related")) == (["learning"], ["[[2-monthly]]"])
    assert MONTH in note.text("description")


def test_the_users_template_shapes_the_note(desk):
    template = "---\ntitle: {{title}}\nstatus: seed\ntags: [inbox]\n---\n# {{title}}\n\n{{date:YYYY}}\n\n## Next\n"
    desk.home.write("templates/Idea Template.md", template)
    [idea] = desk.file("Idea: quiz: {{source}} night").items
    note = desk.properties(idea.destination)
    assert (note.text("title"), note.text("status")) == ("Quiz: {{source}} night", "seed")
    assert note.list("tags") == ["inbox", "idea"]
    assert desk.home.read(idea.destination).endswith(f"2026\n\n{idea.quote} ^{idea.id}\n\n## Next\n")


def test_a_templater_template_gives_its_dates_and_title_and_no_code(desk):
    desk.home.write("templates/idea.md", "# <% tp.file.title %>, <% tp.date.now('YYYY') %>\n<% tp.user.mood() %>\n")
    note = desk.home.read(desk.file("Idea: a quiz").items[0].destination)
    assert "# A quiz, 2026\n" in note
    assert "<%" not in note
    assert any("all of templates/idea.md" in notice for notice in desk.home.notices)


def test_titles_that_are_alike_or_hold_a_path_get_files_of_their_own(desk):
    items = desk.file("Idea: a quiz", "Idea: a quiz!", "Idea: ../../a/quiz").items
    assert len({item.destination for item in items}) == 3
    assert {item.destination.rpartition("/")[0] for item in items} == {"thoughts/ideas"}


def test_memory_keeps_few_of_our_decisions_and_all_of_the_users_text(desk, monkeypatch):
    monkeypatch.setattr(records, "DECISIONS_KEPT", 2)
    mine = "# Me\n\n## Key Decisions\n\n| Date | Decision | Context |\n|---|---|---|\n| 2020-01-01 | Mine | x |\n"
    desk.home.write("MEMORY.md", mine + "\n## People\nAnn\n")
    desk.file("We decided to use ink")
    desk.home.write("MEMORY.md", desk.home.read("MEMORY.md").replace("use ink |", "use ink, gladly |"))
    oldest, *_ = desk.file(*(f"We decided to use {thing}" for thing in ("lead", "wood", "tin | zinc"))).items
    text = desk.home.read("MEMORY.md")
    assert text.startswith(mine) and text.endswith("\n## People\nAnn\n")
    assert [said in text for said in ("gladly", "lead", "wood", r"tin \| zinc")] == [True, False, True, True]
    assert "use lead" in desk.home.read(oldest.destination)


def test_a_description_is_not_the_tail_of_a_title_that_was_cut(desk):
    [note] = desk.file(
        "TIL that shared pastures last for centuries when the people who graze them write the rules"
    ).items
    assert note.title.endswith("…")
    assert "shared pastures" in desk.properties(note.destination).text("description")


def test_a_source_link_outlasts_the_users_own_note_of_that_day(home):
    home.write("mine.md", "Mine.\n")
    desk = Desk(home)
    [task] = desk.file("Buy glue").items
    assert "[[secondbrain/daily/2026-03-11#^" in home.read(task.destination)
