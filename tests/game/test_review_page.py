import json
import os
import re
import shutil
import subprocess

import pytest

from components.lock import Spin
from components.piece import Pose
from components.pilot import Target
from game.cli import page
from game.cli.page_boards import scene_of
from game.coach.grades import Kind, Reason, Verdict
from game.formats.replay.file import encode, read_replay
from game.loading.setup import load_setup
from tests.support import ROOT
from tests.support.coaching import read
from tests.support.desktop import require
from tests.support.replays import mashed
from tests.support.reports import FINE, fault, stored

HOSTILE = '"><script>alert(1)</script><img src=x>'
# It runs in the frame around the page, which itself may run no script.
PROBE = """<iframe src="out.html" width="360" height="700" onload="
  const inner = this.contentDocument, all = query => [...inner.querySelectorAll(query)];
  all('details').forEach(each => each.open = true);
  document.body.textContent = JSON.stringify({
    tags: [...new Set(all('*').map(each => each.localName))],
    heading: inner.querySelector('h1').textContent.split(HOSTILE).length - 1,
    title: inner.title.includes(HOSTILE),
    moves: all('article').map(each => each.textContent.split(HOSTILE).length - 1),
    widths: all('.boards svg').map(each => each.getBoundingClientRect().width),
    lost: all('a').filter(each => !inner.getElementById(each.getAttribute('href').slice(1))).length,
    overflow: inner.documentElement.scrollWidth - inner.documentElement.clientWidth,
  })"></iframe>"""


def game(seed=1, mode="versus"):
    return mashed(load_setup(mode=mode).rules, seed, 120).replay()


def test_the_boards_of_a_move():
    reader = read(game())
    o = Target("O", False, Pose(0, 0, 0), Spin.NONE)
    placement = reader.placements[0]._replace(move=o)
    reason = Reason("Why.", Kind.PLAN, ((4, 1),), on_better=True)
    line = (o._replace(pose=Pose(0, 4, 0)), o._replace(pose=Pose(0, 6, 0)))
    verdict = Verdict(9, 50, o._replace(pose=Pose(0, 2, 0)), reason, lines=((), line))

    def boards(**changes):
        scene = scene_of(reader.book, placement, verdict._replace(reason=reason._replace(**changes)))
        return [(each.caption, each.colors.get("yellow"), each.marks) for each in scene.boards if each.piece]

    played, better = ("Played", "M0 0h2M0 -1h2"), ("Better", "M2 0h2M2 -1h2")
    assert boards() == [(*played, ""), (*better, "M4.5 -1h0")]
    assert boards(on_better=False) == [(*played, "M4.5 -1h0"), (*better, "")]
    assert boards(later=1) == [(*played, ""), (*better, ""), ("Better, 1 piece later", "M2 0h4M2 -1h4", "M4.5 -1h0")]
    assert boards(later=3) == [(*played, ""), (*better, "")]
    assert scene_of(reader.book, placement, verdict).boards[-1].caption == "Opponent"


@pytest.mark.parametrize("name", ["pentomino-dig", "candy-versus", "big-marathon", "cascade-zen", "format2-four-seats"])
def test_any_ruleset_is_drawn(cli, tmp_path, name):
    path, out = ROOT / "tests/fixtures/replays" / f"{name}.swr", tmp_path / "out.html"
    review = stored(
        read_replay(path), lambda moves: {at: fault(Kind.HOLE, better=each.move) for at, each in enumerate(moves)}
    )
    assert cli("review", path, "--seat", 0, "--html", out)[0] == 0
    assert out.read_text("utf-8").count("<figcaption>Better") == len(review.verdicts) > 0


def test_past_the_limit_the_lesser_moves_are_only_listed(cli, write, tmp_path, monkeypatch):
    monkeypatch.setattr(page, "MOST_DRAWN", 4)
    for seed in (1, 2):
        stored(game(seed), lambda _, seed=seed: {at: fault(Kind.HOLE, 10 * seed + at) for at in range(3)})
        path = write(f"games/{seed}.swr", encode(game(seed)))
    cli("review", path.parent, "--html", tmp_path / "out.html")
    text = (tmp_path / "out.html").read_text("utf-8")
    assert re.findall(r'<article id="(.*?)"', text) == ["g1-3", "g2-1", "g2-2", "g2-3"]
    assert re.findall(r"<li>Move (\d)", text) == ["1", "2"]


def test_it_replaces_only_a_review(cli, write, tmp_path, full_disk):
    stored(game())
    path, out, other = write("game.swr", encode(game())), tmp_path / "out.html", write("other.html", "Mine")
    for taken in (other, path, tmp_path):
        error = f"{taken}: this exists already, and is not a review. Choose another name for --html.\n"
        assert cli("review", path, "--html", taken) == (1, "", error)
    assert cli("review", path, "--html", out)[1].endswith(f"Wrote {out}.\n")
    assert json.loads(cli("review", path, "--html", out, "--json")[1])["moves"]
    whole = out.read_bytes()
    with full_disk():
        assert cli("review", path, "--html", out)[::2] == (1, f"{out}: cannot be written: No space left on device.\n")
    assert (out.read_bytes(), other.read_text()) == (whole, "Mine")


def test_in_a_browser_names_stay_text_and_it_fits_a_phone(cli, write, tmp_path):
    require(shutil.which("chromium"), "chromium")
    for seed, mode in enumerate(("versus", "marathon")):
        replay = game(seed, mode)
        seats = tuple(seat.model_copy(update={"name": HOSTILE}) for seat in replay.header.seats)
        replay = replay._replace(header=replay.header.model_copy(update={"seats": seats, "mode_title": HOSTILE}))
        flagged = Verdict(20, 30, reason=Reason(HOSTILE, Kind.HOLE, ((0, 0),)), book=HOSTILE)
        stored(replay, lambda _, flagged=flagged: {0: flagged, 1: FINE._replace(praise=HOSTILE)})
        path = write(f"games/secret{seed}.swr", encode(replay))
    assert cli("review", path.parent, "--html", tmp_path / "out.html")[0] == 0
    assert not re.search(rf"secret|{tmp_path.name}|https?:", (tmp_path / "out.html").read_text("utf-8"))

    name = json.dumps(HOSTILE).replace("<", "\\u003c")
    probe = write("probe.html", f"<script>const HOSTILE = {name}</script>{PROBE}")
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"
    flags += " disable-sync allow-file-access-from-files dump-dom"
    flags += " no-sandbox" if hasattr(os, "geteuid") and os.geteuid() == 0 else ""
    command = ["chromium", *(f"--{flag}" for flag in flags.split()), f"--user-data-dir={tmp_path / 'browser'}"]
    shown = subprocess.run([*command, probe.as_uri()], capture_output=True, text=True, timeout=120).stdout
    seen = json.loads(re.search(r"<body>(\{.*\})", shown)[1])
    assert not {"script", "img"} & set(seen["tags"])
    assert (seen["heading"], seen["title"], seen["moves"]) == (1, True, [2, 1, 2, 1])
    assert (seen["lost"], seen["overflow"], len(seen["widths"])) == (0, 0, 6)
    assert min(seen["widths"]) > 80
