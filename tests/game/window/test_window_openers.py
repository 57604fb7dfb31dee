from game.profile.opener_results import OpenerResults
from game.ui.flows.openers import open_openers


def test_tki_is_trained_by_the_keys_with_its_shape_in_colour(window):
    def keys(words):
        for key in words.split():
            window.x(f"key {key}")
            window.frames(3)

    def hue_at(cell):
        canvas = window.app.easel
        picture = window.picture()
        (rect,) = window.screen.scene.wells(canvas)[0].cell_rects([cell])
        x, y = (rect.center_x - canvas.window.x) * canvas.scale, (rect.center_y - canvas.window.y) * canvas.scale
        return tuple(part > 110 for part in picture.getpixel((round(x), round(y))))

    open_openers(window.app, window.app.go.show_home)
    window.frames(2)
    window.screen.flow._trainer.serve("tki", tuple("IOLSZTJ" * 5))
    window.frames(30)
    assert [hue_at(cell) for cell in ((9, 0), (3, 2), (9, 5))] == [
        (True, True, False),
        (True, False, False),
        (False,) * 3,
    ]
    keys("space Right Right Right Right space x Left Left Left Left space x Right Right space")
    keys("space x Left Left Left")
    window.x("keydown Down")
    window.frames(90)
    window.x("keyup Down")
    keys("x space")
    window.frames(30)
    assert (window.screen.flow.dialog.title, OpenerResults(print).of("tki").rate) == ("Built!", "100%")
