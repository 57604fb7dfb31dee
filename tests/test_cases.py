import pytest

from game.cases.format import load_cases
from game.cases.run import run_case
from tests.support import ROOT


@pytest.mark.parametrize("path", sorted((ROOT / "tests" / "cases").glob("*.toml")), ids=lambda path: path.stem)
def test_every_case_passes(path):
    results = [run_case(case) for case in load_cases(path)]
    assert {result.name: result.failures for result in results if result.failures} == {}
