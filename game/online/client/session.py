"""A person at an online round: the keys, and the record and replay that it leaves."""

import threading
from collections.abc import Iterable
from datetime import UTC, datetime

from components.commands import Resign
from components.events import Event
from game.base.errors import ConfigError
from game.base.text import printable
from game.formats.replay.model import Replay
from game.formats.replay.playback import Playback
from game.online.client.match import OnlineMatch
from game.online.client.visit import Visit
from game.profile.profile import Profile
from game.profile.replays import GameFile
from game.profile.results import record_of
from game.session.plan import GamePlan
from game.session.rounds import Series
from game.session.session import SavedGame, Session


class OnlineSession(Session):
    """Of the visit's round. It cannot pause, and the server writes its replay."""

    match: OnlineMatch

    def __init__(self, visit: Visit, profile: Profile, held: Iterable[str] = ()) -> None:
        assert visit.match
        self._visit, self.match = visit, visit.match
        start = self.match.start
        self.own_seat, seats = visit.own_seat(start), start.header.seats
        plan = GamePlan(
            Replay(start.header, self.match.rules, (), b"").setup,
            bots=(None,) * len(seats),
            given_names=tuple(printable(seat.name, 40) for seat in seats),
            remote=tuple(seat for seat in range(len(seats)) if seat != self.own_seat),
        )
        super().__init__(plan, profile, held, Series(start.played, start.winners, visit.earlier_rounds))

    def _open(self, profile: Profile, saved: SavedGame | None) -> None:
        """The visit has made the match."""

    @property
    def game_id(self) -> str:
        return "online"

    @property
    def can_restart(self) -> bool:
        return False

    def replay(self) -> Replay:
        assert self.match.replay
        return as_played_by(self.match.replay, self.own_seat)

    def pause(self) -> None: ...

    def advance(self, seconds: float) -> list[Event]:
        self._visit.poll()
        events = [event for _ in self._buttons.ticks(seconds) for event in self._step()]
        return events + [event for _ in self.match.overdue() for event in self._step()]

    def close(self, abandoned: bool = False) -> None:
        """To leave a round is to give it up."""
        for seat in self.plan.people:
            self.match.send(Resign(), seat)


def as_played_by(replay: Replay, own_seat: int | None) -> Replay:
    """To the server everyone is remote."""
    seats = enumerate(replay.header.seats)
    marked = tuple(seat.model_copy(update={"kind": "person"}) if at == own_seat else seat for at, seat in seats)
    return replay._replace(header=replay.header.model_copy(update={"seats": marked}))


def keep_round(profile: Profile, replay: Replay) -> None:
    """On a thread, as the record comes from playing the replay through."""

    def keep() -> None:
        file = GameFile()
        try:
            playback = Playback(replay, "The server's replay")
            playback.play_to_end()
        except ConfigError as error:
            profile.notify(f"This round is not kept.\n{error}")
        else:
            record = record_of(file.id, replay, playback.match, (), datetime.now(UTC))
            profile.records.add_with_replay(record, file, replay)
            profile.records.tidy(profile.settings.replays.keep)

    threading.Thread(target=keep, name="keep").start()
