"""`evaluate FUMEN --queue PIECES`: a bot's best moves, with the terms of their worth."""

import argparse

from components.commands import SetBoard
from game.base.errors import refuse
from game.base.text import print_table
from game.bots.compiler import prepare_for_command
from game.bots.entrant import Entrant, load_bot
from game.cli.options import add_game_options, between, chosen_setup
from game.cli.position import board_from, queue_from
from game.engine.match import Match
from systems.mechanics.grid import cells_at
from systems.mechanics.rulebook import Rulebook

_MOVES = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("board", metavar="FUMEN", help="the board: the first page of a fumen")
    add("--queue", required=True, metavar="PIECES", help="the falling piece and the previews, such as TIOLJ")
    add("--bot", default="max", metavar="B", help="a name or a path (default: max)")
    add("--nodes", type=between(int, 1, 50_000_000), default=100_000, metavar="N", help="default: %(default)s")
    add_game_options(parser, "the game")


def run(options: argparse.Namespace) -> int:
    rules, entrant = chosen_setup(options).rules, Entrant(load_bot(options.bot))
    book = Rulebook.of(rules)
    grid, queue = board_from(options.board, book), queue_from(options.queue, book, "--queue")
    try:
        match = Match(rules, options.seed or 0, queue, level=options.level, countdown=1)
        match.send(SetBoard(tuple("".join("#" if tile else "." for tile in row) for row in reversed(grid.rows))))
    except ValueError as error:
        raise refuse("The position", f"{str(error).rstrip('.')}.") from None
    match.step()
    if not match.seats[0].piece:
        raise refuse("The position", "the first piece has no room to enter.")

    prepare_for_command()
    from game.bots.networks import network_for
    from systems.bot.network import in_use
    from systems.bot.tables import Tables
    from systems.bot.terms import terms_of
    from systems.bot.thinker import Thinker

    tables, weights = Tables(match.book, entrant.objective_under(rules)), entrant.weights_under(rules)
    seen = match.seats[0].observation()
    network = in_use(network_for(entrant.bot, entrant.weight_set(rules), tables), seen)
    choices = Thinker(tables, entrant.bot, weights, network).think(seen, options.nodes, most=_MOVES).choices
    terms = [terms_of(tables, entrant.bot, weights, network, seen, choice.target) for choice in choices]
    moves = [choice.target for choice in choices]
    cells = [cells_at(match.book.pieces[move.piece].shapes[move.pose.state], move.pose) for move in moves]
    rows = [
        ("Piece", *(f"{move.piece} {move.spin}".removesuffix(" none") for move in moves)),
        ("Cells", *(" ".join(f"{x},{y}" for x, y in sorted(each)) for each in cells)),
        *(
            (name, *(f"{each[name]:.2f}" for each in terms))
            for name in terms[0]
            if any(each.get(name) for each in terms)
        ),
        ("At a glance", *(f"{choice.glance:.2f}" for choice in choices)),
        ("After the search", *(f"{choice.worth:.2f}" for choice in choices)),
    ]
    print_table(rows, "<" + ">" * len(choices))
    return 0
