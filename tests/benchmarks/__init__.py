"""Measurements, not tests: run each with `python -m tests.benchmarks.NAME`. docs/performance.md has the method."""


def report(measure, value, target=""):
    print(f"{measure:66}{value:>22}   {target}", flush=True)
