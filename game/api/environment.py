"""The game as a Gymnasium environment, with a step for each placement or for each tick."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces

from components.commands import Button
from components.ruleset import Ruleset
from game.api.listing import listing_of
from game.api.observations import Observer
from game.api.pictures import as_pixels, as_text
from game.api.placement import Placement, play
from game.api.startup import load_router
from game.bots.entrant import Entrant, load_bot
from game.bots.seating import seat_bot
from game.engine.match import Match
from game.engine.view import Seat
from systems.bot.machine import Array
from systems.mechanics.rulebook import Rulebook

Arrays = dict[str, Array]
Info = dict[str, Any]

_TAPS = (None, *Button)
# Two pieces in four states in each column, and room for their tucks and spins.
_PLACEMENTS_A_COLUMN, _SPARE_PLACEMENTS = 8, 96


class Environment(gymnasium.Env[Arrays, Any]):
    """The reward is the points gained."""

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 60}  # noqa: RUF012 (Gymnasium's own field)
    _match: Match
    _seat: Seat

    def __init__(self, rules: Ruleset, opponent: str, render_mode: str | None) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f'render_mode must be "ansi", "rgb_array" or None, not {render_mode!r}')
        self.render_mode = render_mode
        self._rules, self._opponent = rules, Entrant(load_bot(opponent))
        self._observer = Observer(Rulebook.of(rules))
        self._actions = 0
        """None can be taken before the first reset."""

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Arrays, Info]:
        """With a seed, the game is that of `Match(rules, seed)`."""
        super().reset(seed=seed)
        seed = int(self.np_random.integers(2**48)) if seed is None else seed
        rivals = range(1, self._rules.versus.seats)
        if rivals:
            load_router()
        planners = {number: seat_bot(self._opponent, self._rules, seed + number) for number in rivals}
        self._match = Match(self._rules, seed, planners=planners)
        self._seat = self._match.world.query(Seat)[0]
        assert isinstance(self.action_space, spaces.Discrete)
        self._actions = int(self.action_space.n)
        return self._look()

    def step(self, action: Any) -> tuple[Arrays, float, bool, bool, Info]:
        if not 0 <= action < self._actions:
            self._require_a_game()
            raise ValueError(f"an action is from 0 to {self._actions - 1}, not {action}")
        seat = self._seat
        before = seat.score.points
        self._act(action)
        observation, info = self._look()
        return observation, float(seat.score.points - before), seat.player.ending is not None, False, info

    def render(self) -> Any:
        if not self.render_mode:
            return None
        self._require_a_game()
        return (as_text if self.render_mode == "ansi" else as_pixels)(self._match.seats[0])

    def _require_a_game(self) -> None:
        if not self._actions:
            raise gymnasium.error.ResetNeeded("call reset first")

    def _act(self, action: int) -> None:
        raise NotImplementedError

    def _look(self) -> tuple[Arrays, Info]:
        seat = self._seat
        score, ending = seat.score, seat.player.ending
        info = {"score": score.points, "lines": score.lines, "pieces": score.pieces, "attack": seat.garbage.attack}
        return self._observer.arrays(seat), info | {"ending": ending.value} if ending else info


class ButtonEnvironment(Environment):
    def __init__(self, rules: Ruleset, opponent: str, render_mode: str | None) -> None:
        super().__init__(rules, opponent, render_mode)
        self.action_space = spaces.Discrete(len(_TAPS))
        self.observation_space = spaces.Dict(self._observer.spaces())

    def _act(self, action: int) -> None:
        if button := _TAPS[action]:
            self._match.tap(button)
        self._match.step()


class PlacementEnvironment(Environment):
    metadata = Environment.metadata | {"render_fps": 4}

    def __init__(self, rules: Ruleset, opponent: str, render_mode: str | None) -> None:
        super().__init__(rules, opponent, render_mode)
        self._room = _PLACEMENTS_A_COLUMN * rules.board.width + _SPARE_PLACEMENTS
        self._placements: list[Placement] = []
        self.action_space = spaces.Discrete(self._room)
        after = spaces.Box(0, 1, (self._room, *self._observer.shape), np.int8)
        self.observation_space = spaces.Dict(self._observer.spaces() | {"after": after})

    def action_masks(self) -> Array:
        """By the name that maskable learners look for."""
        return np.arange(self._room) < len(self._placements)

    def _act(self, action: int) -> None:
        # Gymnasium's tools take actions without regard to the mask, so a masked one must do something.
        if self._placements:
            play(self._match, self._placements[action if action < len(self._placements) else 0])

    def _look(self) -> tuple[Arrays, Info]:
        observation, info = super()._look()
        listing = listing_of(self._match, 0)
        self._placements = listing.placements[: self._room]
        observation["after"] = self._observer.boards_after(self._seat, listing, self._room)
        info["action_mask"] = self.action_masks().view(np.int8)
        return observation, info
