"""Turns button events into moves, and repeats a held direction."""

from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from components.board import Board
from components.commands import QUARTERS, Button, ButtonEvent, Inbox, Nudge
from components.events import Event, Shifted, Turned
from components.piece import Phase, Piece, Pose, Supply, Twist
from components.player import Controls, Player, Score
from components.script import Stage
from components.timer import Timers
from components.units import TICK, TICK_PART, TICK_PARTS
from systems.mechanics.grid import fits
from systems.mechanics.randomizers import can_hold
from systems.mechanics.rotation import turn
from systems.motion import das_cut, descend, fall, hard_drop, is_grounded, move_to, soft_descend
from systems.system import System, Tick

_COLUMNS = {Button.LEFT: -1, Button.RIGHT: 1}
# Far more than any hands can press in a tick. It keeps a forged replay from piling presses up.
_MOST_WAITING = 256
_LEAVING = (Phase.DROPPED, Phase.FORCED, Phase.SWAPPING)
_Timed = tuple[tuple[int, ButtonEvent | Nudge], ...]


@dataclass(slots=True)
class _Seat:
    player: Player
    inbox: Inbox
    controls: Controls
    board: Board
    piece: Piece
    supply: Supply
    timers: Timers
    score: Score
    stage: Stage


class InputSystem(System):
    def process(self, tick: Tick) -> None:
        for seat in tick.query(_Seat):
            if seat.piece.phase is Phase.OUT:
                continue
            controls = seat.controls
            controls.soft_drop_fresh = False
            if seat.player.driven:
                self._follow(seat, tick.events)
                continue
            is_cut_short = (seat.inbox.buttons or controls.presses) and self._read_buttons(seat, tick.events)
            if controls.directions and not (seat.player.away or self._is_frozen(seat)):
                if not is_cut_short:
                    self._repeat(seat, TICK, tick.events)
                seat.timers.repeat -= TICK
            if seat.timers.guard and seat.piece.phase is Phase.FALLING:
                seat.timers.guard = max(0, seat.timers.guard - TICK)
            if seat.timers.cut:
                seat.timers.cut = max(0, seat.timers.cut - TICK)
            if seat.timers.bounce:
                seat.timers.bounce = max(0, seat.timers.bounce - TICK)

    def _read_buttons(self, seat: _Seat, events: list[Event]) -> bool:
        """Returns whether the piece left at a known time. The rest of the tick then belongs to the next one."""
        buttons, seat.inbox.buttons = seat.inbox.buttons, ()
        if not buttons or not (buttons[0][0] or buttons[-1][0]):
            self._act(seat, buttons, 0, events)
            return False
        if seat.controls.presses:
            self._act(seat, (), 0, events)
        moments = [(at, tuple(group)) for at, group in groupby(_joined(seat, buttons), itemgetter(0))]
        for index, (at, group) in enumerate(moments):
            self._pass_time(seat, at * TICK_PART, events)
            if seat.piece.phase in _LEAVING:
                left = [(later - TICK_PARTS, each) for _, rest in moments[index:] for later, each in rest]
                seat.inbox.buttons = tuple(left[:_MOST_WAITING])
                break
            self._act(seat, group, at * TICK_PART, events)
            seat.timers.head_start = TICK - max(0, at) * TICK_PART if at and seat.piece.phase in _LEAVING else 0
        return seat.piece.phase in _LEAVING

    def _pass_time(self, seat: _Seat, now: int, events: list[Event]) -> None:
        """What held buttons do before a key that comes part of the way through the tick."""
        controls, timers = seat.controls, seat.timers
        if seat.player.away:
            return
        if now and controls.directions and seat.piece.phase not in _LEAVING and not self._is_frozen(seat):
            self._repeat(seat, now, events)
        if now > timers.fall_played and seat.piece.phase is Phase.FALLING:
            fall(seat, now - timers.fall_played)
            timers.fall_played = now

    def _act(self, seat: _Seat, buttons: _Timed, now: int, events: list[Event]) -> None:
        """On the buttons of one moment, after any presses that have waited."""
        controls, piece = seat.controls, seat.piece
        presses = list(controls.presses)
        in_play = piece.phase is Phase.FALLING
        for at, event in buttons:
            if isinstance(event, ButtonEvent):
                bounced = seat.timers.bounce and event.button is Button.HARD_DROP
                self._track_held(seat, event, now)
                # With no piece in play a press moves nothing, though holding it still counts.
                if event.pressed and not bounced and (in_play or at < 0):
                    presses.append(event.button)
        done = 0
        while done < len(presses) and piece.phase is Phase.FALLING:
            if seat.stage.rules.shift.after_turn and presses[done] in _COLUMNS:
                _put_turn_first(presses, done)
            if presses[done] in QUARTERS and Button.HOLD in presses:
                self._put_hold_first(seat, presses, done)
            self._press(seat, presses[done], now, events)
            done += 1
        controls.presses = tuple(presses[done : done + _MOST_WAITING])

    def _follow(self, seat: _Seat, events: list[Event]) -> None:
        """A driven seat's presses act, and all that holding a button would do comes as nudges."""
        rules, piece = seat.stage.rules, seat.piece
        for _, command in seat.inbox.buttons:
            if isinstance(command, ButtonEvent):
                self._track_held(seat, command, 0)
                if command.pressed and command.button is not Button.SOFT_DROP and piece.phase is Phase.FALLING:
                    self._press(seat, command.button, 0, events)
            elif piece.phase is not Phase.FALLING:
                pass
            elif command in (Nudge.LEFT, Nudge.RIGHT):
                self._shift(seat, -1 if command is Nudge.LEFT else 1, events)
            elif is_grounded(seat):
                piece.phase = Phase.FORCED if command is Nudge.LOCK else piece.phase
            elif command is Nudge.SOFT_FALL:
                soft_descend(rules, seat, 1)
            elif command is Nudge.FALL:
                descend(rules, seat, 1, keep_spin=rules.spins.survives_gravity)
        seat.inbox.buttons = ()

    def _put_hold_first(self, seat: _Seat, presses: list[Button], turn_at: int) -> None:
        """Two fingers land in either order, and a turn would be wasted on the piece that leaves."""
        other = next((at for at in range(turn_at, len(presses)) if presses[at] not in QUARTERS), turn_at)
        if (
            presses[other] is Button.HOLD
            and seat.stage.feel.turn_follows_hold
            and can_hold(seat.stage.rules, seat.supply)
        ):
            presses.insert(turn_at, presses.pop(other))

    def _press(self, seat: _Seat, button: Button, now: int, events: list[Event]) -> None:
        rules = seat.stage.rules
        seat.piece.presses += button in _COLUMNS or button in QUARTERS
        if button in _COLUMNS:
            if not self._shift(seat, _COLUMNS[button], events) and rules.shift.blocked_charges:
                seat.timers.repeat = now
        elif button in QUARTERS:
            if rules.rotation.half_turn or button is not Button.FLIP:
                self._turn(seat, QUARTERS[button], now, events)
        elif button is Button.HARD_DROP:
            if rules.drop.hard and not seat.timers.guard:
                hard_drop(rules, seat, Phase.DROPPED, events)
        elif button is Button.SOFT_DROP:
            self._soft_drop(seat, now)
        elif can_hold(rules, seat.supply):
            seat.piece.phase = Phase.SWAPPING

    def _soft_drop(self, seat: _Seat, now: int) -> None:
        seat.controls.soft_drop_fresh, seat.timers.cut = not now, 0
        if not is_grounded(seat):
            seat.timers.fall = 0
            soft_descend(seat.stage.rules, seat, 1)
        elif seat.stage.rules.drop.soft_locks:
            seat.piece.phase = Phase.DROPPED

    def _repeat(self, seat: _Seat, now: int, events: list[Event]) -> None:
        timers = seat.timers
        columns = _COLUMNS[seat.controls.directions[-1]]
        beat = seat.stage.feel.repeat_keeps_beat and seat.stage.feel.arr
        while timers.repeat <= now:
            if seat.piece.phase is not Phase.FALLING or not self._shift(seat, columns, events):
                # Charged, it goes on the next beat or as soon as it can.
                timers.repeat = now + beat - (now - timers.repeat) % beat if beat else now
                break
            timers.repeat += seat.stage.feel.arr

    def _shift(self, seat: _Seat, columns: int, events: list[Event]) -> bool:
        state, x, y = seat.piece.pose
        seat.controls.blocked = not fits(seat.board.grid, seat.piece.type.shapes[state], x + columns, y)
        if seat.controls.blocked:
            return False
        events.append(Shifted(seat.player.seat, columns))
        self._move(seat, Pose(state, x + columns, y), None, events)
        return True

    def _turn(self, seat: _Seat, quarters: int, now: int, events: list[Event]) -> None:
        piece = seat.piece
        turned = turn(seat.stage.rules.rotation, seat.board.grid, piece.type, piece.pose, quarters, piece.floor_kicks)
        if turned:
            piece.floor_kicks += turned[1].upward
            events.append(Turned(seat.player.seat, quarters))
            if cut := das_cut(seat.stage.feel, seat.controls):
                seat.timers.repeat = max(seat.timers.repeat, _start(now) + cut)
            self._move(seat, *turned, events)

    def _move(self, seat: _Seat, pose: Pose, twist: Twist | None, events: list[Event]) -> None:
        """Carries out a shift or turn, and charges it to the lock rules."""
        lock, piece = seat.stage.rules.lock, seat.piece
        grounded = is_grounded(seat)
        piece.landed |= grounded
        counts = grounded if lock.moves_count == "on_ground" else piece.landed or lock.moves_count == "always"
        if counts and piece.resets_used < lock.move_resets:
            piece.resets_used += 1
            seat.timers.lock = 0
            if lock.moves_delay_gravity:
                seat.timers.fall = 0
        piece.moves_on_row += 1
        piece.twist = twist
        move_to(seat.stage.rules, seat, pose)
        spent = counts and lock.last_move == "hard_drop" and piece.resets_used >= lock.move_resets
        if spent or piece.moves_on_row >= lock.stall_limit:
            hard_drop(seat.stage.rules, seat, Phase.FORCED, events)

    def _is_frozen(self, seat: _Seat) -> bool:
        return seat.stage.rules.shift.frozen_between_pieces and seat.piece.phase is Phase.WAITING

    def _track_held(self, seat: _Seat, event: ButtonEvent, now: int) -> None:
        controls = seat.controls
        button, pressed = event
        if button in _COLUMNS:
            controls.soft_drop_spent |= pressed and seat.stage.rules.drop.shift_ends_soft
            self._track_direction(seat, button, pressed, now)
        elif button in QUARTERS:
            controls.turns = _without(controls.turns, button) + (button,) * pressed
        elif button is Button.HARD_DROP:
            seat.timers.bounce = seat.stage.feel.drop_debounce
        elif button is Button.SOFT_DROP:
            controls.soft_drop, controls.soft_drop_spent = pressed, False
        else:
            controls.hold = pressed

    def _track_direction(self, seat: _Seat, button: Button, pressed: bool, now: int) -> None:
        controls, timers, feel = seat.controls, seat.timers, seat.stage.feel
        led = controls.directions[-1:] == (button,)
        others = _without(controls.directions, button)
        controls.directions = (*others, button) if pressed else others
        if pressed and not led:
            timers.older_repeat = timers.repeat - now
        if not (pressed or (led and others)) or self._is_frozen(seat):
            return
        if not pressed and feel.resume_keeps_charge:
            timers.repeat = now + max(timers.older_repeat, timers.cut)
        else:
            keeps_charge = others and not feel.reversal_cancels_das
            timers.repeat = max(timers.repeat, _start(now) + feel.arr) if keeps_charge else _start(now) + feel.das


def _without(held: tuple[Button, ...], button: Button) -> tuple[Button, ...]:
    return tuple([each for each in held if each is not button]) if held and held != (button,) else ()


def _start(now: int) -> int:
    """When a wait begins. For a key with no time of its own, the rest of its tick is not part of the wait."""
    return now or TICK


def _joined(seat: _Seat, buttons: _Timed) -> _Timed:
    """Where the rules or the handling reorder two presses of one tick, the tick's keys count as one moment."""
    pressed = {each.button for _, each in buttons if isinstance(each, ButtonEvent) and each.pressed}
    after_hold = seat.stage.feel.turn_follows_hold and Button.HOLD in pressed
    before_shift = seat.stage.rules.shift.after_turn and not pressed.isdisjoint(_COLUMNS)
    if (after_hold or before_shift) and not pressed.isdisjoint(QUARTERS):
        return tuple((buttons[0][0], each) for _, each in buttons)
    return buttons


def _put_turn_first(presses: list[Button], shift_at: int) -> None:
    """A turn that follows a hard drop or a hold belongs to the next piece, and stays where it is."""
    for at in range(shift_at, len(presses)):
        if presses[at] not in _COLUMNS and presses[at] is not Button.SOFT_DROP:
            if presses[at] in QUARTERS:
                presses.insert(shift_at, presses.pop(at))
            return
