"""What `review --json` prints. Fields may only be added."""

from collections.abc import Sequence

from game.base.errors import ConfigError
from game.cli.replay_file import origin_fields
from game.coach.grades import Verdict
from game.coach.reports.report import Change, Cost, Play, Report, Reviewed
from game.coach.summary import Facts, Summary

Fields = dict[str, object]


def game_fields(reviewed: Reviewed) -> Fields:
    facts, verdicts = reviewed.review.facts, reviewed.review.verdicts
    return {
        "accuracy": round(Summary.of(facts, verdicts).accuracy, 1) if verdicts else None,
        "moves": [_move(number, *move) for number, move in enumerate(zip(facts, verdicts, strict=True), start=1)],
        **origin_fields(reviewed.game.replay),
    }


def many_fields(games: Sequence[Reviewed], report: Report | None, errors: Sequence[ConfigError]) -> Fields:
    return {
        "games": [_which(each) | game_fields(each) for each in games],
        "report": report and _report(report, games),
        "problems": [{"file": each.source, "problem": each.message} for error in errors for each in error.problems],
    }


def _move(number: int, facts: Facts, verdict: Verdict) -> Fields:
    return {
        "piece_number": number,
        "piece": facts.piece,
        "grade": verdict.grade,
        "loss": float(verdict.loss),
        "reason": verdict.reason and verdict.reason.text,
        "lines": facts.lines,
        "spin": facts.spin,
        "kind": verdict.reason and verdict.reason.kind,
        "book": verdict.book,
        "misdrop": verdict.misdrop,
        "praise": verdict.praise or None,
        "doubt": float(verdict.doubt),
    }


def _which(reviewed: Reviewed) -> Fields:
    game = reviewed.game
    name = game.replay.header.seats[game.seat].name
    return {"file": str(game.path), "seat": game.seat, "player": name, "won": reviewed.review.won}


def _report(report: Report, games: Sequence[Reviewed]) -> Fields:
    given = {id(each): index for index, each in enumerate(games)}
    places, trend = [given[id(each)] for each in report.games], report.trend
    return _play(report.total) | {
        "costs": [_cost(cost, places) for cost in report.costs],
        "openers": [
            {"name": name, "games": count, "clean": clean, "won": won, "lost": lost, "attack": round(attack, 1)}
            for name, count, clean, won, lost, attack in report.openings
        ],
        "phases": [
            {"mode": mode, "phase": phase} | _play(play)
            for mode, phases in report.phases.items()
            for phase, play in phases.items()
        ],
        "trend": trend
        and {"mode": trend.mode, "games": len(trend.games)}
        | {name: _change(getattr(trend, name)) for name in ("accuracy", "pps", "apm", "finesse")},
    }


def _play(play: Play) -> Fields:
    return {
        "pieces": play.pieces,
        "seconds": round(play.seconds, 2),
        "attack": play.attack,
        "garbage_rows": play.dug,
        "finesse_faults": play.faults,
        "accuracy": round(play.accuracy, 1),
    }


def _cost(cost: Cost, places: Sequence[int]) -> Fields:
    return {
        "kind": cost.kind or "misdrop",
        "moves": cost.moves,
        "share": round(cost.share, 1),
        "loss_per_100": round(cost.per_100, 2),
        "examples": [{"game": places[move.game], "piece_number": move.number} for move in cost.examples],
        "trend": cost.change and _change(cost.change),
    }


def _change(change: Change) -> Fields:
    return {"earlier": round(change.earlier, 2), "later": round(change.later, 2), "direction": change.direction}
