"""What a state looks like. A board and a figure both draw from this, and so they cannot disagree.

A point of the plane is written x + iy wherever that makes the geometry plainer.
"""

from itertools import islice
from typing import Any, NamedTuple

from ..colours import NAMED
from ..core.games import Game, State
from ..core.limits import LimitError
from ..core.reading import brief
from ..core.rule_checks import one_argument_remedy
from ..core.shapes import DEFAULT_SIZES, Point, Shape

MOST_COINS = 120  # a larger heap is shown as a number
MOST_SHAPES = 20_000  # in the picture of one state
INK = "#1A1A1A"
OUTLINE = 0.022  # the width of the line round a circle or a square
SIDES = {"blue": "L", "red": "R"}
DASHES = (0.14, 0.07)  # the lengths of a dash and of a gap
LETTER_WIDTH = 0.62  # as a share of the height, for an average letter
Box = tuple[float, float, float, float]  # left, bottom, right and top


def shapes_of(game: Game, state: State) -> list[Shape]:
    """The picture of a state. If the function that draws it is at fault, the error says how."""
    try:
        shapes = list(islice(game.picture(state), MOST_SHAPES + 1))
    except Exception as error:
        cause = f"{type(error).__name__} ({error})"
        remedy = one_argument_remedy(game.picture) or "it must yield Shapes"
        raise ValueError(f"{_picture_of(game, state)} raised {cause}: {remedy}.") from error
    if len(shapes) > MOST_SHAPES:
        raise LimitError(
            f"{_picture_of(game, state)} is too large to draw, as the limit is {MOST_SHAPES:,} shapes: "
            "choose a smaller state."
        )
    for shape in shapes:
        if not isinstance(shape, Shape):
            raise TypeError(f"{_picture_of(game, state)} holds {brief(shape)}: it must yield only Shapes.")
    return shapes


def _picture_of(game: Game, state: State) -> str:
    return f"The picture of {game} for the state {brief(state)}"


class Look(NamedTuple):
    """All that is seen of a `Shape`."""

    kind: str
    points: tuple[Point, ...]
    size: Any
    colour: str = "black"
    text: str = ""
    dashed: bool = False

    @classmethod
    def of(cls, shape: Shape, partisan: bool) -> "Look":
        """In a partisan game, colour is not the only sign of an owner: there are letters, and dashes."""
        side = SIDES.get(shape.colour, "") if partisan else ""
        dashed = shape.kind == "line" and side == "R"
        return cls(shape.kind, shape.points, shape.size, shape.colour, str(shape.text) or side, dashed)

    @property
    def box(self) -> Box:
        """The smallest upright rectangle that holds the shape."""
        xs, ys = zip(*self.points, strict=True)
        half = self.size / 2
        return min(xs) - half, min(ys) - half, max(xs) + half, max(ys) + half

    @property
    def room(self) -> Box:
        """The same, for the shape together with its text."""
        if not self.text:
            return self.box
        x, y, height = self.lettering
        half_width = LETTER_WIDTH * height * len(self.text) / 2
        return around([self.box, (x - half_width, y - height / 2, x + half_width, y + height / 2)])

    @property
    def ink(self) -> str | None:
        """The colour of the text, or None if that is written on the page itself."""
        return None if self.kind in ("line", "text") else NAMED[self.colour][1]

    @property
    def lettering(self) -> tuple[float, float, float]:
        """The centre of the text, and its height."""
        if self.kind == "line":
            place = self._beside_line()
            return place.real, place.imag, DEFAULT_SIZES["text"]
        left, bottom, right, top = self.box
        share = 1 if self.kind == "text" else min(0.6, 1.3 / max(1, len(self.text)))  # long text must fit
        return (left + right) / 2, (bottom + top) / 2, share * self.size

    def _beside_line(self) -> complex:
        """Outside a curve. Under a straight line, or on its right if it is upright."""
        points = [complex(*point) for point in self.points]
        before = points[(len(points) - 1) // 2]
        after = points[len(points) // 2]
        middle = (before + after) / 2
        outward = middle - (points[0] + points[-1]) / 2
        if abs(outward) < 0.01:
            across = 1j * (points[-1] - points[0])  # multiplying by i turns a direction through a right angle
            outward = min(across, -across, key=lambda way: (way.imag, -way.real)) or 1
        direction = outward / abs(outward)
        half_width = LETTER_WIDTH * DEFAULT_SIZES["text"] * (len(self.text) - 1) / 2
        clearance = 0.6 * DEFAULT_SIZES["text"]
        distance: float = self.size / 2 + clearance + half_width * abs(direction.real)
        return middle + distance * direction

    def as_json(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "points": self.points,
            "size": self.size,
            "text": self.text,
            "fill": NAMED[self.colour][0],
            "ink": self.ink,
            "dashes": DASHES if self.dashed else None,
            "box": _rounded(self.box),
            "room": _rounded(self.room),
            "lettering": _rounded(self.lettering),
        }


def around(boxes: list[Box]) -> Box:
    """The smallest box that holds all of these."""
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    return min(lefts), min(bottoms), max(rights), max(tops)


def _rounded(numbers: tuple[float, ...]) -> list[float]:
    return [round(number, 3) for number in numbers]
