"""95% confidence intervals."""

import math
from collections.abc import Sequence
from statistics import fmean, stdev

_Z = 1.96
# Student's t for 1 to 9 degrees of freedom. Past those, its first correction to z is within 2%.
_T = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262)


def share_interval(hits: int, trials: int) -> tuple[float, float]:
    """Wilson's interval, which holds near 0% and 100% too."""
    middle = (hits + _Z**2 / 2) / (trials + _Z**2)
    reach = _Z / (trials + _Z**2) * math.sqrt(hits * (trials - hits) / trials + _Z**2 / 4)
    return max(0, middle - reach), min(1, middle + reach)


def share_text(hits: int, trials: int) -> str:
    low, high = share_interval(hits, trials)
    return f"{hits}/{trials} = {hits / trials:.0%} ({low:.0%} to {high:.0%})"


def mean_text(values: Sequence[float], decimals: int) -> str:
    text, freedom = f"{fmean(values):,.{decimals}f}", len(values) - 1
    if not freedom:
        return text
    t = _T[freedom - 1] if freedom <= len(_T) else _Z + (_Z**3 + _Z) / (4 * freedom)
    return f"{text} ± {t * stdev(values) / math.sqrt(len(values)):,.{decimals}f}"
