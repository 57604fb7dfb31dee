"""The home screen: the chosen game as two cards, and a tile for each other part of the program."""

from collections.abc import Callable
from functools import partial

from game.profile.figures import title_of
from game.ui.captions import subtitle
from game.ui.cards import Shelf
from game.ui.flows.home import HomeFlow
from game.ui.menu import Choice, Item
from game.ui.wording import first_key
from game.window.grid_menu import GridMenu
from game.window.menu import paint_item
from game.window.paint import cards, tiles
from game.window.paint.canvas import Canvas
from game.window.paint.emblems import has_emblem, paint_logo
from game.window.paint.parts import hints, paragraph, piece_icon
from game.window.paint.style import FOOTER, SMALL, Rect
from game.window.screens.base import Host, Screen
from game.window.screens.demo_board import DemoBoard
from game.window.screens.gallery import GalleryScreen
from systems.mechanics.pieces import build_pieces
from systems.mechanics.randomizers import dealt_pieces

_GAP = 10
_START = Rect(40, 92, 830, 76)
_TILES = Rect(40, 508, 830, 108)
_BUTTONS = Rect(40, 626, 830, 36)
_BOARD = Rect(905, 97, 250, 490)
_ABOUT = Rect(905, 600, 260, 62)
_CHOSEN_WIDTH, _ARROW_WIDTH, _OPTION_HEIGHT = 470, 34, 36
_FOLLOWING, _MOST_ICONS = 3, 7
_DEMO_AFTER_SECONDS = 0.5
# Cards load while the player rests, so that neither the launch nor a held arrow waits for them.
_CARDS_AFTER_SECONDS = 0.15


def _split(line: Rect, count: int) -> list[Rect]:
    pitch = (line.width + _GAP) / max(1, count)
    return [line._replace(x=line.x + at * pitch, width=pitch - _GAP) for at in range(count)]


class HomeScreen(Screen):
    flow: HomeFlow
    menu: GridMenu
    page = (1200, 720)
    has_way_back = False

    def __init__(self, app: Host) -> None:
        super().__init__(app, HomeFlow(app))
        flow, records = self.flow, app.profile.records
        self.board = DemoBoard(_BOARD)
        self._shelves = {"Mode": Shelf("Mode", flow.catalog, records), "Rules": Shelf("Rules", flow.catalog, records)}
        self._age = self._rest = 0.0
        self._pictured = False
        """Pictures and further cards wait until a first frame is painted."""
        self._pointed: Rect | None = None
        self.menu = GridMenu(flow.rows())
        self.menu.focus = flow.first_focus(self.menu.items)
        self._lay_out()

    def _shelf_of(self, row: Item | None) -> Shelf | None:
        return self._shelves[row.label] if row and (row is self.flow.mode_row or row is self.flow.rules_row) else None

    def _lay_out(self) -> None:
        """Again after anything that may have changed the options."""
        rows, starts = self.flow.game_rows, self.flow.game_rows.index(self.flow.mode_row)
        options = len(rows) - starts - 2
        lines = [(options + 1) // 2, options // 2] if options > 2 else [options] * bool(options)
        top, pitch = _START.bottom + _GAP, _OPTION_HEIGHT + _GAP
        floor = _TILES.y - len(lines) * pitch
        height = (floor - top) / 2
        rects = _split(_START, starts)
        rects += [Rect(_START.x, top + at * height, _CHOSEN_WIDTH, height - _GAP) for at in range(2)]
        for at, count in enumerate(lines):
            line = _START._replace(y=floor + at * pitch, height=_OPTION_HEIGHT)
            rects += _split(line, count)
        pages = self.menu.items[len(rows) :]
        count = sum(has_emblem(page.label) for page in pages)
        self.menu.lay_out([*rects, *_split(_TILES, count), *_split(_BUTTONS, len(pages) - count)])

    def _following(self) -> list[tuple[Shelf, str, Rect]]:
        """The small cards beside each chosen one."""
        places = []
        for number, row in enumerate(self.flow.game_rows):
            if shelf := self._shelf_of(row):
                chosen = self.menu.rect_of(number)
                line = chosen._replace(x=chosen.right + _GAP, width=_START.right - chosen.right - _GAP)
                names, rects = shelf.following(_FOLLOWING), _split(line, _FOLLOWING)
                places += [(shelf, name, rect) for name, rect in zip(names, rects, strict=False)]
        return places

    def offer_to_menu(self, key: str) -> bool:
        if key in ("Enter", "NumEnter") and (shelf := self._shelf_of(self.menu.focused)):
            self.app.sounds.play("menu")
            self.app.show(GalleryScreen(self.app, shelf))
            return True
        taken = super().offer_to_menu(key)
        self._settle()
        return taken

    def _settle(self) -> None:
        self._rest = 0
        self._lay_out()

    def key_repeat(self, key: str) -> None:
        self.menu.key(key)
        self._settle()

    def hover(self, x: float, y: float) -> None:
        super().hover(x, y)
        self._pointed = next((rect for *_, rect in self._following() if rect.contains(x, y)), None)

    def click(self, x: float, y: float) -> None:
        for shelf, name, rect in self._following():
            if rect.contains(x, y):
                self.flow.change(partial(shelf.choose, name))
        if self._shelf_of(self.menu.item_at(x, y)):
            self.menu.hover(x, y)
            inside = self.menu.rect_of(self.menu.focus).inset(_ARROW_WIDTH, 0)
            self.tap("Left" if x < inside.x else "Right" if x > inside.right else "Enter")
        else:
            super().click(x, y)
        self._settle()

    def scroll(self, x: float, y: float, down: bool) -> None:
        """Anywhere on a line of cards, it brings the next."""
        if _START.x <= x < _START.right and self._shelf_of(self.menu.item_at(_START.x, y)):
            self.menu.hover(_START.x, y)
            self.tap("Right" if down else "Left")
        else:
            super().scroll(x, y, down)

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        setup, display = self.flow.catalog.setup, self.app.profile.settings.display
        self._age += seconds
        self._rest += seconds
        if self._pictured and self._rest > _CARDS_AFTER_SECONDS:
            any(shelf.load_one(shelf.following(_FOLLOWING)) for shelf in self._shelves.values())
        if setup and display.menu_bot and not display.reduced_motion and self._age > _DEMO_AFTER_SECONDS:
            self.board.advance(setup, seconds)

    def close(self) -> None:
        super().close()
        self.board.close()

    def paint(self, canvas: Canvas) -> None:
        catalog, colors, focused = self.flow.catalog, canvas.colors, self.menu.focused
        if catalog.setup:
            self.board.paint(canvas, catalog.setup)
        else:
            paragraph(canvas, catalog.error, _BOARD, SMALL, colors.danger)
        canvas.cached("logo", None, lambda: paint_logo(canvas, _START.x, 26, 10))
        for number, row in enumerate(self.menu.items):
            rect, lit = self.menu.rect_of(number), number == self.menu.focus
            state, paint = self._look_of(canvas, row, rect, lit)
            canvas.cached(rect, (lit, state), paint)
        for shelf, name, rect in self._following():
            card, lit = shelf.loaded(name), rect == self._pointed
            canvas.cached(rect, (card, lit), partial(cards.paint_small, canvas, card, rect, lit))
        canvas.cached("about", (focused.about, catalog.setup), lambda: self._paint_about(canvas))
        keys = self._keys()
        canvas.cached("hints", keys, lambda: hints(canvas, keys, canvas.page.center_x, FOOTER))
        self._pictured = True

    def _paint_about(self, canvas: Canvas) -> None:
        """A word on the focused row, or else the pieces of the game."""
        if about := self.menu.focused.about:
            paragraph(canvas, about, _ABOUT, SMALL._replace(size=14), canvas.colors.muted)
        elif setup := self.flow.catalog.setup:
            pieces, names = build_pieces(setup.rules), list(dict.fromkeys(dealt_pieces(setup.rules)))[:_MOST_ICONS]
            for number, name in enumerate(names):
                x = _BOARD.center_x + (number - len(names) / 2) * 38
                piece_icon(canvas, pieces[name], Rect(x + 3, _ABOUT.y + 6, 32, 32), 8)

    def _look_of(self, canvas: Canvas, row: Item, rect: Rect, lit: bool) -> tuple[object, Callable[[], None]]:
        """All that its look depends on, and what paints it."""
        if row is self.flow.play_row or row is self.flow.continue_row:
            words = self._start_words(row)
            return words, partial(tiles.paint_start, canvas, rect, lit, row.label, *words)
        if (shelf := self._shelf_of(row)) and (card := shelf.loaded(shelf.chosen)):
            place = (
                f"{shelf.names.index(shelf.chosen) + 1} of {len(shelf.names)}" if shelf.chosen in shelf.names else ""
            )
            state = (place, self._pictured)
            return (card, state), partial(cards.paint_chosen, canvas, card, rect, lit, *state)
        if isinstance(row, Choice):
            return (row.label, row.value()), partial(paint_item, canvas, row, rect, lit)
        paint = tiles.paint_tile if has_emblem(row.label) else tiles.paint_button
        return row.label, partial(paint, canvas, rect, lit, row.label)

    def _start_words(self, row: Item) -> tuple[str, tuple[str, str]]:
        setup, saved, best = self.flow.catalog.setup, self.flow.saved, self.flow.best
        if saved and row is self.flow.continue_row:
            names = (title_of(saved.rules), title_of(saved.mode), saved.options)
            return " · ".join(filter(None, names)), ("Score", f"{saved.score:,}")
        game = f"{setup.rules.name} · {subtitle(setup)}" if setup else "These files have an error."
        return game, ("Best", best.result_text if best and setup else "")

    def _keys(self) -> list[tuple[str, str]]:
        row, key = self.menu.focused, partial(first_key, self.bindings)
        keys = [("↑ ↓", "Choose"), ("← →", "Change")] if isinstance(row, Choice) else [("↑ ↓ ← →", "Choose")]
        keys += [("Enter", "See all" if self._shelf_of(row) else "Select"), (key("theme"), "Theme")]
        return [
            *keys,
            (key("fullscreen"), "Full screen"),
            (key("mute"), "Unmute" if self.app.profile.muted else "Mute"),
        ]
