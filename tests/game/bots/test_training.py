import numpy as np
import pytest

from assets.networks import make_networks
from assets.networks.fitting import Fitter
from assets.networks.self_play import Samples, SelfPlay
from game import load_rules
from game.bots.networks import FOLDER, jobs
from systems.bot.network import ONE, pack
from systems.bot.tables import Tables
from systems.mechanics.rulebook import Rulebook


def played(name, objective, steps):
    file, job = np.load(FOLDER / f"{name}.npz"), jobs()[name]
    games = SelfPlay(Tables(Rulebook.of(load_rules(mode=job.mode)), objective), job, 64, 1, 6, 0.1)
    words = pack(file["table"], file["output"])
    return Samples(*map(np.concatenate, zip(*(games.step(words, 600, None) for _ in range(steps)), strict=True)))


def test_a_dig_in_training_earns_a_row_for_each_row_of_garbage():
    samples = played("dig", "speed", 6)
    assert set(samples.reward.tolist()) <= set(range(11))
    assert 0.3 < samples.reward.mean() / 6 < 0.6


def test_a_duel_in_training_sends_garbage_to_the_other_side():
    samples = played("duel", "attack", 8)
    received = samples.luck[:, -1] - samples.luck[:, -1].min()
    assert (received[:64].max(), received[64:].mean() > 1) == (0, True)


def test_fitting_learns_which_positions_earn_more():
    samples, job = played("dig", "speed", 8), jobs()["dig"]
    tall = samples.features[:, 0, 0] + samples.features[:, 1, 0] > 4
    samples = samples._replace(reward=tall * np.float32(3), outcome=samples.outcome * 0, dead=samples.dead & False)
    fitter = Fitter(job, 1, 0.03, None)
    fitter.fit(samples, 0, len(tall), 400_000, 0.002)
    table, output = fitter.rounded()
    worths = np.maximum(table.astype(int)[samples.features[:, 0]].sum(axis=1), 0) @ output / ONE**2
    assert worths[tall].mean() - worths[~tall].mean() == pytest.approx(3 * job.discount, abs=0.3)


def test_the_command_writes_a_network_for_the_same_game(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.argv", ["", "dig", "--steps", "1", "--nodes", "6", "--out", str(tmp_path / "new.npz")])
    make_networks.main()
    new, shipped = np.load(tmp_path / "new.npz"), np.load(FOLDER / "dig.npz")
    assert (new["game"], new["table"].shape, new["table"].any()) == (shipped["game"], shipped["table"].shape, True)
