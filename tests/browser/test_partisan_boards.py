"""Partisan games on the board, against a search that knows no theory."""

import random
from functools import cache

import pytest
from playwright.sync_api import expect
from support.boards import COPY, PLAY_OUT, domineering, frogs, log_of, mount, offered, rectangle, tower

from nimtools import Move, explain, kayles, nim, play

OTHER = {"L": "R", "R": "L"}


def legal_moves(position, side):
    """Each move's text, and the position that it leaves."""
    found = [
        Move(position, index, option)
        for index, (game, state) in enumerate(position.parts)
        for option in game.options_for(state, side)
    ]
    return {repr(move): move.after for move in found}


@cache
def wins(position, side):
    return any(not wins(after, OTHER[side]) for after in legal_moves(position, side).values())


STARTS = [
    tower("LR") + tower("LR") - tower("L"),
    tower("LRRL") + tower("RLL") - tower("LR") + nim(2),
    kayles(6) + frogs("LL.RR") + tower("RL"),
    domineering(rectangle(3, 4)),
    domineering(rectangle(2, 3)) - domineering(rectangle(3, 3)) + nim(1),
    frogs("L.L.R") - frogs("L..RR"),
]


@pytest.mark.parametrize("number", range(len(STARTS)))
@pytest.mark.parametrize("side", "LR")
def test_offers_hints_and_replies_agree_with_a_plain_search(page, number, side):
    start = STARTS[number]
    rng = random.Random(f"{number} {side}")
    for first, use_hints in (("you", True), ("you", False), ("opponent", True), ("opponent", False)):
        board = mount(page, play(start, side=side, first=first, maths=True))
        game = board.evaluate(PLAY_OUT, [use_hints, [rng.randrange(1000) for _ in range(9)]])
        position = start
        to_move = side if first == "you" else OTHER[side]
        turns = iter(game["turns"])
        for player, text in game["log"]:
            legal = legal_moves(position, to_move)
            winning = {name for name, after in legal.items() if not wins(after, OTHER[to_move])}
            assert player == ("You" if to_move == side else "Computer")
            if player == "You":
                turn = next(turns)
                assert set(turn["offered"]) == set(legal)
                assert turn["hint"] in winning if winning else not turn.get("hint")
            elif winning:
                assert text in winning
            position = legal[text]
            to_move = OTHER[to_move]
        assert not legal_moves(position, to_move)
        assert ("You win" in game["status"]) == (to_move != side)


def test_a_row_of_pins_may_be_cut_at_either_end(page):
    board = mount(page, play(tower("LR") + kayles(7), opponent="human", maths=True))
    board.get_by_role("button", name="pin 6 (part 2)").click()
    expect(board.locator(".nt-maths tbody th")).to_have_text(["part 1", "part 2, pins 1–5", "part 2, pin 7"])
    expect(board.locator(".nt-maths td")).to_have_text(["1/2", "∗4", "∗", "1/2∗5"])


def test_the_side_changes_at_once_or_else_at_the_next_restart(page):
    board, copy = (mount(page, play(tower("LRL") + tower("RL"))) for _ in range(2))
    page.evaluate(COPY, [board.element_handle(), copy.element_handle()])
    board.get_by_label("Your side").select_option("R")
    for each in (board, copy):
        expect(each.get_by_role("status")).to_have_text("Your move, as Right.")
        assert offered(each) == {"part 1: LRL → L", "part 2: RL → ''"}
    board.get_by_role("button", name="cut edge 2 (part 1)").click()
    expect(board.locator(".nt-log li")).to_have_count(2)
    board.get_by_label("Your side").select_option("L")
    expect(board.get_by_role("status")).to_contain_text("as Right. You will be Left when you press Restart.")
    board.get_by_role("button", name="Restart").click()
    expect(board.get_by_role("status")).to_have_text("Your move, as Left.")


def test_two_people_are_named_by_their_sides(page):
    board = mount(page, play(tower("LL"), opponent="human"))
    board.get_by_role("button", name="cut edge 2").click()
    assert log_of(board) == ["Left: cut edge 2"]
    expect(board.get_by_role("status")).to_contain_text("Right has no move. Left wins!")
    expect(board.locator(".nt-caption")).to_be_empty()


def test_pieces_are_lettered_and_a_negative_exchanges_them(page):
    board = mount(page, play(tower("LRR") - tower("LR"), maths=True))
    expect(board.locator("svg text")).to_have_text(list("LRRRL"))
    expect(board.locator(".nt-maths td")).to_have_text(["1/4", "−1/2", "−1/4"])
    expect(board.locator(".nt-conclusion")).to_contain_text("Right wins")


def test_a_domino_is_placed_by_its_two_squares_and_the_pieces_are_tagged(page):
    board = mount(page, play(domineering(rectangle(2, 4)), opponent="human"))
    squares = board.locator("[data-piece]")
    squares.nth(2).click()
    expect(squares.nth(4)).to_be_disabled()  # it lies beside the first, and Left plays upright
    squares.nth(3).click()
    expect(board.locator(".nt-tag:visible")).to_have_count(0)
    board.get_by_label("Show the maths").check()
    expect(board.locator(".nt-tag:visible")).to_have_text(["1", "2"])
    expect(board.locator(".nt-maths td")).to_have_text(["1", "±1", "{2 | 0}"])


def test_pictures_stand_side_by_side_and_stay_put_as_the_turn_changes(page):
    board = mount(page, play(domineering(rectangle(4, 1)) + domineering(rectangle(1, 4)), opponent="human"))

    def corners():
        boxes = [picture.bounding_box() for picture in board.locator("svg").all()]
        return [(box["x"], box["y"]) for box in boxes]

    before = corners()
    assert before[0][0] < before[1][0]
    board.locator("[data-move]").first.click()
    assert corners() == before


def test_an_impartial_board_has_no_sides(page):
    expect(mount(page, play(nim(2), side="R")).get_by_label("Your side")).to_have_count(0)


def test_what_a_partisan_board_refuses():
    with pytest.raises(ValueError, match="side cannot be 'up'"):
        play(tower("L"), side="up")
    with pytest.raises(ValueError, match="cannot know its side"):
        play(tower("L"), opponent=print)


def test_explain_breaks_no_value_across_lines_however_narrow_the_page(page):
    page.set_content(explain("{{5/2 | 1/4}, 1/8 | {-1/2 | -3}, 7/4}")._repr_html_())
    broken = r"""() => {
      const found = [];
      const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
      while (walker.nextNode()) {
        for (const value of walker.currentNode.data.matchAll(/\{[^{}]*\|[^{}]*\}|\d+\/\d+/g)) {
          const range = new Range();
          range.setStart(walker.currentNode, value.index);
          range.setEnd(walker.currentNode, value.index + value[0].length);
          found.push(range.getClientRects().length > 1);
        }
      }
      return found;
    }"""
    for width in range(200, 400, 10):
        page.set_viewport_size({"width": width, "height": 600})
        assert set(page.evaluate(broken)) == {False}
