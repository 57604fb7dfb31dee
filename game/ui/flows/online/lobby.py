"""A room between rounds: who is there, what it plays, and getting ready."""

from functools import partial
from typing import NamedTuple

from game.base.text import counted, printable
from game.formats.replay.playback import Playback
from game.online.client.session import as_played_by
from game.online.games import keep
from game.online.protocol import Game, Lobby, MemberEntry
from game.profile.figures import choices_text
from game.ui.flows.online.host_pages import host_rows
from game.ui.flows.online.stay import Stay
from game.ui.menu import Action, Item, Tone, index_of
from game.ui.shell import Flow, Shell

_PORT = "A friend on your network finds it under Online. For one elsewhere, forward port {port} on your router."


class Presence(NamedTuple):
    """A seat's line in the lobby."""

    name: str
    marks: str
    state: str
    tone: Tone
    delay: str


class LobbyFlow(Flow):
    def __init__(self, app: Shell, stay: Stay) -> None:
        super().__init__(app)
        self._stay, self._visit = stay, stay.visit
        self._known = self.state
        self.rows = self._rows()
        page, app.choices.page = app.choices.page, ""
        self.focus = index_of(self.rows, page)

    @property
    def state(self) -> object:
        """All that the lobby shows follows from it."""
        match = self._visit.match
        return self._visit.lobby, id(self._visit.game), bool(match and match.replay)

    @property
    def _lobby(self) -> Lobby:
        assert self._visit.lobby
        return self._visit.lobby

    @property
    def invitation(self) -> tuple[str, str]:
        """A caption and the address."""
        caption = "Send this to a friend" + (", with the password" if self._lobby.locked else "")
        return caption, str(self._stay.invitation)

    @property
    def seats(self) -> list[Presence]:
        return [self._presence(member) for member in self._lobby.members if not member.watching]

    @property
    def seats_title(self) -> str:
        return f"Players, {len(self.seats)} of {self._lobby.seats}"

    @property
    def watchers(self) -> str:
        names = [printable(member.name, 20) for member in self._lobby.members if member.watching]
        return f"Watching: {', '.join(names)}" if names else ""

    @property
    def terms(self) -> tuple[str, str]:
        """The game's title, and how it is played."""
        assert self._visit.game
        game, rules = self._visit.game
        ways = [
            "A race" if rules.versus.race else "",
            f"First to {self._lobby.rounds}",
            f"{rules.board.width}×{rules.board.height}",
            f"Level {game.level}" if game.level != rules.levels.first else "",
            choices_text(rules.options),
            f"By {game.author}" if game.author else "",
        ]
        return printable(f"{rules.name} · {game.mode_title}", 80), printable(" · ".join(filter(None, ways)), 200)

    def advance(self, seconds: float) -> None:
        if self._known != self.state and self.app.current and self.app.current.menu:
            self._known = self.state
            self.app.current.menu.follow(self._rows())

    def back(self) -> None:
        """One Esc too many must not close a room, so it only leads to the way out."""
        if menu := self.app.current and self.app.current.menu:
            menu.jump(len(menu.items))

    def _presence(self, member: MemberEntry) -> Presence:
        marks = [
            "you" if member.id == self._visit.member else "",
            "host" if member.id == self._lobby.host else "bot" if member.owner else "",
            f"takes {member.handicap}%" if member.handicap != 100 else "",
            counted(member.wins, "win") if member.wins else "",
        ]
        state, tone = ("Ready", Tone.TRIUMPH) if member.ready else ("Not ready", Tone.QUIET)
        state, tone = (state, tone) if member.connected else ("Cut off", Tone.DANGER)
        delay = "" if member.owner else f"{member.delay_ms} ms"
        return Presence(printable(member.name, 20), " · ".join(filter(None, marks)), state, tone, delay)

    def _rows(self) -> list[Item]:
        app, visit, me = self.app, self._visit, self._visit.me
        assert visit.game
        watching = bool(me and me.watching)
        plays = not watching or any(each.owner == visit.member for each in self._lobby.members)
        rows = [self._ready_row()] * plays
        if app.clipboard:
            about = _PORT.format(port=self._stay.invitation.port) if self._stay.hosted_at else "To send to a friend."
            rows.append(Action("Copy the address", self._copy, about=about))
        if visit.is_host:
            rows += host_rows(app, self._stay)
        else:
            about = "Saves them among your rulesets, to play on your own."
            rows.append(Action("Keep these rules", partial(app.guarded, partial(self._keep, visit.game[0])), "", about))
        if visit.match and visit.match.replay:
            rows.append(Action("Review the last round", self._review, about="The coach can review any seat."))
        rows.append(Action("Take a seat" if watching else "Only watch", partial(visit.tell, watch=not watching)))
        return [*rows, Action(self._stay.leaving_label, self._stay.leave)]

    def _ready_row(self) -> Action:
        me = self._visit.me
        if self._lobby.playing:
            return Action("Ready", lambda: None, about="A round is being played. You can join the next.")
        waiting = "The round starts when everyone is ready."
        about = waiting if len(self.seats) > 1 else "A round needs two. Invite a friend, or add a bot."
        if me and me.ready:
            return Action("Not ready after all", self._visit.tell, about=about)
        return Action("Ready", partial(self._visit.tell, ready=True), about=about)

    def _copy(self) -> None:
        assert self.app.clipboard
        self.app.clipboard.copy(str(self._stay.invitation))
        self.app.say("Copied.")

    def _keep(self, game: Game) -> None:
        self.app.say(f'Kept as the rules "{keep(game).stem}".')

    def _review(self) -> None:
        match = self._visit.match
        assert match
        assert match.replay
        self._visit.tell(ready=False)
        replay = as_played_by(match.replay, self._visit.own_seat(match.start))
        self.app.go.review(Playback(replay, "The last round"), back=self._stay.show_lobby)
