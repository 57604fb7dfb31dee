"""Key bindings: the default preset, then another preset, then the player's own."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from components.schema import Header, Section
from game.base.folders import SHIPPED
from game.input.key_names import key_name
from game.input.pad import pad_button, pad_key, pad_name
from game.loading.document import Document
from game.loading.find import find
from game.loading.kinds import expect_kind
from game.loading.validate import Fault, validate

Bindings = dict[str, tuple[str, ...]]
"""Key names by action."""


def _as_list(value: Any) -> Any:
    return () if value is False else (value,) if isinstance(value, str) else value


_KeyName = Annotated[str, AfterValidator(key_name)]
_Keys = Annotated[Annotated[tuple[_KeyName, ...], Field(max_length=16)] | None, BeforeValidator(_as_list)]
_PadName = Annotated[str, AfterValidator(pad_name)]
_PadButtons = Annotated[Annotated[tuple[_PadName, ...], Field(max_length=16)] | None, BeforeValidator(_as_list)]


class SeatKeys(Section):
    """The keys of each button. An empty list unbinds it."""

    left: _Keys = None
    """Shift left."""
    right: _Keys = None
    """Shift right."""
    soft_drop: _Keys = None
    """Fall faster."""
    hard_drop: _Keys = None
    """Drop and lock."""
    cw: _Keys = None
    """Turn clockwise."""
    ccw: _Keys = None
    """Turn counter-clockwise."""
    flip: _Keys = None
    """Half turn."""
    hold: _Keys = None
    """Swap with the held piece."""


class Keys(SeatKeys):
    """The keys of each action. An empty list unbinds it."""

    pause: _Keys = None
    """Pause and resume."""
    hint: _Keys = None
    """Show a hint, in a puzzle or in practice."""
    restart: _Keys = None
    """Start again."""
    mute: _Keys = None
    """Sound off and on."""
    theme: _Keys = None
    """Next theme."""
    quit: _Keys = None
    """Leave the program; a running game asks first."""
    fullscreen: _Keys = None
    """Full screen on and off."""
    review: _Keys = None
    """Review the game that has ended, the replay, or practice so far."""
    take_over: _Keys = None
    """Play on from here, in a replay or a review."""
    undo: _Keys = None
    """In practice, take back a piece or an edit."""
    redo: _Keys = None
    """In practice, take back an undo."""
    gravity: _Keys = None
    """In practice, gravity on and off."""
    pieces: _Keys = None
    """In practice, choose the pieces."""


class PadKeys(Section):
    """The gamepad's buttons for each action. An empty list unbinds it."""

    left: _PadButtons = None
    """Shift left."""
    right: _PadButtons = None
    """Shift right."""
    soft_drop: _PadButtons = None
    """Fall faster."""
    hard_drop: _PadButtons = None
    """Drop and lock."""
    cw: _PadButtons = None
    """Turn clockwise."""
    ccw: _PadButtons = None
    """Turn counter-clockwise."""
    flip: _PadButtons = None
    """Half turn."""
    hold: _PadButtons = None
    """Swap with the held piece."""
    pause: _PadButtons = None
    """Pause and resume."""
    hint: _PadButtons = None
    """Show a hint."""
    restart: _PadButtons = None
    """Start again."""
    undo: _PadButtons = None
    """In practice, take back a piece or an edit."""
    redo: _PadButtons = None
    """In practice, take back an undo."""


class KeyPreset(Header):
    """A set of bindings, laid over the default ones."""

    keys: Keys = Field(default_factory=Keys)
    gamepad: PadKeys = Field(default_factory=PadKeys)


def chosen_in(layer: SeatKeys | PadKeys) -> Bindings:
    """The actions that a layer sets."""
    return {action: tuple(dict.fromkeys(names)) for action, names in layer if isinstance(names, tuple)}


def doubled_keys(file: Section) -> Iterator[Fault]:
    for table, layer in file:
        owners: dict[str, str] = {}
        for action, names in chosen_in(layer).items() if isinstance(layer, SeatKeys | PadKeys) else ():
            for name in names:
                if (owner := owners.setdefault(name, action)) != action:
                    yield [(table, action), (table, owner)], f"the key {name} is bound to both {owner} and {action}."


def read_preset(path: Path) -> KeyPreset:
    """Raises ConfigError."""
    document = expect_kind(Document.read(path), "keys")
    return validate(KeyPreset, document.data, [document], doubled_keys)


def load_bindings(preset: str | None, own: Keys | PadKeys) -> Bindings:
    """For the keyboard or the pad, as `own` is. Raises ConfigError.

    A key that a later layer takes is gone from the action that had it.
    """
    presets = [_default_preset(), *([read_preset(find("keys", preset))] if preset else [])]
    return _layered([*(each.gamepad if isinstance(own, PadKeys) else each.keys for each in presets), own])


@cache
def _default_preset() -> KeyPreset:
    return read_preset(SHIPPED / "keys" / "default.toml")


def is_rebound(bindings: Bindings, action: str) -> bool:
    """Whether the action's keys on the keyboard are other than the default ones."""
    keys = {key for key in bindings[action] if not pad_button(key)}
    return keys != set(getattr(_default_preset().keys, action) or ())


def with_pad(bindings: Bindings, pad: Bindings, seat: int) -> Bindings:
    """Also the buttons of one person's pad."""
    return bindings | {
        action: (*bindings.get(action, ()), *(pad_key(button, seat) for button in buttons))
        for action, buttons in pad.items()
    }


def share_keyboard(
    program: Bindings, own: Sequence[SeatKeys], shipped: bool = False
) -> tuple[Bindings, list[Bindings]]:
    """The program's keys and each player's, with no key in two places. Raises ConfigError."""
    presets = [find("keys", f"player{number}", places=[SHIPPED / "keys"] if shipped else None) for number in (1, 2)]
    seats = [_layered([read_preset(preset).keys, keys]) for preset, keys in zip(presets, own, strict=True)]
    # A key that a player chose is theirs; after that, the first seat comes first.
    owners = {name: seat for seat in (1, 0) for names in seats[seat].values() for name in names}
    owners |= {name: seat for seat in (1, 0) for _, names in own[seat] for name in names or ()}

    def owned(bindings: Bindings, seat: int | None) -> Bindings:
        return {action: tuple(name for name in names if owners.get(name) == seat) for action, names in bindings.items()}

    return owned(program, None), [owned(bindings, seat) for seat, bindings in enumerate(seats)]


def _layered(layers: Sequence[SeatKeys | PadKeys]) -> Bindings:
    bindings: Bindings = {}
    for layer in layers:
        chosen = chosen_in(layer)
        taken = {name for names in chosen.values() for name in names}
        bindings = {action: tuple(name for name in names if name not in taken) for action, names in bindings.items()}
        bindings |= chosen
    return bindings
