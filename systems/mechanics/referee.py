"""What is decided between seats: who gets an attack, and each seat's place."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from components.commands import Attack, Ending, Finish
from components.garbage import Referee
from components.ruleset import Ruleset
from components.ruleset.versus import VersusRules
from systems.mechanics.goals import Ranked, result
from systems.mechanics.random_stream import below
from systems.mechanics.rulebook import entry_at


class Contender(NamedTuple):
    seat: int
    ending: Ending | None
    standing: tuple[int, ...]
    """Of which more is better."""


def contender(rules: Ruleset, seat: Ranked, ticks: int) -> Contender:
    """In a race, a tie goes to the faster finish, and those with no result are told apart by their lines."""
    number, ending, score = seat.player.seat, seat.player.ending, seat.score
    if not rules.versus.race:
        return Contender(number, ending, (score.points,))
    own, stayed = result(rules, seat, ticks), ending is not Ending.FORFEIT
    if own is None:
        return Contender(number, ending, (stayed, 0, score.garbage_rows, score.lines))
    return Contender(number, ending, (stayed, 1, own, *((1, -ticks) if ending is Ending.GOAL else (0, 0))))


def percent_taken(rules: VersusRules, seat: int) -> int:
    """Of the rows that it is sent."""
    return round(100 * entry_at(rules.handicap, seat))


def address(
    rules: VersusRules, referee: Referee, sent: Sequence[Attack], playing: Sequence[int]
) -> list[tuple[int, Attack]]:
    """Each attack of one tick, after the seat that gets it."""
    attacks = []
    for rows, sender in sent:
        shares = _shares(rules, referee, sender, rows, playing)
        attacks += [(target, Attack(share, sender)) for target, share in shares if share]
        referee.shared_out = tuple(before + rows * (seat == sender) for seat, before in enumerate(referee.shared_out))
    latest = {target: attack.sender for target, attack in attacks}
    referee.last_attacker = tuple(latest.get(seat, before) for seat, before in enumerate(referee.last_attacker))
    return attacks


def _shares(
    rules: VersusRules, referee: Referee, sender: int, rows: int, playing: Sequence[int]
) -> list[tuple[int, int]]:
    if rules.race:
        return []
    rivals = [seat for seat in playing if seat > sender] + [seat for seat in playing if seat < sender]
    if rules.targeting == "split":
        count, start = len(rivals), referee.shared_out[sender]
        return [(seat, rows // count + ((at - start) % count < rows % count)) for at, seat in enumerate(rivals)]
    if rules.targeting == "random" and rivals:
        index, referee.random = below(referee.random, len(rivals))
        rivals = rivals[index:]
    elif rules.targeting == "attacker":
        rivals.sort(key=lambda seat: seat != referee.last_attacker[sender])
    return [(seat, rows) for seat in rivals[:1]]


def settle(rules: VersusRules, contenders: Sequence[Contender]) -> Iterator[tuple[int, Finish]]:
    """The places that this tick decides, each after its seat. `contenders` are those that had none before it."""
    if rules.race and not all(each.ending for each in contenders):
        return
    reached_goal = any(each.ending is Ending.GOAL for each in contenders)
    over = reached_goal or sum(each.ending is None for each in contenders) <= 1

    def rank(each: Contender) -> tuple[int, ...]:
        if rules.race or each.ending in (Ending.GOAL, None):
            return 2 if each.ending else 1, *each.standing
        return 0, each.seat if rules.tie == "first_seat_loses" else 0

    ranks = list(map(rank, contenders))
    for each, own in zip(contenders, ranks, strict=True):
        if over or each.ending:
            place, ending = 1 + sum(other > own for other in ranks), Ending.LOST if reached_goal else Ending.WON
            yield each.seat, Finish(place, place == 1 == ranks.count(own), each.ending or ending)
