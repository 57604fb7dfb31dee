"""Replays come from strangers."""

import json
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game import ConfigError, load_rules
from game.formats.replay.file import encode
from game.formats.replay.stream import Stream
from tests.support import ROOT
from tests.support.replays import forged, mashed, played, sealed

REPLAY = mashed(load_rules("ctetris", "zen"), 1, 200).replay()
RAW = encode(REPLAY)
DUEL = encode(mashed(load_rules("candy", "versus", {"board.width": 4}), 1, 200).replay())
FORMAT_1 = (ROOT / "tests/fixtures/replays/modern-practice.swr").read_bytes()


def with_stream(*parts):
    return encode(REPLAY._replace(streams=(Stream(*parts),)))


def with_detail(**fields):
    return with_stream(b"\0\0\0\xfe", json.dumps(fields).encode())


def refusal(raw):
    with pytest.raises(ConfigError) as caught:
        played(raw)
    return str(caught.value)


def outcome(match):
    return match.tick, [(seat.board, seat.score, seat.pieces) for seat in match.seats]


def test_every_cut_and_every_altered_byte_is_refused():
    assert {refusal(RAW[:end]) for end in range(1, len(RAW))} == {"test: this replay is cut short."}
    for at in range(len(RAW)):
        assert refusal(RAW[:at] + bytes([RAW[at] ^ 1]) + RAW[at + 1 :])
    assert "altered" in refusal(RAW + b"\0")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda header: header.update(engine=3, novelty=1), "from a newer Stackwright"),
        (lambda header: header["rules"].update(portals={}), "from a newer Stackwright"),
        (lambda header: header.update(steps=10**9), "longer than the limit of 24 hours"),
        (lambda header: header.update(steps=9000), "its parts do not add up"),
        (lambda header: header.update(seed=2), "desync at tick 27"),
        (lambda header: header.update(seats=[]), "seats is wrong"),
        (lambda header: header.update(level=0), "below the first level"),
        (lambda header: header.update(command="rm"), "command is wrong"),
        (lambda header: header["rules"].update(extends="/etc/passwd"), "it names another file"),
        (lambda header: header["rules"]["board"].update(width=10**6), "board.width"),
    ],
)
def test_a_forged_header_is_refused(change, cause):
    assert cause in refusal(forged(RAW, change))


def staged(count, **keys):
    return {f"s{number}": keys for number in range(count)}


LONG = {"long": f"max({','.join(['score'] * 160)})"}
FOUR = "long + LONG + long\n+\nlong"


@pytest.mark.parametrize(
    "keys",
    [
        {"triggers": {f"t{n}": {"on": "lock", "when": FOUR, "points": FOUR} for n in range(128)}},
        {"triggers": {f"t{n}": {"on": "start", "say": "{long}" * 33} for n in range(16)}},
        {"stages": staged(32), "figures": {f"f{n}": {"value": FOUR} for n in range(4)}},
        {"stages": staged(5, attack={"parts": [FOUR] * 32})},
    ],
    ids=["triggers", "sayings", "again in each stage", "within stages"],
)
def test_formulas_that_are_too_long_together_are_refused(keys):
    raw = forged(RAW, lambda header: header["rules"].update(keys, formulas=LONG))
    limit = "the formulas come to more than the limit of 500,000 characters."
    assert refusal(raw) == f"test: formulas: with each named formula spelt out, {limit}"


def test_a_large_mod_is_within_the_limit_on_formulas():
    triggers = {f"t{n}": {"on": "lock", "points": "long"} for n in range(120)}
    rules = load_rules("league", overrides={"formulas": LONG, "triggers": triggers, "stages": staged(32)})
    assert len(played(encode(mashed(rules, 1, 10).replay())).match.rules.stages) == 32


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "not a Stackwright replay"),
        (lambda: RAW[:8] + b"\3" + RAW[9:], "from a newer Stackwright"),
        (lambda: RAW + bytes(8 * 2**20), "larger than the limit of 8 MB"),
        (lambda: sealed(bytes(49 * 2**20)), "unpacks to more than the limit of 48 MB"),
        (lambda: sealed(b"\xa0\x86\1\0" + b"[" * 100_000 + bytes(12)), "not valid"),
        (lambda: with_stream(b"\0\0\0\7" * 10**6), "a command is out of place"),
        (lambda: with_stream(b"\0\0\xfa\7"), "a command is out of place"),
        (lambda: with_stream(b"\xff\0\0\7"), "a command is out of place"),
        (lambda: with_stream(b"\0\0\0\40"), "a command is not known"),
        (lambda: with_stream(b"\0\0\0\xfe"), "a command is not known"),
        (lambda: with_detail(type="shell"), "a command is not known"),
        (lambda: with_detail(type="attack", rows=-1, sender=0), "rows is wrong"),
        (lambda: with_detail(type="attack", rows=1, sender=1), "a command is out of place"),
        (lambda: with_detail(type="finish", place=9, won=True, ending="won"), "place is wrong"),
        (lambda: with_detail(type="position", rows=[3]), "a command is not known"),
        (lambda: with_detail(type="position", piece="T"), "position.rows is wrong"),
        (lambda: with_detail(type="piece", name="Q", turns=0, x=0, y=0), "an edit is wrong"),
    ],
)
def test_the_command_refuses_with_a_cause(cli, write, make, cause):
    code, out, err = cli("replay", write("bad.swr", make()), "--verify", "--json")
    assert (code, json.loads(out)["verified"]) == (1, False)
    assert cause in err


@settings(max_examples=300)
@given(st.sampled_from([RAW, DUEL, FORMAT_1]), st.data())
def test_any_forgery_is_refused_or_ends_as_the_true_game_does(raw, data):
    body = bytearray(zlib.decompress(raw[42:]))
    # The header is most of a short replay, so the commands after it get a share of their own.
    places = st.integers(0, len(body) - 1) | st.integers(int.from_bytes(body[:4], "little"), len(body) - 1)
    for _ in range(data.draw(st.integers(1, 3))):
        body[data.draw(places)] = data.draw(st.sampled_from(b'09-"[{\0\1\7\xfe\xff'))
    try:
        match = played(sealed(bytes(body), raw[8])).match
    except ConfigError as error:
        assert str(error).startswith("test: ")
    else:
        assert outcome(match) == outcome(played(raw).match)


def test_a_replay_names_no_path_and_no_command(cli, write, tmp_path):
    mod = write("secret-folder/mod.toml", 'extends = "ctetris"')
    words = ("--games", 1, "--pieces", 3, "--jobs", 1, "--save", tmp_path / "out")
    cli("simulate", "--rules", mod, *words)
    cli("simulate", "--against", "tbp:/secret-folder/bot --secret-flag", *words)
    bodies = [zlib.decompress(path.read_bytes()[42:]) for path in (tmp_path / "out").iterdir()]
    assert [b"secret" in body or b"extends" in body for body in bodies] == [False, False]
