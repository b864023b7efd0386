"""axe-core's rules for WCAG 2.2 AA on every screen, in light and dark, at rest and under the pointer."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.frontends.web.scenes import DESKTOP, PHONE, SCREENS, live_in, visit
from tests.frontends.web.serving import serving

pytestmark = pytest.mark.programs

AXE = Path(__file__).parents[3] / ".tools" / "axe.min.js"
EVERY_RULE = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# A bar that stays on the screen covers whatever is scrolled under it, which is no fault of that thing's size.
FAULTS = """async (only) => {
  for (const bar of document.querySelectorAll(".tabs, .thread .composer")) bar.style.position = "static";
  const { violations } = await axe.run({ runOnly: only, resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) => nodes.map((one) => `${id} ${one.target} ${one.failureSummary}`));
}"""
# Every `:hover` rule is made to hold everywhere, at the same specificity.
HOVER = """(isOn) => {
  const rules = (sheet) => [...(sheet.cssRules ?? [])].flatMap((rule) => [rule, ...rules(rule)]);
  const hovering = rules(document.styleSheets[0]).filter((rule) => /:hover|:defined/.test(rule.selectorText));
  const state = isOn ? ":defined" : ":hover";
  for (const rule of hovering) rule.selectorText = rule.selectorText.replace(/:hover|:defined/g, state);
  return hovering.length;
}"""
# What a tap opens, with what shows that it has.
OPENED = {
    "today": [(".amend summary", ".amend[open]"), (".result summary", ".result[open]"), (".tick", ".toast")],
    "tasks": [(".about", "dialog[open]")],
    "chat": [("[aria-controls=options]", "#options"), (".cite", "#source mark")],
    "history": [(".run summary", ".diff")],
    "deals": [(".opens-more, .brand >> visible=true >> nth=-1", "#more")],
}


def faults_of(page):
    found = []
    for scheme, rules in (("light", EVERY_RULE), ("dark", ["color-contrast", "link-in-text-block"])):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        found += [f"{scheme}: {fault}" for fault in page.evaluate(FAULTS, rules)]
        if page.viewport_size == DESKTOP["viewport"]:
            assert page.evaluate(HOVER, True) > 5
            found += [f"{scheme}, hovered: {fault}" for fault in page.evaluate(FAULTS, ["color-contrast"])]
            page.evaluate(HOVER, False)
    return found


@pytest.mark.parametrize("page", [DESKTOP, PHONE], ids=["desktop", "phone"], indirect=True)
def test_no_screen_has_a_fault(page, home):
    assert AXE.exists(), "Run .ci/install/axe.sh first."
    found = {}
    with serving(home) as api:
        for name, path in {"empty today": "/", "empty chat": "/app/chat", "missing": "/app/notes/x", **SCREENS}.items():
            if name == "today":
                live_in(home)
            visit(page, api.url + path)
            page.evaluate(AXE.read_text())
            found[name] = faults_of(page)
            for control, result in OPENED.get(name, ()):
                page.locator(control).first.click()
                expect(page.locator(result).first).to_be_visible(timeout=30_000)
                expect(page.locator("[aria-busy], .settling")).to_have_count(0, timeout=30_000)
            found[name] += faults_of(page) if name in OPENED else []
        assert [f"{name}, {fault}" for name, faults in found.items() for fault in faults] == []

        page.evaluate("document.querySelector('.primary').style.setProperty('--fill', 'var(--wash)')")
        assert any("color-contrast" in fault for fault in faults_of(page)), "The check sees nothing."
