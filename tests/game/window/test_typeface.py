import pytest

from tests.support.desktop import require


@pytest.fixture
def typeface(display):
    from game.window.paint import typeface

    return typeface


def shapes(typeface, letters):
    face = typeface.Face("blocky", 20, False)
    return {typeface.picture_of(letter, face)[0].tobytes() for letter in letters}


def test_letters_that_the_typeface_lacks_come_from_the_plain_one(typeface):
    assert len(shapes(typeface, "ЖЯλψ\U0010ffff")) == 5


def test_other_scripts_come_from_the_system(typeface):
    require(typeface._installed("DroidSansFallbackFull.ttf"), "fonts-droid-fallback")
    assert len(shapes(typeface, "名前あ\U0010ffff")) == 4


def test_a_running_clock_holds_still(typeface):
    face = typeface.Face("blocky", 22, True)
    assert len({typeface.advance(pair, face) for pair in ("17", "70", "1:", "8", "4A")}) == 1
