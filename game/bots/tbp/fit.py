"""Which rules the protocol can express."""

from collections.abc import Iterator

from components.ruleset import Ruleset
from game.base.errors import ConfigError, Problem
from game.base.folders import SHIPPED
from game.loading.document import Document
from game.loading.rules import DEFAULT_RULES, build_rules
from systems.mechanics.pieces import build_pieces
from systems.mechanics.randomizers import dealt_pieces

BOARD_ROWS = 40
_ASSUMED = {"rotation.half_turn": False, "gravity.frames_per_row": [100_000]}


def assumed_rules() -> Ruleset:
    """The protocol has no words for rules, so bots take these for granted."""
    settings = [Document.from_setting(*setting) for setting in _ASSUMED.items()]
    return build_rules(SHIPPED / "rules" / f"{DEFAULT_RULES}.toml", None, settings)


def require_expressible(rules: Ruleset) -> None:
    """Raises ConfigError, which names each key that an outside bot could not be told."""
    message = "the Tetris Bot Protocol cannot express this, so an outside bot cannot play these rules."
    if problems := [Problem(rules.name, message, key=key) for key in _differences(rules, assumed_rules())]:
        raise ConfigError(problems)


def _differences(rules: Ruleset, assumed: Ruleset) -> Iterator[str]:
    for key in (
        "board.width",
        "board.height",
        "queue.hold",
        "rotation.system",
        "spins.corners",
        "spins.mini",
        "spins.full_kick",
        "spins.immobile",
        "clear.falls",
    ):
        table, name = key.split(".")
        if getattr(getattr(rules, table), name) != getattr(getattr(assumed, table), name):
            yield key
    if rules.board.height + rules.board.hidden_rows > BOARD_ROWS:
        yield "board.hidden_rows"
    if not rules.queue.previews:
        yield "queue.previews"
    ours, theirs = build_pieces(rules), build_pieces(assumed)
    for name in dict.fromkeys(dealt_pieces(rules)):
        piece, standard = ours[name], theirs.get(name)
        if (
            not standard
            or piece.spin != standard.spin
            or [set(shape.cells) for shape in piece.shapes] != [set(shape.cells) for shape in standard.shapes]
        ):
            yield f"pieces.{name}"
        elif any(kicks != standard.kicks[turn] for turn, kicks in piece.kicks.items() if sum(turn) % 2):
            yield f"kicks.{rules.pieces[name].kicks or rules.rotation.kicks}"
        elif piece.entry != standard.entry and rules.board == assumed.board:
            yield "entry"
