import contextlib

import pytest

from game.bots.entrant import load_bot
from game.cli import tune


@pytest.mark.parametrize("freed", [True, False])
def test_a_disk_that_fills_costs_no_tuning(cli, write, tmp_path, monkeypatch, full_disk, freed):
    def tuning(*_):
        weights = load_bot("max").weights.survival
        disk.enter_context(full_disk())
        yield 1, weights.model_copy(update={"holes": -1.0})
        yield 2, weights.model_copy(update={"holes": -2.0})
        if freed:
            disk.close()

    monkeypatch.setattr(tune, "tune", tuning)
    monkeypatch.setattr(tune, "prepare_for_command", lambda: None)
    with contextlib.ExitStack() as disk:
        code, out, _ = cli("tune", tmp_path / "tuned.toml", "--objective", "survival", "--jobs", 1)
    tuned = load_bot(tmp_path / "tuned.toml" if freed else write("printed.toml", out))
    assert (code, tuned.weights.survival.holes) == (0 if freed else 1, -2)
