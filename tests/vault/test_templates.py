import pytest

from secondbrain.vault.templates import Filling, fill
from tests.support import WEDNESDAY

FILLING = Filling("Log/Days/2026-03-11.md", "2026-03-11", WEDNESDAY)


@pytest.mark.parametrize(
    ("template", "text"),
    [
        ("{{ DATE -2w :MMM D}} {{date+1M}} {{date-1y:YY}} {{date+1q:[Q]Q}}", "Feb 25 2026-04-11 25 Q2"),
        ("{{time+45m}} {{time-1h:H}} {{monday:D}} {{sunday:D}}", "10:15 8 9 8"),
        ("<% tp.date.now() %> <%tp.date.tomorrow('D')%> <% tp.date.yesterday() %>", "2026-03-11 12 2026-03-10"),
        ('<% tp.date.now("YYYY-MM", "P-1M") %> <% tp.date.now("D", +7) %>', "2026-02 18"),
        ('<% tp.date.now("dddd", -1, tp.file.title, "YYYY-MM-DD") %>', "Tuesday"),
        ('<% tp.date.weekday("MM-DD", 0) %> <% tp.date.weekday("D", 8, "2026-01-01") %>', "03-08 5"),
        ("<% moment(tp.file.title, 'YYYY-MM-DD').subtract(1, 'days').format('[Day] D') %>", "Day 10"),
        ("<% moment().startOf('isoWeek').format('D') + '–' + moment().endOf('month').format('D'); %>", "9–31"),
        ("<% tp.file.creation_date() %> <%+ tp.file.last_modified_date('H') %>", "2026-03-11 09:30 9"),
        ("<% tp.file.folder() %> <% tp.file.folder(true) %> <% tp.file.title.slice(0, 4) %>", "Days Log/Days 2026"),
        ("a\n<%- tp.file.cursor(1) -%>\nb \n\n<%_ 'c' _%>\n\n d", "abcd"),
        ("```tasks\npath includes {{query.file.path}}\ndue {{date}}\n```", None),
    ],
)
def test_dates_and_the_title_are_filled_in(template, text):
    filled = fill(template, FILLING)
    assert (filled.text, filled.left_out) == (text or template.replace("{{date}}", "2026-03-11"), [])


@pytest.mark.parametrize(
    ("template", "text"),
    [
        ("<%*\nconst mood = await tp.system.prompt('{')\n%>\n---\nmood: <% mood %>\n---\n", "---\nmood:\n---\n"),
        ("A\n<%* if (tp.date.now('d') == 1) { %>\n- [ ] Bins\n<%* } else { %>\nRest\n<%* } %>\nB", "A\nB"),
        ("> <% tp.user.weather() %>\nBack: [[Days/<% before %>|back]]\n", "Back:\n"),
        ("Sky: {{weather}}\n{{date+999999y}}\n", "Sky:\n"),
        ("A\n<% tp.date.now(\nB", "A\nB"),
        ("A <% tp.date.now('D', 'soon') %><% moment().add(1, 'moons') %><% tp.file.title.length %>", "A"),
    ],
)
def test_all_other_code_is_left_out_and_named(template, text):
    filled = fill(template, FILLING)
    assert filled.text == text
    assert filled.left_out


def test_nothing_is_run(tmp_path):
    assert fill(f"<% open('{tmp_path}/made', 'w') %>", FILLING).text == ""
    assert not (tmp_path / "made").exists()
