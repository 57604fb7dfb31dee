"""Games that were played. Trouble with the disk becomes a notice, never an exception."""

import sqlite3
import threading
from collections.abc import Callable, Sequence
from pathlib import Path

from game.base.errors import ConfigError
from game.base.folders import user_data
from game.formats.replay.model import Replay
from game.profile.database import has_column, select, storable, store
from game.profile.records_file import RecordsFile
from game.profile.replays import GameFile, remove_replay
from game.profile.results import ACCURACY_SCALE, TIES_BY_DATE, Record

__all__ = ["BEST_RESULTS", "Groups", "Record", "Records"]

BEST_RESULTS = 10
SAVED_GAMES = 20
# As `Record.rank` has it.
_TIES = ", ".join(f"(ranked_by NOT IN {TIES_BY_DATE}) * {term}" for term in ("(ending != 'goal')", "ticks"))
_BEST_FIRST = f"merit DESC, {_TIES}, date"
_LATEST_FIRST = "date DESC, rowid DESC"
_IN_DUELS = ("bot", "person")  # as the index of duels has them, or SQLite would not use it

Groups = str | tuple[str, ...]
"""One group, or several whose games are listed together."""


class Records:
    """Any number of running copies can share them. What cannot be saved waits in memory for the next `flush`."""

    def __init__(self, notify: Callable[[str], None], path: Path | None = None) -> None:
        self.path = path or user_data() / "records.sqlite3"
        self._notify, self._file = notify, RecordsFile(self.path, notify)
        self._unsaved: dict[str, Record] = {}
        self._unsaved_replays: dict[GameFile, Record] = {}
        self._lock = threading.RLock()

    def add(self, record: Record) -> None:
        """Saves a game, in place of an earlier state with its id."""
        with self._lock:
            self._unsaved[record.id] = storable(record)
            self._save()

    def add_with_replay(self, record: Record, file: GameFile, replay: Replay | None) -> None:
        """`replay` is None if the game has not moved on."""
        with self._lock:
            file.unsaved = replay or file.unsaved
            self._unsaved_replays[file] = storable(record)
            self._save()

    def unsaved_file(self, game_id: str) -> GameFile | None:
        """That of a game whose newest replay is only in memory."""
        with self._lock:
            return next((file for file in self._unsaved_replays if file.id == game_id), None)

    def flush(self) -> None:
        """Saves what waits, and brings the backup up to date."""
        with self._lock:
            self._save()
            self._file.back_up()

    def best(self, group: Groups, limit: int = BEST_RESULTS) -> list[Record]:
        """Best first; of equal ranks, the earlier."""
        groups = _listed(group)
        # One at a time: over several groups SQLite cannot use its index, and sorts all their games.
        where = "rules_group = ? AND merit NOT NULL"
        stored = [game for each in dict.fromkeys(groups) for game in self._select(where, [each], _BEST_FIRST, limit)]
        games = self._with_unsaved(stored, lambda game: game.rules_group in groups and game.result is not None)
        return sorted(games, key=_rank)[:limit]

    def recent(self, group: Groups | None, limit: int) -> list[Record]:
        """Latest first, in those groups or in all."""
        groups = _listed(group)
        stored = self._select("1" if group is None else _among(groups), groups, _LATEST_FIRST, limit)
        games = self._with_unsaved(stored, lambda game: group is None or game.rules_group in groups)
        return sorted(games, key=lambda game: game.date, reverse=True)[:limit]

    def results(self) -> list[Record]:
        """Every player's result. Those ranked by score come first, and each kind has its best first."""
        games = self._with_unsaved(self._select("ranked_by != ''", [], "rowid", -1), lambda game: bool(game.ranked_by))
        return sorted(games, key=lambda game: (game.ranked_by != "score", game.ranked_by, _rank(game)))

    def duels(self) -> list[Record]:
        """Every round against one bot or person, latest first."""

        def read(database: sqlite3.Connection) -> list[Record]:
            clauses = f"WHERE opponent_kind IN {_IN_DUELS} ORDER BY {_LATEST_FIRST}"
            return select(database, clauses) if has_column(database, "opponent_kind") else []

        with self._lock:
            games = self._with_unsaved(self._file.read(read) or [], lambda game: game.opponent_kind in _IN_DUELS)
        return sorted(games, key=lambda game: game.date, reverse=True)

    def resumable(self, group: Groups | None, usable: Callable[[str], bool] = bool) -> Record | None:
        """The latest game to continue in those groups, or else in any, of those whose id is `usable`."""
        games = self._with_unsaved(self._select("resumable", [], _LATEST_FIRST, -1), lambda game: bool(game.resumable))
        games = [game for game in sorted(games, key=lambda game: game.date, reverse=True) if usable(game.id)]
        return next((game for game in games if game.rules_group in _listed(group)), next(iter(games), None))

    def note_review(self, game_id: str, accuracy: float, pieces: int) -> None:
        """For a game that is in the records, with that many pieces."""
        with self._lock:
            for game in self._with_unsaved(self._select("id = ?", [game_id], "rowid", 1), lambda _: True):
                if (game.id, game.pieces) == (game_id, pieces) and game.ranked_by:
                    reviewed = game._replace(accuracy=accuracy, accuracy_scale=ACCURACY_SCALE)
                    if reviewed == game:
                        return
                    if file := self.unsaved_file(game_id):
                        self._unsaved_replays[file] = reviewed
                    else:
                        self._unsaved[game_id] = reviewed
                    self._save()
                    self._file.back_up_if_due()

    def tidy(self, keep: int) -> None:
        """After a game: keeps the replays of the latest `keep`, best results and saved games, and backs up."""

        def prune(database: sqlite3.Connection) -> None:
            query = f"SELECT id FROM games WHERE prunable AND NOT resumable ORDER BY {_LATEST_FIRST} LIMIT -1 OFFSET ?"
            for (game_id,) in database.execute(query, [keep]).fetchall():
                database.execute("UPDATE games SET prunable = 0 WHERE id = ?", [game_id])
                remove_replay(str(game_id))

        with self._lock:
            if not self._unsaved:  # one of them may be a later state, which keeps its replay
                self._file.write(prune)
                self._file.back_up_if_due()

    def _save(self) -> None:
        self._save_replays()
        stored = self._file.write(self._store_unsaved) if self._unsaved else False
        if stored:
            self._unsaved.clear()

    def _save_replays(self) -> None:
        """A record follows its replay, so that a saved game goes on from just where its record stands."""
        for file, game in list(self._unsaved_replays.items()):
            try:
                file.save()
            except ConfigError as error:
                self._notify(f"The replay was not saved.\n{error}")
            game = game._replace(id=file.id)
            if not file.unsaved:
                del self._unsaved_replays[file]
                self._unsaved[game.id] = game._replace(resumable=game.resumable and not file.outgrown)
            else:
                self._unsaved_replays[file] = game
                if not (game.resumable and file.is_stored):
                    self._unsaved[game.id] = game._replace(resumable=False)

    def _store_unsaved(self, database: sqlite3.Connection) -> bool:
        for game in self._unsaved.values():
            store(database, game)
            waiting = f"SELECT id FROM games WHERE resumable AND rules_group = ? ORDER BY {_LATEST_FIRST}"
            database.execute(
                f"UPDATE games SET resumable = 0 WHERE id IN ({waiting} LIMIT -1 OFFSET ?)",
                [game.rules_group, SAVED_GAMES],
            )
            # A game that enters the best results keeps its replay for good, even once it is beaten.
            best = f"SELECT id FROM games WHERE rules_group = ? AND merit NOT NULL ORDER BY {_BEST_FIRST} LIMIT ?"
            database.execute(
                f"UPDATE games SET prunable = id NOT IN ({best}) WHERE id = ?",
                [game.rules_group, BEST_RESULTS, game.id],
            )
        return True

    def _with_unsaved(self, stored: list[Record], wanted: Callable[[Record], bool]) -> list[Record]:
        with self._lock:
            unsaved = self._unsaved | {game.id: game for game in self._unsaved_replays.values()}
        return [*filter(wanted, reversed(unsaved.values())), *(game for game in stored if game.id not in unsaved)]

    def _select(self, where: str, values: Sequence[object], order: str, limit: int) -> list[Record]:
        clauses = f"WHERE {where} ORDER BY {order} LIMIT ?"
        with self._lock:
            return self._file.read(lambda database: select(database, clauses, *values, limit)) or []


def _listed(group: Groups | None) -> tuple[str, ...]:
    return (group,) if isinstance(group, str) else group or ()


def _among(groups: tuple[str, ...]) -> str:
    return f"rules_group IN ({', '.join('?' * len(groups))})"


def _rank(game: Record) -> tuple[bool, tuple[int, bool, int], str]:
    return game.result is None, game.rank, game.date
