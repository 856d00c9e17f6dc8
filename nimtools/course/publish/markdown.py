r"""Markdown as JupyterLab reads it, with links and images that work away from the notebook.

nbconvert's renderer will not do: it breaks a table at the bar of $\{0 | 1\}$, and takes \$5 for a formula.
"""

import base64
import html
import mimetypes
import re
from collections.abc import Mapping
from copy import copy
from pathlib import Path
from urllib.parse import quote, unquote

import mistune
from bs4 import BeautifulSoup, Tag
from bs4.element import PageElement
from nbconvert.filters import Highlight2HTML

from ..lessons.errors import reported

HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]
REMOTE = re.compile(r"[a-z][a-z0-9+.-]+:|//", re.IGNORECASE)  # an address that starts https:, data: or //
CODE_OR_MATHS = re.compile(
    r"""
      (?P<code>
          (?P<fence>```+|~~~+) .*? (?P=fence)           # a block of code
        | (?P<ticks>``?) (?:(?!\n\n).)+? (?P=ticks)     # code within a paragraph
      )
    | (?P<dollar> \\\\?\$ )                             # a dollar sign that is escaped
    | \$\$ .+? \$\$                                     # a displayed formula
    | (?<=\\\\\[) .+? (?=\\\\\])                        # what is between \\[ and \\]
    | (?<=\\\\\() .+? (?=\\\\\))                        # what is between \\( and \\)
    | \$ (?: \\. | (?!\n\s*\n) [^$\\`] )+ \$            # a formula within a paragraph
    | \\begin\{(?P<environment>[a-z]+\*?)\} .*? \\end\{(?P=environment)\}
    """,
    re.DOTALL | re.VERBOSE,
)
QUOTE_MARKS = re.compile(r"\n *(> ?)+")  # those that start a line of a block quotation
FORMULA_MARKER = re.compile(r"@@\d+@@")
PLUGINS = ["strikethrough", "table", "url", "task_lists", "def_list"]
KEEPING_HTML, ESCAPING_HTML = (
    mistune.create_markdown(
        renderer=mistune.HTMLRenderer(escape, allow_harmful_protocols=True),  # as `data:` counts as one
        plugins=PLUGINS,
    )
    for escape in (False, True)
)
highlight = Highlight2HTML()  # called with some code and its language


def parse(markup: str) -> BeautifulSoup:
    return BeautifulSoup(markup, "html.parser")


def element(name: str, kind: str, *contents: PageElement | str) -> Tag:
    """An element of the class `kind`. A page typesets the formulas in those of the class "prose"."""
    tag = parse("").new_tag(name, attrs={"class": kind})
    tag.extend(contents)
    return tag


def markdown(
    source: str, attachments: Mapping[str, Mapping[str, str]], to_html: mistune.Markdown = KEEPING_HTML
) -> Tag:
    """The HTML of `source`, with JupyterLab's heading anchors and its TeX left for MathJax."""
    formulas: dict[str, str] = {}

    def set_aside(match: re.Match[str]) -> str:
        """Hide a formula from the Markdown parser, which would misread its `*`, `_` and `|`."""
        if match["code"]:
            return match[0]
        unquoted = QUOTE_MARKS.sub("\n", match[0])
        marker = f"@@{len(formulas)}@@"
        formulas[marker] = "<span>$</span>" if match["dollar"] else html.escape(unquoted)
        return marker

    source = CODE_OR_MATHS.sub(set_aside, source)
    for name in sorted(attachments, key=len, reverse=True):
        for mime, data in attachments[name].items():
            for spelling in (name, quote(name)):
                source = source.replace(f"attachment:{spelling}", data_url(mime, data))
    source = source.replace("](attachment:", "](")  # reported by `localise`, as any missing image is
    with_markers = str(to_html(source)).replace(" ∎", "\N{NO-BREAK SPACE}∎")  # never alone on a line
    with_formulas = FORMULA_MARKER.sub(lambda marker: formulas.get(marker[0], marker[0]), with_markers)
    text = element("div", "prose", *parse(with_formulas))
    for code in text.select("pre > code[class^=language-]"):
        language = code["class"][0].removeprefix("language-")
        next(code.parents).replace_with(parse(highlight(code.get_text(), language)))
    for heading in text.find_all(HEADINGS):
        heading.attrs.setdefault("id", heading.get_text().replace(" ", "-"))
    return text


def without_links(tag: Tag) -> str:
    """The HTML inside a tag, fit to go inside a link, as in a list of contents."""
    tag = copy(tag)
    for link in tag.select("a"):
        link.unwrap()
    for image in tag.select("img"):
        image.extract()
    return tag.decode_contents().strip()


def data_url(mime: str, data: str) -> str:
    return f"data:{mime};base64,{''.join(data.split())}"


def localise(text: Tag, notebook: Path, images: set[str]) -> Tag:
    """Embed local `images`, point links to notebooks at their pages, and make other local links text."""
    for image in text.select("img[src]"):
        source = str(image["src"])
        if not REMOTE.match(source):
            with reported(f"{notebook} shows the image {source}", "restore it or remove it", OSError):
                data = base64.b64encode((notebook.parent / unquote(source)).read_bytes()).decode()
            images.add(unquote(source))
            image["src"] = data_url(mimetypes.guess_type(source)[0] or "image/png", data)
        elif not source.startswith("data:"):
            print(f"  {source} needs a network: save it beside the notebook to have it embedded.")
    for link in text.select("a[href]"):
        address, mark, anchor = str(link["href"]).partition("#")
        target = Path(unquote(address))
        if not address or REMOTE.match(address):
            continue
        if target.suffix == ".ipynb":
            link.attrs = {"href": f"{quote(target.stem)}.html{mark}{anchor}", "data-lesson": target.stem}
        else:
            link.unwrap()
    return text
