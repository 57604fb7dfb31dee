import threading

from game.bots.entrant import Entrant, load_bot


def start_versus(window, *bots, **changes):
    entrants = tuple(Entrant(load_bot(bot)) if isinstance(bot, str) else bot for bot in bots)
    window.start(mode="versus", changes=changes, countdown=0, bots=entrants)
    window.until(lambda: window.picture() and hasattr(window.screen, "session"))
    window.frames(90)


def test_two_players_share_the_keyboard(window):
    start_versus(window, None, None, **{"randomizer.pieces": ["O"]})
    window.x("key --delay 0 a Right a w Up")
    window.frames(2)
    assert [seat.board[0] for seat in window.match.seats] == ["..##......", ".....##..."]


def test_rounds_lead_to_a_winner_and_a_rematch_starts_afresh(window):
    start_versus(window, None, "easy")
    for wins in (1, 2):
        window.frames(90)
        window.x("key --delay 0" + " space" * 25)
        window.frames(60)
        assert window.screen.session.series.wins(1) == wins
        window.picture()
        title = window.screen._overlay.title
        window.x("key Return")
    assert (title, window.screen.session.series.played) == ("Easy wins!", 0)


def test_pause_stops_the_bot_too(window):
    start_versus(window, None, "expert")
    bot = window.match.seats[1]
    window.until(lambda: bot.pieces >= 2)
    window.x("key p")
    before = bot.pieces, bot.cells
    window.frames(300)
    assert (bot.pieces, bot.cells) == before


def test_the_game_goes_on_while_a_bot_thinks(window, monkeypatch):
    from game.bots.search_policy import SearchPolicy

    choose, done = SearchPolicy.choose, threading.Event()
    monkeypatch.setattr(SearchPolicy, "choose", lambda *arguments: done.wait(30) and choose(*arguments))
    start_versus(window, None, "hard")
    window.x("key space")
    window.frames(120)
    assert [seat.pieces for seat in window.match.seats] == [1, 0]
    done.set()
    window.until(lambda: window.match.seats[1].pieces)


def test_a_forfeit_ends_the_series_and_says_why(window, tmp_path):
    start_versus(window, None, Entrant(load_bot("easy"), (str(tmp_path / "gone"),)))
    window.until(lambda: window.match.over)
    assert window.screen._overlay.title == "You win!"
    assert "could not be started" in window.app.profile.notices[0]


def test_the_menu_sets_up_a_game(window):
    window.x("key Down Down Down Down Return Down Down Down Left Left Left Down Down Right Down Right Down Down")
    window.picture()
    window.x("key Return")
    versus = window.match.rules.versus
    assert (window.screen.session.plan.names, versus.rounds, versus.handicap) == (
        ["Player 1", "Player 2"],
        3,
        (0.75, 1),
    )
