import doctest
from pathlib import Path

README = Path(__file__).parents[2] / "README.md"


def test_the_python_example_in_the_readme_runs_as_shown():
    assert doctest.testfile(str(README), module_relative=False, encoding="utf-8") == (0, 2)
