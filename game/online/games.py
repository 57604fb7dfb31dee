"""A room's game: made from the host's files, read from a message, and kept as a file."""

import itertools
import re
from pathlib import Path

from components.ruleset import Ruleset
from components.ruleset.versus import VersusRules
from game.base.errors import refuse
from game.base.files import read_bytes, writing
from game.base.sharing import create_file
from game.base.text import encodable
from game.formats.replay.model import Header
from game.formats.stored_rules import read_rules, stored_rules
from game.loading import decode
from game.loading.dump import plain, toml_text
from game.loading.find import installed, search_path
from game.loading.packs import is_portable
from game.loading.setup import Setup, with_versus
from game.online.protocol import Game
from systems.mechanics.goals import can_finish

_SOURCE = "The room's rules"


def plays_as_race(rules: Ruleset) -> bool:
    """In a room. A solo game does if it has an end to race to."""
    if rules.versus.seats > 1:
        return rules.versus.race
    has_end = can_finish(rules) or bool(rules.goal.seconds) or rules.records.rank_by == "longest"
    return has_end and not rules.practice.type


def for_room(setup: Setup) -> Setup:
    """A solo game becomes a race if it can be one, and otherwise a fight. Raises ConfigError."""
    if setup.rules.versus.seats > 1:
        return setup
    race = plays_as_race(setup.rules)
    name = f"{setup.mode_name} ({'race' if race else 'versus'})"
    return with_versus(setup, seats=2, race=race)._replace(mode_name=name)


def offer(setup: Setup, level: int | None = None, seed: int | None = None) -> Game:
    """Raises ConfigError."""
    setup = for_room(setup)
    rules, texts = setup.rules, (setup.rules_name, setup.mode_name, setup.mode_title, setup.rules.author)
    rules_name, mode_name, mode_title, author = (encodable(text)[:400] for text in texts)
    return Game(
        rules=stored_rules(rules),
        rules_name=rules_name,
        mode_name=mode_name,
        mode_title=mode_title,
        level=rules.levels.first if level is None else level,
        seed=None if seed is None else seed % 2**64,
        author=author,
    )


def rules_of(game: Game | Header) -> Ruleset:
    """Those of the room, or of one of its rounds. Raises ConfigError."""
    try:
        rules = read_rules(game.rules, game.level, _SOURCE, "they need a newer Stackwright. Upgrade to play them.")
    except (ValueError, RecursionError) as error:
        raise refuse(_SOURCE, f"they are not valid: {str(error)[:100]}.") from None
    if rules.versus.seats < 2:
        raise refuse(_SOURCE, "versus.seats must be 2 or more.")
    return rules


def keep(game: Game) -> Path:
    """Writes it among the player's rulesets, over no other file. Raises ConfigError."""
    rules = rules_of(game)
    # The room's seats are no part of the mod, and would stop it from being played alone.
    alone = rules.versus.model_copy(update={key: getattr(VersusRules(), key) for key in ("seats", "race", "rounds")})
    tables = plain(rules.model_copy(update={"versus": alone, "author": game.author[:200]}), defaults=False)
    content = toml_text({"format": 1, "kind": "rules"} | tables).encode()
    stem = re.sub(r"[^a-z0-9]+", "-", game.rules_name.lower()).strip("-")[:40]
    stem = stem if is_portable(stem) else "room"
    folder, taken = search_path("rules")[0], installed("rules")
    for name in (f"{stem}-{number}" if number > 1 else stem for number in itertools.count(1)):
        path = taken.get(name, folder / f"{name}.toml")
        with writing(path):
            if name not in taken and create_file(path, content):
                return path
        if path.is_file() and path.stat().st_size == len(content) and read_bytes(path, decode.MAX_BYTES) == content:
            return path
    raise AssertionError("the names never run out")
