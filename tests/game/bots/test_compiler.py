"""The bot's cache, and playing while it is empty."""

import json
import subprocess
import sys
import time

import pytest

from game import load_rules
from game.bots import cache, compile_process, compiler
from game.bots.entrant import Entrant, load_bot
from game.bots.seating import seat_bot
from game.bots.worker import seat_in_worker
from game.engine.match import Match
from game.loading.setup import load_setup
from game.session.plan import GamePlan
from game.ui.demo import Demo
from tests.support import ROOT
from tests.support.desktop import wait_for
from tests.support.terminal import Player

DAMAGE = {
    "cut short": lambda code: code.encode()[:-100],
    "empty": lambda code: b"",
    "one bit changed": lambda code: code.encode()[:-1] + bytes([code.encode()[-1] ^ 1]),
    "another processor": lambda code: code._replace(features=(*code.features, "sse9")).encode(),
    "another system": lambda code: code._replace(triple="riscv64-unknown-haiku").encode(),
}


class StalledCompilation(compile_process.Compilation):
    """Stands in for the compiler's process, which takes too long for a test."""

    outcome = None

    def _follow(self, gently):
        self.progress = 0.25
        if isinstance(self.outcome, str):
            self.error = self.outcome
            self.finished.set()
        elif self.outcome:
            self.finish(self.outcome)

    def finish(self, code):
        cache.keep(code)
        self.code = code
        self.finished.set()


@pytest.fixture
def code(monkeypatch, tmp_path):
    """The real machine code. The cache is then empty, and this process as if it had loaded none."""
    real = compiler.loaded_code()
    monkeypatch.setattr(cache, "cache_folders", lambda: [tmp_path / "stackwright"])
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(compiler, "_loaded", [])
    for module in (compiler, compile_process):
        monkeypatch.setattr(module, "Compilation", StalledCompilation)
    compile_process.start_compiling.cache_clear()
    yield real
    compile_process.start_compiling.cache_clear()


def run_until(step, condition):
    """No faster than the game runs, since a worker's bot thinks in real time."""
    wait_for(lambda: (step(), time.sleep(0.01)) and condition())


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_or_foreign_cache_is_rebuilt_with_a_note(cli, code, damage, monkeypatch):
    cache.keep(code)
    (path,) = cache.cached_files()
    path.write_bytes(damage(code))
    monkeypatch.setattr(StalledCompilation, "outcome", code)
    assert cli("perft", "IO") == (0, "153\n", compile_process.REBUILDING + "\n")
    assert cache.read_code(path) == code


def test_code_that_cannot_be_kept_is_used_all_the_same(cli, code, tmp_path, monkeypatch):
    (tmp_path / "stackwright").write_text("a file, where the folder should be")
    monkeypatch.setattr(StalledCompilation, "outcome", code)
    assert (cli("perft", "IO")[:2], cache.cached_files(), compiler.loaded_code()) == ((0, "153\n"), [], code)


def test_a_compiler_that_fails_is_named(cli, code, monkeypatch):
    monkeypatch.setattr(StalledCompilation, "outcome", "out of memory")
    assert cli("perft", "IO")[::2] == (
        1,
        "Compiling the bot. This happens once.\nThe bot cannot be started: out of memory\n",
    )


def test_loading_needs_no_numba():
    script = "import sys; from game.bots.compiler import *; print(load_search(), 'numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT).split() == [b"True", b"False"]


def versus(bot):
    player = Player((80, 24))
    player.app.go.start(GamePlan(load_setup(mode="versus"), 1, bots=(None, Entrant(load_bot(bot)))))
    return player


@pytest.mark.parametrize("bot", ["easy", "greedy", "normal"])
def test_a_small_bot_plays_while_the_compiler_works(code, bot):
    player = versus(bot)
    wait_for(lambda: player.frames(1) or hasattr(player.app.current, "session"))
    seat = player.session.match.seats[1]
    run_until(lambda: player.frames(1), lambda: seat.pieces >= 2)
    assert (compiler.loaded_code(), seat.ticks < 600, seat.over) == (None, True, False)  # sooner than gravity would
    player.app.wind_up()


def test_a_large_bot_waits_behind_the_compilers_own_progress(code):
    player = versus("hard")
    wait_for(lambda: player.frames(1) or player.app.current.flow.progress.done == 0.25)
    compile_process.start_compiling().finish(code)
    wait_for(lambda: player.frames(1) or hasattr(player.app.current, "session"))
    assert compiler.loaded_code() == code
    player.app.wind_up()


def test_the_menus_board_is_in_play_while_the_compiler_works(code):
    demo = Demo(load_setup())
    assert demo.match.seats[0].cells
    run_until(lambda: demo.advance(1 / 60), lambda: demo.match.seats[0].pieces >= 2)
    assert demo.match.tick < 600
    demo.close()


def test_a_plan_made_ahead_lands_where_one_made_at_once_does():
    """Under a gravity that moves the piece while the worker thinks."""
    rules, entrant = load_rules(overrides={"gravity.frames_per_row": [6]}), Entrant(load_bot("greedy"))
    planners = [seat_in_worker({0: entrant}, rules, 1)[0], seat_bot(entrant, rules, 1)]
    boards = []
    for planner in planners:
        match = Match(rules, 1, planners={0: planner})
        while match.seats[0].pieces < 6:
            match.step()
            if match.tick % 15 == 0 and getattr(planner, "_asked", None):
                planner._pipe.poll(20)
        boards.append(match.seats[0].board)
        planner.close()
    assert boards[0] == boards[1]


def test_a_bot_whose_worker_is_gone_forfeits():
    planner = seat_in_worker({0: Entrant(load_bot("easy"))}, load_rules(), 1)[0]
    planner.close()
    match = Match(load_rules(), planners={0: planner})
    match.step()
    assert match.seats[0].ending == "forfeit"


def test_tbp_greets_before_it_compiles(cli, monkeypatch):
    def interrupted():
        raise KeyboardInterrupt

    monkeypatch.setattr("game.cli.tbp.prepare_for_command", interrupted)
    assert json.loads(cli("tbp")[1])["type"] == "info"


def starved_when_idle(pipe, niceness):
    if niceness == compile_process._IDLE:
        time.sleep(60)
    pipe.send(("code", f"made at {niceness}"))


def test_a_compiler_that_gets_no_time_starts_again_at_a_higher_priority(monkeypatch):
    monkeypatch.setattr(compile_process, "_compile", starved_when_idle)
    monkeypatch.setattr(compile_process, "_PATIENCE_SECONDS", 0.2)
    compilation = compile_process.Compilation(gently=True)
    assert compilation.finished.wait(40)
    assert (compilation.code, compilation.error) == ("made at 10", "")
