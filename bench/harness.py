"""Builds or installs the programs under test, and measures their time and memory."""

import ctypes
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

REPOSITORY_ROOT = Path(__file__).resolve().parent.parent
TARGET_DIRECTORY = Path(os.environ.get("CARGO_TARGET_DIR", REPOSITORY_ROOT / "target")).resolve()
RUFF_VERSION = "0.17.9"
RUFF_CONFIG = '[lint]\nselect = ["E4", "E7", "E9", "F"]\nignore = ["E402", "F811"]\n'
PR_SET_CHILD_SUBREAPER = 36
QUICK_ROUND_COUNT = 3

Command = Sequence[str | Path]
# Performs one round of a measurement and returns its values.
Measurement = Callable[[], list[float]]


@dataclass(frozen=True)
class Context:
    """The settings of a benchmark run."""

    maplint: Path
    # The program that `maplint` is compared with: ruff, or a baseline build of maplint.
    reference: Path
    # A temporary directory that contains ruff's configuration.
    work_directory: Path
    corpus_directory: Path | None
    is_quick: bool

    def limit_round_count(self, round_count: int) -> int:
        return min(round_count, QUICK_ROUND_COUNT) if self.is_quick else round_count


@dataclass(frozen=True)
class Comparison:
    """A measured value and the value that it is compared with."""

    value: float
    reference: float

    @property
    def ratio(self) -> float:
        return self.value / self.reference


def build_maplint() -> Path:
    subprocess.run(["cargo", "build", "--release", "--locked", "--bin", "maplint"], cwd=REPOSITORY_ROOT, check=True)
    return TARGET_DIRECTORY / "release/maplint"


def install_ruff() -> Path:
    venv = TARGET_DIRECTORY / f"ruff-{RUFF_VERSION}"
    if not (venv / "bin/ruff").exists():
        subprocess.run([sys.executable, "-m", "venv", venv], check=True)
        install: Command = [venv / "bin/pip", "install", "-q", "--disable-pip-version-check", f"ruff=={RUFF_VERSION}"]
        subprocess.run(install, check=True, stdout=sys.stderr)
    return venv / "bin/ruff"


def time_command(command: Command) -> list[float]:
    """Runs `command` once and returns its wall-clock seconds, as one round of a `Measurement`."""
    start_time = time.perf_counter()
    process = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
    elapsed = time.perf_counter() - start_time
    if process.returncode not in (0, 1):
        command_line = " ".join(map(str, command))
        stderr = process.stderr.decode(errors="replace")
        raise RuntimeError(f"`{command_line}` exited with status {process.returncode}: {stderr}")
    return [elapsed]


def measure_peak_memory(command: Command) -> int:
    """Runs `command` and returns its peak resident set size in bytes."""
    # A child inherits its parent's peak RSS. `setsid` is small, so it forks the command, and this process reaps it.
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1)
    subprocess.run(["setsid", "--fork", *command], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    _pid, _status, usage = os.wait3(0)
    return usage.ru_maxrss * 1024


def measure_interleaved(round_count: int, measure: Measurement, measure_reference: Measurement) -> Comparison:
    """Returns the medians after a warm-up round. The two alternate, so that system load affects both equally."""
    measure()
    measure_reference()
    values: list[float] = []
    reference_values: list[float] = []
    for _ in range(round_count):
        values += measure()
        reference_values += measure_reference()
    return Comparison(median(values), median(reference_values))


def measure_median(measure: Measurement) -> float:
    """Returns the median of at least 3 rounds, and of at most 50 or as many as start within 0.2 seconds."""
    deadline = time.perf_counter() + 0.2
    values: list[float] = []
    for round_index in range(50):
        if round_index >= 3 and time.perf_counter() >= deadline:
            break
        values += measure()
    return median(values)
