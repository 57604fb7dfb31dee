"""Garbage on its way to a board."""

from game.seat_view import SeatView, internals
from game.window.paint.canvas import Canvas
from game.window.paint.style import KEY_CAP, Rect
from game.window.paint.well import Well

METER = 10


def meter_track(well: Well) -> Rect:
    return Rect(well.frame.x - METER - 4, well.rect.y, METER, well.rect.height)


def paint_meter(canvas: Canvas, well: Well, view: SeatView) -> None:
    """A bar for each attack: hollow while it waits, and solid once it can rise."""
    batches = [(batch.rows, batch.wait <= 0) for batch in internals(view)[1].garbage.incoming]

    def paint() -> None:
        track, colors = meter_track(well), canvas.colors
        canvas.box(track, colors.card, METER / 2)
        bottom = track.bottom
        for rows, due in batches:
            height = min(rows * well.cell, bottom - track.y)
            if height > 2:
                bar = Rect(track.x, bottom - height + 2, METER, height - 2)
                canvas.box(bar, colors.danger, METER / 2, outline=0 if due else 2)
            bottom -= height
        if batches:
            canvas.text(str(view.incoming), track.center_x, track.y - 14, KEY_CAP, colors.danger, "center")

    canvas.cached(("meter", well.rect), batches, paint)


def paint_feed(canvas: Canvas, well: Well, view: SeatView) -> None:
    """Under the board, a bar that fills until the next fed row rises."""
    garbage = internals(view)[1].garbage
    if garbage.feed_interval:
        width = well.rect.width * garbage.feed_elapsed / garbage.feed_interval
        canvas.box(Rect(well.rect.center_x - width / 2, well.frame.bottom + 5, width, 5), canvas.colors.danger, 2.5)
