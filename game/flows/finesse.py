"""The finesse trainer."""

from components.piece import Cell
from game.flows.training import TrainingFlow
from game.play.wording import ACTION_TITLES
from game.practice.session import FinesseSession


class FinesseFlow(TrainingFlow):
    session: FinesseSession
    session_type = FinesseSession
    legend_actions = ("restart", "pause")

    def notes(self) -> dict[str, str]:
        session = self.session
        notes = {"Presses": f"{session.seat.piece.presses} of {len(session.shortest)}"}
        if session.fault:
            steps = [ACTION_TITLES[button] + " to the wall" * to_wall for button, to_wall in session.shortest]
            way = "\n".join(f"{number}. {step}" for number, step in enumerate([*steps, "Drop"], start=1))
            notes["Again"] = f"{session.fault}\n{way}"
        return notes | {"Clean": f"{session.clean} of {session.tries}", "Streak": str(session.streak)}

    def marks(self) -> list[Cell]:
        return sorted(self.session.target)
