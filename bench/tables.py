"""Formats measurements as Markdown tables."""

from collections.abc import Callable, Iterable, Sequence

from .harness import Comparison

Row = Sequence[str]
Formatter = Callable[[float], str]

RUFF_HEADER = ("Measure", "Input", "maplint", "ruff", "Ratio", "Goal", "Result")


def format_row(row: Row) -> str:
    return f"| {' | '.join(row)} |"


def format_table(header: Row, rows: Iterable[Row]) -> str:
    separator = ["---"] * len(header)
    return "\n".join(format_row(row) for row in [header, separator, *rows])


def format_columns(row_title: str, columns: dict[str, dict[str, str]]) -> str:
    """Formats a table whose cells are `columns[column_name][row_name]`."""
    rows: dict[str, list[str]] = {}
    for column in columns.values():
        for row_name, cell in column.items():
            rows.setdefault(row_name, [row_name]).append(cell)
    return format_table([row_title, *columns], rows.values())


def format_milliseconds(seconds: float) -> str:
    milliseconds = seconds * 1000
    if milliseconds < 1:
        return f"{milliseconds:.2f} ms"
    if milliseconds < 100:
        return f"{milliseconds:.1f} ms"
    return f"{milliseconds:,.0f} ms"


def format_kilobytes(byte_count: float) -> str:
    return f"{byte_count / 1000:,.0f} KB"


def format_megabytes(byte_count: float) -> str:
    return f"{byte_count / 1e6:.1f} MB"


def format_throughput(seconds_per_byte: float) -> str:
    return f"{format_megabytes(1 / seconds_per_byte)}/s"


def format_result(value: float, limit: float) -> str:
    return "met" if value <= limit else "**missed**"


def format_comparison(comparison: Comparison, format_value: Formatter = format_milliseconds) -> Row:
    """Returns the cells for the value, the reference value and their ratio."""
    return [format_value(comparison.value), format_value(comparison.reference), f"{comparison.ratio:.2f}"]


def format_with_goal(comparison: Comparison, max_ratio: float, format_value: Formatter = format_milliseconds) -> Row:
    """Returns the cells of `format_comparison`, then `max_ratio` and whether the ratio is within it."""
    return [*format_comparison(comparison, format_value), f"{max_ratio:g}", format_result(comparison.ratio, max_ratio)]
