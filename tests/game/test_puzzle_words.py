import re

import pytest

from game import load_rules
from game.base.folders import SHIPPED
from game.engine.match import Match
from tests.support.games import play

NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "single": 1, "double": 2, "triple": 3}
COUNT = f"({'|'.join(NUMBERS)})"


def counts(pattern, words):
    return {NUMBERS[word] for word in re.findall(pattern, words.lower())}


@pytest.mark.parametrize("path", sorted((SHIPPED / "puzzles").glob("*.toml")), ids=lambda path: path.stem)
def test_a_puzzles_words_agree_with_its_goal(path):
    rules = load_rules(path)
    goal, match = rules.goal, Match(rules)
    play(match, rules.puzzle.solution)
    seat, words = match.seats[0], f"{rules.name}. {rules.description} {rules.puzzle.hint}"
    assert (seat.ending, seat.pieces) == ("goal", goal.within_pieces)
    assert counts(rf"{COUNT} (?:pieces|spins)", words) <= {goal.within_pieces}
    assert counts(rf"{COUNT} (?:rows,|lines|cleared)", rules.description) <= {seat.lines}
    assert counts(rf"t-spin {COUNT}", rules.name) <= {goal.spin_lines}
    assert set(re.findall(r"\b[IJLOSTZ]\b", words)) <= set(rules.start.queue)
    for word, is_the_goal in (("perfect", goal.perfect_clear), ("combo", goal.combo), ("mini", goal.spin == "mini")):
        assert is_the_goal or word not in rules.name.lower()
