"""Make the page's pictures. Debian's fonts-inter and fonts-sil-charis stand in for a Mac's or a phone's own fonts.

python -m tests.frontends.web.pictures           # those in docs/images, and the icons for a home screen
python -m tests.frontends.web.pictures FOLDER    # every screen: empty and full, desktop and phone, light and dark
"""

import base64
import io
import sys
import tempfile
from itertools import product
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from secondbrain.frontends.web.wording import STATIC
from tests.frontends.web.scenes import DESKTOP, PHONE, SCREENS, chromium, live_in, visit
from tests.frontends.web.serving import serving
from tests.support import Home

DOCS = Path(__file__).parents[3] / "docs" / "images"


def main(folder=None):
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        home = Home(Path(scratch))
        home.env |= {"BRAIN_MODEL": "off", "BRAIN_VECTORS": "off"}
        with serving(home) as api:
            if folder:
                every_screen(browser, api.url, Path(folder), "empty")
            live_in(home)
            if folder:
                every_screen(browser, api.url, Path(folder), "full")
            else:
                icons(browser)
                for_the_docs(browser, api.url)


def every_screen(browser, url, folder, state):
    for size, options in {"desktop": DESKTOP, "phone": PHONE}.items():
        with browser.new_context(**options) as context:
            page = context.new_page()
            for (name, path), scheme in product(SCREENS.items(), ("light", "dark")):
                page.emulate_media(color_scheme=scheme)
                if scheme == "light":
                    visit(page, url + path)
                page.screenshot(path=folder / f"{state}-{size}-{scheme}-{name}.png")


def for_the_docs(browser, url):
    page = browser.new_page(**DESKTOP, device_scale_factor=1.5)
    visit(page, url)
    page.locator("textarea").first.blur()
    save(page.screenshot(), DOCS / "today.png")
    visit(page, url + SCREENS["chat"])
    page.locator(".cite").first.click()
    expect(page.locator("#source mark")).to_be_visible()
    page.mouse.move(0, 0)
    page.evaluate("scrollTo(0, 0)")
    save(page.screenshot(), DOCS / "chat.png")

    page, shots = browser.new_page(**PHONE, device_scale_factor=1.5), []
    for name, scheme in (("today", "light"), ("tasks", "dark"), ("people", "light")):
        page.emulate_media(color_scheme=scheme)
        visit(page, url + SCREENS[name])
        shots.append(base64.b64encode(page.screenshot()).decode())
    frame = "width: 390px; margin: 20px; border: 6px solid #22251f; border-radius: 32px"
    page = browser.new_page(viewport={"width": 1366, "height": 872}, device_scale_factor=1.5)
    pictures = "".join(f'<img style="{frame}" src="data:image/png;base64,{shot}">' for shot in shots)
    page.set_content(f'<body style="margin: 20px; display: flex; background: #f4f2ec">{pictures}')
    save(page.screenshot(), DOCS / "phone.png")


def icons(browser):
    """The mark stands well inside a full square, which a phone cuts to its own shape."""
    logo = (STATIC / "logo.svg").read_text()
    for size in (192, 512):
        page = browser.new_page(viewport={"width": size, "height": size})
        page.set_content(f'<body style="margin: 8vw; background: #24675a; overflow: hidden">{logo}')
        save(page.screenshot(), STATIC / f"icon-{size}.png")


def save(png, file):
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE).save(file, optimize=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
