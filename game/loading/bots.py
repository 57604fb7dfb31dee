"""Bot files."""

from pathlib import Path

from components.bot import Bot
from game.loading.document import merge
from game.loading.find import find
from game.loading.lineage import body_of, header_problems, lineage, own_header
from game.loading.problems import ConfigError, Problem
from game.loading.validate import validate

DEFAULT_BOT = "normal"


def load_bot(reference: str | Path) -> Bot:
    """By name or by path. Raises ConfigError."""
    path = find("bots", reference)
    problems: list[Problem] = []
    layers = lineage(path, "bots", problems)
    if problems:
        raise ConfigError(problems)
    data: dict[str, object] = {}
    for layer in layers:
        problems += header_problems(layer)
        data = merge(data, body_of(layer))
    return validate(Bot, data, layers, known=problems).model_copy(update=own_header(layers[-1]))
