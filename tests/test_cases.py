import pytest

from game.cli.test import run_case
from game.formats.cases import load_cases
from tests.support import ROOT


@pytest.mark.parametrize("path", sorted((ROOT / "tests" / "cases").glob("*.toml")), ids=lambda path: path.stem)
def test_every_case_passes(path):
    results = [run_case(case) for case in load_cases(path)]
    assert {result.name: result.failures for result in results if result.failures} == {}
