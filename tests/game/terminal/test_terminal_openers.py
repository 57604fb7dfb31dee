from random import Random

import pytest

from components.commands import Button
from game.api.listing import listing_of
from game.api.placement import _presses
from game.profile.opener_results import Help, OpenerResults
from game.ui.flows import openers
from game.ui.flows.openers import open_openers
from tests.support.openers import TKI, cells_of_target, placement_for
from tests.support.terminal import DOWN, ENTER, ESC, LEFT, Player


class Pupil(Player):
    def __init__(self, rules="modern", size=(80, 24)):
        super().__init__(size)
        self.app.choices.solo.rules = rules
        self.app.choices.solo.reload()
        self.left = []
        open_openers(self.app, lambda: self.left.append(True))
        self.frames(1)

    @property
    def flow(self):
        return self.app.current.flow

    def train(self, name, *bags):
        trainer = self.flow._trainer
        trainer.chosen = name
        trainer.serve(name, tuple("".join(bags) + "IJLOSTZ" * 4)) if bags else trainer.deal()
        self.frames(1)
        return self

    def press(self, placement):
        self.session.set_gravity(True)  # the router's presses count on it
        for button in _presses(placement):
            if button:
                self.session.match.tap(button)
            self.session._step()
        self.session.set_gravity(False)
        self.frames(2)

    def follow(self, moves=99):
        """Does as it is told. A spare piece goes on the highest stack that is far from the slot."""
        while moves and not self.session.ended:
            moves -= 1
            turn = self.session.way[0]
            if turn.held:
                self.session.match.tap(Button.HOLD)
                self.frames(2)
            elif turn.target:
                self.press(placement_for(self.session.match, turn.target))
            else:
                slot = self.session.shape()[-1][1][0][0]
                free = [
                    each for each in listing_of(self.session.match, 0).placements if not each.held and not each.lines
                ]
                self.press(max(free, key=lambda each: min(abs(x - slot) for x, _ in each.cells)))


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr(openers, "Random", lambda: Random(3))


def test_the_list_shows_each_shape_with_its_rate_and_turns_pages():
    OpenerResults(print).count("dt-cannon", True)
    pupil = Pupil()
    pupil.send(DOWN * 5)
    assert all(text in pupil.text for text in ("DT cannon    100%", "1 of 1", " o o · l l l i j j j"))
    pupil.send(DOWN * 6 + LEFT)
    assert "TKI" in pupil.text and "DT cannon" not in pupil.text
    pupil.send(ESC)
    assert pupil.left


@pytest.mark.parametrize("name", ["dt-cannon", "stray-cannon", "perfect-clear", "albatross", "mko"])
def test_doing_as_told_builds_it(name):
    pupil = Pupil().train(name)
    pupil.follow()
    assert (pupil.flow.dialog.title, OpenerResults(print).of(name).rate) == ("Built!", "100%")
    assert pupil.seat.lines >= 2


def test_the_bag_chooses_an_opener_that_it_can_build():
    pupil, names = Pupil(), set()
    pupil.send(ENTER)
    for _ in range(3):
        names.add(pupil.flow.name)
        assert all(sorted(pupil.session.dealt[at : at + 7]) == list("IJLOSTZ") for at in (0, 7, 14))
        pupil.follow()
        assert "Built!" in pupil.text
        pupil.send(ENTER)
    assert len(names) == 3


def test_the_help_fades_and_the_hint_brings_it_back():
    pupil, shown = Pupil().train("tki", "IOLSZTJ"), []
    for _ in range(5):
        shown.append((len({tuple(sorted(cells)) for _, cells in pupil.flow.guide()}), len(pupil.flow.marks())))
        pupil.follow()
        pupil.send("r")
    assert shown == [(6, 4), (6, 4), (1, 4), (1, 4), (0, 0)]
    assert "From memory" in pupil.flow.notes()["First bag"] and "()" not in pupil.text
    pupil.send("h")
    assert pupil.flow.help is Help.WHOLE_SHAPE and " l t t t z z s s o o" in pupil.text


def test_it_says_when_to_hold_and_faults_a_wrong_hold_at_once():
    pupil = Pupil().train("tki", "TIOLSZJ")
    assert pupil.flow.notes()["First bag"] == "Hold, and put the I on the marks."
    pupil.follow(2)
    pupil.train("tki", "ITOLSZJ").send("c")
    pupil.frames(2)
    assert pupil.session.fault.text == "After that hold, the pieces in sight cannot finish it. Put the I on the marks."


def test_a_wrong_piece_ends_the_try_and_shows_its_place():
    pupil = Pupil(size=(40, 22)).train("tki", "IOLSZTJ")
    pupil.follow(1)
    right = cells_of_target(pupil.session.book, pupil.session.way[0].target)
    pupil.send("  ")
    pupil.frames(3)
    assert pupil.session.fault.text == "The O does not go there. Put the O on the marks."
    assert (set(pupil.flow.marks()), pupil.seat.pieces, pupil.text.count("()")) == (right, 2, 4)
    assert OpenerResults(print).of("tki").tries == 1
    pupil.send(ESC)
    assert "TKI" in pupil.text and " 0%" in pupil.text


def test_a_spin_that_comes_too_soon():
    pupil = Pupil().train("tki", "ILSZTOJ")
    pupil.follow(4)
    (slot,) = [cells for name, cells in pupil.session.shape() if name == "T"]
    places = listing_of(pupil.session.match, 0).placements
    pupil.press(next(each for each in places if set(each.cells) == set(slot)))
    assert pupil.session.fault.text.startswith("The T came before its rows were full. Hold, and put the O")


def test_no_try_is_lost_to_pieces_that_were_out_of_sight():
    pupil = Pupil().train("stray-cannon")
    session = pupil.session
    session.dealt = hopeless = (*session.dealt[:7], *"O" * 49)
    pupil.follow()
    assert session.dealt != hopeless and pupil.flow.dialog.title == "Built!"


def test_other_rules_are_refused_with_the_cause():
    pupil = Pupil("four-wide")
    assert "10 wide" in pupil.flow.dialog.lines[0][0]
    pupil.send(ENTER)
    pupil.frames(1)
    assert "Fit the bag" in pupil.text
    assert "hold and T-spins" in Pupil("classic").flow.dialog.lines[0][0]


def test_an_opener_that_no_bags_build_says_so(write):
    write("home/openers/squares.toml", 'name = "Squares"\n[[stage]]\nboard = ["OOoo......", "OOoo......"]\n')
    pupil = Pupil().train("squares")
    assert pupil.app.profile.notices == ["No bags were found that build Squares under Modern rules."]


def test_a_players_openers_are_listed_and_a_broken_one_says_why(write):
    write("home/openers/0-mine.toml", TKI.replace("Mine", "\\u001b[2J"))
    write("home/openers/1-bad.toml", TKI.replace("IIII", "III."))
    pupil = Pupil()
    assert "\\x1b[2J" in pupil.text and "Error" in pupil.text
    pupil.send(DOWN * 3 + ENTER)
    assert "1-bad.toml:9" in pupil.app.profile.notices[0]
