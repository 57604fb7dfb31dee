"""What the better move goes on to do."""

from itertools import groupby

from components.lock import Spin
from game.coach.grades import Kind, Reason
from game.coach.grading.lines import Line, Lines, big_clears, shown, when
from game.coach.outcome import title_of

_SHORTEST_COMBO, _MOST_NAMED = 3, 4


def plan_of(lines: Lines) -> Reason | None:
    """The combo or the big clears that the played move does not get. Where to dig is the job, how it gets down."""
    return _dig(lines) if lines.is_digging else _combo(lines) or _big_clears(lines)


def _dig(lines: Lines) -> Reason | None:
    clears = [at for at, each in enumerate(lines.better) if each.rows]
    if not clears:
        return None
    text = f"The better move digs faster: {_listed([lines.better[at] for at in clears])}."
    return shown(text, Kind.DIG, lines.better, clears[-1])


def _combo(lines: Lines) -> Reason | None:
    better = lines.better
    clears = [at for at, each in enumerate(better) if each.rows]
    runs = [[at for _, at in run] for _, run in groupby(enumerate(clears), lambda each: each[1] - each[0])]
    run = max(runs, key=lambda each: sum(better[at].attack + len(better[at].rows) for at in each), default=[])
    if len(run) < _SHORTEST_COMBO or better[run[-1]].clear.combo <= max(each.clear.combo for each in lines.played):
        return None
    verb = "sets up a" if run[0] else "goes on with the" if better[0].observation.last.combo else "starts a"
    return shown(f"The better move {verb} combo: {_listed([better[at] for at in run])}.", Kind.COMBO, better, run[-1])


def _big_clears(lines: Lines) -> Reason | None:
    better = lines.better
    lacking = [at for at, each in enumerate(better) if at and each.is_big and title_of(each) in lines.lacking]
    if not lacking:
        return None
    # Where both lines get such a clear, it is the later one that the played move lacks.
    last = {title_of(better[at]): at for at in lacking}
    first, *others = sorted(last.values())
    title, has_one = title_of(better[first]), lines.follows(lambda each: title_of(each) == title_of(better[first]))
    text = f"The better move sets up {'another' if has_one else 'a'} {title} {when(first)}"
    text += "".join(f", and then a {title_of(better[at])}" for at in others[:1])
    return shown(f"{text}.", Kind.PLAN, better, first)


def _listed(clears: Line) -> str:
    if len(clears) > _MOST_NAMED:
        big = [f"a {title}" if count == 1 else f"{count} {title}s" for title, count in big_clears(clears).items()]
        return f"{len(clears)} clears" + f", with {' and '.join(big[:2])}" * bool(big)
    return ", ".join(f"{each.move.piece} " * (each.clear.spin is Spin.NONE) + title_of(each) for each in clears)
