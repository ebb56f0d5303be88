"""Compares maplint with ruff or a baseline build, and prints the results as Markdown. Needs Linux and Python 3.11."""

import argparse
import contextlib
import os
import platform
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from . import baseline, commands, server
from .harness import QUICK_ROUND_COUNT, REPOSITORY_ROOT, RUFF_CONFIG, RUFF_VERSION, Context, build_maplint, install_ruff


@dataclass(frozen=True)
class Section:
    """A table of the output. Both functions run its measurements and return it as Markdown."""

    title: str
    measure: Callable[[Context], str]
    compare_with_baseline: Callable[[Context], str]


SECTIONS = {
    "server": Section("The server", server.compare_with_ruff, baseline.compare_servers),
    "playability": Section("Playability findings", server.measure_playability, baseline.compare_playability),
    "check": Section("The command line", commands.compare_with_ruff, baseline.compare_check),
    "growth": Section("`check` on ten times the input", commands.measure_growth, baseline.compare_growth),
    "requests": Section("Each request, after an edit", server.measure_requests, baseline.compare_requests),
    "commands": Section("Each command", commands.measure_commands, baseline.compare_commands),
}
DOCUMENTATION_PATH = REPOSITORY_ROOT / "docs/performance.md"
BEGIN_MARKER = "<!-- begin figures -->"
END_MARKER = "<!-- end figures -->"


def describe_environment(reference_name: str) -> str:
    cpu_info = Path("/proc/cpuinfo").read_text()
    model_line = cpu_info.partition("model name")[2].partition("\n")[0]
    cpu_model = model_line.strip("\t :") or platform.machine()
    core_count = len(os.sched_getaffinity(0))
    memory_gibibytes = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    return (
        f"Measured on {core_count} cores ({cpu_model}) with {memory_gibibytes:.0f} GiB, under Linux, "
        f"against {reference_name}.\nThe load average at the start was {os.getloadavg()[0]:.1f}."
    )


def update_documentation(blocks: list[str]) -> None:
    """Replaces the text between the two markers with `blocks`."""
    text = DOCUMENTATION_PATH.read_text()
    prefix = text[: text.index(BEGIN_MARKER)] + BEGIN_MARKER
    suffix = text[text.index(END_MARKER) :]
    DOCUMENTATION_PATH.write_text("\n\n".join([prefix, *blocks, suffix]))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument("--binary", type=Path, help="the maplint binary to measure (default: a release build)")
    parser.add_argument("--baseline", type=Path, help="another maplint binary to compare with, instead of ruff")
    parser.add_argument("--corpus", type=Path, help="a directory of real maps to measure as well")
    parser.add_argument("--quick", action="store_true", help=f"limit measurements to {QUICK_ROUND_COUNT} rounds")
    parser.add_argument("--only", action="append", choices=SECTIONS, help="run only this section; may be repeated")
    parser.add_argument("--write", action="store_true", help="write the results to docs/performance.md")
    arguments = parser.parse_args()
    if arguments.write and (arguments.only or arguments.baseline or arguments.quick):
        parser.error("--write cannot be combined with --only, --baseline or --quick")
    if arguments.corpus and not arguments.corpus.is_dir():
        parser.error(f"--corpus {arguments.corpus} is not a directory")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    maplint = (arguments.binary or build_maplint()).resolve()
    reference = (arguments.baseline or install_ruff()).resolve()
    corpus_directory = arguments.corpus.resolve() if arguments.corpus else None

    blocks = [describe_environment(str(reference) if arguments.baseline else f"ruff {RUFF_VERSION}")]
    print(blocks[0], flush=True)
    with tempfile.TemporaryDirectory() as directory, contextlib.chdir(directory):
        Path("ruff.toml").write_text(RUFF_CONFIG)
        context = Context(maplint, reference, Path(directory), corpus_directory, arguments.quick)
        for name in arguments.only or SECTIONS:
            section = SECTIONS[name]
            table = section.compare_with_baseline(context) if arguments.baseline else section.measure(context)
            blocks.append(f"### {section.title}\n\n{table}")
            print(f"\n{blocks[-1]}", flush=True)
    if arguments.write:
        update_documentation(blocks)


if __name__ == "__main__":
    try:
        main()
    except (RuntimeError, OSError) as error:
        sys.exit(f"benchmark: {error}")
