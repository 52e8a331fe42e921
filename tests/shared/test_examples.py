import doctest
from pathlib import Path

import ttt_shared

README = Path(__file__).parents[2] / "README.md"


def test_the_python_examples_run_as_shown():
    for results in (
        doctest.testfile(str(README), module_relative=False),
        doctest.testmod(ttt_shared),
    ):
        assert (results.failed, results.attempted > 0) == (0, True)
