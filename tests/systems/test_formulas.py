import gc
import random
import time
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

from components.formula import MAX_NUMBER
from systems.mechanics.formulas.evaluation import Rule
from systems.mechanics.formulas.syntax import parse
from tests.support.formulas import mangled, refused_among, sound
from tests.support.games import play, staged


def value(text, match=None):
    seat = (match or staged()).seats[0]
    return seat.value(Rule.of(text, seat.book.scope))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0.1 + 0.2 == 0.3", 1),
        ("1 / 3 * 3", 1),
        ("1 / 3", Fraction(1, 3)),
        ("-7 // 2", -4),
        ("-7 % 3", 2),
        ("5 / 0 + 5 // 0 + 5 % 0 + ln(0) + ln(-1)", 0),
        ("ln(2)", Fraction("0.69314718055994530942")),
        ("[10, 20, 30][-1] + [1, 2, 3][99] + [100, 200][0.9]", 113),
        ("[[1, 2], [3, 4]][1][0]", 3),
        ("TRUE + true + False", 2),
        ("0 or 7", 7),
        ("1 < 2 < 2", 0),
        ("floor(-0.5) * 10 + ceil(0.5)", -9),
        ("max([1, 5, 2]) + min(3, 4) + abs(-1)", 9),
        ("steps(0, [1, 5], [60, 20])", 60),
        ("steps(5, [1, 5], [60, 20])", 20),
        ("['a', 'b'][1] == 'b'", 1),
        ("1e15 * 1e15", MAX_NUMBER),
        ("1 +\n    2", 3),
    ],
)
def test_arithmetic_is_exact_and_never_fails(text, expected):
    assert value(text) == expected


def test_names_read_the_totals_and_the_last_lock():
    match = staged("##........ #...###### ##.#######", ("T", 1, 2, 0), level=3)
    play(match, "cw hard_drop")
    names = "level start_level lines pieces attack score cleared garbage_cleared height row combo chain perfect"
    assert [value(name, match) for name in names.split()] == [3, 3, 2, 1, 4, 3600, 2, 2, 1, 0, 0, 0, 0]
    assert value("piece == 'T' and spin == 'full' and stage == ''", match)
    assert value("seconds * 60", match) == match.tick


def test_a_result_is_held_within_the_range_of_its_key():
    match = staged("######....", ("I", 0, 6, 0), changes={"attack.rows": "1e9", "scoring.points": "-5"})
    play(match, "hard_drop")
    assert (match.seats[0].attack, match.seats[0].score) == (1000, 0)


def test_every_sound_formula_gives_a_number():
    chance = random.Random(1)
    assert refused_among(sound(chance) for _ in range(500)) == 0


@pytest.mark.filterwarnings("error")
def test_a_mangled_formula_is_refused_with_a_place_or_else_gives_a_number():
    chance = random.Random(1)
    assert 2000 < refused_among(mangled(chance) for _ in range(5000)) < 4500


def test_threads_can_parse_at_once_while_the_collector_switches_between_them():
    text = "max(" + ", ".join(["(1 + 2) * 3"] * 20) + ")"

    def switch(*_):
        time.sleep(0.0001)

    def parse_at(depth):
        return parse_at(depth - 1) if depth else parse(text, {})

    expected, thresholds = parse(text, {}), gc.get_threshold()
    gc.callbacks.append(switch)
    gc.set_threshold(20, 10**6, 10**6)
    try:
        with ThreadPoolExecutor(4) as threads:
            assert list(threads.map(parse_at, range(200))) == [expected] * 200
    finally:
        gc.set_threshold(*thresholds)
        gc.callbacks.remove(switch)
