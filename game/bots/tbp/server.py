"""Our bot at the bot's end of the protocol. It thinks when it is asked to suggest."""

import json
import sys
from typing import Any, BinaryIO, TextIO

from components.lock import Clear
from components.piece import Piece
from game.base.text import printable
from game.bots.entrant import Entrant
from game.bots.networks import network_for
from game.bots.search_policy import SearchPolicy
from game.bots.tbp.child import MAX_LINE_BYTES
from game.bots.tbp.fit import assumed_rules
from game.bots.tbp.incoming import read_incoming
from game.bots.tbp.moves import Position, read_board, read_move, write_move
from systems.bot.tables import Tables
from systems.mechanics.grid import fits
from systems.mechanics.rulebook import Rulebook, entry_pose
from systems.positions import observe
from systems.seating import first_seat

_MOST_PREVIEWS = 12
_SEVEN = tuple("IJLOSTZ")


def serve(entrant: Entrant, source: BinaryIO, sink: TextIO) -> None:
    """From after `info` until `quit` or the end of input. A bad message is passed over, with a line on stderr."""

    def send(message: dict[str, Any]) -> None:
        print(json.dumps(message), file=sink, flush=True)

    server = _Server(entrant)
    while line := source.readline(MAX_LINE_BYTES):
        try:
            message = json.loads(line) if line.strip() else {"type": None}
            if message["type"] == "quit":
                return
            if answer := server.handle(message):
                send(answer)
        except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError) as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else error
            print(printable(f"Passed over a bad message: {cause}"), file=sys.stderr, flush=True)


class _Server:
    def __init__(self, entrant: Entrant) -> None:
        rules = assumed_rules()
        self._book = Rulebook(rules)
        tables = Tables(self._book, "attack")
        network = network_for(entrant.bot, "default", tables)
        self._policy = SearchPolicy(tables, entrant.bot, entrant.bot.weights.default, 0, network)
        self._pace = entrant.bot.pace
        self._position: Position | None = None
        self._bag: tuple[str, ...] | None = None
        self._pieces = 0

    def handle(self, message: dict[str, Any]) -> dict[str, Any] | None:
        kind = message["type"]
        if kind == "rules":
            return {"type": "ready"}
        if kind == "start":
            self._start(message)
        elif kind == "stop":
            self._position = None
        elif self._position is None:
            return None
        elif kind == "suggest":
            return self._suggest(self._position, message)
        elif kind == "play":
            self._play(self._position, message["move"])
        elif kind == "new_piece":
            name = self._book.known_piece(message["piece"])
            self._position = self._position._replace(queue=(*self._position.queue, name))
            if self._bag is not None:
                self._bag = tuple(piece for piece in self._bag or _SEVEN if piece != name)
        return None

    def _start(self, message: dict[str, Any]) -> None:
        self._position, known = None, self._book.known_piece
        randomizer = message.get("randomizer") or {}
        seven_bag = randomizer.get("type") == "seven_bag"
        self._bag = tuple(sorted(map(known, randomizer["bag_state"]))) if seven_bag else None
        self._position = Position(
            read_board(message["board"], self._book),
            tuple(map(known, message["queue"])),
            known(message["hold"]) if message.get("hold") else None,
            max(0, int(message.get("combo", 0))),
            bool(message.get("back_to_back")),
        )

    def _play(self, position: Position, move: Any) -> None:
        target = read_move(move, self._book, position.queue[0] if position.queue else "")
        available = (*position.queue[:1], position.hold or next(iter(position.queue[1:]), None))
        shape = self._book.pieces[target.piece].shapes[target.pose.state]
        if not position.queue or target.piece not in available or not fits(position.grid, shape, *target.pose[1:]):
            raise ValueError("this move cannot be played")
        self._position = position.after(self._book, target)
        self._pieces += 1

    def _suggest(self, position: Position, message: dict[str, Any]) -> dict[str, Any]:
        try:
            incoming = read_incoming(message, self._pace)
        except ValueError as error:  # the game is waiting for an answer
            return {"type": "error", "reason": str(error)}
        book, seat = self._book, first_seat(self._book)
        kind = book.pieces[position.queue[0]] if position.queue else None
        if not (kind and (pose := entry_pose(book, position.grid, kind, seat.stage.gravity))):
            return {"type": "suggestion", "moves": []}
        previews = position.queue[1 : _MOST_PREVIEWS + 1]
        seat.board.grid, seat.piece = position.grid, Piece(kind, pose, lowest_row=pose.y)
        seat.score.pieces, seat.score.chain, seat.score.last = self._pieces, position.chain, Clear(combo=position.combo)
        observation = observe(seat, 0)._replace(
            previews=previews,
            held=position.hold,
            can_hold=bool(position.hold or previews),
            bag=self._bag or (),
            incoming=incoming,
        )
        before = self._policy.nodes
        moves = [write_move(target) for target in self._policy.choose(observation, live=False)]
        return {"type": "suggestion", "moves": moves, "move_info": {"nodes": self._policy.nodes - before}}
