import random

import pytest

from game.coach.grades import Kind, Verdict
from game.coach.reports.games import recent_games
from game.coach.reports.report import Opening, Phase, change_in, make_report, phases_of
from game.coach.reports.report_text import game_sentences, games_section, sections
from game.coach.store import Stack
from game.loading.setup import load_setup
from game.profile.library import keep_own_name
from game.profile.replays import replay_path, write_replay
from tests.support.replays import mashed
from tests.support.reports import FINE, fault, reviewed


def section(report, title):
    return next(each for each in sections(report) if each.title.startswith(title))


def test_costs_are_by_kind_with_misdrops_apart_and_the_costliest_examples_first():
    later = reviewed({3: fault(Kind.HOLE, 20), 4: fault(Kind.HOLE, 15, misdrop=True)}, 30, day=2)
    earlier = reviewed({0: fault(Kind.HOLE, 10), 9: fault(Kind.GAP, 5), 10: Verdict(0.1, 50)}, 20)
    report = make_report([later, earlier, reviewed(pieces=0)])
    assert report.games == (earlier, later)
    assert [cost[:5] for cost in report.costs] == [
        (Kind.HOLE, 2, 30, 60, 60),
        (None, 1, 15, 30, 30),
        (Kind.GAP, 1, 5, 10, 10),
    ]
    costs, examples = section(report, "What costs"), section(report, "The costliest")
    assert costs.sentences[:2] == (
        "The costliest habit is covering holes: 60% of the loss.",
        "Misdrops are 30% of the loss, and bad choices 70%.",
    )
    assert costs.rows[1] == ("Misdrops", "1", "30%", "30.0")
    assert examples.rows[0] == ("Covering holes", "2", "4", "20.0", "A fault: hole.")
    assert examples.links == ((1, 3), (0, 0), (1, 4), (0, 9))


def test_games_with_no_move_make_no_report():
    assert make_report([]) is make_report([reviewed(pieces=0)]) is None


def test_each_move_has_one_phase():
    facts = {at: {"garbage": 5} for at in (10, 20, 21)}
    stacks = {21: Stack(9, 11, 5, 5), 39: Stack(14, 6, 0, 0)}
    phases = "".join(phase[0] for phase in phases_of(reviewed(facts=facts, stacks=stacks).review))
    assert phases == "o" * 10 + "d" + "m" * 9 + "dp" + "m" * 8 + "f" * 9 + "p"
    assert Phase.OPENER not in phases_of(reviewed(stacks={0: Stack(3, 17, 0, 0)}).review)
    assert phases_of(reviewed({16: FINE._replace(book="DT cannon")}).review)[16] is Phase.OPENER


def test_pace_attack_and_digging_are_by_phase_and_by_mode():
    facts = {6: {"attack": 7}, 20: {"garbage": 4, "dug": 2}}
    report = make_report([reviewed(facts=facts), reviewed(pieces=14, ticks=10, mode="Sprint")])
    assert section(report, "By phase: Marathon").rows[::2] == (
        ("Opener", "14", "2.00", "60.0", "0.50", "0.00", "100%"),
        ("Digging", "1", "2.00", "0.0", "0.00", "2.00", "100%"),
    )
    assert section(report, "By phase: Sprint").rows == (("Opener", "14", "6.00", "100%"),)
    assert [*make_report([reviewed(), reviewed(rules="classic")]).phases] == ["Marathon, modern", "Marathon, classic"]


def test_openers_say_how_they_went():
    book = dict.fromkeys(range(6), FINE._replace(book="DT cannon"))
    games = [
        reviewed(book | {20: fault(Kind.HOLE)}, won=True, facts={12: {"attack": 11}, 30: {"attack": 4}}),
        reviewed(book | {6: fault(Kind.OPENER)}, won=False),
        reviewed(won=True),
    ]
    assert make_report(games).openings == (Opening("DT cannon", 2, 1, 1, 1, 5.5),)
    assert section(make_report(games), "Openers").rows == (("DT cannon", "2", "1", "5.5", "1 of 2"),)


def improving(**changes):
    holes = [dict.fromkeys(range(10 - day // 5 * 8 + day % 2), fault(Kind.HOLE)) for day in range(1, 9)]
    return [reviewed(verdicts, **{"day": day} | changes) for day, verdicts in enumerate(holes, start=1)]


def test_a_clear_change_is_a_trend():
    report = make_report(reversed(improving()))
    assert [row[-1] for row in section(report, "Trend").rows] == ["Better", "No clear change", "No clear change"]
    assert section(report, "What costs").rows[0][-1] == "Better"


@pytest.mark.parametrize(
    "games",
    [
        lambda: improving()[1:],
        lambda: improving(day=1),
        lambda: improving(day=None),
        lambda: improving(pieces=19),
        lambda: improving()[:4] + improving(mode="Sprint")[4:],
        lambda: improving()[:4] + improving(rules="classic")[4:],
    ],
)
def test_no_trend_comes_of_few_games_one_match_no_dates_or_a_change_of_mode(games):
    report = make_report(games())
    assert report.trend is report.costs[0].change is None
    assert section(report, "Trend").sentences[0].startswith("Too few games to tell.")


def test_chance_is_seldom_taken_for_a_trend():
    noise = random.Random(1)
    assert sum(abs(change_in([noise.gauss(80, 5) for _ in range(8)]).direction) for _ in range(1000)) < 25


def test_one_game_in_words():
    verdicts = dict.fromkeys(range(12), Verdict(0, 60, book="MKO\x1b")) | {
        12: fault(Kind.HOLE, 20)._replace(chance=40),
        13: fault(Kind.WELL, 10, misdrop=True),
        14: FINE._replace(praise="A good dig."),
    }
    facts = {12: {"seconds": 3.21, "garbage": 5}, 2: {"extra_presses": 3}}
    review = reviewed(verdicts, won=False, facts=facts, stacks={12: Stack(12, 8, 6, 4)}).review
    board = "the stack 12 rows high, 5 of garbage, 6 holes, 4 incoming"
    assert game_sentences(review)[4:] == [
        "1 misdrop (move 14), apart from 1 bad choice.",
        "Opener: MKO\\x1b.",
        f"The round turned against you at move 13 (0:06), with {board}.",
        "Well played, move 15: A good dig.",
        f"A pause of 3.2 s at move 13 (T), with {board}.",
        "Finesse: 1 of 40 pieces took extra presses, 3 in all.",
    ]


def test_the_list_of_games():
    (row,) = games_section(make_report([reviewed(won=True, day=None, mode="A\nB")])).rows
    assert row == ("1", "", "A\\nB", "Won", "40", "100%")


def test_the_players_games_are_found_newest_first_with_their_seats(cli, matches, home):
    for name, mode in {
        "20260722-230000": "marathon",
        "20260801-000000": "practice",
        "20260802-000000": "versus",
    }.items():
        write_replay(replay_path(f"{name}-0000abcd"), mashed(load_setup(mode=mode).rules, 1, 5).replay())
    replay_path("20260803-000000-0000abcd").write_text("damaged")
    cli("import", *matches)
    assert [game.title for game in recent_games()] == ["Mode"]
    keep_own_name("ada")
    expected = [("Against cy, round 1", 0), ("Mode", 0), ("Against bo, round 2", 1), ("Against bo, round 1", 0)]
    assert [(game.title, game.seat) for game in recent_games()] == expected
    assert [(game.player, game.seat) for game in recent_games(player="BO")] == [("bo", 0), ("bo", 1)]
    (home / "imported" / "index-1.jsonl").unlink()
    assert [(game.title, game.seat) for game in recent_games(3)] == expected[:3]
