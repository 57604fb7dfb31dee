"""Reads replays of format 1, in which the seats share one list of commands and the header holds the edits."""

from typing import Any

from game.formats.replay.stream import BUTTON_EVENTS, COMMAND, DETAILED, NOTHING, Stream, StreamWriter, read_detail

_CODES_A_SEAT = 32
_PEOPLE = ("You", "Player 1", "Player 2")
_LEFT_OUT: dict[str, Any] = {
    "rows": [],
    "previews": [],
    "incoming": [],
    "held": None,
    "hold_used": False,
    "chain": False,
}
_LEFT_OUT |= dict.fromkeys(("points", "lines", "garbage_rows", "pieces", "combo", "attack", "feed_interval"), 0)
_LEFT_OUT |= {"combo_weight": 1}


def upgrade(header: Any, commands: bytes) -> list[Stream]:
    """Gives the header today's form, and returns each seat's stream. Raises ValueError."""
    try:
        edits, writers = iter(header.pop("edits", ())), [StreamWriter() for _ in header["seats"][:2]]
        header.setdefault("engine", 1)
        for seat in header["seats"]:
            seat["kind"] = "person" if seat["name"] in _PEOPLE else "bot"
        step = 0
        for gap, at, code in COMMAND.iter_unpack(commands):
            step += gap
            if code == DETAILED:
                edit = next(edits)
                writers[edit["seat"]].add(step, at, read_detail(_as_detail(edit), None))
            elif code != NOTHING:
                writers[code // _CODES_A_SEAT].add(step, at, BUTTON_EVENTS[code % _CODES_A_SEAT])
    except (AttributeError, LookupError, StopIteration, TypeError):
        raise ValueError("a seat or a command is not known") from None
    return [writer.stream() for writer in writers]


def _as_detail(edit: dict[str, Any]) -> dict[str, Any]:
    kind = edit["type"]
    if kind in ("gravity_on", "gravity_off"):
        return {"type": "gravity", "on": kind == "gravity_on"}
    return {**(_LEFT_OUT if kind == "position" else {}), **edit.get(kind, {}), "type": kind}
