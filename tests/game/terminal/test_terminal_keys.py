import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.input.key_names import KEY_NAMES
from game.terminal.keyboard import Background, Key, Keyboard, Report, Stroke


def taps(names):
    return [Key(name, Stroke.TAP) for name in names.split()]


def kitty():
    keyboard = Keyboard()
    assert keyboard.feed("\x1b[?15u") == [Report.KITTY_KNOWN]
    return keyboard


@pytest.mark.parametrize(
    ("sent", "names"),
    [
        ("zX \r\t\x7f,?", "Z X Space Enter Tab Backspace Comma Slash"),
        ("\x1b[D\x1bOC\x1b[1;2A\x1b[5~\x1b[24~\x1bOP\x1b[[B", "Left Right Up PageUp F12 F1 F2"),
        ("яЧсйбю", "Z X C Q Comma Period"),
        ("\x1bq\x1b\x1b[B", "Esc Q Esc Down"),
        ("é\x01\x1b[12;40R\x1bP1+r544e=78\x1b\\\x1b[?1;2c\x1b[99999999999999u", ""),
    ],
)
def test_without_the_kitty_protocol_each_key_is_a_tap(sent, names):
    assert Keyboard().feed(sent) == taps(names)


def test_a_lone_esc_becomes_a_key_once_nothing_follows():
    keyboard = Keyboard()
    assert keyboard.feed("a\x1b") == taps("A")
    assert keyboard.feed("", 0.01) == []
    assert keyboard.feed("", 0.1) == taps("Esc")


def test_a_sequence_may_come_in_parts():
    keyboard = Keyboard()
    sent = "\x1b[D\x1b]11;rgb:ffff/ffff/dddd\x1b\\\x1b[O\x1b[[A"
    events = [event for mark in sent for event in keyboard.feed(mark, 1)]
    assert events == [*taps("Left"), Background(light=True), Report.FOCUS_LOST, *taps("F1")]


def test_a_broken_sequence_is_dropped():
    keyboard = Keyboard()
    assert keyboard.feed("\x1b[1;") + keyboard.feed("", 1) + keyboard.feed("a") == taps("A")


@pytest.mark.parametrize(
    ("sent", "event"),
    [
        ("\x1b[D", Key("Left", Stroke.PRESS)),
        ("\x1b[1;1:2D", Key("Left", Stroke.REPEAT)),
        ("\x1b[1;130:3D", Key("Left", Stroke.RELEASE)),
        ("\x1b[121::122u", Key("Z", Stroke.PRESS)),  # the German Y
        ("\x1b[1089:1057:99;2:3u", Key("C", Stroke.RELEASE)),
        ("\x1b[57441;2u", Key("LShift", Stroke.PRESS)),
        ("\x1b[57417u", Key("Num4", Stroke.PRESS)),
        ("\x1b[99;5u", Report.INTERRUPT),
        ("\x1b[99::105;5u", Report.INTERRUPT),  # Dvorak
        ("\x1b[1089::99;5u", Report.INTERRUPT),
        ("\x1b[99;5:3u", Key("C", Stroke.RELEASE)),
        ("\x1b[122;133u", Report.SUSPEND),
    ],
)
def test_the_kitty_protocol(sent, event):
    assert kitty().feed(sent) == [event]


def test_a_terminal_that_grants_no_releases_still_gives_taps():
    assert Keyboard().feed("\x1b[?1u\x1b[27u\x1b[D") == [Report.KITTY_KNOWN, *taps("Esc Left")]


@given(st.lists(st.text("\x1b[]OP0159;:?u~D\\\x07я²", max_size=30), max_size=4))
def test_noise_gives_only_keys_that_exist(parts):
    keyboard = Keyboard()
    events = [event for part in [*parts, ""] for event in keyboard.feed(part, 1)]
    assert {event.name for event in events if isinstance(event, Key)} <= {*KEY_NAMES}
    assert keyboard.feed("a") == taps("A")
