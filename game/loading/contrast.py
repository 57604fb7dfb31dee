"""Whether a theme's text can be read, by the contrast ratio of WCAG 2."""

from game.loading.document import Document
from game.loading.problems import Problem
from game.loading.theme import Theme

LEAST_CONTRAST = 4.5
_GROUNDS = ("background", "card", "raised", "well")
_TEXT_ON = {**dict.fromkeys(("text", "muted", "accent", "good", "danger"), _GROUNDS), "on_accent": ("accent",)}


def luminance(color: str) -> float:
    """Of "#rrggbb"."""
    shares = (byte / 255 for byte in bytes.fromhex(color[1:]))
    red, green, blue = (share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4 for share in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def contrast_warnings(theme: Theme, document: Document) -> list[Problem]:
    colors, warnings = dict(theme.colors), []
    for text, grounds in _TEXT_ON.items():
        ratio, ground = min((contrast(colors[text], colors[ground]), ground) for ground in grounds)
        if ratio < LEAST_CONTRAST:
            key = text if document.value_at(("colors", text)) else ground
            message = f"warning: {text} on {ground} is hard to read: {ratio:.2f} to 1, under {LEAST_CONTRAST}."
            warnings.append(document.problem(("colors", key), message))
    return warnings
