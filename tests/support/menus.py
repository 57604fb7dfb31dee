"""Finding a menu's rows by their labels, so that a test does not count key presses."""


def open_row(app, *labels):
    """Presses Enter on each in turn."""
    for label in labels:
        menu = app.current.menu
        menu.focus = [row.label for row in menu.items].index(label)
        app.current.key_down("Enter")
