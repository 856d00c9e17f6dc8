"""The thermograph of a game: both players' stops, plotted against the tax."""

from fractions import Fraction
from typing import Any

from matplotlib.axes import Axes

from ..colours import GREY, LOST, MARK, WON
from ..core.errors import plain_errors
from ..core.limits import LimitError
from ..core.reading import brief, flag, shorten
from ..solve.partisan import cooling
from ..solve.partisan.cooling import Line
from ..solve.partisan.value import Value, arithmetic
from .canvas import axes
from .looks import INK

# Several games are told apart by the colour and the dashes of their lines.
STYLES = [(INK, "-"), (WON, "--"), (LOST, "-."), (MARK, ":"), (GREY, (0, (6, 2, 1, 2, 1, 2)))]


@plain_errors
def plot_thermograph(game: Any, ax: Axes | None = None, *, scaffolds: bool = False) -> Axes:
    """Draw a game's thermograph: its two walls and its mast, with each corner labelled (score, tax).

    As in the books, the tax runs upward and positive scores lie to the left, on Left's side.

    Parameters
    ----------
    game
        A `Value`, or anything that `Value` reads, such as a position. Or a list of up to five of them.
    ax
        Matplotlib axes to draw on. A new figure is made unless they are given.
    scaffolds
        True to show how the walls are made. The options' thermographs are drawn faintly behind, and the two
        scaffolds are dashed, and go on past the point at which they cross.

    Returns
    -------
    The axes.

    Examples
    --------
    >>> plot_thermograph("{4 | 1}").get_title()
    '{4 | 1}: mean 5/2, temperature 3/2'

    References
    ----------
    Lesson 17 draws thermographs by hand, and then by program.
    """
    games = list(map(Value, game)) if isinstance(game, list | tuple) else [Value(game)]
    if not 1 <= len(games) <= len(STYLES):
        raise LimitError(f"{brief(game)} is {len(games)} games: one figure shows from 1 to {len(STYLES)}.")
    options = (
        [option for each in games for option in each.left + each.right]
        if flag(scaffolds, "scaffolds")
        else []
    )
    hottest = max(max(float(each.temperature), 0) for each in games + options)
    top = Fraction(1.3 * hottest or 1)
    ax = axes(ax, 8, 3.4)

    for option in options:
        _outline(ax, option, top, color=GREY, linewidth=1, alpha=0.6)
    for each, (colour, dashes) in zip(games, STYLES, strict=False):
        if options and not each.form.is_compact:
            with arithmetic():
                left, right = cooling.scaffolds(each.form)
            _plot(ax, left, top, color=WON, linestyle="--", label="Left's scaffold")
            _plot(ax, right, top, color=LOST, linestyle=":", label="Right's scaffold")
        name = shorten(str(each), 30) if len(games) > 1 else None
        _outline(ax, each, top, color=colour, linestyle=dashes, linewidth=2.2, label=name, zorder=3)
        _label_corners(ax, each, colour)

    if len(games) == 1:
        (only,) = games
        title = f"{shorten(str(only), 40)}: mean {only.mean}, temperature {only.temperature}"
        ax.set_title(title, parse_math=False)
    if ax.get_legend_handles_labels()[0]:
        ax.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    low, high = ax.dataLim.intervalx
    margin = max(0.15 * (high - low), 0.4 * float(top))  # room for the labels
    ax.set(xlim=(high + margin, low - margin), aspect="equal")  # so that a slanting wall is at 45°
    ax.set(xlabel="score (Left's side is positive)", ylabel="tax", ylim=(0, float(top)))
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def _plot(ax: Axes, line: Line, top: Fraction, **style: Any) -> None:
    taxes = [tax for tax in line if tax < top] + [top]
    ax.plot([float(cooling.score(line, tax)) for tax in taxes], list(map(float, taxes)), **style)


def _outline(ax: Axes, game: Value, top: Fraction, label: str | None = None, **style: Any) -> None:
    """The left wall goes on up as the mast, and the right wall ends at the foot of the mast."""
    walls = game.thermograph()
    _plot(ax, walls.left, top, label=label, **style)
    _plot(ax, walls.right, max(walls.right), **style)


def _label_corners(ax: Axes, game: Value, colour: str) -> None:
    """Each label is outside its wall. The corner at the foot of the mast is on both, and is labelled once."""
    walls = game.thermograph()
    corners = {(score, tax): "right" for tax, score in walls.left.items()}
    corners |= {(score, tax): "left" for tax, score in walls.right.items()}
    for (score, tax), alignment in corners.items():
        place = float(score), float(tax)
        words = f"({Value(score)}, {Value(tax)})" if tax else str(Value(score))
        offset = (8 if alignment == "left" else -8), 4
        ax.plot(*place, "o", color=colour, markersize=5, zorder=4, clip_on=False)
        label = ax.annotate(words, place, offset, textcoords="offset points", ha=alignment, size=11)
        label.set(color=colour, zorder=5)
        label.set_bbox({"facecolor": "white", "linewidth": 0, "pad": 1})  # so that no line runs through it
