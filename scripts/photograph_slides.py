"""Build slides, save them as contact sheets, and list those that are too full or have small text.

python scripts/photograph_slides.py notebooks/02_nim.ipynb --out build/photographs
"""

import argparse
import base64
import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from pathlib import Path

from playwright.sync_api import Browser, Page

from nimtools.course.lessons.errors import CourseError
from nimtools.course.lessons.notebooks.files import collect
from nimtools.course.publish.chromium import chromium
from nimtools.course.publish.slides.build import build_slides

SLIDES_A_SHEET = 6
SMALLEST_LEGIBLE_SCALE = 0.8
SMALLEST_LEGIBLE_PIXELS = 16  # on a screen of 1280 by 720

MEASURE_SLIDE = Path(__file__).with_name("measure_slide.js").read_text("utf-8")
# In the environment, this has each kernel note the size of the text in its figures.
NOTING_TEXT = {"PYTHONSTARTUP": str(Path(__file__).with_name("note_text_in_figures.py"))}

SHOW = "(index) => { Reveal.slide(index); while (Reveal.nextFragment()); }"
SETTLE = """async () => {
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
}"""


@dataclass
class Measurement:
    number: int
    opening: str
    scale: float
    overflows: bool
    smallest_size: float
    smallest_words: str

    @property
    def fault(self) -> str:
        """Why the slide cannot be read from the back of a room, or "" if it can."""
        if self.overflows:
            return "overflows"
        if self.scale < SMALLEST_LEGIBLE_SCALE:
            return f"shrunk to {self.scale}"
        if self.smallest_size < SMALLEST_LEGIBLE_PIXELS:
            return f"text of {self.smallest_size} px ({self.smallest_words})"
        return ""


def measure(page: Page) -> Measurement:
    """The slide that is showing, once it has been fitted."""
    page.evaluate(SETTLE)
    number = page.evaluate("Reveal.getIndices().h") + 1
    return Measurement(number, **page.evaluate(f"() => {{ {MEASURE_SLIDE}; return measureSlide(); }}"))


def walk(page: Page) -> Iterator[Measurement]:
    """Show each slide of the open deck in turn, with all its fragments."""
    for index in range(page.evaluate("Reveal.getTotalSlides()")):
        page.evaluate(SHOW, index)
        yield measure(page)


def photograph(browser: Browser, deck: Path, out: Path) -> None:
    figures = []
    with browser.new_page(viewport={"width": 1280, "height": 720}) as page:
        page.on("pageerror", lambda error: print(f"{deck.stem}: script error: {error.message}"))
        page.goto(deck.resolve().as_uri())
        page.wait_for_selector("html[data-ready]", state="attached")
        page.add_style_tag(content=".fragment { transition: none !important }")
        for slide in walk(page):
            if slide.fault:
                print(f"{deck.stem}, slide {slide.number}: {slide.fault}: {slide.opening}")
            remark = escape(slide.fault)
            picture = base64.b64encode(page.screenshot()).decode()
            figures.append(
                f"<div>{slide.number} {remark}<img width=900 src='data:image/png;base64,{picture}'></div>"
            )
    sheets = [figures[start : start + SLIDES_A_SHEET] for start in range(0, len(figures), SLIDES_A_SHEET)]
    for old in out.glob(f"{deck.stem}-sheet-[0-9][0-9].png"):
        old.unlink()
    with browser.new_page(viewport={"width": 1840, "height": 100}) as page:
        for number, sheet in enumerate(sheets, 1):
            page.set_content(
                "<body style='display: grid; grid-template-columns: 900px 900px; gap: 8px 20px;"
                f" background: #444; color: white; font: bold 20px sans-serif'>{''.join(sheet)}"
            )
            page.screenshot(path=out / f"{deck.stem}-sheet-{number:02}.png", full_page=True)
    print(f"{deck.stem}: {len(figures)} slides on {len(sheets)} sheets, {out / deck.stem}-sheet-*.png")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("notebooks", nargs="+", type=Path, metavar="NOTEBOOK")
    parser.add_argument("--out", required=True, type=Path, metavar="DIR", help="for decks and sheets")
    arguments = parser.parse_args()
    os.environ.update(NOTING_TEXT)
    try:
        build_slides(arguments.notebooks, arguments.out)
        with chromium() as browser:
            for notebook in collect(arguments.notebooks):
                photograph(browser, arguments.out / f"{notebook.stem}.html", arguments.out)
    except CourseError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
