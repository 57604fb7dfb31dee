"""Rules as a replay or a room carries them: whole, with nothing that names another file, and from a stranger."""

import re
from collections.abc import Iterator
from typing import Any

from components.ruleset import Ruleset
from components.ruleset.script import leaves
from game.base.errors import ConfigError, refuse
from game.base.text import encodable
from game.loading.consistency import faults_in
from game.loading.document import Document
from game.loading.script_faults import formulas_in
from game.loading.validate import Fault, validate

# Each formula has limits of its own, but thousands that name a long one would take minutes to check or to play.
MAX_FORMULA_CHARACTERS = 500_000

_SUGGESTIONS = {"keys", "theme", "bot", "puzzles"}


def stored_rules(rules: Ruleset) -> dict[str, Any]:
    left_out: dict[str, Any] = dict.fromkeys(("extends", "kind", "author", "version"), True)
    stored = rules.model_dump(mode="json", exclude=left_out | {"interface": _SUGGESTIONS})
    return stored | {"name": encodable(rules.name)[:200]}


def read_rules(stored: dict[str, Any], level: int, source: str, if_newer: str) -> Ruleset:
    """Undoes `stored_rules`, for a game that starts at that level. Raises ConfigError and ValueError."""
    document = Document(source, stored)
    try:
        rules = validate(Ruleset, document.data, [document], _faults_in)
    except ConfigError as error:
        first = error.problems[0]
        if first.message.startswith("unknown key"):
            raise refuse(source, f"its rules have the key {first.key}, so {if_newer}") from None
        raise
    if rules.extends or any(getattr(rules.interface, key) for key in _SUGGESTIONS):
        raise ValueError("it names another file")
    if level < rules.levels.first:
        raise ValueError("it starts below the first level")
    return rules


def _faults_in(rules: Ruleset) -> Iterator[Fault]:
    """The formulas are measured before any is read."""
    waiting, left = list(_formula_texts(rules)), MAX_FORMULA_CHARACTERS
    while waiting:
        text = waiting.pop()
        left -= len(text)
        if left < 0:
            limit = f"the limit of {MAX_FORMULA_CHARACTERS:,} characters"
            yield [("formulas",)], f"with each named formula spelt out, the formulas come to more than {limit}."
            return
        named = map(rules.formulas.get, re.findall(r"\w+", text.lower()))
        waiting += [each for each in named if isinstance(each, str)]
    yield from faults_in(rules)


def _formula_texts(rules: Ruleset) -> Iterator[str]:
    """Each as often as it is read: every stage reads the game's own again, except for those of triggers."""
    for path, formula in formulas_in(rules):
        yield from [formula] * (1 if path[0] == "triggers" else 1 + len(rules.stages))
    yield from (trigger.say for trigger in rules.triggers.values() if trigger.say)
    for _, value in leaves(rules.stages):  # not checked yet, so any text may be a formula
        yield from (each for each in (value if isinstance(value, tuple) else [value]) if isinstance(each, str))
