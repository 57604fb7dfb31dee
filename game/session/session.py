"""One game, or one round, in real time: its clock, pause, keys and bots."""

from collections.abc import Iterable, Mapping
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple

from components.commands import Button, ButtonEvent, SetHandling
from components.events import Event, Forfeited, Said
from game.engine.match import Match
from game.formats.replay.model import Replay, SeatKind
from game.formats.replay.playback import Playback
from game.formats.replay.recorder import Recorder
from game.input.bindings import with_pad
from game.input.controller import Controller
from game.loading.setup import groups_of, seed_for
from game.profile.profile import Profile
from game.profile.replays import GameFile
from game.profile.results import rank_of, result_text
from game.session.button_queue import ButtonQueue
from game.session.finesse import Hands
from game.session.ghost import Ghost, can_be_raced, ghost_of
from game.session.plan import GamePlan
from game.session.rounds import FIRST_ROUND, Series, round_of
from game.session.saver import Saver
from game.session.seating import seat_bots
from game.session.tally import Tally
from systems.mechanics.speeds import resolve_feel

if TYPE_CHECKING:
    from game.bots.planner import BotPlanner
    from game.bots.worker import WorkerPlanner

COUNTDOWN_BEAT = 30
COUNTDOWN_TICKS = 3 * COUNTDOWN_BEAT


class SavedGame(NamedTuple):
    """A game that was left, played again up to where it stopped."""

    id: str
    playback: Playback
    tally: Tally

    def load(self, steps: int) -> None:
        """Raises ConfigError at a desync."""
        for events in self.playback.play(steps):
            self.tally.observe(self.playback.match, events)


class Session:
    """Any bot that needs the compiled search needs it loaded first. A saved game must be loaded to its end."""

    def __init__(
        self,
        plan: GamePlan,
        profile: Profile,
        held: Iterable[str] = (),
        series: Series = FIRST_ROUND,
        saved: SavedGame | None = None,
    ) -> None:
        self.plan = plan
        self.paused = False
        self.forfeit: Forfeited | None = None
        self.tallies = [saved.tally] if saved else list(map(Tally, range(len(plan.bots))))
        self.tally = self.tallies[plan.own_seat]
        self._earlier_rounds = series
        self._planners: Mapping[int, BotPlanner | WorkerPlanner] = {}
        self._opening: list[Event] = []
        self.ghost: Ghost | None = None
        self._open(profile, saved)
        self._bind(profile)
        self._closed = self._pressed = False
        self._buttons = ButtonQueue(self.match)
        self.prepare()
        self.resume(held)

    def _open(self, profile: Profile, saved: SavedGame | None) -> None:
        """Makes the match, and what keeps it."""
        self.recorder = _take_over(saved, profile) if saved else self._begin(profile)
        self.match = self.recorder.match
        self._saver = Saver(profile, self.recorder, self.tally, _file_of(saved, profile) if saved else GameFile())
        others = (game for game in profile.records.best(groups_of(self.plan.setup), 2) if game.id != self._saver.id)
        self.previous_best = next(others, None)
        self.tally.presses = saved.playback.replay.streams[0].presses if saved else 0
        if can_be_raced(self.match.rules):
            self.ghost = ghost_of(self.plan.ghost, self.previous_best if profile.settings.display.ghost else None)
        self._opening = [] if saved or self.plan.position else _said_at_once(self.recorder)

    def prepare(self) -> None:
        """A subclass sets itself up here, once the match exists."""

    @property
    def game_id(self) -> str:
        return self._saver.id

    def replay(self) -> Replay:
        return self.recorder.replay()

    def _begin(self, profile: Profile) -> Recorder:
        plan, rules = self.plan, self.plan.setup.rules
        seed = seed_for(rules, plan.seed) + self._earlier_rounds.played
        self._planners = seat_bots({seat: bot for seat, bot in enumerate(plan.bots) if bot}, rules, seed)
        match = Match(
            rules,
            seed,
            seats=len(plan.bots),
            level=plan.level,
            countdown=0 if rules.practice.type else 1 if rules.puzzle else COUNTDOWN_TICKS,
            feels=[resolve_feel(rules, None if bot else profile.settings.handling) for bot in plan.bots],
            planners=self._planners,
        )
        kinds: list[SeatKind] = ["bot" if bot else "person" for bot in plan.bots]
        return Recorder.starting(match, plan.setup, seed, list(zip(plan.names, kinds, strict=True)))

    def _bind(self, profile: Profile) -> None:
        self.bindings, own_keys = profile.seat_bindings(self.match.rules, len(self.plan.people))
        self.seat_keys = dict(zip(self.plan.people, own_keys, strict=True))
        self.pad_bindings = profile.pad_bindings(self.match.rules)
        self._controllers = [
            Controller(with_pad(keys, self.pad_bindings, person), partial(self._send, seat=seat))
            for person, (seat, keys) in enumerate(self.seat_keys.items())
        ]
        for seat, keys in self.seat_keys.items():
            self.tallies[seat].finesse.hands = Hands(half_turn=bool(keys.get("flip")))

    def take_settings(self, profile: Profile) -> None:
        """Goes on with the keys and the handling as they are now. Every button comes up, since its key may be gone."""
        for controller in self._controllers:
            controller.release_all()
        self._bind(profile)
        feel = resolve_feel(self.match.rules, profile.settings.handling)
        for seat in self.plan.people:
            if self.match.seats[seat].feel != feel:
                self.match.send(SetHandling(feel), seat)

    @property
    def leads(self) -> bool:
        """Whether the game as it stands would be a new best."""
        result, best = self.match.seats[0].result, self.previous_best
        if not (result and best):
            return bool(result)
        seat = self.match.seats[0]
        return rank_of(self.match.rules.records.rank_by, result, seat.ending, seat.ticks) < best.rank

    @property
    def best(self) -> str:
        """The best result in words, which follows this game once it leads."""
        return result_text(self.match) if self.leads else self.previous_best.result_text if self.previous_best else "–"

    @property
    def people_are_out(self) -> bool:
        """The bots may still be playing for their places."""
        people = self.plan.people
        return all(self.match.seats[seat].place for seat in people) if people else False

    @property
    def can_restart(self) -> bool:
        return self.match.over or self.people_are_out or self.match.rules.interface.restart_in_play

    @property
    def series(self) -> Series:
        """With this round, once it is over."""
        return self._all_rounds if self.match.over else self._earlier_rounds

    @cached_property
    def _all_rounds(self) -> Series:
        earlier = self._earlier_rounds
        return earlier.after(self.match.winner, round_of(self.match, earlier.played + 1))

    @property
    def has_next_round(self) -> bool:
        seats, rounds = range(len(self.plan.bots)), self.match.rules.versus.rounds
        return len(seats) > 1 and not self.forfeit and max(map(self.series.wins, seats)) < rounds

    def key_down(self, key: str, when: float | None = None) -> None:
        """`when` is in seconds after the last frame began."""
        for controller in () if self.paused else self._controllers:
            controller.key_down(key, when)

    def key_up(self, key: str, when: float | None = None) -> None:
        for controller in self._controllers:
            controller.key_up(key, when)

    def pause(self) -> None:
        self.paused = not self.match.over
        if self.paused:
            self._saver.autosave(now=True)

    def resume(self, held: Iterable[str] = ()) -> None:
        self.paused = False
        for controller in self._controllers:
            controller.catch_up(held)

    def advance(self, seconds: float) -> list[Event]:
        """Plays the ticks that are due after `seconds` of real time."""
        events, self._opening = self._opening, []
        if not self.paused and not self.match.over:
            for _ in self._buttons.ticks(seconds):
                events += self._step()
            if self.ghost:
                self.ghost.keep_up(self.match.tick)
            self.forfeit = next((event for event in events if isinstance(event, Forfeited)), self.forfeit)
            self.close() if self.match.over else self._saver.autosave()
        return events

    def close(self, abandoned: bool = False) -> None:
        """Keeps the score and the replay, and lets the bots go. A game that is `abandoned` cannot be continued."""
        if self._closed:
            return
        self._closed = True
        # Presses that arrived just before the one that leaves still count.
        self._buttons.flush()
        while self._pressed and any(self.match.seats[seat].busy for seat in self.plan.people):
            self._step()
        self._saver.save(abandoned, {seat: bot.thought for seat, bot in self._planners.items()})
        for planner in self._planners.values():
            planner.close()

    def _send(self, event: ButtonEvent, when: float | None, seat: int) -> None:
        self._pressed |= event.pressed
        self.tallies[seat].presses += event.pressed
        self._buttons.add(event, when, seat)

    def _step(self) -> list[Event]:
        events = self.match.step()
        for tally in self.tallies:
            tally.observe(self.match, events)
        return events


def _said_at_once(recorder: Recorder) -> list[Event]:
    """A match with no countdown has begun before it can report anything, so a twin that has one tells what was said."""
    match = recorder.match
    if match.tick < 0 or not any(trigger.say for trigger in match.rules.triggers.values()):
        return []
    header = recorder.replay().header
    twin = Match(match.rules, header.seed, seats=len(match.seats), level=header.level, countdown=1)
    return [event for event in twin.step() if isinstance(event, Said)]


def _file_of(saved: SavedGame, profile: Profile) -> GameFile:
    return profile.records.unsaved_file(saved.id) or GameFile(saved.id, saved.playback.replay)


def _take_over(saved: SavedGame, profile: Profile) -> Recorder:
    """With today's handling, and none of the buttons that were down when it was left."""
    match = saved.playback.match
    recorder = Recorder(match, saved.playback.replay)
    match.send(SetHandling(resolve_feel(match.rules, profile.settings.handling)))
    for button in Button:
        match.release(button)
    return recorder
