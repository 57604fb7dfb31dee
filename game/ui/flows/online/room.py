"""Being in a room. It runs behind every screen, and brings up the lobby, each round and any failure."""

from functools import partial

from game.base.text import printable
from game.online.address import Address
from game.online.client.match import OnlineMatch
from game.online.client.session import as_played_by, keep_round
from game.online.client.visit import Guest, Visit
from game.online.hosting import Hosting
from game.online.protocol import MAX_PASSWORD, Bye
from game.ui.flows.entry import EntryFlow, Field
from game.ui.flows.online.lobby import LobbyFlow
from game.ui.flows.online.round import RoundFlow
from game.ui.flows.online.stay import Stay
from game.ui.flows.waiting import Progress, WaitingFlow
from game.ui.menu import Action, Dialog, Tone
from game.ui.shell import Flow, Shell

_USUAL_WAIT_SECONDS = 1


class _JoiningFlow(WaitingFlow):
    def __init__(self, app: Shell, address: Address) -> None:
        super().__init__(app)
        self._address, self._waited = address, 0.0

    @property
    def progress(self) -> Progress:
        return Progress("Joining", self._waited / (self._waited + _USUAL_WAIT_SECONDS), str(self._address))

    def advance(self, seconds: float) -> None:
        self._waited += seconds


class RoomFlow(Flow):
    def __init__(self, app: Shell, address: Address, guest: Guest, hosting: Hosting | None) -> None:
        super().__init__(app)
        self.visit, self._hosting = Visit(address, guest), hosting
        self._stay = Stay(self.visit, hosting.address if hosting else None, self._show_lobby, app.go.show_online)
        self._shown: OnlineMatch | None = None
        self._was_cut = False

    def advance(self, seconds: float) -> None:
        app, visit = self.app, self.visit
        visit.advance()
        while visit.finished:
            match = visit.finished.popleft()
            assert match.replay
            keep_round(app.profile, as_played_by(match.replay, visit.own_seat(match.start)))
        while visit.notices:
            app.profile.notify(visit.notices.popleft())
        flow, latest = app.current and app.current.flow, visit.match
        is_waiting = isinstance(flow, _JoiningFlow | LobbyFlow)
        if visit.end:
            # A result or a review stays, and the player hears of the end on the way back to the lobby.
            if is_waiting or (isinstance(flow, RoundFlow) and not flow.session.match.replay):
                self._show_end(visit.end)
        elif latest and latest is not self._shown and not latest.over:
            if is_waiting or isinstance(flow, RoundFlow) or visit.own_seat(latest.start) is not None:
                self._shown = latest
                app.go.play_versus(partial(RoundFlow, app, self._stay))
        elif isinstance(flow, _JoiningFlow) and visit.lobby and visit.game:
            self._show_lobby()
        elif visit.lobby and (visit.cut_at or self._was_cut):
            self._was_cut = bool(visit.cut_at)
            app.say("The connection is lost. Trying again…" if visit.cut_at else "Connected again.")

    def close(self) -> None:
        self.visit.close(wait=self.app.leaving)
        if self._hosting:
            self._hosting.close(wait=self.app.leaving)

    def _show_lobby(self) -> None:
        self.app.go.show_lobby(LobbyFlow(self.app, self._stay))

    def _show_end(self, end: Bye) -> None:
        app, address, guest = self.app, self.visit.address, self.visit.guest
        words, back = printable(end.words), app.go.show_online
        app.leave_room()
        if end.reason == "password":
            field = Field("Password", words, longest=MAX_PASSWORD, secret=True)
            app.go.enter(EntryFlow(app, field, lambda text: join(app, address, guest._replace(password=text)), back))
            return
        rows = [Action("Back", back, "Esc")]
        if end.reason not in ("removed", "version") and not self._hosting:
            rows.insert(0, Action("Try again", partial(join, app, address, guest)))
        if end.reason == "full" and not guest.watch:
            rows.insert(0, Action("Watch", partial(join, app, address, guest._replace(watch=True))))
        title = "Out of the room" if self.visit.member else "Cannot join"
        app.go.ask(Dialog(title, rows, [(words, Tone.PLAIN)]))


def join(app: Shell, address: Address, guest: Guest, hosting: Hosting | None = None) -> None:
    app.leave_room()
    app.room = RoomFlow(app, address, guest._replace(handling=app.profile.settings.handling), hosting)
    app.go.wait(_JoiningFlow(app, address), app.go.show_online)
