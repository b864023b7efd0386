from datetime import datetime

import pytest

from secondbrain.reports import delivery
from secondbrain.schedule.jobs import Occasion
from secondbrain.schedule.jobs.filing import jobs

ENGLISH = """Report for Tue 17 Mar

ONE Big Thing: Launch the workshop landing page

Filed
1. task: Test the landing page · Wed 18 Mar 15:00 · p2 · for “Launch the workshop landing page” → Tasks.md
2. progress: Ran 8 km · for “Run a half marathon” → goals/progress.md

Left in the daily note
3. The sky was green · daily/2026-03-17.md:8

Overdue
• Pay the rent · Sun 1 Mar

Due today and tomorrow
• Test the landing page · Wed 18 Mar 15:00

Goals gone idle
• Launch the workshop landing page · idle for 8 days
• Finish the book proposal · idle for 8 days"""
RUSSIAN = """Отчёт за ср 11 марта

Разобрано
1. задача: Позвонить маме · чт 12 марта → Tasks.md
2. идея: Подкаст → thoughts/ideas/2026-03-11-подкаст.md

На сегодня и завтра
• Позвонить маме · чт 12 марта"""


def test_the_report_in_english(desk):
    desk.home.now = datetime(2026, 3, 17, 9)
    desk.home.write("Home.md", "- [ ] Pay the rent 📅 2026-03-01\n- [ ] Sow beans 📅 2026-04-01\n")
    report = desk.with_goals().file("Test the landing page tomorrow at 3pm", "Ran 8 km", "The sky was green")
    assert desk.brain.reports.document(report).text() == ENGLISH
    assert desk.brain.reports.document(desk.brain.reports.last()).text() == ENGLISH


def test_the_report_follows_the_entries_language_unless_one_is_set(desk):
    report = desk.file("Надо завтра позвонить маме. Идея: подкаст")
    assert desk.brain.reports.document(report).text() == RUSSIAN
    assert desk.file().language == "ru"
    assert desk.home.brain(report_language="en").reports.last().language == "en"


@pytest.mark.parametrize(("language", "heading", "kind"), [("en", "Filed", "idea"), ("ru", "Разобрано", "идея")])
def test_markdown_and_html_keep_numbers_and_leave_the_users_text_as_text(desk, language, heading, kind):
    desk.file("Buy glue")
    page = desk.brain.reports.document(desk.file("Idea: a quiz", "<img src=x> & **so**", report_language=language))
    assert (
        f"## {heading}\n\n- **2.** **{kind}:** A quiz → [[thoughts/ideas/2026-03-11-a-quiz|ideas]]" in page.markdown()
    )
    assert f'<h3>{heading}</h3>\n<ol>\n<li value="2"><b>{kind}:</b> A quiz' in page.html()
    assert "&lt;img src=x&gt; &amp; **so**" in page.html()
    assert "**so**" not in page.markdown() and " <img" not in page.markdown()


def test_long_lists_are_cut_and_counted(desk):
    desk.home.write("Old.md", "".join(f"- [ ] Chore {n} 📅 2026-02-{n:02}\n" for n in range(1, 21)))
    assert desk.brain.reports.document(desk.file()).text().endswith("• Chore 14 · Sat 14 Feb\n• and 13 more")


def test_the_evening_job_queues_the_whole_day_and_nothing_on_an_empty_one(desk, monkeypatch):
    queued = []
    monkeypatch.setattr(delivery, "queue", lambda workspace, key, text, buttons: queued.append(text))
    filing, _ = jobs(desk.home.workspace())
    filing.run(Occasion(desk.home.now, None, "empty"))
    desk.file("Buy glue")
    desk.brain.inbox.add("Buy tape")
    assert filing.run(Occasion(desk.home.now, None, "evening")) == "Filed 1 task from 1 entry"
    [text] = queued
    assert "**1.** **task:** Buy glue" in text and "**2.** **task:** Buy tape" in text
