"""Changing the keys of one table of the settings."""

from collections.abc import Iterable
from typing import NamedTuple

from game.input.bindings import Bindings, Keys, PadKeys, SeatKeys
from game.profile.profile import Profile
from game.ui.wording import ACTION_TITLES

_SEATS = ("player1", "player2")


class Owner(NamedTuple):
    table: str
    action: str

    @property
    def title(self) -> str:
        player = f"Player {_SEATS.index(self.table) + 1}: " if self.table in _SEATS else ""
        return player + ACTION_TITLES[self.action]


def actions_of(table: str) -> list[str]:
    return list((SeatKeys if table in _SEATS else PadKeys if table == "gamepad" else Keys).model_fields)


def bindings_of(profile: Profile, table: str) -> Bindings:
    if table in _SEATS:
        return profile.seat_bindings(None, len(_SEATS))[1][_SEATS.index(table)]
    return profile.pad_bindings() if table == "gamepad" else profile.bindings()


def rival_for(profile: Profile, wanted: Owner, key: str) -> Owner | None:
    """The other action that has this key, and would lose it."""
    for table in _SEATS if wanted.table in _SEATS else (wanted.table,):
        for action, keys in bindings_of(profile, table).items():
            if key in keys and (table, action) != wanted:
                return Owner(table, action)
    return None


def bind(profile: Profile, owner: Owner, slot: int, key: str | None) -> None:
    """Puts a key in one of an action's places, or empties that place. Any other action loses the key."""
    keys = list(bindings_of(profile, owner.table).get(owner.action, ()))
    keys[slot : slot + 1] = [key] if key else []
    if key and (rival := rival_for(profile, owner, key)):
        others = bindings_of(profile, rival.table)[rival.action]
        profile.change(*rival, tuple(other for other in others if other != key))
    profile.change(*owner, tuple(dict.fromkeys(keys)))


def reset(profile: Profile, table: str, keys: Iterable[str] | None = None) -> None:
    """By default, all of the table's keys."""
    for key in keys or type(getattr(profile.settings, table)).model_fields:
        profile.change(table, key, None)
