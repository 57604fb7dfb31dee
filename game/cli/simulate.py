"""`simulate`: headless games between bots."""

import argparse
import json
import math
import secrets
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, stdev

from tqdm import tqdm

from components.commands import Ending
from components.ruleset import Ruleset
from game.base.text import counted, print_table, printable
from game.bots.compiler import prepare_for_command
from game.bots.entrant import DEFAULT_BOT, Entrant
from game.bots.headless import Fixture, GameResult, game_player
from game.cli.entrants import entrants_from_flags
from game.cli.options import add_batch_options, add_effort_options, add_game_options, chosen_setup
from game.formats.replay.file import SUFFIX
from game.formats.replay.model import Replay
from game.loading.setup import seed_for
from game.profile.figures import title_of
from game.profile.replays import make_folder, new_game_id, write_replay

_Z = 1.96
# Student's t for 1 to 9 degrees of freedom. Past those, its first correction to z is within 2%.
_T = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--bot", default=DEFAULT_BOT, metavar="B", help="a name, a path or tbp:COMMAND; hard@2 plays 2 pieces a second"
    )
    parser.add_argument("--against", nargs="+", metavar="B", help="its opponents; without any it plays alone")
    add_batch_options(parser, games=10, pieces=1000)
    add_effort_options(parser)
    parser.add_argument("--save", type=Path, metavar="DIR", help="write a replay of each game to this folder")
    parser.add_argument("--json", action="store_true", help="print every game as JSON")
    add_game_options(parser, "the game")


def run(options: argparse.Namespace) -> int:
    references = [options.bot, *(options.against or ())]
    setup = chosen_setup(options, len(references))
    rules = setup.rules
    entrants = tuple(
        entrant.with_effort(options.think_ms, options.nodes)._replace(objective=options.objective)
        for entrant in entrants_from_flags(references, rules)
    )
    first_seed = secrets.randbits(32) if options.seed is None else options.seed
    start = Fixture(rules, entrants, 0, options.pieces, options.level, setup if options.save else None)
    fixtures = (start._replace(seed=seed_for(rules, first_seed + game)) for game in range(options.games))
    if rules.start.seed == "date" and options.games > 1:
        print("This mode's seed is the date, so every game is dealt the same pieces.", file=sys.stderr)
    if options.save:
        make_folder(options.save)
    prepare_for_command()
    games, paths = [], []
    with game_player(min(options.jobs, options.games)) as play:
        for game in tqdm(play(fixtures), total=options.games, unit="game", leave=False, disable=None):
            paths.append(_save(options.save, game.replay) if game.replay else None)
            games.append(game._replace(replay=None))
    for (number, reason), count in Counter(forfeit for game in games for forfeit in game.forfeits.items()).items():
        print(
            printable(f"{entrants[number].bot.name} forfeited {count} of {len(games)}: it {reason}."), file=sys.stderr
        )
    if options.json:
        print(json.dumps({"games": list(map(_as_json, games, paths))}))
    else:
        _print_summary(rules, entrants, games)
    return 0


def _save(folder: Path, replay: Replay) -> str:
    path = folder / f"{new_game_id()}{SUFFIX}"
    write_replay(path, replay)
    return str(path)


def _as_json(game: GameResult, replay: str | None) -> dict[str, object]:
    return game._asdict() | {"replay": replay, "seats": [seat._asdict() for seat in game.seats]}


def _print_summary(rules: Ruleset, entrants: tuple[Entrant, ...], games: list[GameResult]) -> None:
    played_out = [game for game in games if not game.forfeits]
    columns = []
    for number, entrant in enumerate(entrants):
        seats = [game.seats[number] for game in games]
        seconds, pieces = sum(seat.think_seconds for seat in seats), sum(seat.pieces for seat in seats)
        column = {"": entrant.bot.name}
        if len(entrants) > 1:
            column["Wins"] = share_text(sum(game.winner == number for game in played_out), len(games))
        if len(entrants) > 2 and (places := [seat.place for seat in seats if seat.place]):
            column["Place"] = mean_text(places, 1)
        if len(entrants) == 1:
            column |= _outcomes(rules, games)
        column |= {
            "Top-outs": share_text(sum(seat.ending == "top_out" for seat in seats), len(games)),
            "Forfeits": str(sum(number in game.forfeits for game in games)),
            "Pieces": mean_text([seat.pieces for seat in seats], 0),
            "Lines": mean_text([seat.lines for seat in seats], 0),
            "Score": mean_text([seat.score for seat in seats], 0),
            "Attack a piece": mean_text([seat.attack / max(1, seat.pieces) for seat in seats], 3),
            "CPU ms a piece": f"{1000 * seconds / max(1, pieces):.1f}",
            "Nodes a second": f"{sum(seat.nodes for seat in seats) / seconds:,.0f}" if seconds else "",
        }
        columns.append(column)
    print_table(
        [(title, *(column.get(title, "") for column in columns)) for title in max(columns, key=len)],
        "<" + ">" * len(columns),
    )
    undecided = f", {sum(game.winner is None for game in games)} undecided" if len(entrants) > 1 else ""
    print(f"{counted(len(games), 'game')} from seed {games[0].seed}{undecided}. Ranges are 95% confidence intervals.")


def _outcomes(rules: Ruleset, games: list[GameResult]) -> dict[str, str]:
    """Of solo games: how they ended, and what ranks them if the usual rows lack it."""
    rows, ranking, seats = {}, rules.records.rank_by, [game.seats[0] for game in games]
    if finished := [game.seconds for game in games if game.seats[0].ending is Ending.GOAL]:
        rows["Finished"], rows["Seconds to finish"] = share_text(len(finished), len(games)), mean_text(finished, 1)
    if lost := sum(seat.ending is Ending.LOST for seat in seats):
        rows["Lost"] = share_text(lost, len(games))
    if stopped := sum(seat.ending is None for seat in seats):
        rows["Stopped at --pieces"] = f"{stopped}/{len(games)}"
    if ranking == "level" or ranking in rules.counters:
        rows[title_of(ranking)] = mean_text([seat.counters.get(ranking, seat.level) for seat in seats], 1)
    return rows


def share_interval(hits: int, trials: int) -> tuple[float, float]:
    """Wilson's interval, which holds near 0% and 100% too."""
    middle = (hits + _Z**2 / 2) / (trials + _Z**2)
    reach = _Z / (trials + _Z**2) * math.sqrt(hits * (trials - hits) / trials + _Z**2 / 4)
    return max(0, middle - reach), min(1, middle + reach)


def share_text(hits: int, trials: int) -> str:
    low, high = share_interval(hits, trials)
    return f"{hits}/{trials} = {hits / trials:.0%} ({low:.0%} to {high:.0%})"


def mean_text(values: Sequence[float], decimals: int) -> str:
    text, freedom = f"{fmean(values):,.{decimals}f}", len(values) - 1
    if not freedom:
        return text
    t = _T[freedom - 1] if freedom <= len(_T) else _Z + (_Z**3 + _Z) / (4 * freedom)
    return f"{text} ± {t * stdev(values) / math.sqrt(len(values)):,.{decimals}f}"
