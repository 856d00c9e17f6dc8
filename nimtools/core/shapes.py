"""How a game says what its states look like, and where its moves are clicked."""

from dataclasses import KW_ONLY, dataclass, field
from math import inf, isfinite
from numbers import Real
from typing import Any

from ..colours import NAMED
from .errors import plain_errors
from .reading import brief

DEFAULT_SIZES = {"circle": 0.9, "square": 0.9, "line": 0.12, "text": 0.44}
PLACES = {
    "circle": "one point (x, y)",
    "square": "one point (x, y), or two for a rectangle",
    "line": "two or more points (x, y)",
    "text": "one point (x, y)",
}
Point = tuple[float, float]


@dataclass(frozen=True)
class Shape:
    """One thing in the picture of a state, which `play` and `plot_position` show. See `Game.draw`.

    Parameters
    ----------
    kind
        "circle", "square" or "line"; or "text", for words alone, such as a coordinate.
    at
        The centre (x, y), with y upward. For a line, it is two or more points. A square that is given two
        centres becomes the rectangle that covers both, as a domino does.
    to
        The option that a click on the shape moves to. Leave it out, or give `...`, for no click.
        A dict `{option: name}` lists the moves that the shape takes part in: each is played by choosing all
        the shapes that list it.
    move
        What a player would call the click, such as "turn coin 3". A screen reader says it. Where `to` is a
        dict, which names its own moves, this is the name of the piece.
    text
        A few characters to write on the shape, or beside a line.
    colour
        "gold", "white", "grey", "cream", "brown", "black", "blue", "red" or "green".
    size
        A diameter or side, which is 0.9 unless given; a line's thickness, which is 0.12; or the height
        of a text, which is 0.44.

    Examples
    --------
    >>> Shape("circle", (2, 0), text="H", to="HTT", move="turn coin 3").to
    'HTT'

    References
    ----------
    Lesson 11 draws a game of your own, and docs/boards.md has more examples.
    """

    kind: str
    at: Any
    _: KW_ONLY
    to: Any = ...
    move: str = ""
    text: str = ""
    colour: str = "gold"
    size: float | None = None
    points: tuple[Point, ...] = field(init=False, repr=False, compare=False)  # `at`, as it has been read

    @plain_errors
    def __post_init__(self) -> None:
        if self.kind not in PLACES:
            raise ValueError(
                f'A shape is a "circle", a "square", a "line" or "text", not {brief(self.kind)}.'
            )
        if self.colour not in NAMED:
            raise ValueError(f"There is no colour {brief(self.colour)}: choose from {', '.join(NAMED)}.")
        self._check_move_names()
        size = DEFAULT_SIZES[self.kind] if self.size is None else float(self.size)
        if not size > 0:  # `size <= 0` would let NaN through
            raise ValueError(f"A shape's size must be above 0, not {self.size}.")
        # A frozen dataclass refuses `self.size = size`.
        object.__setattr__(self, "size", size)
        object.__setattr__(self, "points", self._read_points())

    def _check_move_names(self) -> None:
        several = isinstance(self.to, dict)
        names = self.to.values() if several else [self.move]
        for name in names:
            if not isinstance(name, str) or (several and not name):
                raise TypeError(f'{brief(name)} cannot name a move: give words, such as "turn coin 4".')

    def _read_points(self) -> tuple[Point, ...]:
        try:
            is_one_point = isinstance(self.at[0], int | Real)  # `int` is there as it is quick to test
            pairs = [self.at] if is_one_point else self.at
            points = tuple((round(float(x), 3), round(float(y), 3)) for x, y in pairs)
        except (TypeError, ValueError, LookupError):
            points = ()
        fewest = 2 if self.kind == "line" else 1
        most = {"line": inf, "square": 2}.get(self.kind, 1)
        if not fewest <= len(points) <= most or not all(isfinite(x + y) for x, y in points):
            raise ValueError(f"A {self.kind} is placed at {PLACES[self.kind]}, not at {brief(self.at)}.")
        return points
