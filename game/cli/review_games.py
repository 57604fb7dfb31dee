"""Which games `review` was asked for, and whose seat in each."""

import argparse
import os
from collections.abc import Iterator
from pathlib import Path

from game.base.errors import ConfigError, refuse
from game.base.text import did_you_mean, listing, printable
from game.cli.replay_file import foreign_round, open_replay
from game.coach.reports.games import Game, recent_games, seat_named
from game.coach.reports.report_text import NO_GAMES
from game.coach.store import replay_key
from game.formats.replay.file import SUFFIX, read_replay
from game.formats.replay.model import Replay
from game.formats.tetrio.files import REPLAY_SUFFIXES, read_rounds
from game.profile.importing import MAX_FILES, is_foreign
from game.profile.library import Library, has_imports, own_name, usual_seat

ALL = "all"
_SUFFIXES = (SUFFIX, *REPLAY_SUFFIXES)

Found = tuple[Game | ConfigError | None, float]
"""A game, what kept one from being read, or None for one that is passed over; and its share of the whole work."""


def is_one_game(options: argparse.Namespace) -> bool:
    """The arguments alone decide it, so that a script knows which JSON it gets."""
    return len(options.files) == 1 and options.round != ALL and not os.path.isdir(options.files[0])  # noqa: PTH112


class Choice:
    """Raises ConfigError for flags that make no sense. Files are read only as their games are asked for."""

    def __init__(self, options: argparse.Namespace) -> None:
        self._options = options
        self.notes: list[str] = []
        self._absent = 0
        self._followed: dict[str, None] = {}
        self._others: dict[str, None] = {}
        self._seen: set[tuple[str, str | int]] = set()
        if not options.files and (options.seat, options.round) != (None, None):
            raise refuse("--seat and --round", "these choose within a file, so they need one.")

    def games(self) -> Iterator[Found]:
        """Raises ConfigError if a single game was asked for and cannot be had, or if there is none to look for."""
        options = self._options
        if is_one_game(options):
            path = options.files[0]
            replay = open_replay(path, options.round or 1, "Choose another with --round N, or give --round all.")
            if (seat := self._seat(replay, "--seat")) is None:
                raise self._nobody()
            yield Game(replay, seat, path), 1
        elif options.files:
            files = [file for path in options.files for file in _files_at(path)]
            for file in files:
                yield from ((found, share / len(files)) for found, share in self._games_in(file))
            if self._absent and not self._seen:
                yield self._nobody(), 0
            elif self._absent:
                self.notes.append(printable(f"Left out: {self._absent} in which {options.player} did not play."))
        else:
            recent = self._recent()
            yield from ((game, 1 / len(recent)) for game in recent)

    def _recent(self) -> list[Game]:
        player = self._options.player
        games = recent_games(player=player)
        if player is None and own_name() is None and has_imports():
            self.notes.append(
                "Imported games are left out until you say which name is you, under Imported games in the menu. "
                "Or give --player NAME."
            )
        if not games and player is not None:
            self._others = dict.fromkeys(Library().names())
            raise self._nobody()
        if not games:
            raise refuse("review", " ".join(self.notes) or NO_GAMES)
        return games

    def _games_in(self, file: Path | ConfigError) -> Iterator[Found]:
        if isinstance(file, ConfigError):
            yield file, 1
            return
        try:
            rounds = read_rounds(file) if is_foreign(file) else []
        except ConfigError as error:
            yield error, 1
            return
        chosen = self._options.round
        numbers = range(1, max(1, len(rounds)) + 1) if chosen in (None, ALL) else [chosen]
        for number in numbers:
            found: Game | ConfigError | None
            try:
                found = self._new_game(foreign_round(file, rounds, number) if rounds else read_replay(file), file)
            except ConfigError as error:
                found = error
            yield found, 1 / len(numbers)

    def _new_game(self, replay: Replay, path: Path) -> Game | None:
        """A copy, or a round that comes both imported and in its match, counts once."""
        if (seat := self._seat(replay, path)) is None:
            return None
        game, origin = Game(replay, seat, path), replay.header.origin
        key = (origin.id, game.player) if origin else (replay_key(replay), seat)
        is_new = key not in self._seen
        self._seen.add(key)
        return game if is_new else None

    def _seat(self, replay: Replay, source: object) -> int | None:
        names, seat = [each.name for each in replay.header.seats], self._options.seat
        if seat is not None:
            if not 0 <= seat < len(names):
                choices = ", ".join(f"{number} ({printable(name, 40)})" for number, name in enumerate(names))
                raise refuse(source, f"there is no seat {seat}. This replay has {choices}.")
            return int(seat)
        if self._options.player is not None:
            if (seat := seat_named(replay, self._options.player)) is None:
                self._absent += 1
                self._others |= dict.fromkeys(names)
            return seat
        seat = usual_seat(replay)
        if replay.header.origin and own_name() not in names:
            # Seats change from round to round, and a report on whoever sat first would be on nobody.
            seat = next((names.index(name) for name in self._followed if name in names), seat)
            self._followed[names[seat]] = None
        return seat

    def _nobody(self) -> ConfigError:
        name, names = self._options.player, [printable(each, 40) for each in self._others]
        known = f" The players are {listing(names, 12)}." if names else ""
        return refuse("--player", f'no game has "{printable(name, 40)}".{did_you_mean(name, names) or known}')


def _files_at(path: Path) -> list[Path | ConfigError]:
    """A folder's own replays, but not those of the folders in it."""
    if not os.path.isdir(path):  # noqa: PTH112
        return [path]
    try:
        files = sorted(each for each in path.iterdir() if each.suffix.lower() in _SUFFIXES and each.name[0] != ".")
    except OSError as error:
        return [refuse(path, f"cannot be read: {error.strerror}.")]
    if len(files) > MAX_FILES:
        return [refuse(path, f"this folder holds more than the limit of {MAX_FILES:,} replays.")]
    return [*files] or [refuse(path, f"this folder holds no {' or '.join(_SUFFIXES)} file.")]
