import json
import threading

from game.profile import importing
from game.profile.library import Library, own_name
from tests.support.menus import open_row
from tests.support.tetrio import HANDLING


def dialog(window):
    window.until(lambda: window.picture() and hasattr(window.screen.flow, "dialog"))
    return window.screen.flow.dialog.title, [text for text, _ in window.screen.flow.dialog.lines]


def test_a_drop_leads_through_the_summary_and_the_name_to_a_review(window, matches, write):
    window.app.on_file_drop(0, 0, list(map(str, [*matches, write("cut.ttr", '{"a')])))
    lines = ["3 new rounds", "1 not exact", "1 file refused", "cut.ttr: this file is cut short. Download it again."]
    assert dialog(window) == ("Imported", lines)
    window.x("key Return")
    assert dialog(window)[0] == "Which is you?"
    window.x("key Return Down")
    window.picture()
    assert (own_name(), window.screen.flow.focused.cells["Result"]) == ("ada", "Lost")
    window.x("key v")
    window.until(lambda: window.picture() and type(window.screen).__name__ == "ReviewScreen")
    assert window.screen.flow.title == "Round 2  ·  TETR.IO  ·  ada"
    window.drop(matches[0].parent)
    assert dialog(window) == ("Imported", ["3 already there", "1 not exact"])


def test_the_window_goes_on_during_an_import_and_esc_stops_it(window, matches, monkeypatch):
    begun, go_on, play = threading.Event(), threading.Event(), importing.import_round
    monkeypatch.setattr(importing, "import_round", lambda *given: begun.set() or (go_on.wait(60) and play(*given)))
    window.drop(matches[0])
    window.until(begun.is_set)
    window.picture()
    window.x("key Escape")
    go_on.set()
    assert (dialog(window), len(Library().games())) == (("Import stopped", ["1 new round"]), 1)


def test_a_dropped_settings_file_shows_its_changes_and_can_be_undone_at_once_or_later(window, write, matches):
    ttc, profile = write("my.TTC", json.dumps({"handling": HANDLING | {"das": 7}})), window.app.profile
    window.drop(ttc)
    assert "DAS: 167 ms → 7 f" in dialog(window)[1]
    window.x("key Down Return")
    assert profile.settings.handling == profile.defaults.handling
    window.app.on_file_drop(0, 0, [str(matches[0]), str(ttc)])
    window.x("key Return")
    assert (dialog(window)[0], profile.settings.handling.das_frames) == ("Imported", 7)
    window.app.go.show_home()
    open_row(window.app, "Settings")
    window.x("key Right Up Return")
    assert profile.settings.handling == profile.defaults.handling
