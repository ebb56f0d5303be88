"""Generates seeded inputs: playable maps of any size in each format, and Python source of the same size for ruff."""

import ast
import itertools
import math
import random
import sysconfig
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

SEED = 1991
CLICKS_PER_PIXEL = 64
# The distance between adjacent obstacles in a level or a polygon map.
OBSTACLE_SPACING = 240


class Point(NamedTuple):
    x: int
    y: int


@dataclass(frozen=True)
class Position:
    """A zero-based position in a text."""

    line: int
    column: int


@dataclass(frozen=True)
class Keystroke:
    """A single-line edit that causes a finding on a line that had none."""

    start: Position
    old_text: str
    new_text: str

    @property
    def end(self) -> Position:
        return Position(self.start.line, self.start.column + len(self.old_text))

    def invert(self) -> "Keystroke":
        return Keystroke(self.start, self.new_text, self.old_text)


@dataclass(frozen=True)
class Sample:
    language_id: str
    suffix: str
    lines: list[str]
    typo: Keystroke
    # Encloses a base or a spawn point in walls, which only the geometry analysis detects.
    playability_edit: Keystroke | None
    # The position of a token that has hover text.
    cursor: Position

    @property
    def text(self) -> str:
        return "\n".join(self.lines) + "\n"

    def write_file(self, directory: Path, stem: str) -> Path:
        path = directory / (stem + self.suffix)
        path.write_text(self.text, encoding="utf-8")
        return path


def generate_block_map(side_length: int) -> Sample:
    """Returns a walled square of obstacles with sloped corners. Some have fuel, a cannon or a gravity well."""
    rng = random.Random(SEED)
    grid = [["x"] * side_length]
    for _ in range(side_length - 2):
        grid.append(["x", *" " * (side_length - 2), "x"])
    grid.append(["x"] * side_length)

    def write_rows(left: int, top: int, rows: list[str]) -> None:
        for y, row in enumerate(rows, top):
            grid[y][left : left + len(row)] = row

    tile_offsets = range(2, side_length - 14, 14)
    tiles = [Point(x, y) for x, y in itertools.product(tile_offsets, repeat=2)]
    rng.shuffle(tiles)
    base_tiles = tiles[:8]
    for index, tile in enumerate(tiles[8:]):
        width = rng.randint(2, 8)
        height = rng.randint(1, 7)
        left = tile.x + rng.randint(0, 9 - width)
        top = tile.y + rng.randint(0, 8 - height)
        top_block = " "
        if index % 7 == 0:
            top_block = "r"
        elif index % 61 == 0:
            top_block = "+"
        middle_rows = ["x" * (width + 2)] * height
        bottom_blocks = "x" * (width - 1) + ("#" if index % 5 == 0 else "x")
        write_rows(left, top, [f" {top_block}", f"q{'x' * width}w", *middle_rows, f"a{bottom_blocks}s"])
    for index, tile in enumerate(base_tiles):
        team = index % 2 + 1
        treasure = "*" if index < 2 else " "
        write_rows(tile.x, tile.y, ["", "", f" {team} {team} {treasure}", "xx#xxxx"])
    # A base with walls on three sides. `playability_edit` adds the fourth.
    edited_tile = base_tiles[-1]
    write_rows(edited_tile.x, edited_tile.y + 6, [" xxx", " x2", " xxx"])
    header = [
        "mapName: Scattered Rocks",
        "mapAuthor: maplint",
        f"mapWidth: {side_length}",
        f"mapHeight: {side_length}",
        "teamPlay: yes",
        "reserveRobotTeam: no",
        "edgeWrap: no",
        "gravity : -0.08",
        "mapData: \\multiline: EndOfMapdata",
    ]
    middle_row = next(y for y in range(side_length // 2, side_length) if set(grid[y]) <= set("x "))
    return Sample(
        "xpilot",
        ".xp",
        [*header, *map("".join, grid), "EndOfMapdata"],
        typo=Keystroke(Position(len(header) + middle_row, 1), " ", "?"),
        playability_edit=Keystroke(Position(len(header) + edited_tile.y + 7, edited_tile.x + 3), " ", "x"),
        cursor=Position(len(header) + middle_row, 0),
    )


def generate_polygon(rng: random.Random, center: Point, vertex_count: int, radius: int) -> list[Point]:
    """Returns a simple counterclockwise polygon that contains `center`."""
    vertices = []
    for index in range(vertex_count):
        angle = (index + rng.uniform(0, 0.5)) * math.tau / vertex_count
        distance = radius * rng.uniform(0.7, 1)
        x = center.x + round(distance * math.cos(angle))
        y = center.y + round(distance * math.sin(angle))
        vertices.append(Point(x, y))
    return vertices


@dataclass(frozen=True)
class ObstacleLayout:
    centers: list[Point]
    side_length: int


def compute_layout(obstacle_count: int) -> ObstacleLayout:
    """Arranges `obstacle_count` obstacles on a square grid whose first row is empty."""
    column_count = math.isqrt(obstacle_count) + 2
    centers = []
    for index in range(obstacle_count):
        row, column = divmod(index, column_count)
        centers.append(Point(OBSTACLE_SPACING * (column + 1), OBSTACLE_SPACING * (row + 2)))
    return ObstacleLayout(centers, OBSTACLE_SPACING * (column_count + 2))


def generate_level(wall_count: int) -> Sample:
    """Returns a capture-the-flag level with barriers, polygon walls, turrets, pickups and zones."""
    rng = random.Random(SEED)
    layout = compute_layout(wall_count)
    side_length = layout.side_length
    lines = [
        "LevelFormat 2",
        "CTFGameType 10 3",
        'LevelName "Scattered Rocks"',
        'LevelDescription "Cover everywhere"',
        'LevelCredits "maplint"',
        "Team Blue 0 0 1",
        "Team Red 1 0 0",
        f"BarrierMaker 50 0 0 {side_length} 0 {side_length} {side_length} 0 {side_length} 0 0",
        "PolyWall 1200 200 1300 200 1300 300 1200 300",
    ]
    objects = []
    for index, center in enumerate(layout.centers):
        if index % 200 == 0:
            lines.append(f"BarrierMaker 40 {center.x - 60} {center.y} {center.x + 60} {center.y}")
            objects.append(f"Turret {index // 200 % 2} {center.x} {center.y + 21} 10")
            continue
        is_barrier = rng.random() < 0.5
        vertices = generate_polygon(rng, center, rng.randint(4, 6), 70)
        if is_barrier:
            vertices.pop()
        coordinates = " ".join(f"{vertex.x + rng.choice((0, 0, 0.5)):g} {vertex.y}" for vertex in vertices)
        lines.append(f"BarrierMaker 20 {coordinates}" if is_barrier else f"PolyWall {coordinates}")
        x = center.x + OBSTACLE_SPACING // 2
        y = center.y + OBSTACLE_SPACING // 2
        if index % 40 == 1:
            objects.append(rng.choice((f"RepairItem {x} {y} 20", f"EnergyItem {x} {y} 20", f"ResourceItem {x} {y}")))
        elif index % 500 == 2:
            objects.append(f"LoadoutZone -1 {x - 40} {y - 40} {x + 40} {y - 40} {x + 40} {y + 40} {x - 40} {y + 40}")
    middle_line = len(lines) // 2
    lines += [
        *objects,
        "FlagItem 0 400 250",
        f"FlagItem 1 {side_length - 400} 250",
        f"Spawn 1  {side_length - 250} 250",
        "Spawn 0 250 250",
    ]
    return Sample(
        "bitfighter",
        ".level",
        lines,
        typo=Keystroke(Position(middle_line, 3), "", "q"),
        playability_edit=Keystroke(Position(len(lines) - 1, 8), "", "1"),
        cursor=Position(middle_line, 2),
    )


def generate_polygon_map(polygon_count: int) -> Sample:
    """Returns a wrapping map with polygons, bases and fuel. Coordinates are in clicks, as converters write them."""
    rng = random.Random(SEED)
    layout = compute_layout(polygon_count)
    options = {
        "mapName": "Scattered Rocks",
        "mapAuthor": "maplint",
        "mapWidth": layout.side_length,
        "mapHeight": layout.side_length,
        "edgeWrap": "yes",
        "teamPlay": "yes",
        "reserveRobotTeam": "no",
        "gravity": 0,
    }
    lines = [
        '<XPilotMap version="1.2">',
        "<GeneralOptions>",
        *(f'<Option name="{name}" value="{value}"/>' for name, value in options.items()),
        "</GeneralOptions>",
        '<Edgestyle id="rim" width="2" color="4E7CFF"/>',
        '<Polystyle id="rock" color="232A52" defedge="rim" flags="1"/>',
    ]
    # `playability_edit` moves a base into the first polygon.
    for index, center_pixels in enumerate([Point(1800, 240), *layout.centers]):
        center = Point(center_pixels.x * CLICKS_PER_PIXEL, center_pixels.y * CLICKS_PER_PIXEL)
        vertices = generate_polygon(rng, center, rng.randint(5, 12), 80 * CLICKS_PER_PIXEL)
        lines.append(f'<Polygon x="{vertices[0].x}" y="{vertices[0].y}" style="rock">')
        for start, end in itertools.pairwise([*vertices, vertices[0]]):
            lines.append(f'<Offset x="{end.x - start.x}" y="{end.y - start.y}"/>')
        lines.append("</Polygon>")
        if index % 20 == 1:
            offset = OBSTACLE_SPACING // 2 * CLICKS_PER_PIXEL
            lines.append(f'<Fuel x="{center.x + offset}" y="{center.y + offset}"/>')
    middle_line = next(line for line in range(len(lines) // 2, len(lines)) if lines[line].startswith("<Polygon"))
    lines += [
        '<Base x="45200" y="15360" dir="32" team="2"/>',
        '<Base x="15200" y="15360" dir="32" team="1"/>',
        "</XPilotMap>",
    ]
    return Sample(
        "xp2",
        ".xp2",
        lines,
        typo=Keystroke(Position(middle_line, lines[middle_line].index("rock")), "", "q"),
        playability_edit=Keystroke(Position(len(lines) - 2, 9), "", "1"),
        cursor=Position(middle_line, 3),
    )


class Size(StrEnum):
    SMALL = "40 KB"
    LARGE = "1 MB"


@dataclass(frozen=True)
class MapFormat:
    """A format's generator. Each scale is an argument for `generate_map`."""

    suffix: str
    generate_map: Callable[[int], Sample]
    small_scale: int
    # Gives a tenth of the bytes that `large_scale` gives.
    medium_scale: int
    large_scale: int

    def generate_sample(self, size: Size) -> Sample:
        return self.generate_map(self.large_scale if size is Size.LARGE else self.small_scale)


MAP_FORMATS = (
    MapFormat(".xp", generate_block_map, small_scale=200, medium_scale=284, large_scale=900),
    MapFormat(".level", generate_level, small_scale=700, medium_scale=1_600, large_scale=16_000),
    MapFormat(".xp2", generate_polygon_map, small_scale=140, medium_scale=350, large_scale=3_500),
)


def generate_labeled_samples() -> dict[str, Sample]:
    """Returns a sample of each size and format, keyed by its label in a table."""
    samples = {}
    for size, map_format in itertools.product(Size, MAP_FORMATS):
        samples[f"`{map_format.suffix}` {size}"] = map_format.generate_sample(size)
    return samples


def list_standard_library_files() -> list[Path]:
    root = Path(sysconfig.get_path("stdlib"))
    excluded = {"site-packages", "dist-packages", "test", "tests", "idle_test", "lib2to3"}
    return sorted(path for path in root.rglob("*.py") if excluded.isdisjoint(path.relative_to(root).parts))


def read_python_statements() -> Iterator[list[str]]:
    """Yields the lines of each top-level statement in the standard library."""
    for path in list_standard_library_files():
        source = path.read_bytes()
        # A wildcard or `__future__` import changes how ruff analyzes the rest of a file.
        if not source.isascii() or b"import *" in source or b"__future__" in source:
            continue
        lines = source.decode().split("\n")
        end_lines = [statement.end_lineno for statement in ast.parse(source).body]
        for start, end in itertools.pairwise([0, *end_lines]):
            yield lines[start:end]


def generate_python(byte_count: int) -> Sample:
    """Returns complete statements of the standard library that total 99% to 100% of `byte_count`."""
    statements = []
    remaining_bytes = byte_count
    for statement in read_python_statements():
        length = sum(len(line) + 1 for line in statement)
        if length <= remaining_bytes:
            statements.append(statement)
            remaining_bytes -= length
        if remaining_bytes < byte_count // 100:
            break
    middle_index = len(statements) // 2
    middle_line = sum(map(len, statements[:middle_index]))
    statements.insert(middle_index, ["print(len)"])
    return Sample(
        "python",
        ".py",
        list(itertools.chain.from_iterable(statements)),
        typo=Keystroke(Position(middle_line, 7), "", "q"),
        playability_edit=None,
        cursor=Position(middle_line, 2),
    )
