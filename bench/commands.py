"""Benchmarks of the command line."""

import math
import shutil
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from .harness import (
    Command,
    Comparison,
    Context,
    measure_interleaved,
    measure_median,
    measure_peak_memory,
    time_command,
)
from .samples import (
    MAP_FORMATS,
    MapFormat,
    Sample,
    Size,
    generate_labeled_samples,
    generate_python,
    list_standard_library_files,
)
from .tables import (
    RUFF_HEADER,
    Formatter,
    Row,
    format_columns,
    format_kilobytes,
    format_megabytes,
    format_milliseconds,
    format_result,
    format_table,
    format_throughput,
    format_with_goal,
)

MAX_GROWTH_RATIO = 12
GENERATED_BATCH_FILE_COUNT = 100
COMMANDS = (
    "check",
    "check --output-format json",
    "check --fix --unsafe-fixes",
    "format",
    "export",
    "render -o map.svg",
    "render -o map.png",
    "report -o report.html",
)


@dataclass(frozen=True)
class CheckInput:
    """A map, or a directory of maps, to run `check` on."""

    label: str
    path: Path
    byte_count: int


def build_check_command(binary: Path, path: Path) -> Command:
    return [binary, "check", "--isolated", "--output-format", "concise", path]


def copy_files(paths: Iterable[Path], directory: Path, byte_limit: float = math.inf) -> int:
    """Creates `directory` and copies `paths` into it until `byte_limit` is reached. Returns the bytes copied."""
    directory.mkdir()
    byte_count = 0
    for index, path in enumerate(paths):
        shutil.copyfile(path, directory / f"{index}-{path.name}")
        byte_count += path.stat().st_size
        if byte_count >= byte_limit:
            break
    return byte_count


def prepare_single_files(context: Context) -> Iterator[CheckInput]:
    for map_format in MAP_FORMATS:
        path = map_format.generate_sample(Size.SMALL).write_file(context.work_directory, "single")
        yield describe_file(f"generated `{map_format.suffix}`", path)
    if context.corpus_directory:
        for path in context.corpus_directory.rglob("zc.level"):
            yield describe_file("`zc.level`", path)


def describe_file(name: str, path: Path) -> CheckInput:
    byte_count = path.stat().st_size
    return CheckInput(f"{name}, {format_kilobytes(byte_count)}", path, byte_count)


def prepare_batches(context: Context) -> Iterator[CheckInput]:
    """Yields directories of maps. Each is deleted when the iterator advances."""
    paths_by_name = {}
    for map_format in MAP_FORMATS:
        path = map_format.generate_sample(Size.SMALL).write_file(context.work_directory, "single")
        paths_by_name[f"generated `{map_format.suffix}`"] = [path] * GENERATED_BATCH_FILE_COUNT
    if context.corpus_directory:
        corpus_paths = sorted(context.corpus_directory.rglob("*"))
        for map_format in MAP_FORMATS:
            suffixes = [".xp", ".map"] if map_format.suffix == ".xp" else [map_format.suffix]
            paths_by_name[f"real `{map_format.suffix}`"] = [path for path in corpus_paths if path.suffix in suffixes]
    directory = context.work_directory / "maps"
    for name, paths in paths_by_name.items():
        if paths:
            byte_count = copy_files(paths, directory)
            yield CheckInput(f"{len(paths)} {name}, {format_megabytes(byte_count)}", directory, byte_count)
            shutil.rmtree(directory)


def time_maplint_and_ruff(context: Context, map_path: Path, python_path: Path, round_count: int) -> Comparison:
    ruff_command: Command = [context.reference, "check", "--no-cache", "--output-format", "concise", python_path]
    return measure_interleaved(
        context.limit_round_count(round_count),
        partial(time_command, build_check_command(context.maplint, map_path)),
        partial(time_command, ruff_command),
    )


def compare_with_ruff(context: Context) -> str:
    rows = []
    for file in prepare_single_files(context):
        python_path = generate_python(file.byte_count).write_file(context.work_directory, "single")
        times = time_maplint_and_ruff(context, file.path, python_path, 25)
        rows.append(["`check`, one file", file.label, *format_with_goal(times, 1)])
    python_directory = context.work_directory / "python"
    for batch in prepare_batches(context):
        python_byte_count = copy_files(list_standard_library_files(), python_directory, batch.byte_count)
        times = time_maplint_and_ruff(context, batch.path, python_directory, 7)
        shutil.rmtree(python_directory)
        per_byte = Comparison(times.value / batch.byte_count, times.reference / python_byte_count)
        rows.append(["`check`, time per byte", batch.label, *format_with_goal(per_byte, 0.5, format_throughput)])
    return format_table(RUFF_HEADER, rows)


def write_scaled_map(context: Context, map_format: MapFormat, scale: int) -> Path:
    return map_format.generate_map(scale).write_file(context.work_directory, str(scale))


def format_growth(growth: Comparison, format_value: Formatter) -> Row:
    return [
        format_value(growth.reference),
        format_value(growth.value),
        f"{growth.ratio:.1f}",
        str(MAX_GROWTH_RATIO),
        format_result(growth.ratio, MAX_GROWTH_RATIO),
    ]


def measure_growth(context: Context) -> str:
    rows = []
    for map_format in MAP_FORMATS:
        medium_path = write_scaled_map(context, map_format, map_format.medium_scale)
        large_path = write_scaled_map(context, map_format, map_format.large_scale)
        medium_command = build_check_command(context.maplint, medium_path)
        large_command = build_check_command(context.maplint, large_path)
        times = measure_interleaved(
            context.limit_round_count(7), partial(time_command, large_command), partial(time_command, medium_command)
        )
        peak_memory = Comparison(measure_peak_memory(large_command), measure_peak_memory(medium_command))
        sizes = f"{format_kilobytes(medium_path.stat().st_size)} and {format_kilobytes(large_path.stat().st_size)}"
        label = f"`{map_format.suffix}`, {sizes}"
        rows.append(["Time", label, *format_growth(times, format_milliseconds)])
        rows.append(["Memory", label, *format_growth(peak_memory, format_megabytes)])
    return format_table(["Measure", "Input", "Smaller", "Ten times larger", "Ratio", "Goal", "Result"], rows)


def time_command_with_typo(context: Context, binary: Path, sample: Sample, command: str) -> list[float]:
    """Rewrites the map with `sample.typo` applied, so that every run of `command` has a finding to report or fix."""
    typo = sample.typo
    lines = list(sample.lines)
    line = lines[typo.start.line]
    lines[typo.start.line] = line[: typo.start.column] + typo.new_text + line[typo.end.column :]
    path = context.work_directory / f"command{sample.suffix}"
    path.write_text("\n".join(lines) + "\n")
    return time_command([binary, *command.split(), path])


def measure_commands(context: Context) -> str:
    columns = {}
    for label, sample in generate_labeled_samples().items():
        column = {}
        for command in COMMANDS:
            elapsed = measure_median(partial(time_command_with_typo, context, context.maplint, sample, command))
            column[f"`{command}`"] = format_milliseconds(elapsed)
        columns[label] = column
    return format_columns("Command", columns)
