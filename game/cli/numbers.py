"""Numeric flags with limits."""

import argparse
from collections.abc import Callable


def between(kind: Callable[[str], float], least: float, most: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        value = kind(text)
        if not least <= value <= most:
            raise argparse.ArgumentTypeError(f"{text} is not allowed. It must be from {least:,} to {most:,}")
        return value

    return number
