"""Replays come from strangers."""

import json
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game import ConfigError, load_rules
from game.formats.replay.file import encode
from tests.support.replays import forged, mashed, played, sealed

REPLAY = mashed(load_rules("ctetris", "zen"), 1, 200).replay()
RAW = encode(REPLAY)


def refusal(raw):
    with pytest.raises(ConfigError) as caught:
        played(raw)
    return str(caught.value)


def test_every_cut_and_every_altered_byte_is_refused():
    assert {refusal(RAW[:end]) for end in range(1, len(RAW))} == {"test: this replay is cut short."}
    for at in range(len(RAW)):
        assert refusal(RAW[:at] + bytes([RAW[at] ^ 1]) + RAW[at + 1 :])
    assert "altered" in refusal(RAW + b"\0")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda header: header.update(engine=2, novelty=1), "from a newer Stackwright"),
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


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "not a Stackwright replay"),
        (lambda: RAW[:8] + b"\2" + RAW[9:], "from a newer Stackwright"),
        (lambda: RAW + bytes(8 * 2**20), "larger than the limit of 8 MB"),
        (lambda: sealed(bytes(25 * 2**20)), "unpacks to more than the limit of 24 MB"),
        (lambda: sealed(b"\xa0\x86\1\0\0\0\0\0" + b"[" * 100_000), "not valid"),
        (lambda: encode(REPLAY._replace(commands=b"\0\0\0\7" * 10**6)), "a command is out of place"),
        (lambda: encode(REPLAY._replace(commands=b"\0\0\0\40")), "a command is not known"),
    ],
)
def test_the_command_refuses_with_a_cause(cli, write, make, cause):
    code, out, err = cli("replay", write("bad.swr", make()), "--verify", "--json")
    assert (code, json.loads(out)["verified"]) == (1, False)
    assert cause in err


@settings(max_examples=300)
@given(st.data())
def test_any_forgery_is_refused_or_plays_to_its_end(data):
    body = bytearray(zlib.decompress(RAW[42:]))
    for _ in range(data.draw(st.integers(1, 3))):
        body[data.draw(st.integers(0, len(body) - 1))] = data.draw(st.sampled_from(b'09-"[{\0\xfe\xff'))
    try:
        assert played(sealed(bytes(body))).finished
    except ConfigError as error:
        assert str(error).startswith("test: ")


def test_a_replay_names_no_path_and_no_command(cli, write, tmp_path):
    mod = write("secret-folder/mod.toml", 'extends = "ctetris"')
    words = ("--games", 1, "--pieces", 3, "--jobs", 1, "--save", tmp_path / "out")
    cli("simulate", "--rules", mod, *words)
    cli("simulate", "--against", "tbp:/secret-folder/bot --secret-flag", *words)
    bodies = [zlib.decompress(path.read_bytes()[42:]) for path in (tmp_path / "out").iterdir()]
    assert [b"secret" in body or b"extends" in body for body in bodies] == [False, False]
