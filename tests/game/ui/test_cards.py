import pytest

from components.board import GARBAGE
from game.loading.find import installed
from game.loading.setup import load_setup
from game.profile.records import Records
from game.ui.cards import Shelf
from game.ui.catalog import Catalog
from game.ui.sketch import badge_of, sketch_of
from tests.support.terminal import Player


def full_shelf(kind, catalog=None):
    shelf = Shelf(kind, catalog or Catalog(), Records(print))
    while shelf.load_one(list(shelf.names)):
        pass
    return shelf


def test_every_shipped_ruleset_has_words_and_a_picture_of_its_own():
    shelf = full_shelf("Rules")
    cards = [shelf.loaded(name) for name in installed("rules")]
    assert all(card.text and card.sketch.cells for card in cards)
    assert len({(card.sketch.grid, card.sketch.cells) for card in cards}) == len(cards)


@pytest.mark.parametrize(
    ("mode", "badge", "garbage"),
    [("sprint", "40 lines", False), ("dig", "100 rows", True), ("survival", "Rising", True)],
)
def test_a_modes_picture_shows_its_aim_and_its_garbage(mode, badge, garbage):
    rules = load_setup(mode=mode).rules
    assert (badge_of(rules), GARBAGE in sketch_of(rules, mode).grid.rows[0]) == (badge, garbage)


@pytest.mark.parametrize(("width", "height", "hidden"), [(4, 4, 0), (64, 200, 100), (4, 200, 0), (64, 4, 0)])
def test_a_mod_of_any_size_gets_a_picture(write, width, height, hidden):
    board = f"board = {{width = {width}, height = {height}, hidden_rows = {hidden}}}"
    sketch = sketch_of(load_setup(write("odd.toml", f'extends = "modern"\n{board}')).rules, "odd")
    assert sketch.grid.width == width
    assert all(y < sketch.rows <= height for _, y in sketch.cells)


def test_a_broken_mode_shows_its_error_and_one_for_two_seats_is_left_out(write):
    write("home/modes/bad.toml", "[goal")
    write("home/modes/duel.toml", "versus.seats = 2")
    shelf = full_shelf("Mode")
    assert ("bad.toml:1" in shelf.loaded("bad").text, {"duel", "versus"} & set(shelf.names)) == (True, set())


def test_a_card_has_the_best_of_its_own_game():
    player = Player().start("candy")
    player.top_out()
    score = player.seat.score
    player.app.wind_up()
    shelf = full_shelf("Rules")
    assert (shelf.loaded("candy").best, shelf.loaded("modern").best) == (f"{score:,}", "")
