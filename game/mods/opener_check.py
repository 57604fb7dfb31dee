"""Finds the pictures of an opener that cannot be built."""

from pathlib import Path

from components.opener import Picture
from game.base.errors import ConfigError
from game.base.folders import SHIPPED
from game.loading.document import Document
from game.loading.openers import load_opener, picture_problem
from game.loading.rules import build_rules
from systems.mechanics.building import Progress, can_be_built, line_of
from systems.mechanics.rulebook import Rulebook


def check_opener(path: Path) -> None:
    """Under the shipped `modern` rules. Raises ConfigError."""
    opener, book = load_opener(path), Rulebook(build_rules(SHIPPED / "rules" / "modern.toml"))
    firsts: dict[tuple[int, int], tuple[Picture, ...]] = {}
    for line in opener.lines:
        for end, picture in enumerate(line.pictures, start=1):
            firsts.setdefault(picture.source, line.pictures[:end])
    for *earlier, picture in firsts.values():
        # The earlier stages are taken as built, so that the fault is put on the picture that has it.
        start = Progress(book, [line_of([picture])]).on(sum(step.cells for each in earlier for step in each.steps))
        if not can_be_built(start):
            spin = f", and {picture.spin.piece} must spin in" if picture.spin else ""
            message = f"no order of its pieces builds it. Each must reach its place and rest there{spin}."
            raise ConfigError([picture_problem(Document.read(path), picture, message)])
