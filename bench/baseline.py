"""Repeats each benchmark section with a baseline build of maplint as `context.reference`."""

import itertools
from functools import partial
from pathlib import Path

from . import commands, server
from .client import Client
from .harness import Comparison, Context, measure_interleaved, measure_peak_memory, time_command
from .samples import MAP_FORMATS, Size, generate_labeled_samples
from .tables import Row, format_comparison, format_megabytes, format_table

HEADER = ("Measure", "Input", "maplint", "Baseline", "Ratio")
ROUND_COUNT = 15


def compare_servers(context: Context) -> str:
    rows = []
    for size, map_format in itertools.product(Size, MAP_FORMATS):
        sample = map_format.generate_sample(size)
        result = server.compare_servers(context, size, sample, sample)
        label = f"`{map_format.suffix}` {size}"
        rows.append(["Keystroke to diagnostics", label, *format_comparison(result.keystroke)])
        rows.append(["Start to first diagnostics", label, *format_comparison(result.startup)])
        rows.append(["Hover", label, *format_comparison(result.hover)])
        rows.append(["Peak memory", label, *format_comparison(result.peak_memory, format_megabytes)])
    return format_table(HEADER, rows)


def compare_playability(context: Context) -> str:
    def run_round(client: Client) -> list[float]:
        times = server.time_playability_finding(client)
        client.wait_until_idle()
        return times

    rows = []
    for label, sample in generate_labeled_samples().items():
        with (
            server.start_server(context, context.maplint, sample) as client,
            server.start_server(context, context.reference, sample) as baseline_client,
        ):
            times = measure_interleaved(
                context.limit_round_count(ROUND_COUNT), partial(run_round, client), partial(run_round, baseline_client)
            )
            peak_memory = Comparison(client.read_peak_memory(), baseline_client.read_peak_memory())
        rows.append(["Keystroke to playability finding", label, *format_comparison(times)])
        rows.append(["Peak memory", label, *format_comparison(peak_memory, format_megabytes)])
    return format_table(HEADER, rows)


def time_check(context: Context, path: Path) -> Comparison:
    return measure_interleaved(
        context.limit_round_count(ROUND_COUNT),
        partial(time_command, commands.build_check_command(context.maplint, path)),
        partial(time_command, commands.build_check_command(context.reference, path)),
    )


def compare_check(context: Context) -> str:
    rows = []
    for check_input in itertools.chain(commands.prepare_single_files(context), commands.prepare_batches(context)):
        rows.append(["`check`", check_input.label, *format_comparison(time_check(context, check_input.path))])
    return format_table(HEADER, rows)


def compare_growth(context: Context) -> str:
    rows = []
    for map_format in MAP_FORMATS:
        for scale in (map_format.medium_scale, map_format.large_scale):
            path = commands.write_scaled_map(context, map_format, scale)
            label = commands.describe_file(f"`{map_format.suffix}`", path).label
            peak_memory = Comparison(
                measure_peak_memory(commands.build_check_command(context.maplint, path)),
                measure_peak_memory(commands.build_check_command(context.reference, path)),
            )
            rows.append(["Time", label, *format_comparison(time_check(context, path))])
            rows.append(["Memory", label, *format_comparison(peak_memory, format_megabytes)])
    return format_table(HEADER, rows)


def compare_requests(context: Context) -> str:
    rows = []
    for label, sample in generate_labeled_samples().items():
        with (
            server.start_server(context, context.maplint, sample) as client,
            server.start_server(context, context.reference, sample) as baseline_client,
        ):
            timer = server.RequestTimer(client)
            baseline_timer = server.RequestTimer(baseline_client)
            for _ in range(context.limit_round_count(ROUND_COUNT)):
                timer.run_round()
                baseline_timer.run_round()
        for method in timer.requests:
            seconds = timer.compute_median(method)
            baseline_seconds = baseline_timer.compute_median(method)
            if seconds is None or baseline_seconds is None:
                cells: Row = [timer.format_median(method), baseline_timer.format_median(method), ""]
            else:
                cells = format_comparison(Comparison(seconds, baseline_seconds))
            rows.append([server.format_method(method), label, *cells])
    return format_table(HEADER, rows)


def compare_commands(context: Context) -> str:
    rows = []
    for label, sample in generate_labeled_samples().items():
        for command in commands.COMMANDS:
            times = measure_interleaved(
                context.limit_round_count(ROUND_COUNT),
                partial(commands.time_command_with_typo, context, context.maplint, sample, command),
                partial(commands.time_command_with_typo, context, context.reference, sample, command),
            )
            rows.append([f"`{command}`", label, *format_comparison(times)])
    return format_table(HEADER, rows)
