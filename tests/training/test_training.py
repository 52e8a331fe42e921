"""The training command, at a tiny size."""

import re
import shutil
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import psutil
import pytest

from training import weights
from training.checkpoint import Checkpoint
from training.fitting import network_loss, policy_loss
from ttt_engine.large import evaluation
from ttt_engine.large.board import Board
from ttt_engine.large.node import Node
from ttt_shared import Shape
from ttt_shared.game_files import load_game

ROOT = Path(__file__).parents[2]
TINY = "--seed 3 --games 20 --rounds 2"


def start(folder, flags):
    usual = ["--cores", "1", "--match-games", "0"]
    command = [sys.executable, "-m", "training", folder, *usual, *flags.split()]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    # A test run that was started in the background ignores SIGINT, and its children would too.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    return subprocess.Popen(command, cwd=ROOT, text=True, preexec_fn=heed, **pipes)


def train(folder, flags, exits_with=0):
    with start(folder, flags) as process:
        said = process.stdout.read()
    assert process.returncode == exits_with, said
    return said


def made(folder):
    return (folder / "weights-002.csv").read_text()


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    return folder, train(folder, TINY)


def test_the_loss_falls_on_games_that_the_fit_has_not_seen(tiny):
    run = Checkpoint(tiny[0])
    played, choices = run.examples(2, "played"), run.examples(2, "choices")
    before, after = (weights.read(run.weights_file(number)) for number in (0, 1))
    assert network_loss(after[:, 1:], played) < network_loss(before[:, 1:], played) - 0.01
    assert policy_loss(after[:, 0], choices) < policy_loss(before[:, 0], choices) - 1.5
    assert "round 1: 20 games at 37 positions; held-out loss 0.693 to" in tiny[1]


def test_the_engine_plays_by_the_new_weights_and_their_policy_blocks_an_open_three(tiny):
    def after(moves):
        return Node.of(Board.of(load_game(moves, Shape(15, 15, 5)).game.position))

    ahead = "h8 a1 i9 o1 i8 a15"
    fitted = weights.read(tiny[0] / "weights-002.csv")[:, 1:]
    units = (weights.term_counts(after(ahead).tallies()) @ fitted[:-1] + fitted[-1]).clip(0)
    pros, cons = units.reshape(2, -1).sum(axis=1)
    usual = after(ahead).estimate(), after(ahead).priors()
    evaluation.use_weights(tiny[0] / "weights-002.csv")
    try:
        assert usual[0] != after(ahead).estimate() == (pros - cons) // evaluation.ACTIVATION_SCALE
        assert usual[1] != after(ahead).priors()
        likeliest = evaluation.likeliest(after("h8 a1 i8 o1 j8").priors())
        assert set(likeliest[:2]) == {111, 115}  # the ends of the open three
    finally:
        evaluation.use_weights(evaluation.WEIGHTS_FILE)
    assert (after(ahead).estimate(), after(ahead).priors()) == usual


def test_the_command_that_weights_name_makes_them_again_on_any_number_of_cores(tiny, tmp_path):
    flags = re.match("# Made by: python -m training FOLDER (.*)", made(tiny[0]))[1]
    train(tmp_path, f"{flags} --cores 2")
    assert made(tmp_path) == made(tiny[0])


@pytest.mark.slow
def test_another_seed_makes_other_weights(tiny, tmp_path):
    train(tmp_path, "--seed 4 --games 20 --rounds 1")
    ours, theirs = (weights.read(folder / "weights-001.csv") for folder in (tmp_path, tiny[0]))
    assert (ours != theirs).any()


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_run_that_is_stopped_leaves_no_process_and_carries_on_alike(tiny, tmp_path, stop):
    with start(tmp_path, "--seed 3 --games 20") as process:
        assert "round 1" in process.stdout.readline()
        assert psutil.Process(process.pid).children()
        process.send_signal(stop)
        said = process.stdout.read()  # which ends only when every worker has let go of the pipe
    assert "Traceback" not in said
    assert ("Stopped." in said) == (stop == signal.SIGINT)
    assert "round 1" not in train(tmp_path, "--rounds 2")
    assert made(tmp_path) == made(tiny[0])


def test_a_run_that_was_stopped_in_a_fit_does_not_play_those_games_again(tiny, tmp_path):
    folder = shutil.copytree(tiny[0], tmp_path / "run")
    (folder / "weights-002.csv").rename(folder / "weights-002.part")
    played_at = (folder / "examples-002.npz").stat().st_mtime_ns
    train(folder, TINY)
    assert made(folder) == made(tiny[0])
    assert (folder / "examples-002.npz").stat().st_mtime_ns == played_at


@pytest.mark.slow
def test_in_the_match_no_weights_lose_to_the_engines_own(tmp_path):
    said = train(tmp_path, "--rounds 0 --match-games 12 --match-nodes 100")
    won, lost, drew = map(int, re.search(r"won (\d+), lost (\d+), drew (\d+)", said).groups())
    assert won + lost + drew == 12
    assert lost >= 10


def test_a_run_keeps_its_seed_and_an_opponent_is_checked_before_any_training(tiny, tmp_path):
    assert "was started with --seed 3" in train(tiny[0], "--seed 4", exits_with=2)
    said = train(tmp_path, "--against .gitignore", exits_with=2)
    assert "no row of 33 weights" in said


def test_a_term_that_is_left_out_has_no_weight_and_a_misspelt_one_is_refused(tmp_path):
    file, row = tmp_path / "weights.csv", ",7" * 33
    file.write_text(f"term,policy\nalways{row}\nmy standing two{row}\n")
    assert weights.read(file).sum() == 2 * 7 * 33
    file.write_text(f"term,policy\nalways{row}\nmy tow{row}\n")
    with pytest.raises(ValueError, match="'my tow' is not a term"):
        weights.read(file)
