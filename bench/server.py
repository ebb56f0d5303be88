"""Benchmarks of the language server."""

import itertools
from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

from .client import Client, Json, ResponseError, encode_position, encode_range
from .harness import Comparison, Context, measure_interleaved
from .samples import MAP_FORMATS, Position, Sample, Size, generate_labeled_samples, generate_python
from .tables import (
    RUFF_HEADER,
    Row,
    format_columns,
    format_comparison,
    format_kilobytes,
    format_megabytes,
    format_milliseconds,
    format_result,
    format_table,
    format_with_goal,
)

LARGE_LEVEL_MAX_MEMORY_BYTES = 150e6
PLAYABILITY_GOAL_SECONDS = {Size.SMALL: 0.02, Size.LARGE: 0.3}


@dataclass(frozen=True)
class ServerComparison:
    keystroke: Comparison
    startup: Comparison
    hover: Comparison
    peak_memory: Comparison


def start_server(context: Context, binary: Path, sample: Sample) -> Client:
    return Client([str(binary), "server"], sample, sample.write_file(context.work_directory, "open"))


def time_startup(context: Context, binary: Path, sample: Sample) -> list[float]:
    with start_server(context, binary, sample) as client:
        return [client.startup_seconds]


def time_keystrokes(client: Client) -> list[float]:
    times = []
    for _ in range(5):
        times += client.apply_and_undo(client.sample.typo)
    client.wait_until_idle()
    return times


def time_hovers(client: Client) -> list[float]:
    return [client.time_hover() for _ in range(20)]


def compare_servers(context: Context, size: Size, sample: Sample, reference_sample: Sample) -> ServerComparison:
    """Measures `context.maplint` on `sample` and `context.reference` on `reference_sample`."""
    startup = measure_interleaved(
        context.limit_round_count(9),
        partial(time_startup, context, context.maplint, sample),
        partial(time_startup, context, context.reference, reference_sample),
    )
    with (
        start_server(context, context.maplint, sample) as client,
        start_server(context, context.reference, reference_sample) as reference_client,
    ):
        keystroke = measure_interleaved(
            context.limit_round_count(6 if size is Size.LARGE else 20),
            partial(time_keystrokes, client),
            partial(time_keystrokes, reference_client),
        )
        hover = measure_interleaved(
            context.limit_round_count(10), partial(time_hovers, client), partial(time_hovers, reference_client)
        )
        peak_memory = Comparison(client.read_peak_memory(), reference_client.read_peak_memory())
    return ServerComparison(keystroke, startup, hover, peak_memory)


def compare_with_ruff(context: Context) -> str:
    rows_by_metric: dict[str, list[Row]] = defaultdict(list)
    for size, map_format in itertools.product(Size, MAP_FORMATS):
        sample = map_format.generate_sample(size)
        result = compare_servers(context, size, sample, generate_python(len(sample.text)))
        if size is Size.LARGE and sample.suffix == ".level":
            memory_cells: Row = [
                *format_comparison(result.peak_memory, format_megabytes),
                format_megabytes(LARGE_LEVEL_MAX_MEMORY_BYTES),
                format_result(result.peak_memory.value, LARGE_LEVEL_MAX_MEMORY_BYTES),
            ]
        else:
            memory_cells = format_with_goal(result.peak_memory, 0.5, format_megabytes)
        cells_by_metric = {
            "Keystroke to diagnostics": format_with_goal(result.keystroke, 0.1 if size is Size.LARGE else 0.5),
            "Start to first diagnostics": format_with_goal(result.startup, 0.5),
            "Hover": format_with_goal(result.hover, 2),
            "Peak memory": memory_cells,
        }
        label = f"`{sample.suffix}`, {format_kilobytes(len(sample.text))}"
        for metric, cells in cells_by_metric.items():
            rows_by_metric[metric].append([metric, label, *cells])
    return format_table(RUFF_HEADER, itertools.chain.from_iterable(rows_by_metric.values()))


def time_playability_finding(client: Client) -> list[float]:
    edit = client.sample.playability_edit
    assert edit
    client.wait_until_idle()
    elapsed = client.send_keystroke(edit, expect_finding=True)
    client.send_keystroke(edit.invert(), expect_finding=False)
    return [elapsed]


def measure_playability(context: Context) -> str:
    rows = []
    for size, map_format in itertools.product(Size, MAP_FORMATS):
        times = []
        with start_server(context, context.maplint, map_format.generate_sample(size)) as client:
            for _ in range(context.limit_round_count(7)):
                times += time_playability_finding(client)
            peak_memory = client.read_peak_memory()
        elapsed = median(times)
        goal = PLAYABILITY_GOAL_SECONDS[size]
        rows.append(
            [
                f"`{map_format.suffix}`, {size}",
                format_milliseconds(elapsed),
                format_milliseconds(goal),
                format_result(elapsed, goal),
                format_megabytes(peak_memory),
            ]
        )
    return format_table(["Input", "Keystroke to playability finding", "Goal", "Result", "Peak memory"], rows)


def build_requests(client: Client) -> dict[str, Json]:
    """Returns the parameters of each measured request, keyed by method."""
    cursor = client.sample.cursor
    document_params = {"textDocument": client.document}
    position_params = {**document_params, "position": encode_position(cursor)}
    viewport = encode_range(Position(cursor.line - 30, 0), Position(cursor.line + 30, 0))
    range_params = {**document_params, "range": viewport}
    return {
        "textDocument/hover": position_params,
        "textDocument/completion": position_params,
        "textDocument/signatureHelp": position_params,
        "textDocument/definition": position_params,
        "textDocument/references": {**position_params, "context": {"includeDeclaration": True}},
        "textDocument/documentHighlight": position_params,
        "textDocument/prepareRename": position_params,
        "textDocument/rename": {**position_params, "newName": "renamed"},
        "textDocument/diagnostic": document_params,
        "textDocument/colorPresentation": {**range_params, "color": {"red": 1, "green": 0.5, "blue": 0, "alpha": 1}},
        "textDocument/codeAction": {**range_params, "context": {"diagnostics": []}},
        "textDocument/inlayHint": range_params,
        "textDocument/semanticTokens/range": range_params,
        "textDocument/semanticTokens/full": document_params,
        "textDocument/documentSymbol": document_params,
        "textDocument/foldingRange": document_params,
        "textDocument/documentColor": document_params,
        "textDocument/documentLink": document_params,
        "textDocument/formatting": {**document_params, "options": {"tabSize": 2, "insertSpaces": True}},
        "maplint/blockAt": position_params,
        "maplint/scene": document_params,
    }


class RequestTimer:
    """Accumulates the response times of one server, by method."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self.requests = build_requests(client)
        self.times: dict[str, list[float]] = defaultdict(list)
        self.failed_methods: set[str] = set()

    def run_round(self) -> None:
        # The edit invalidates results cached in the previous round.
        self.client.apply_and_undo(self.client.sample.typo)
        self.client.wait_until_idle()
        for method, params in self.requests.items():
            try:
                self.times[method].append(self.client.send_request(method, params).elapsed_seconds)
            except ResponseError:
                self.failed_methods.add(method)

    def compute_median(self, method: str) -> float | None:
        """Returns None if any response to `method` was an error."""
        return None if method in self.failed_methods else median(self.times[method])

    def format_median(self, method: str) -> str:
        seconds = self.compute_median(method)
        return "error" if seconds is None else format_milliseconds(seconds)


def format_method(method: str) -> str:
    return f"`{method.removeprefix('textDocument/')}`"


def measure_requests(context: Context) -> str:
    columns = {}
    for label, sample in generate_labeled_samples().items():
        with start_server(context, context.maplint, sample) as client:
            timer = RequestTimer(client)
            for _ in range(context.limit_round_count(5)):
                timer.run_round()
        columns[label] = {format_method(method): timer.format_median(method) for method in timer.requests}
    return format_columns("Request", columns)
