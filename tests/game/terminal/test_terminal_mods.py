"""A ruleset's own figures, words, stages and options, in the terminal."""

import re

import pytest

from game.session.session import COUNTDOWN_TICKS
from tests.support.desktop import wait_for
from tests.support.dojo import install_dojo, plan
from tests.support.terminal import DOWN, ENTER, ESC, LEFT, RIGHT, UP, Player

WIDE = (80, 24)
END = "\x1b[F"


@pytest.fixture(autouse=True)
def _dojo(home):
    install_dojo(home)


def playing(*game, size=WIDE, locks=0):
    """Without colour, so that the stack, the piece and the ghost each have their own marks."""
    player = Player(size, color=False)
    player.app.go.start(plan(*game))
    player.frames(COUNTDOWN_TICKS + 1)
    return drop(player, locks)


def drop(player, locks=1):
    for _ in range(locks):
        player.send(" ")
        player.frames(2)
        assert player.text
    return player


def column(player):
    """The words to the left of the board."""
    (frame,) = player.app.current.scene.frames(player.canvas)
    return " ".join(re.findall(r"[\w:/.–]+", " ".join(line[: frame.x] for line in player.lines[: frame.bottom - 1])))


def stack_cells(player):
    return player.text.count("▓▓")


def choose(player, label, value):
    menu = player.app.current.menu
    player.send(DOWN * (([row.label for row in menu.items].index(label) - menu.focus) % len(menu.items)))
    for _ in range(30):
        if re.search(rf"▸ {label} *‹ +{value} +›", player.text):
            return
        player.send(RIGHT)
    pytest.fail(player.text)


def test_the_panel_has_labels_targets_and_a_clock_that_comes_and_goes():
    player = playing()
    assert column(player) == "HOLD BELT White BEST – THROWS 0/8"
    assert column(drop(player, 2)) == "HOLD Off BELT Brown BEST Brown THROWS 4/8 NIGHT 1:17.0"
    assert column(drop(player)) == "HOLD BELT Black BEST Black THROWS 6/8"


def test_words_take_the_place_of_the_title_for_a_while_and_outlast_a_pause():
    player = playing()
    player.send("p")
    player.frames(600)
    player.send("p")
    assert player.lines[-1].strip() == "Bow first"
    player.frames(600)
    assert player.lines[-1].strip() == "Standard · Dojo"


def test_long_words_come_a_line_at_a_time():
    words = "Keep your back straight and your stack flat at all times"
    player, shown = playing("dojo", "marathon", {"triggers.greet.say": words}, size=(40, 22)), []
    for _ in range(2):
        shown.append(player.lines[-1].strip())
        player.frames(300)
    assert " ".join(re.sub("[╰─╯]", "", line).strip() for line in shown) == words


def test_words_hide_no_figure_in_the_smallest_terminal():
    player = playing("missions", "marathon", {"counters.task": 7, "counters.need": 0}, size=(40, 22), locks=1)
    assert "without hold" in player.lines[-1]
    assert column(player).endswith(f"SCORE {player.seat.score:,}".replace(",", " "))


def test_the_results_give_the_last_words_once_and_the_figures():
    player = playing(size=(40, 22), locks=4)
    card = " ".join(" ".join(line[10:30] for line in player.lines[1:-1]).split())
    assert card.startswith("Game over The master has seen enough of you Belt Black New best!")
    assert "Belt Black Throws 8/8 Score" in card
    assert not re.search(r"\w", player.lines[-1])


def test_words_from_before_a_top_out_are_not_given_as_its_reason():
    player = playing("missions")
    player.top_out()
    assert "Clear 4" not in player.text


def test_a_stage_takes_the_ghost_the_previews_the_hold_and_the_stack_out_of_sight():
    def sights():
        return "░░" in player.text, player.text.count("Off"), stack_cells(player)

    player = playing(locks=1)
    frames = player.app.current.scene.frames(player.canvas)
    player.frames(60)
    assert sights() == (True, 0, 4)
    drop(player)
    assert sights() == (False, 2, 8)
    player.frames(60)
    assert (sights(), player.app.current.scene.frames(player.canvas)) == ((False, 2, 0), frames)
    drop(player)
    assert sights() == (True, 0, 12)


def test_versus_shows_a_figure_without_a_stump_of_its_title():
    player = Player(WIDE).start("missions", "versus", seats=2)
    assert (player.lines[-3].count(" 4 lines"), "…" in player.lines[-3]) == (2, False)


def test_versus_says_whose_game_a_trigger_ended():
    player = Player(WIDE).start("combo", "versus", seats=2)
    player.top_out("w")
    assert "Player 1: Every piece must clear a line" in [text for text, _ in player.app.current.flow.dialog.lines]


def test_each_choice_of_an_option_has_its_own_records():
    player = Player()
    choose(player, "Mode", "Drill")
    choose(player, "Well", "Narrow")
    player.send(UP * 3 + ENTER)
    player.frames(COUNTDOWN_TICKS + 1)
    player.top_out()
    best = f"Best {player.seat.score}"
    player.send(ESC)
    choose(player, "Well", "Narrow")
    assert best in player.text
    player.send(LEFT)
    assert "Best" not in player.text.split("╯")[1]
    player.app.go.show_records()
    assert "No results" in player.text
    choose(player, "Well", "Narrow")
    assert "No games" not in player.text


def test_a_choice_is_kept_on_continue_and_on_restart():
    playing("modern", "drill", {"options.well.value": 1}, locks=1).app.go.show_home()
    player = Player(WIDE)
    assert "Go on with drill, modern rules. Well: Narrow" in player.text
    player.send(ENTER)
    wait_for(lambda: player.frames(1) or "Paused" in player.text)
    assert (player.seat.pieces, player.seat.grid.width) == (1, 6)
    player.send("r")
    assert (player.seat.pieces, player.seat.grid.width) == (0, 6)
    assert "Drill · Well: Narrow" in player.text


def test_the_menu_offers_the_levels_at_which_a_formula_changes_gravity(home):
    formula = "steps(level, [1, 5, 12], [60, 20, 5])"
    (home / "rules" / "steps.toml").write_text(
        f'extends = "modern"\nname = "Steps"\ngravity.frames_per_row = "{formula}"'
    )
    player = Player()
    choose(player, "Rules", "Steps")
    assert player.app.choices.solo.levels == [1, 5, 12]
    choose(player, "Start level", "12")
    player.send(UP * 3 + ENTER)
    assert player.seat.level == 12
    player.app.go.show_home()
    choose(player, "Rules", "Dojo")
    assert "Start level" not in player.text


def test_practice_shows_the_counters_and_undo_takes_them_back():
    player = playing("dojo", "practice", locks=2)
    assert column(player).startswith("HOLD Off BELT Brown THROWS 4/8")
    player.send("u")
    assert column(player).startswith("HOLD BELT Green THROWS 2/8")


def test_no_stage_fades_the_stack_in_practice():
    player = playing("dojo", "practice", locks=2)
    player.frames(60)
    assert (player.seat.stage, stack_cells(player)) == ("dark", 8)


def test_practice_offers_no_hold_to_fill_in_a_stage_without_one():
    player = playing("dojo", "practice", locks=2)
    player.send("e")
    assert [row.label for row in player.app.current.menu.items][-3:] == ["Next 6", "Type a queue", "Done"]


def test_practice_says_why_a_trigger_ended_it_and_can_undo_that():
    player = playing("dojo", "practice", locks=4)
    assert "The master has" in player.text
    player.frames(60)
    player.send("u")
    assert (player.seat.over, player.seat.counters) == (False, {"belt": 3})


def test_a_hint_fits_beside_the_figures_in_the_smallest_terminal():
    player = playing("missions", "practice", size=(40, 22))
    player.send("h")
    wait_for(lambda: player.frames(1) or "()" in player.text)
    assert re.fullmatch(r"HOLD TASK 4 lines PROGRESS 0/4 GRAVITY Off HINT .* onto the marks\.", column(player))


def test_the_viewer_follows_the_stage_and_the_figures_in_both_directions():
    player = playing(locks=4)
    player.frames(60)
    player.send(DOWN * 2 + ENTER)
    wait_for(lambda: player.frames(1) or "REPLAY" in player.text)
    player.send(END + LEFT * 2)
    assert ("Brown" in player.text, player.text.count("Off")) == (True, 2)
    player.send(LEFT)
    assert ("Green" in player.text, player.text.count("Off"), stack_cells(player)) == (True, 0, 4)
