"""Runs maplint on pathological maps under a memory limit, and prints the CPU time of each run as Markdown."""

import argparse
import resource
import signal
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from .harness import build_maplint
from .pathological import MapFile, generate_maps
from .tables import format_row, format_table

MAX_MEMORY_BYTES = 2 << 30
GOAL_CPU_SECONDS = 3
MAX_CPU_SECONDS = 10
COMMANDS = ("check", "export", "render -o map.png", "report -o report.html", "format", "check --fix --unsafe-fixes")


@dataclass(frozen=True)
class RunResult:
    description: str
    # The run met the CPU time goal, and ended with a result or an error message rather than a crash.
    has_passed: bool


def set_resource_limits() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (MAX_CPU_SECONDS, MAX_CPU_SECONDS))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def get_child_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_command(binary: Path, command: str, map_file: MapFile) -> RunResult:
    initial_cpu_seconds = get_child_cpu_seconds()
    with tempfile.TemporaryDirectory() as directory:
        Path(directory, map_file.name).write_bytes(map_file.to_bytes())
        process = subprocess.run(
            [binary, *command.split(), map_file.name],
            cwd=directory,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            preexec_fn=set_resource_limits,
            check=False,
        )
    cpu_seconds = get_child_cpu_seconds() - initial_cpu_seconds
    description = f"{cpu_seconds:.2f} s"
    if process.returncode < 0:
        return RunResult(f"{description}, {signal.Signals(-process.returncode).name}", has_passed=False)
    stderr = process.stderr.lower()
    if process.returncode > 2 or b"panicked" in stderr or b"please report" in stderr:
        return RunResult(f"{description}, internal error", has_passed=False)
    if process.returncode == 2:
        description += ", rejected"
    return RunResult(description, has_passed=cpu_seconds <= GOAL_CPU_SECONDS)


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/stress", description=__doc__)
    parser.add_argument("--binary", type=Path, help="the maplint binary to run (default: a release build)")
    parser.add_argument("--only", metavar="TEXT", default="", help="run only the maps whose file names contain TEXT")
    arguments = parser.parse_args()
    binary = (arguments.binary or build_maplint()).resolve()

    print(format_table(["Map", *(f"`{command}`" for command in COMMANDS)], []))
    run_count = 0
    passed_count = 0
    for map_file in generate_maps():
        if arguments.only not in map_file.name:
            continue
        row = [map_file.name]
        for command in COMMANDS:
            result = run_command(binary, command, map_file)
            run_count += 1
            if result.has_passed:
                passed_count += 1
                row.append(result.description)
            else:
                row.append(f"**{result.description}**")
        print(format_row(row), flush=True)
    print(f"\n{passed_count} of {run_count} runs exited normally within {GOAL_CPU_SECONDS} seconds of CPU time.")
    return 0 if run_count > 0 and passed_count == run_count else 1


if __name__ == "__main__":
    sys.exit(main())
