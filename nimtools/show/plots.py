"""Pictures of Grundy values: along the heaps, folded into rows, and on a grid."""

from collections.abc import Iterable
from math import ceil
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from ..colours import GREY, LOST, MARK, NAMED, WON
from ..core.errors import plain_errors
from ..core.games import Game
from ..core.heap_games import HeapGame, as_heap_game
from ..core.limits import Job, limits, refusal
from ..core.memory import one_question
from ..core.reading import brief, whole
from ..core.value_lists import LIST_NAME, game_or_values
from ..progress_bar import with_progress
from ..solve import tables
from ..solve.patterns import Listing, Period, Values
from ..solve.periods import heap_list, listing_of, period_of
from ..solve.theories import impartial_theory_of
from .canvas import POINTS_PER_INCH, axes
from .grids import job_of_grid, read_side

# Value 0 is the colour of a lost position; the others run from pale to dark blue.
_BLUES = ["#E4F2FA", "#7CC0E8", WON, "#0A2540"]
_SHADES = LinearSegmentedColormap.from_list("won", _BLUES).with_extremes(under=LOST)
_LEGEND: dict[str, Any] = {"ncols": 4, "frameon": False, "borderpad": 0}
_CELL_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2  # from its centre

OUTCOMES = "P", "N"  # of the values 0 and 1
HEAPS_FOR_A_PROOF = 2_000  # how far a period is looked for, however few heaps are shown
MOST_JOINED = 150  # heaps whose points are joined by a line
MOST_SHADED = 100  # periods; if there are more, only the first is shaded
MOST_NUMBERED = 1_000  # cells that have their values written in them
SMALLEST_NUMBERED = 8  # points, for the side of such a cell


class _Usual(int):
    """A last heap that the caller did not choose. A list of values is then shown whole."""


USUAL_PLOT = _Usual(60)
USUAL_FOLD = _Usual(119)


def convention(misere: bool) -> str:
    """The words that follow a game's name in a title."""
    return " in misère play" if misere else ""


def _between(low: float, number: float, high: float) -> float:
    """The number, moved into that range if it is outside."""
    return min(max(low, number), high)


@with_progress
def period_within(game: HeapGame | Values, n: int, listing: Listing) -> Period:
    """A proof may need more heaps than are shown; a conjecture uses only those that are."""
    proof_is_quick = (
        isinstance(game, HeapGame) and game.theorem and (game.subtraction_set or not listing.misere)
    )
    last = max(n, HEAPS_FOR_A_PROOF) if proof_is_quick else n
    return period_of(game, last, listing, Job(f"Looking for a period up to heap {last}", timed=False))


@with_progress
def _values(game: HeapGame | Values, n: int, listing: Listing) -> Values:
    job = Job(f"Listing the {listing.of} up to heap {n}", timed=False)
    return heap_list(game, n, listing, job).astype(np.int64)


def _kind(listing: Listing) -> str:
    if listing.outcomes:
        return "outcome"
    return "misère value" if listing.misere else "Grundy value"


@plain_errors
@one_question
def plot_values(
    game: HeapGame | Iterable[Any],
    n: int = USUAL_PLOT,
    *,
    log: bool = False,
    of: str = "values",
    misere: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """Plot the Grundy values of heaps 0 to `n`, marking the preperiod and each period.

    Parameters
    ----------
    game
        A game on heaps; or a list, array or Series of the values or outcomes of heaps 0, 1, 2, ...
    n
        The last heap. Unless given, it is 60 for a game, and the last that a list has.
    log
        True for a logarithmic axis of heap sizes, which suits a game that divides. No period is then marked.
    of
        "values", or "outcomes" to plot only which heaps are lost.
    misere
        True to plot misère values instead.
    ax
        Matplotlib axes to draw on. A new figure is made unless they are given.

    Returns
    -------
    The axes. Their title says whether the period is proved.

    Examples
    --------
    >>> from nimtools import subtraction
    >>> plot_values(subtraction(2, 4, 7), 30).get_title()
    'subtraction(2, 4, 7): period 3 from heap 8 (proved)'

    References
    ----------
    Lesson 3 defines the values, and lesson 5 their periods.
    """
    game = game_or_values(game)
    n = _last_heap(game, n)
    listing = listing_of(game, of, misere)
    values = _values(game, n, listing)
    heaps = np.arange(n + 1)
    ax = axes(ax, 9, 3.2)
    size = _between(1.5, 2600 / (n + 1), 42)
    lost_name = "lost" if listing.outcomes else "lost (value 0)"
    kinds = (values > 0, WON, "o", "won"), (values == 0, LOST, "s", lost_name)
    for chosen, colour, marker, name in kinds:
        if log:
            starts, ends = _runs(values)
            kept = chosen[starts]
            ax.hlines(values[starts][kept], starts[kept], ends[kept], colour, linewidth=7, label=name)
        else:
            ax.scatter(heaps[chosen], values[chosen], size, colour, marker=marker, lw=0, label=name, zorder=3)
    if log:
        ax.set_xscale("log")
        title = (str(game) if isinstance(game, HeapGame) else LIST_NAME) + convention(misere)
    else:
        found = period_within(game, n, listing)
        title = _headline(found)
        _mark_periods(ax, found, n)
        if n <= MOST_JOINED:
            ax.plot(heaps, values, color=GREY, linewidth=0.8)
        ax.set_xlim(-0.5 - n / 100, n + 0.5 + n / 100)
        ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    ax.yaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))
    ax.set(xlabel="heap size (logarithmic axis)" if log else "heap size", ylabel=_kind(listing))
    if listing.outcomes:
        ax.set_yticks([0, 1], OUTCOMES)
    ax.margins(y=0.12)
    ax.spines[["top", "right"]].set_visible(False)
    ax.set_title(title, parse_math=False, pad=24)
    marker_scale = max(1, (20 / size) ** 0.5)  # so that even tiny points can be seen in the legend
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), markerscale=marker_scale, **_LEGEND)
    return ax


def _runs(values: Values) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The first heap of each run of equal values, and the heap after its last.

    Heap 0 is left out, as a logarithmic axis has no place for it.
    """
    heaps = np.arange(len(values))
    differs_from_previous = values != np.roll(values, 1)
    starts = np.flatnonzero((heaps == 1) | ((heaps > 1) & differs_from_previous))
    ends = np.append(starts, len(values))[1:]
    return starts, ends


def _mark_periods(ax: Axes, found: Period, n: int) -> None:
    if found.preperiod is None or found.period is None:
        return
    if found.preperiod:
        end = min(found.preperiod, n + 1) - 0.5
        ax.axvspan(-0.5, end, facecolor="none", edgecolor="#C3C8D0", hatch="//", lw=0, label="preperiod")
    starts = range(found.preperiod, n + 1, found.period)
    if len(starts) > MOST_SHADED:
        starts = starts[:1]
    for turn, start in enumerate(starts):
        name = "one period" if turn == 0 else None
        end = min(start + found.period, n + 1) - 0.5
        ax.axvspan(start - 0.5, end, color=MARK, alpha=0.06 if turn % 2 else 0.2, lw=0, label=name)


@plain_errors
@one_question
def plot_period(
    game: HeapGame | Iterable[Any],
    n: int = USUAL_FOLD,
    width: int | None = None,
    *,
    of: str = "values",
    misere: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """Fold the Grundy values of heaps 0 to `n` into rows, like the lines of a page.

    When the width is a multiple of the period, the columns line up, and the heaps that break the period
    are lit in gold.

    Parameters
    ----------
    game
        A game on heaps; or a list, array or Series of the values or outcomes of heaps 0, 1, 2, ...
    n
        The last heap. Unless given, it is 119 for a game, and the last that a list has.
    width
        The number of heaps in a row. Unless given, it is the period, or 10 if none is found.
    of
        "values", or "outcomes" to show only which heaps are lost.
    misere
        True to show misère values instead.
    ax
        Matplotlib axes to draw on. A new figure is made unless they are given.

    Returns
    -------
    The axes. Their title says whether the period is proved.

    Examples
    --------
    >>> from nimtools import kayles
    >>> plot_period(kayles, 95).images[0].get_array().shape
    (8, 12)

    References
    ----------
    Lesson 5 is on periods, and lesson 6 proves that of Kayles.
    """
    game = game_or_values(game)
    n = _last_heap(game, n)
    listing = listing_of(game, of, misere)
    found = period_within(game, n, listing)
    if width is None:
        width = min(found.period or 10, n + 1)
    width = whole(width, "The width")
    if not 0 < width <= limits.moves:
        raise ValueError(f"A row cannot have width {brief(width)}: give a width from 1 to {n + 1}.")
    rows = n // width + 1
    folded = np.ma.masked_all(rows * width, dtype=np.int64)
    folded[: n + 1] = _values(game, n, listing)
    ax = axes(ax, _between(5.5, 0.5 * width + 1.5, 9), _between(2.2, 0.36 * rows + 1.3, 5.2))
    lines_up = found.period and width % found.period == 0
    lit = [heap for heap in found.exceptions if heap <= n] if lines_up else []
    places = [(heap % width, heap // width) for heap in lit]
    _cells(ax, folded.reshape(rows, width), origin="upper", aspect="auto", lit=places, listing=listing)
    ax.yaxis.set_major_formatter(lambda row, _: f"{round(row) * width:,}")
    ax.set(xlabel=f"heap size mod {width}", ylabel="first heap of the row")
    title = fill(_headline(found), 60)
    if len(lit) == 1:
        title += "\ngold: 1 heap that breaks the period"
    elif lit:
        title += f"\ngold: {len(lit)} heaps that break the period"
    ax.set_title(title, parse_math=False, size="medium")
    return ax


@plain_errors
@one_question
def plot_grid(game: Game, n: int | range = 15, *, misere: bool = False, ax: Axes | None = None) -> Axes:
    """Colour the Grundy value of `game(x, y)` for x and y from 0 to `n`. The lost positions are orange.

    Parameters
    ----------
    game
        A game on heaps, for which x and y are two heaps; or one whose state is a pair, such as `wythoff`.
    n
        The largest x and y; or the `range` that they run through, if that does not start at 0.
    misere
        True to show misère values instead.
    ax
        Matplotlib axes to draw on. A new figure is made unless they are given.

    Returns
    -------
    The axes.

    Examples
    --------
    >>> from nimtools import nim
    >>> int(plot_grid(nim, 7).images[0].get_array()[3, 5])
    6

    References
    ----------
    The value of two heaps is the nim-sum of their values (lesson 4). Lesson 7 has Wythoff's game.
    """
    side = read_side(n)
    if isinstance(game, Game) and not isinstance(game, HeapGame):
        axis_names = {"xlabel": "x", "ylabel": "y"}
        arguments = "x, y"
    else:
        game = as_heap_game(game)
        axis_names = {"xlabel": "first heap", "ylabel": "second heap"}
        arguments = "a, b"
    listing = Listing.read("values", misere)
    impartial_theory_of(game, misere)  # which refuses a game that has no Grundy values
    grid = tables.grid(game, side, misere, job_of_grid(game, side))
    inches = _between(4, 0.3 * len(side) + 1.7, 5.6)
    ax = axes(ax, inches, inches)
    _cells(ax, np.ma.array(grid), origin="lower", aspect="equal", lit=[], listing=listing)
    for axis in ax.xaxis, ax.yaxis:
        axis.set_major_formatter(lambda place, _: str(side.start + side.step * round(place)))
    ax.set(**axis_names)
    ax.set_title(f"{_kind(listing).capitalize()}s of {game}({arguments})", parse_math=False)
    return ax


def _cells(
    ax: Axes, grid: Any, origin: Any, aspect: Any, lit: list[tuple[int, int]], listing: Listing
) -> None:
    """A coloured cell for each value, with its number in it if there is room, or else a colour bar."""
    rows, columns = grid.shape
    norm = Normalize(0.5, max(int(grid.max()), 2))  # 0 falls under the range, and so has a colour of its own
    image = ax.imshow(grid, cmap=_SHADES, norm=norm, origin=origin, aspect=aspect, interpolation="nearest")
    squares: NDArray[Any] = np.reshape(lit, (-1, 1, 2)) + _CELL_CORNERS
    box = ax.get_position().transformed(ax.figure.transFigure)  # in pixels
    number_width = 0.3 + 0.5 * len(str(grid.max()))  # as a multiple of its height
    points = POINTS_PER_INCH / ax.figure.dpi * min(box.height / rows, box.width / columns / number_width)
    numbered = points >= SMALLEST_NUMBERED and grid.size <= MOST_NUMBERED
    gold = PolyCollection(list(squares), facecolor=NAMED["gold"][0], edgecolor="black", zorder=3)
    gold.set_linewidth(1.5 if numbered else 0)
    ax.add_collection(gold, autolim=False)
    for axis, count in ((ax.xaxis, columns), (ax.yaxis, rows)):
        step = 1 if count <= 17 else ceil(count / 12)
        axis.set_ticks(range(0, count, step))
    if not numbered and listing.outcomes:
        key = [Patch(color=LOST, label="lost"), Patch(color=_SHADES(norm(1)), label="won")]
        ax.legend(handles=key, loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
        return
    if not numbered:
        bar = ax.figure.colorbar(image, ax=ax, extend="min", ticks=MaxNLocator(integer=True), shrink=0.8)
        bar.set_label(f"{_kind(listing)} (orange is 0)")
        return
    ax.vlines(np.arange(columns - 1) + 0.5, -0.5, rows - 0.5, "white", linewidth=1)
    ax.hlines(np.arange(rows - 1) + 0.5, -0.5, columns - 0.5, "white", linewidth=1)
    for (y, x), value in np.ma.ndenumerate(grid):
        dark = (x, y) not in lit and (value == 0 or norm(value) > 0.52)
        text = OUTCOMES[value] if listing.outcomes else str(value)
        number = ax.text(x, y, text, size=min(13, 0.8 * points), ha="center", va="center_baseline")
        number.set(color="white" if dark else "black", zorder=4)


def _last_heap(game: HeapGame | Values, n: int) -> int:
    if isinstance(n, _Usual) and not isinstance(game, HeapGame):
        n = len(game) - 1
    n = whole(n, "The last heap")
    if not isinstance(game, HeapGame) and n >= len(game):
        raise ValueError(f"The list has no value for heap {brief(n)}, as it ends at heap {len(game) - 1}.")
    if n > limits.moves:
        raise refusal(f"Plotting {brief(n)} heaps", "moves")
    return n


def _headline(found: Period) -> str:
    if found.status == "not found":
        return f"{found.subject}: no {found.noun} found up to heap {found.checked:,}"
    return f"{found.claim} ({found.status})"
