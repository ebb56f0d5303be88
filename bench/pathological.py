"""Generates the pathological maps of the stress test."""

import gzip
import itertools
import math
import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from .samples import CLICKS_PER_PIXEL, MAP_FORMATS, SEED, Point

MEBIBYTE = 1 << 20


@dataclass(frozen=True)
class MapFile:
    name: str
    content: str | bytes

    def to_bytes(self) -> bytes:
        return self.content.encode() if isinstance(self.content, str) else self.content


def format_level(lines: Iterable[str]) -> str:
    header = "LevelFormat 2\nCTFGameType 10 8\nLevelName Stress\nTeam Blue 0 0 1\nTeam Red 1 0 0\n"
    return header + "\n".join(lines) + "\nSpawn 0 -50 -70\nSpawn 1 30 90\nFlagItem 0 500 0\nFlagItem 1 0 500\n"


def format_block_map(header: str, rows: list[str]) -> str:
    size = f"mapWidth: {len(rows[0])}\nmapHeight: {len(rows)}\n"
    return f"{header}\n{size}mapData: \\multiline: END\n" + "\n".join(rows) + "\nEND\n"


def format_polygon_map(elements: Iterable[str], side_length: str = "20000") -> str:
    options = f'<Option name="mapWidth" value="{side_length}"/><Option name="mapHeight" value="{side_length}"/>'
    styles = '<Edgestyle id="e" width="1" color="FF"/><Polystyle id="p" color="FF" defedge="e" flags="0"/>'
    bases = '<Base x="6400" y="6400" dir="32" team="1"/><Base x="640000" y="640000" dir="32" team="2"/>'
    header = f'<XPilotMap version="1.2"><GeneralOptions>{options}</GeneralOptions>{styles}{bases}\n'
    return header + "\n".join(elements) + "\n</XPilotMap>\n"


def format_coordinates(points: Iterable[Point]) -> str:
    return " ".join(f"{point.x} {point.y}" for point in points)


def format_polygon(pixel_vertices: list[Point]) -> str:
    vertices = [Point(vertex.x * CLICKS_PER_PIXEL, vertex.y * CLICKS_PER_PIXEL) for vertex in pixel_vertices]
    edges = itertools.pairwise([*vertices, vertices[0]])
    offsets = "".join(f'<Offset x="{end.x - start.x}" y="{end.y - start.y}"/>' for start, end in edges)
    return f'<Polygon x="{vertices[0].x}" y="{vertices[0].y}" style="p">{offsets}</Polygon>'


def generate_large_files(rng: random.Random) -> Iterator[MapFile]:
    for map_format in MAP_FORMATS:
        suffix = map_format.suffix
        prefix = map_format.generate_map(map_format.small_scale).text[:300]
        yield MapFile(f"oversized{suffix}", prefix + "x" * (17 * MEBIBYTE))
        yield MapFile(f"one-long-line{suffix}", prefix + "1 " * (7 * MEBIBYTE))
        yield MapFile(f"many-lines{suffix}", prefix + "x\n" * 990_000)
        yield MapFile(f"random-bytes{suffix}", rng.randbytes(4 * MEBIBYTE))
        yield MapFile(f"random-tail{suffix}", prefix.encode() + rng.randbytes(4 * MEBIBYTE))
    # 256 concatenated gzip members, which decompress to 4 GiB.
    gzip_bomb = gzip.compress(b"x" * (16 * MEBIBYTE)) * 256
    yield MapFile("bomb.xp.gz", gzip_bomb)
    yield MapFile("bomb.xp2.gz", gzip_bomb)


def generate_recursive_maps() -> Iterator[MapFile]:
    macros = "".join(f"define: m{n + 1} \\multiline: END{n}\nexpand: m{n}\nexpand: m{n}\nEND{n}\n" for n in range(60))
    yield MapFile("exponential-macros.xp", format_block_map(f"define: m0 gravity: 0\n{macros}expand: m60", ["x_x"]))
    recursive_macro = "define: m \\multiline: E\nexpand: m\nexpand: m\nE\nexpand: m"
    yield MapFile("recursive-macro.xp", format_block_map(recursive_macro, ["x_x"]))
    entities = "".join(f'<!ENTITY e{n + 1} "&e{n};&e{n};">' for n in range(60))
    doctype = f'<!DOCTYPE XPilotMap [<!ENTITY e0 "1">{entities}]>'
    yield MapFile("exponential-entities.xp2", doctype + format_polygon_map([], "&e60;"))
    yield MapFile("deep-nesting.xp2", format_polygon_map(["<Decor>" * 500_000, "</Decor>" * 500_000]))


def generate_extreme_value_maps() -> Iterator[MapFile]:
    # In both templates, `#` is a placeholder for the value.
    level_template = format_level(
        [
            "BarrierMaker # 0 0 # # 0 #",
            "BarrierMaker 50 0 0 # 9",
            "PolyWall 0 0 # 0 # #",
            "Turret 0 # # #",
            "Spawn 0 # #",
            "Teleporter 0 0 # #",
            "GoalZone 0 0 0 # 0 0 #",
        ]
    )
    polygon_map_template = format_polygon_map(
        ['<Polygon x="#" y="#" style="p"><Offset x="#" y="0"/><Offset x="0" y="#"/></Polygon><Fuel x="#" y="#"/>']
    )
    for value in ("nan", "inf", "1e38", "1e-38", "2147483647", "-2147483648", "9" * 30):
        yield MapFile(f"size-{value}.xp", f"mapWidth: {value}\nmapHeight: {value}\ngravity: {value}\nmapData: x_+x\n")
        yield MapFile(f"coordinates-{value}.level", level_template.replace("#", value))
        scaled_level = f"GameType 8 8\nGridSize {value}\nBarrierMaker 50 0 0 1 1\nSpawn 0 2 1\n"
        yield MapFile(f"grid-size-{value}.level", scaled_level)
        yield MapFile(f"coordinates-{value}.xp2", polygon_map_template.replace("#", value))
        yield MapFile(f"size-{value}.xp2", format_polygon_map([], value))


def generate_repetitive_maps() -> Iterator[MapFile]:
    keys = [f"gravity{index}" for index in range(200_000)]
    yield MapFile("many-keys.xp", format_block_map("\n".join(f"{key}: 1" for key in keys), ["x_x"]))
    duplicates = "\n".join(f"gravity: {value}" for value in range(200_000))
    yield MapFile("duplicate-keys.xp", format_block_map(duplicates, ["x_x"]))
    yield MapFile("many-keys.level", format_level(f"{key} 1" for key in keys))
    options = [f'<Option name="{key}" value="1"/>' for key in keys]
    yield MapFile("many-keys.xp2", format_polygon_map(["<GeneralOptions>", *options, "</GeneralOptions>"]))
    patterns = {"wells": "+-><", "treasures": "*", "wells-and-treasures": "+*1*!2", "bases": "12", "wormholes": "@(x)"}
    for name, pattern in patterns.items():
        row = "1 2" + (pattern * 900)[:897]
        yield MapFile(f"full-of-{name}.xp", format_block_map("teamPlay: yes", [row] * 900))


def generate_star_polygon(vertex_count: int) -> list[Point]:
    vertices = []
    for index in range(vertex_count):
        angle = index * math.tau / vertex_count
        radius = 9_000 + index % 2 * 200
        vertices.append(Point(round(1e4 + radius * math.cos(angle)), round(1e4 + radius * math.sin(angle))))
    return vertices


def generate_complex_geometry_maps(rng: random.Random) -> Iterator[MapFile]:
    def generate_points(point_count: int) -> list[Point]:
        return [Point(rng.randrange(500), rng.randrange(500)) for _ in range(point_count)]

    wall_count = 30_000
    vertex_count = 50_000
    turrets = [f"Turret 0 {point.x} {point.y} 0" for point in generate_points(2_000)]
    walls_by_name = {
        "coincident": [[Point(0, 0), Point(400, 0), Point(400, 400)]] * wall_count,
        "intersecting": [generate_points(3) for _ in range(wall_count)],
        "star": [generate_star_polygon(vertex_count)],
        "self-intersecting": [generate_points(vertex_count)],
    }
    for name, walls in walls_by_name.items():
        for directive in ("BarrierMaker 20", "PolyWall"):
            lines = [f"{directive} {format_coordinates(wall)}" for wall in walls]
            yield MapFile(f"{name}-{directive.split()[0]}.level", format_level([*lines, *turrets]))
        yield MapFile(f"{name}.xp2", format_polygon_map(map(format_polygon, walls)))


def generate_maps() -> Iterator[MapFile]:
    rng = random.Random(SEED)
    yield from generate_large_files(rng)
    yield from generate_recursive_maps()
    yield from generate_extreme_value_maps()
    yield from generate_repetitive_maps()
    yield from generate_complex_geometry_maps(rng)
