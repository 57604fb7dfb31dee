"""What a file that is dropped on the window does."""

from pathlib import Path
from typing import TYPE_CHECKING

from game.bots.entrant import Entrant
from game.loading.bots import load_bot
from game.loading.document import Document
from game.loading.kinds import kind_of
from game.loading.problems import refuse
from game.loading.rules import DEFAULT_RULES, VERSUS_MODE
from game.loading.setup import load_puzzle, load_setup
from game.play.plan import GamePlan, usual_plan

if TYPE_CHECKING:
    from game.window.app import App


def open_dropped(app: "App", path: Path) -> None:
    """Raises ConfigError."""
    if path.suffix.lower() != ".toml":
        app.open_replay(path)
        return
    kind = kind_of(Document.read(path))
    chosen = app.catalog.setup
    rules = chosen.recipe.rules if chosen and chosen.recipe and not chosen.rules.puzzle else DEFAULT_RULES
    if kind == "theme":
        app.profile.use_theme(path)
    elif kind == "puzzle":
        app.start(GamePlan(load_puzzle(path)))
    elif kind == "bot":
        app.start(GamePlan(load_setup(rules, VERSUS_MODE, seats=2), bots=(None, Entrant(load_bot(path)))))
    elif kind in ("rules", "mode"):
        app.start(usual_plan(load_setup(path) if kind == "rules" else load_setup(rules, path)))
    else:
        raise refuse(path, f'a "{kind}" file cannot be played.')
