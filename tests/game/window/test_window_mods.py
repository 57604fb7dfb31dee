"""A ruleset's own figures, words, stages and options, in the window."""

import pytest
from PIL import ImageChops

from tests.support.desktop import board_picture
from tests.support.dojo import install_dojo


@pytest.fixture(autouse=True)
def _dojo(home):
    install_dojo(home)


def texts(window):
    """All that is painted, in order, with a bar after each."""
    canvas, found = window.app.easel, []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(canvas, "text", lambda text, *_, **__: found.append(text))
        canvas.forget()
        window.picture()
    canvas.forget()
    return "".join(f"{text}|" for text in found if text)


def drop(window, locks=1):
    for _ in range(locks):
        window.x("key space")
        window.frames(2)
        window.picture()


def test_the_panel_and_the_words_follow_the_game(window):
    window.start("dojo")
    window.frames(1)
    assert all(part in texts(window) for part in ("|BELT|White|BEST|–|THROWS|0/8|NEXT|", "|Bow first|"))
    drop(window, 2)
    shown = ("|HOLD|Off|", "|THROWS|4/8|NIGHT|1:17.0|", "|NEXT|Off|", "|Lights out|")
    assert all(part in texts(window) for part in shown)
    window.frames(600)
    assert "Lights out" not in texts(window)


def test_the_results_give_the_last_words_and_the_figures(window):
    window.start("dojo")
    drop(window, 4)
    card = (
        "|The master has seen enough of you|Game over|Standard · Dojo|BELT|Black|New best!|BELT|Black|THROWS|8/8|SCORE|"
    )
    assert card in " ".join(texts(window).split())


def test_a_stage_hides_the_stack_and_the_ghost_until_it_ends(window):
    def is_bare():
        """Whether nothing bright lies in the lower half of the board."""
        picture = board_picture(window)
        return max(max(color) for _, color in picture.crop(low(picture)).getcolors(10**6)) < 90

    def low(picture):
        return 10, picture.height // 2, picture.width - 10, picture.height - 10

    window.start("dojo")
    assert not is_bare()  # the ghost
    drop(window, 2)
    window.frames(15)
    assert not is_bare()  # the stack, half faded
    window.frames(60)
    assert is_bare()
    window.x("key space")
    window.frames(60)
    cached = window.picture()
    window.app.easel.forget()
    assert (is_bare(), ImageChops.difference(cached, window.picture()).getbbox()) == (False, None)


def test_a_ghost_goes_while_its_piece_stands_still(window):
    window.start("dojo", {"drop.ghost": "seconds < 1"})
    window.frames(1)
    before = board_picture(window)
    window.frames(70)
    assert ImageChops.difference(before, board_picture(window)).getbbox()[1] > before.height * 0.8


def test_an_option_is_chosen_in_the_menu_and_has_its_own_records(window):
    window.x("key Down")
    window.until(lambda: window.x("key Right") or "|Drill|" in texts(window))
    window.x("key Down Down Right")
    assert "|Well|Narrow|" in texts(window)
    window.x("key Up Up Up Return")
    window.frames(200)
    window.x("key --delay 0" + " space" * 20)
    window.frames(60)
    score = window.match.seats[0].score
    window.x("key r")
    assert (window.match.over, window.match.rules.board.width) == (False, 6)
    window.app.go.show_records()
    assert all(part in texts(window) for part in ("|Well|Narrow|", f"|{score}|"))
    window.x("key Down Down Down Right")
    assert all(part in texts(window) for part in ("|Well|Usual|", "|No results here yet."))


def test_a_review_shows_the_hold_only_in_the_stages_that_have_one(window):
    window.start("dojo")
    drop(window, 4)
    window.frames(60)
    window.x("key v")
    window.until(lambda: type(window.screen).__name__ == "ReviewScreen")
    holds = []
    for move in range(4):
        window.screen.flow.go_to(move)
        holds.append("|HOLD|" in texts(window))
    assert holds == [True, True, False, True]
