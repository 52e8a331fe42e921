"""The folder that holds a run. A file there is whole or absent, so a run may be stopped at will."""

import io
import json
import os
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import numpy as np

from training import weights

_FORMAT = 2


@dataclass(frozen=True)
class Checkpoint:
    """`seed` and `games` settle all that a run makes. `games` is the most that a round plays."""

    folder: Path
    seed: int = 1
    games: int = 1_000

    @staticmethod
    def open(folder: Path, asked: dict[str, int]) -> "Checkpoint":
        """Carries on the folder's run, or starts one. Raises `ValueError` or `OSError`."""
        file = folder / "run.json"
        if file.exists():
            match json.loads(file.read_bytes()):
                case {"format": form, "seed": int(seed), "games": int(games)} if form == _FORMAT:
                    run = Checkpoint(folder, seed, games)
                case _:
                    raise ValueError(f"its {file.name} is not of format {_FORMAT}")
            for name, value in asked.items():
                if getattr(run, name) != value:
                    raise ValueError(f"its run was started with --{name} {getattr(run, name)}")
        elif any(folder.glob("*.csv")) or any(folder.glob("*.npz")):
            raise ValueError(f"it has files that a run might write over, and no {file.name}")
        else:
            run = Checkpoint(folder, **asked)
            settings = {"format": _FORMAT, "seed": run.seed, "games": run.games}
            _write(file, json.dumps(settings).encode())
        if not run.weights_file(0).exists():
            run.save_weights(0, weights.NO_WEIGHTS)
        return run

    @property
    def rounds(self) -> int:
        """How many are finished."""
        return next(number for number in count() if not self.weights_file(number + 1).exists())

    def weights_file(self, number: int) -> Path:
        return self.folder / f"weights-{number:03}.csv"

    def examples_file(self, number: int) -> Path:
        return self.folder / f"examples-{number:03}.npz"

    def save_weights(self, number: int, fitted: np.ndarray) -> None:
        flags = f"--seed {self.seed} --games {self.games} --rounds {number}"
        text = weights.as_csv(fitted, made_by=f"python -m training FOLDER {flags}")
        _write(self.weights_file(number), text.encode())

    def save_examples(self, number: int, examples: dict[str, np.ndarray]) -> None:
        packed = io.BytesIO()
        np.savez_compressed(packed, allow_pickle=False, **examples)
        _write(self.examples_file(number), packed.getvalue())

    def examples(self, number: int, kind: str) -> np.ndarray:
        with np.load(self.examples_file(number)) as saved:
            found: np.ndarray = saved[kind]
        return found


def _write(file: Path, content: bytes) -> None:
    unfinished = file.with_suffix(".part")
    with unfinished.open("wb") as opened:
        opened.write(content)
        opened.flush()
        os.fsync(opened.fileno())
    unfinished.replace(file)
