from itertools import combinations

import pytest

from game import load_rules
from game.engine.match import Match


@pytest.mark.parametrize("board", [{}, {"board.width": 4}, {"board.width": 64, "board.height": 200}])
@pytest.mark.parametrize("people", [[], [1], [0, 1]])
def test_the_players_boards_are_large_and_none_overlap(window, board, people):
    from game.session.rounds import Series
    from game.ui.captions import large_seats
    from game.window.paint.versus_scene import VersusScene

    window.picture()
    for seats in range(3, 9):
        scene = VersusScene(
            Match(load_rules(overrides=board), seats=seats), "ABCDEFGH"[:seats], large_seats(people, seats), {}
        )
        scene.paint(window.app.easel, Series(), "")
        frames = [well.frame for well in scene.wells(window.app.easel)]
        large = [seat for seat, frame in enumerate(frames) if frame.height == max(each.height for each in frames)]
        assert large == (people or [0])
        assert all(frame.right <= scene.page[0] and 0 < frame.y < frame.bottom <= scene.page[1] for frame in frames)
        for one, other in combinations(frames, 2):
            assert one.right < other.x or other.right < one.x or one.bottom < other.y or other.bottom < one.y
