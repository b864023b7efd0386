import json

from click.testing import CliRunner

from secondbrain.frontends.cli import cli


def test_process_report_correct_week_and_goals(standard):
    def run(*arguments, code=0):
        result = CliRunner().invoke(cli, arguments, env=standard.env)
        assert result.exit_code == code, result.output
        return result.output

    assert "Nothing has been filed yet" in run("report")
    assert "No goals yet. Write them in goals/" in run("goals")
    standard.write("goals/3-weekly.md", "## ONE Big Thing\n> Mend the garden shed\n")
    run("add", "Buy nails for the garden shed")
    assert "`brain correct 1 drop`" in run("process")
    assert "· Buy nails for the garden shed" in run("goals")
    assert run("correct", "1", "idea").startswith("1. idea: Buy nails")
    assert "Cannot read 'soonish'" in run("correct", "1", "soonish", code=2)
    assert '<li value="1"><b>idea:</b>' in run("report", "--format", "html")
    assert [(item["number"], item["kind"]) for item in json.loads(run("report", "--json"))["items"]] == [(1, "idea")]
    assert [note["kind"] for note in json.loads(run("week", "--json"))["notes"]] == ["idea"]


def test_a_passed_event_is_neither_due_nor_overdue(standard):
    standard.write("Todo.md", "- [ ] Dentist #event 📅 2020-03-10\n- [ ] Order ink 📅 2020-03-10\n")
    status, tasks = (CliRunner().invoke(cli, words, env=standard.env).output for words in ("status", "tasks --all"))
    assert "1 task is due" in status and "Dentist" not in status
    assert ["(overdue)" in line for name in ("Dentist", "ink") for line in tasks.splitlines() if name in line] == [
        False,
        True,
    ]
