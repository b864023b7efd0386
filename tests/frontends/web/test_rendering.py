import re
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from secondbrain.frontends.web import renderer
from secondbrain.frontends.web.renderer import Place, Renderer
from secondbrain.frontends.web.sanitiser import sanitise
from tests.frontends.web.serving import furnish

UNTRUSTED = [
    "<script>alert(1)</script>",
    "<img src=x onerror=alert(1)>",
    '<img src="https://pictures.example/a.png">',
    "![a](//pictures.example/a.png)",
    "![a](https://pictures.example/a.png)",
    "[a](javascript:alert(1))",
    '<a href="jav&#x61;script:alert(1)" onclick="alert(1)">a</a>',
    "[a](obsidian://new?overwrite=true)",
    '[[a" onmouseover="alert(1)]]',
    '<div style="position:fixed" id="source" data-load="/health">a</div>',
    '<form method="post" action="/captures"><button>a</button></form>',
    '<iframe src="/"></iframe><svg onload=alert(1)><meta http-equiv="refresh" content="0">',
]
PIECES = ["> [!note] ", "==", "[[", "]]", "![", "](", ")", "|", "\n", "\n\n", "- [ ] ", "`", "$", "%%", "é", "# ", "<"]


@pytest.fixture
def render(home):
    furnish(home).write("pictures/press one.png", b"\x89PNG")
    reading = home.brain().reading

    def render(text, *place):
        home.write("Note.md", text)
        html = Renderer(reading).note(reading.note("Note.md"), Place(*place)).html
        return str(html).replace(' rel="noopener noreferrer"', "")

    return render


def cited(html):
    return "".join(re.findall(r'<mark class="cited">(.*?)</mark>', html, re.DOTALL))


def assert_inert(html):
    def check(tag, attributes):
        assert tag not in ("script", "iframe", "form", "button", "svg", "meta", "style")
        for name, value in attributes:
            assert not name.startswith(("on", "data-", "style"))
            assert name != "id" or value.startswith("note-")
            assert name != "src" or value.startswith("/app/files/")
            assert name != "href" or value.startswith(("https://", "/app/", "#note-"))

    parser = HTMLParser()
    parser.handle_starttag = check
    parser.feed(html)


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("[[studio#Paper|ours]]", '<a href="/app/notes/Projects/Studio.md?at=Paper">ours</a>'),
        ("[mill](Paper%20mill.md)", '<a href="/app/notes/Paper%20mill.md">mill</a>'),
        ("[[Nowhere]]", '<a class="missing">Nowhere</a>'),
        ("![[press one.png|200]]", '<img src="/app/files/pictures/press%20one.png" alt="" loading="lazy" width="200">'),
        (
            "| a |\n|--:|\n| [[Studio\\|b]] |",
            '<td class="align-right"><a href="/app/notes/Projects/Studio.md">b</a></td>',
        ),
        ("> [!warning]- Wet\n> ink", '<details class="callout warning"><summary>Wet</summary><p>ink</p></details>'),
        ("> [!tip]\n> ink", "<summary>Tip</summary>"),
        ("==a **b**== and x == y", "<mark>a <strong>b</strong></mark> and x == y"),
        ("a %%hidden%% b <!-- hidden --> `%%c%%` ^id", "<p>a  b  <code>%%c%%</code></p>"),
        (
            "#ink https://a.example/b_c.",
            '#ink</a> <a class="outside" href="https://a.example/b_c">https://a.example/b_c</a>.',
        ),
        ("A List<T> and <kbd>x</kbd>", "A List&lt;T&gt; and <kbd>x</kbd>"),
        ("a[^1]\n\n[^1]: b", '<a href="#note-1">1</a></sup></p><div class="footnote" id="note-1">'),
        ("![[Studio#Paper]]", "</div><h3>Paper</h3><p>We chose cotton"),
    ],
)
def test_obsidians_markdown(render, text, html):
    assert html in render(text)


def test_a_note_that_embeds_itself_ends(render):
    assert render("Once. ![[Note]]").count("Once.") == 2


def test_the_quoted_words_are_marked_wherever_they_have_moved(render):
    text = "---\na: b\n---\nÉté first. Ünd **second** one. Third.\n\n- Fourth\n- Fifth"
    assert cited(render(text, 4, 4, "Ünd **second** one.")) == "Ünd second one."
    assert cited(render(text, 7, 7, "Third.")) == "Third."
    assert cited(render(text, 6, 7)) == "FourthFifth"
    assert cited(render(text.replace("\n", "\r\n").encode("utf-16"), 6)) == "Fourth"


def test_a_long_note_is_shown_around_the_place(render, monkeypatch):
    monkeypatch.setattr(renderer, "MAX_CHARACTERS", 2000)
    html = render("".join(f"Line {number}\n" for number in range(1, 1000)), 700)
    assert cited(html) == "Line 700" and "Line 1<" not in html


def test_endless_nesting_is_flattened_and_keeps_its_words(render):
    for nest, tag in (("> ", "<blockquote>"), ("<div>", "<div>")):
        html = render(nest * 1000 + "deep")
        assert html.count(tag) <= 101 and "deep" in html


def test_untrusted_text_stays_text(render):
    for text in UNTRUSTED:
        assert_inert(render(text))
        assert_inert(sanitise(text, remote_images=False))  # each of the two holds by itself
    assert "&lt;script&gt;alert(1)" in render(UNTRUSTED[0])


@settings(max_examples=60)
@given(st.lists(st.sampled_from(PIECES + UNTRUSTED), max_size=12), st.integers(0, 4))
def test_any_mixture_is_rendered_and_inert(render, pieces, line):
    assert_inert(render("".join(pieces), line))
