"""Fits a network to samples of its own play, by temporal differences and Adam."""

from typing import TypeVar, cast

import numba
import numpy as np

from assets.networks.self_play import LUCK_SIZE, LUCKS, Samples
from game.bots.networks import Job
from systems.bot.features import ACTIVE, CUES_AT, FEATURES, WIDTH
from systems.bot.machine import Array
from systems.bot.network import ONE, UNITS

_BATCH = 1024
_AVERAGING = 0.02
# Against a batch's summed slope. It is large, so that a feature that is seldom seen learns slowly.
_EPSILON = 1.0
# The rows after the features' hold the output and the lucks, so that one array has all that is fitted.
_OUTPUT, _LUCK = FEATURES, FEATURES + 1
_ROWS = _LUCK + LUCKS * LUCK_SIZE // UNITS
_Function = TypeVar("_Function")


def _kernel(function: _Function) -> _Function:
    return cast(_Function, numba.njit(fastmath=True, nogil=True)(function))


class Fitter:
    def __init__(self, job: Job, seed: int, decay: float, start: tuple[Array, Array] | None) -> None:
        self._job, self._decay, self._chance = job, decay, np.random.default_rng(seed)
        self._numbers = np.zeros((_ROWS, UNITS), np.float32)
        if start:
            self._numbers[:FEATURES], self._numbers[_OUTPUT] = start[0] / ONE, start[1] / ONE
        else:  # only rows that are in constant use start at random, so that a rare one adds no noise
            self._numbers[: 20 * WIDTH] = self._chance.normal(0, 0.1, (20 * WIDTH, UNITS))
            self._numbers[_OUTPUT] = np.resize([0.2, -0.2], UNITS)
        self._average = self._numbers.copy()
        self._moments = np.zeros((2, _ROWS, UNITS), np.float32)
        self._steps = 0

    def rounded(self) -> tuple[Array, Array]:
        """The table and the output, as a network's file has them."""
        numbers = np.rint(self._average * ONE).astype(np.int16)
        return numbers[:FEATURES], numbers[_OUTPUT]

    def fit(self, samples: Samples, first: int, last: int, count: int, rate: float) -> float:
        """Learns from `count` of the samples in that range, drawn at random. Returns the root mean square error."""
        chance, count = self._chance, max(1, count // _BATCH) * _BATCH
        picks, sides = chance.integers(first, last, count), chance.integers(0, 2, count)
        features, sighted = samples.features[picks, sides], chance.random(count) < 0.5
        features[sighted, CUES_AT:] = samples.cues[picks, sides][sighted]
        dead, later = samples.dead[picks], samples.reward[picks] + _worths(self._average, samples.outcome[picks])
        # Worths are kept around 0, since only their differences count.
        targets = np.where(dead, -self._job.death, self._job.discount * (later - later[~dead].mean()))
        error = _descend(
            self._numbers,
            self._average,
            self._moments,
            features,
            samples.luck[picks],
            targets,
            self._steps,
            rate,
            self._decay,
        )
        self._steps += count // _BATCH
        return float(error)


@_kernel
def _worth(numbers: Array, features: Array, units: Array) -> float:
    units[:] = 0
    for number in range(ACTIVE):
        row = numbers[features[number]]
        for unit in range(UNITS):
            units[unit] += row[unit]
    worth = np.float32(0)
    for unit in range(UNITS):
        worth += max(units[unit], np.float32(0)) * numbers[_OUTPUT, unit]
    return float(worth)


@_kernel
def _worths(numbers: Array, features: Array) -> Array:
    units = np.zeros(UNITS, np.float32)
    return np.array([_worth(numbers, each, units) for each in features])


@_kernel
def _descend(
    numbers: Array,
    average: Array,
    moments: Array,
    features: Array,
    luck: Array,
    targets: Array,
    steps: int,
    rate: float,
    decay: float,
) -> float:
    slope, units, squares = np.zeros_like(numbers), np.zeros(UNITS, np.float32), 0.0
    lucks, luck_slope = numbers[_LUCK:].ravel(), slope[_LUCK:].ravel()
    for start in range(0, len(targets), _BATCH):
        mean_luck = lucks[luck[start : start + _BATCH].ravel()].sum() / _BATCH
        for sample in range(start, start + _BATCH):
            error = _worth(numbers, features[sample], units) - targets[sample] - mean_luck
            for index in luck[sample]:
                error += lucks[index]
            squares += error * error
            for index in luck[sample]:
                luck_slope[index] += error
            for unit in range(UNITS):
                slope[_OUTPUT, unit] += np.float32(error) * max(units[unit], np.float32(0))
                units[unit] = np.float32(error) * numbers[_OUTPUT, unit] * (units[unit] > 0)
            for number in range(ACTIVE):
                row = slope[features[sample, number]]
                for unit in range(UNITS):
                    row[unit] += units[unit]
        steps += 1
        _adam(numbers, average, moments, slope, rate * min(1, steps / 50), decay)
    return float(np.sqrt(squares / len(targets)))


@_kernel
def _adam(numbers: Array, average: Array, moments: Array, slope: Array, rate: float, decay: float) -> None:
    """Also clears `slope`, and moves `average` on."""
    single = np.float32
    for row in range(_ROWS):
        step, kept = single(rate * (10 if row >= _LUCK else 1)), single(1 - rate * decay * (row < FEATURES))
        for unit in range(UNITS):
            now, slope[row, unit] = slope[row, unit], 0
            mean = moments[0, row, unit] = single(0.9) * moments[0, row, unit] + single(0.1) * now + single(1e-20)
            square = moments[1, row, unit] = (
                single(0.995) * moments[1, row, unit] + single(0.005) * now * now + single(1e-9)
            )
            number = numbers[row, unit] = kept * numbers[row, unit] - step * mean / (np.sqrt(square) + single(_EPSILON))
            average[row, unit] += single(_AVERAGING) * (number - average[row, unit])
