"""Show the working: each part's mex, the binary columns, and the winning moves."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from ..colours import GREY, LOST
from ..core.games import Game, Move, Option, Part, Position, State, as_position, option_label
from ..core.limits import Job, LimitError, OutOfTurn, limits
from ..core.memory import one_question
from ..core.partisan_games import NAMES, PLAYERS, Player
from ..core.reading import as_html, label, shorten
from ..solve.loopy.values import Infinite, LoopyValue, in_order
from ..solve.misere.genus import Genus, genera
from ..solve.misere.quotient import Quotient
from ..solve.misere.race import quotient_to_show
from ..solve.partisan import names
from ..solve.partisan.reading import read
from ..solve.partisan.value import Value, arithmetic
from ..solve.tables import workings
from ..solve.theories import theory_of
from ..solving import best_move, grundy, job_of_solving, moves, winning_moves
from .simplifying import braces, listed, simplifying, simplifying_inside_out

MOST_PARTS_WORKED = 40  # the others share one row
MOST_OPTIONS_WORKED = 2_000  # a part that has more is not worked through
MOST_STAR_ADDED = 32  # a larger nimber stays beside the rest of a partisan total
MOST_SHOWN = 8  # options or winning moves listed before an ellipsis; twice as many values are
MOST_UNBROKEN = 30  # letters that are kept on one line
_NO_BREAK = "\u00a0"
# A value is written with braces, of which this matches up to two levels, or as a fraction.
_VALUE = re.compile(r"(∞?\{(?:[^{}]|\{[^{}]*\})*\}|−?\b\d{1,12}/\d{1,12}\b)")
_TOTAL_STYLE = f"border-top:2px solid {GREY};font-weight:bold"
_PARTISAN_HEADS = ["part", "Left can leave", "Right can leave", "as a game", "value"]
_PARTISAN_VERDICTS = {
    "L": "The sum is greater than 0, so the outcome is L: Left wins, whoever starts.",
    "R": "The sum is less than 0, so the outcome is R: Right wins, whoever starts.",
    "P": "The sum is 0, so the outcome is P: the player to move loses.",
    "N": "The sum is confused with 0, so the outcome is N: the player to move wins.",
}


class Row(NamedTuple):
    line: str  # the row as plain text
    cells: list[str]  # and as a table's first four cells
    last_cell: str  # which is HTML


@dataclass(frozen=True)
class Explanation:
    """The working for one position, as text or as a table. The last row is for the whole position."""

    title: str
    heads: list[str]
    rows: list[Row]
    conclusion: list[str]

    def __repr__(self) -> str:
        lines = [row.line for row in self.rows]
        return "\n".join([self.title, *lines, *self.conclusion]).replace(_NO_BREAK, " ")

    def _repr_html_(self) -> str:
        table = _html_row("th", self.heads[:-1], self.heads[-1])
        for row in self.rows:
            name, *others = row.cells
            style = _TOTAL_STYLE if row is self.rows[-1] else ""
            table += _html_row("td", [_unbroken(name), *others], row.last_cell, style)
        return (
            '<div class="tex2jax_ignore mathjax_ignore" style="overflow-x:auto">'
            f"<p><b>{_as_html_unbroken(self.title)}</b></p>"
            '<table style="border-collapse:collapse;margin:0 0 .6em;font-size:1em;table-layout:auto">'
            f"{table}</table><p>{'<br>'.join(map(_as_html_unbroken, self.conclusion))}</p></div>"
        )


@one_question
def explain(position: Position | Value | str, misere: bool = False) -> Explanation:
    """Solve a position, showing the working: each part's mex, the binary columns, and the winning moves.

    Parameters
    ----------
    position
        Made by calling a game, as in `nim(3, 4, 5)`. Parts after the 40th share one row. It may also
        be a `Value`, or a partisan game as text, such as "{0, -1, ^ | 2}".
    misere
        True if the last player to move loses. The working then gives each part's genus (lesson 8), and its
        class if the game's quotient is soon found (lesson 13).

    Returns
    -------
    The working, which prints as text and shows in a notebook as a table. The method is that of lesson 4.
    For a partisan position it gives each player's options, each part's value, and their sum (lesson 15).
    For text, or a small position of one or two parts, it also shows each dominated option deleted and each
    reversible one bypassed (lesson 16).

    Examples
    --------
    >>> from nimtools import nim
    >>> explain(nim(1, 2))
    nim(1, 2)
    01  heap 1: 1, options 0: mex {0} = 1
    10  heap 2: 2, options 0, 1: mex {0, 1} = 2
    11  nim-sum 3
    The nim-sum is not 0, so this is an N-position: the player to move wins.
    Winning move: heap 2: 2 → 1.
    """
    if isinstance(position, str):
        return _explain_typed(position, misere)
    position = as_position(position)
    # Asking the theory itself makes the games' memories this question's, so the calls below share them.
    verdict = theory_of(position, misere).outcome(position, job_of_solving(position, misere))
    title = shorten(repr(position), 300)
    if position.partisan:
        return _explain_partisan(title, position, verdict)
    if misere:
        return _explain_misere(f"{title} in misère play", position, verdict)
    return _explain_normal(title, position)


# Normal play


def _explain_normal(title: str, position: Position) -> Explanation:
    worked = [_worked(number, *part) for number, part in _first_parts(position)]
    rest = _other_parts(position)
    if rest.parts:
        worked.append((f"{len(rest.parts):,} more", "…", "the nim-sum of their values", grundy(rest)))
    total = grundy(position)
    width = max([1, *(value.bit_length() for *_, value in worked if isinstance(value, int))])
    total_bits = _bits(total, width)
    rows = []
    for name, options, reason, value in worked:
        bits = _bits(value, width)
        line = f"{bits}  {name}, options {options}: {reason} = {value}"
        rows.append(Row(line, [name, options, reason, str(value)], _columns(bits, total_bits)))
    line = f"{total_bits}  nim-sum {total}"
    rows.append(Row(line, ["nim-sum", "", "", str(total)], _columns(total_bits, total_bits)))

    best = best_move(position)
    is_infinite = isinstance(total, Infinite)
    if best and is_infinite:
        lines = ["The value is infinite, but a move reaches 0: this is an N-position.", _wins(best)]
    elif is_infinite:
        lines = ["The value is infinite, and no move reaches 0: this is a D-position, which is drawn."]
    elif best:
        lines = ["The nim-sum is not 0, so this is an N-position: the player to move wins.", _wins(best)]
    else:
        lines = ["The nim-sum is 0, so this is a P-position: the player to move loses."]
    return Explanation(title, ["part", "options", "mex of their values", "value", "binary"], rows, lines)


def _worked(number: int, game: Game, state: State) -> tuple[str, str, str, LoopyValue]:
    """A part's name, its options, the reason for its value, and that value."""
    part = Position(((game, state),))
    value = grundy(part)
    options = _options_to_work(game, state)
    if len(options) > MOST_OPTIONS_WORKED:
        reason = "from the game's theory"
    else:
        (working,) = workings(game, {state: options}, False, job_of_solving(part))
        reason = f"mex {_braces(working.option_values)}"
        if isinstance(value, Infinite):
            reason = f"options worth {_braces(working.option_values)}; lost beside no Nim heap, so its value"
    return _name(number, game, state), _listed(game, state, options), reason, value


def _bits(value: LoopyValue, width: int) -> str:
    return "-" * width if isinstance(value, Infinite) else f"{value:0{width}b}"


def _columns(bits: str, total_bits: str) -> str:
    """The binary digits, with the 1s of each odd column in bold and underlined."""
    marked = f'<b style="color:{LOST};text-decoration:underline">1</b>'
    pairs = zip(bits, total_bits, strict=True)
    digits = " ".join(marked if bit == total == "1" else bit for bit, total in pairs)
    return f'<span style="font-family:monospace;white-space:nowrap">{digits}</span>'


# Misère play. A genus or a quotient that is not soon found is left out, as the outcome does not need it.


def _explain_misere(title: str, position: Position, verdict: str) -> Explanation:
    job = job_of_solving(position, misere=True)
    quotient = quotient_to_show(position, job)

    def row(name: str, options: str, reason: str, genus: Genus | None, parts: Position) -> Row:
        its_class = str(quotient(parts)) if quotient else ""
        subject = f"{name}, options {options}" if options else name
        facts = [reason] if reason else []
        if genus:
            facts.append(f"genus {genus}")
        if its_class:
            facts.append(f"class {its_class}")
        line = f"{subject}: {'; '.join(facts) or '…'}"
        return Row(line, [name, options, reason, str(genus or "")], as_html(its_class))

    rows = []
    seconds = limits.seconds / 6
    for number, (game, state) in _first_parts(position):
        part = Position(((game, state),))
        options = _options_to_work(game, state)
        reason = ""
        genus = _genus_if_quick(part, job.turn(seconds))
        if not genus:
            seconds = limits.seconds / 200  # the other parts are likely to be as hard
        elif not options:
            reason = "no move, so 1"
        elif len(options) <= MOST_OPTIONS_WORKED:
            with suppress(LimitError, OutOfTurn):
                (working,) = workings(game, {state: options}, True, job.turn(seconds))
                reason = f"mex {_braces(working.option_values)} = {working.value}"
        rows.append(row(_name(number, game, state), _listed(game, state, options), reason, genus, part))
    rest = _other_parts(position)
    if rest.parts:
        rows.append(row(f"{len(rest.parts):,} more", "", "", None, rest))
    total = _genus_if_quick(position, job.turn(seconds))
    rows.append(row("the whole", "", "", total, position))
    heads = ["part", "options", "mex of their misère values", "genus", "class" if quotient else ""]
    return Explanation(title, heads, rows, _misere_conclusion(position, verdict == "P", total, quotient))


def _genus_if_quick(position: Position, turn: Job) -> Genus | None:
    with suppress(LimitError, OutOfTurn):
        return genera([position], turn)[0]
    return None


def _misere_conclusion(
    position: Position, lost: bool, total: Genus | None, quotient: Quotient | None
) -> list[str]:
    verdict = "a P-position: the player to move loses" if lost else "an N-position: the player to move wins"
    lines = []
    if quotient:
        heaps = "all heaps" if quotient.proof else f"heaps up to {quotient.checked:,}"
        size = f"{len(quotient.lost)} of its {quotient.order} are lost"
        lines.append(f"Classes multiply, in the quotient of {heaps}; {size}.")
        lines.append(
            f"The class {quotient(position)} is {'lost' if lost else 'not lost'}, so this is {verdict}."
        )
    else:
        if len(position.parts) > 1:
            lines.append("Misère values do not add, so the whole is solved as one.")
        if total:
            lines.append(f"The misère value of the whole is {total.misere}, so this is {verdict}.")
        else:
            lines.append(f"This is {verdict}.")
    if not lost:
        best = best_move(position, misere=True)
        lines.append(_wins(best) if best else "There is no move, so the other player made the last.")
    return lines


# Partisan play


def _explain_partisan(title: str, position: Position, verdict: str) -> Explanation:
    rows = [_partisan_part(number, *part) for number, part in _first_parts(position)]
    rest = _other_parts(position)
    if rest.parts:
        name = f"{len(rest.parts):,} more"
        rows.append(_partisan_row(name, "", "", "the sum of their values", _total(rest)))
    total = _total(position)
    rows.append(Row(f"sum {total}", ["sum", "", "", ""], _as_html_unbroken(total)))
    lines = [*_simplifying_if_small(position), _PARTISAN_VERDICTS[verdict]]
    for player in PLAYERS:
        best = best_move(position, player=player)
        if best:
            lines.append(f"{NAMES[player]}, moving first, wins. {_wins(best, player)}")
    return Explanation(title, _PARTISAN_HEADS, rows, lines)


def _simplifying_if_small(position: Position) -> list[str]:
    if len(position.parts) > 2 or any(
        len(_options_to_work(*part)) > 4 * MOST_SHOWN for part in position.parts
    ):
        return []
    left, right = ({Value(move.after).form for move in moves(position, player)} for player in PLAYERS)
    return (
        simplifying(names.in_order(left), names.in_order(right))
        if len(left | right) <= 2 * MOST_SHOWN
        else []
    )


def _explain_typed(text: str, misere: bool) -> Explanation:
    """The steps from a form, just as it was typed, to its canonical form."""
    value = Value(text)
    with arithmetic():
        written = read(text)
    if misere or not written.sides:
        return explain(value, misere)
    left, right = ([option.form for option in side] for side in written.sides)
    cells = listed(left) or "no move", listed(right) or "no move", braces(left, right), shorten(str(value))
    steps = list(simplifying_inside_out(written)) or ["No option is dominated or reversible."]
    return Explanation(
        shorten(text.strip(), 300), _PARTISAN_HEADS, [_partisan_row("the game", *cells)], steps
    )


def _partisan_part(number: int, game: Game, state: State) -> Row:
    value = shorten(str(Value(Position(((game, state),)))))
    if not game.partisan:
        name = f"{game.noun} {number}: {shorten(game.as_calls([state]))}"
        return _partisan_row(name, "", "", "impartial, so a nimber", value)
    left, right = (_values_of_options(game, state, player) for player in PLAYERS)
    name = _name(number, game, state) + (", players swapped" if game.is_negative else "")
    return _partisan_row(name, left or "no move", right or "no move", f"{{{left} | {right}}}", value)


def _partisan_row(name: str, left: str, right: str, reason: str, value: str) -> Row:
    return Row(f"{name}: {reason} = {value}", [name, left, right, reason], _as_html_unbroken(value))


def _values_of_options(game: Game, state: State, player: Player) -> str:
    forms = {Value(Position(game.parts(state, option))).form for option in game.options_for(state, player)}
    return _some([shorten(names.text(form)) for form in names.in_order(forms)], ", ")


def _total(position: Position) -> str:
    partisan = Value(Position(tuple((game, state) for game, state in position.parts if game.partisan)))
    nimber = Value(Position(tuple((game, state) for game, state in position.parts if not game.partisan)))
    can_be_added = partisan.form.is_compact or nimber.form.star <= MOST_STAR_ADDED
    terms = [partisan + nimber] if can_be_added else [partisan, nimber]
    return " + ".join(shorten(str(term), 200) for term in terms)


# What they share


def _first_parts(position: Position) -> Iterator[tuple[int, Part]]:
    return enumerate(position.parts[:MOST_PARTS_WORKED], 1)


def _other_parts(position: Position) -> Position:
    return Position(position.parts[MOST_PARTS_WORKED:])


def _options_to_work(game: Game, state: State) -> list[Option]:
    """One too many, if there are too many."""
    return list(islice(game.each_option(state), MOST_OPTIONS_WORKED + 1))


def _wins(best: Move, player: Player | None = None) -> str:
    """A sentence on all the winning moves, of which `best` is one."""
    try:
        wins = winning_moves(best.before, best.misere, player=player)
    except LimitError:
        return f"There are too many moves to try them all. One that wins is {_with_stop(repr(best))}"
    some = _some([shorten(repr(move), 200) for move in wins[: MOST_SHOWN + 1]], "; ")
    return _with_stop(f"{len(wins)} winning moves: {some}" if len(wins) > 1 else f"Winning move: {some}")


def _with_stop(moves: str) -> str:
    """Where states are written with dots, a full stop would read as one more of them."""
    return moves if "." in moves else f"{moves}."


def _name(number: int, game: Game, state: State) -> str:
    return f"{game.noun} {number}: {shorten(label(state))}"


def _listed(game: Game, state: State, options: list[Option]) -> str:
    labels = [option_label(game, state, option) for option in options[: MOST_SHOWN + 1]]
    return _some([_unbroken(shorten(text)) for text in labels], ", ") or "none"


def _braces(values: list[LoopyValue]) -> str:
    return "{" + _some(list(map(str, in_order(values))), ", ", 2 * MOST_SHOWN) + "}"


def _some(items: list[str], separator: str, most: int = MOST_SHOWN) -> str:
    return separator.join(items if len(items) <= most else [*items[: most - 1], "…"])


def _unbroken(text: str) -> str:
    """Short text, which a table should keep on one line."""
    return text.replace(" ", _NO_BREAK) if len(text) < MOST_UNBROKEN else text


def _as_html_unbroken(text: str) -> str:
    """A browser would break a line inside a value, after its bar or its slash. This forbids that."""
    html = ""
    for place, piece in enumerate(_VALUE.split(text)):
        is_value = place % 2 == 1
        if is_value and len(piece) < MOST_UNBROKEN:
            html += f'<span style="white-space:nowrap">{as_html(piece)}</span>'
        elif is_value:  # it is too long for a line, so it breaks between the values inside it
            html += piece[0] + _as_html_unbroken(piece[1:])
        else:
            html += as_html(piece)
    return html


def _html_row(tag: str, texts: list[str], last_cell: str, style: str = "") -> str:
    """Four cells of text, and a last one that is HTML already."""
    cells = ""
    for content, side in zip(
        [*map(_as_html_unbroken, texts), last_cell], ["left"] * 3 + ["right"] * 2, strict=True
    ):
        cells += f'<{tag} style="padding:.15em .6em;text-align:{side};font-size:1em;">{content}</{tag}>'
    return f'<tr style="{style}">{cells}</tr>'
