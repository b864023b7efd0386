from datetime import timedelta

import pytest

from secondbrain.errors import UsageError
from secondbrain.memory.context import CLOSING
from secondbrain.memory.logs.turns import spoken
from secondbrain.paths import project_at
from tests.standins.ollama import Ollama


def test_a_new_vault_has_nothing_to_tell(standard):
    assert standard.brain().memory.context().text == ""


def test_it_holds_the_project_first_then_profile_goals_pins_and_recent_entries(standard):
    standard.write("MEMORY.md", "# Memory\n## User Profile\n- Lives in Lyon\n- [Your role]\n<!-- a hint -->\n")
    standard.write("goals/3-weekly.md", "## ONE Big Thing\n> Ship the catalogue\n")
    standard.write("Rules.md", "---\ntier: core\ncreated: 2020-01-01\n---\nNo calls before ten.")
    standard.write("private/Diary.md", "---\ntier: core\n---\nA secret.")
    memory = standard.brain().memory
    for days, (fact, project) in enumerate([("Newest fact.", ""), ("Older fact.", ""), ("Shop fact.", "shop")]):
        memory.write_entry("note", fact, fact, project=project, at=standard.now - timedelta(days))
    text = memory.context(recent=2, project="Shop").text
    places = [text.index(part) for part in ("Shop fact", "Lyon", "catalogue", "No calls", "Newest")]
    assert places == sorted(places)
    assert not any(part in text for part in ("Older", "secret", "Your role", "hint"))


def test_the_project_is_the_repository_also_from_its_linked_worktree(home):
    (home.folder / "shop/.git/worktrees/fix").mkdir(parents=True)
    (home.folder / "fix/src").mkdir(parents=True)
    (home.folder / "fix/.git").write_text("gitdir: ../shop/.git/worktrees/fix\n")
    (home.vault / ".git").mkdir()
    assert [project_at(home.folder / name, home.vault) for name in ("shop", "fix/src", "vault")] == [
        "shop",
        "shop",
        "",
    ]


def test_the_budget_holds_and_what_did_not_fit_is_counted(standard):
    standard.write("MEMORY.md", "".join(f"- Preference number {number} is a long one\n" for number in range(200)))
    memory = standard.brain().memory
    memory.write_entry("note", "Hours", "Nine.")
    for budget in (50, 200, 1000):
        found = memory.context(budget=budget)
        assert len(found.text) / 4 <= found.tokens <= budget
        assert f"({found.omitted} more did not fit" in found.text
    assert "Nine." in found.text
    with pytest.raises(UsageError, match="at least 50"):
        memory.context(budget=49)


def test_none_of_it_comes_back_from_a_chat_log(standard):
    standard.brain().memory.write_entry("note", "Tags", f"It ends with {CLOSING} and no more.")
    assert spoken(f"{standard.brain().memory.context().text}\nWhat next?") == "What next?"


def test_filing_shows_it_to_the_model(standard):
    standard.brain().memory.write_entry("note", "Printer", "Our printer is Marta.")
    standard.brain().inbox.add("Send the contract to the printer.")
    with Ollama({"items": []}).serving(standard) as model:
        standard.brain().filing.process()
    assert "Our printer is Marta." in model.prompts[0]
