//! Compares flight distances with exact values, and with a brute-force reference on random maps.

use std::f64::consts::{PI, SQRT_2, TAU};

use maplint_formats::geometry::{Point, Rect, Segment, intersect_segments, iter_edges};
use maplint_formats::scene::{Boundary, Scene, SceneDetail};
use maplint_formats::{Compression, Document, Format, LoadMode};

use crate::{Analysis, Assumptions, FlightPath, OverBudget};

const ARENA: &str = "BarrierMaker 50 -1000 -1000 1000 -1000 1000 1000 -1000 1000 -1000 -1000";
const RABBIT: &str = "RabbitGameType 10 100 30 12";
const BLOCK_SHIP_RADIUS: f64 = 8.0 / 35.0;

fn analyze_source(source: String, format: Format) -> Analysis {
    let document = Document::parse(source.into(), format, None, Compression::Plain).unwrap();
    let scene = document.map(LoadMode::Recovered).build_scene(SceneDetail::Analysis);
    let assumptions = Assumptions::from_scene(&scene);
    Analysis::new(scene, assumptions)
}

fn analyze_level(game_type: &str, body: &str) -> Analysis {
    let teams = if game_type == RABBIT { "Team Blue 0 0 1" } else { "Team Blue 0 0 1\nTeam Red 1 0 0" };
    analyze_source(format!("LevelFormat 2\n{game_type}\n{teams}\n{ARENA}\n{body}\n"), Format::Bitfighter)
}

fn analyze_blocks(options: &str, rows: &[&str]) -> Analysis {
    let size = format!("mapWidth: {}\nmapHeight: {}", rows[0].len(), rows.len());
    analyze_source(format!("{options}\n{size}\nmapData: \\multiline: END\n{}\nEND\n", rows.join("\n")), Format::Xpilot)
}

fn get_first_distance(analysis: &Analysis) -> Option<f64> {
    analysis.routes().unwrap()[0].shortest_distance
}

fn list_trip_lengths(analysis: &Analysis) -> Vec<f64> {
    analysis.trips().unwrap().teams.iter().map(|trip| trip.length.unwrap().round()).collect()
}

fn measure_path(path: &FlightPath) -> f64 {
    path.polylines.iter().flat_map(|polyline| polyline.array_windows()).map(|&[start, end]| start.distance(end)).sum()
}

#[track_caller]
fn assert_first_distance(analysis: &Analysis, expected: f64) {
    let actual = get_first_distance(analysis).unwrap();
    assert!((actual / expected - 1.0).abs() < 1e-4, "{actual} should be {expected}");
    let path_length = measure_path(&analysis.routes().unwrap()[0].path);
    assert!((path_length / expected - 1.0).abs() < 1e-2, "the path length {path_length} should be {expected}");
}

/// Returns the length from a point to the top of a circle of `radius`, whose center is `run` ahead and `rise` above.
fn measure_ascent(run: f64, rise: f64, radius: f64) -> f64 {
    let distance = run.hypot(rise);
    (distance * distance - radius * radius).sqrt() + radius * (rise.atan2(run) + (radius / distance).asin())
}

#[test]
fn open_space_gives_straight_distances_from_each_spawn() {
    let analysis = analyze_level(RABBIT, "Spawn 0 300 400\nSpawn 0 -700 0\nFlagItem -1 0 0");
    assert_first_distance(&analysis, 500.0);
    assert_eq!(analysis.routes().unwrap()[0].mean_distance, Some(600.0));
}

#[test]
fn path_follows_the_arcs_around_a_wall() {
    let analysis = analyze_level(RABBIT, "BarrierMaker 50 0 -1000 0 300\nSpawn 0 -225 0\nFlagItem -1 225 0");
    assert_first_distance(&analysis, 2.0 * measure_ascent(200.0, 300.0, 24.0) + 50.0);
}

#[test]
fn ship_passes_a_gap_of_49_but_not_47() {
    let measure_gap = |width: f64| {
        let walls = format!("BarrierMaker 50 0 -1000 0 0\nBarrierMaker 50 0 {width} 0 1000");
        get_first_distance(&analyze_level(RABBIT, &format!("{walls}\nSpawn 0 -300 200\nFlagItem -1 300 -200")))
    };
    assert_eq!(measure_gap(47.0), None);
    assert!(measure_gap(49.0).is_some());
}

#[test]
fn teleporters_chain_in_one_direction() {
    let level = "BarrierMaker 50 -300 -1000 -300 1000\nBarrierMaker 50 300 -1000 300 1000\n\
        Teleporter -600 400 0 0\nTeleporter 0 -300 600 0";
    let analysis = analyze_level(RABBIT, &format!("{level}\nSpawn 0 -600 0\nFlagItem -1 800 0"));
    assert_first_distance(&analysis, (400.0 - 51.0) + (300.0 - 51.0) + 200.0);
    assert_eq!(analysis.routes().unwrap()[0].path.polylines.len(), 3);
    // Two spawns and one objective select the backward search.
    let backward = analyze_level(RABBIT, &format!("{level}\nSpawn 0 -600 0\nSpawn 0 -600 -90\nFlagItem -1 800 0"));
    assert_eq!(backward.routes().unwrap()[0].path.polylines[0][0], Point::new(-600.0, 0.0));
    assert_first_distance(&backward, 798.0);
    assert_eq!(
        get_first_distance(&analyze_level(RABBIT, &format!("{level}\nSpawn 0 800 0\nFlagItem -1 -600 0"))),
        None
    );
}

#[test]
fn route_ends_at_the_outline_of_a_zone() {
    let analysis = analyze_level("HTFGameType 10 8", "Spawn 0 0 7\nGoalZone 0 100 -500 300 -500 300 500 100 500");
    assert_first_distance(&analysis, 100.0);
}

#[test]
fn path_breaks_at_a_wrapping_edge() {
    let rows = ["          ", " _  x   A ", "          "];
    let analysis = analyze_blocks("timing: yes\nedgeWrap: yes", &rows);
    assert_first_distance(&analysis, 3.0);
    assert_eq!(analysis.routes().unwrap()[0].path.polylines.len(), 2);
    let detour = measure_ascent(2.5, 0.5, BLOCK_SHIP_RADIUS) + 1.0 + measure_ascent(3.5, 0.5, BLOCK_SHIP_RADIUS);
    assert_first_distance(&analyze_blocks("timing: yes\nedgeWrap: no", &rows), detour);
}

#[test]
fn ship_flies_between_slopes_and_through_wormholes() {
    let options = "timing: yes\ncheckpointRadius: 0.4\nedgeWrap: no";
    assert_first_distance(&analyze_blocks(options, &["xxsA", "xs q", "s qx", "_qxx"]), 3.0 * SQRT_2);
    assert_first_distance(&analyze_blocks(options, &["_  (x)  A"]), 2.5 + 3.0);
    assert_eq!(get_first_distance(&analyze_blocks(options, &["_  )x(  A"])), None);
}

#[test]
fn ball_trip_runs_between_the_sides_of_treasures() {
    let analysis = analyze_blocks("teamPlay: yes\nedgeWrap: no", &["*1    2 *"]);
    let gap = 7.0 - 2.0 * BLOCK_SHIP_RADIUS;
    let trips = &analysis.trips().unwrap().teams;
    assert!((trips[0].length.unwrap() - (6.5 - BLOCK_SHIP_RADIUS + gap)).abs() < 1e-3);
    assert!((trips[1].length.unwrap() - (5.5 - BLOCK_SHIP_RADIUS + gap)).abs() < 1e-3);
}

#[test]
fn trips_follow_the_game_mode() {
    let spawns = "Spawn 0 -500 0\nSpawn 1 300 0";
    let zones = "GoalZone 0 -900 -50 -800 -50 -800 50 -900 50\nGoalZone 1 700 -50 800 -50 800 50 700 50";
    let measure = |game_type: &str, objects: &str| {
        list_trip_lengths(&analyze_level(game_type, &format!("{spawns}\n{zones}\n{objects}")))
    };
    assert_eq!(measure("CTFGameType 10 8", "FlagItem 0 -600 0\nFlagItem 1 600 0"), [2300.0, 2100.0]);
    assert_eq!(measure("HTFGameType 10 8", "FlagItem -1 0 0"), [1300.0, 1000.0]);
    assert_eq!(measure("ZoneControlGameType 10 8", "FlagItem -1 0 0"), [1200.0, 1100.0]);
    assert_eq!(measure("SoccerGameType 10 8", "SoccerBallItem 0 0\nTeleporter 0 100 690 0"), [1200.0, 1100.0]);
    let cores = "CoreItem 0 10 -200 0\nCoreItem 1 10 600 0\nCoreItem 1 10 -700 0\nCoreItem 1 10 -400 0";
    assert_eq!(measure("CoreGameType 10", cores), [1500.0, 500.0]);
    assert_eq!(list_trip_lengths(&analyze_blocks("timing: yes\nedgeWrap: no", &["_ B  A   C"])), [5.0 + 14.0]);
}

#[test]
fn territory_follows_flight_distance() {
    let open = analyze_level("CTFGameType 10 8", "Spawn 0 -500 0\nSpawn 1 500 0");
    let shares = &open.territory().unwrap().shares;
    assert!(shares[0].share == shares[1].share && shares[0].share > 0.49);
    assert_eq!(open.find_first_team(Point::new(0.0, 300.0)), Ok(None));
    let divided =
        analyze_level("CTFGameType 10 8", "BarrierMaker 50 -400 -1000 -400 900\nSpawn 0 -500 0\nSpawn 1 500 0");
    assert_eq!(divided.territory().unwrap().find_team(Point::new(-300.0, 0.0)), Some(1));
    assert_eq!(divided.find_first_team(Point::new(-430.0, 0.0)), Ok(Some(0)));
    assert_eq!(divided.find_first_team(Point::new(1500.0, 0.0)), Ok(None));
}

#[test]
fn distant_coordinates_exceed_the_budget() {
    assert_eq!(analyze_level(RABBIT, "Spawn 0 0 0\nFlagItem -1 1e30 0").routes().err(), Some(OverBudget));
}

/// A seeded xorshift generator.
struct Random(u64);

impl Random {
    fn generate_below(&mut self, limit: u64) -> u64 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 >> 11) % limit
    }
}

fn measure_clearance(point: Point, (start, end): Segment) -> f64 {
    let direction = end - start;
    let fraction = ((point - start).dot(direction) / direction.dot(direction).max(1e-12)).clamp(0.0, 1.0);
    point.distance(start + direction * fraction)
}

/// Runs Dijkstra's algorithm on the complete visibility graph of polygons around the vertices of `edges`.
fn compute_reference_distance(edges: &[Segment], radius: f64, start: Point, goals: &[Point]) -> Option<f64> {
    const SIDE_COUNT: u32 = 12;
    let is_clear = |segment: Segment| {
        let bounds = Rect::from_points([segment.0, segment.1]).inflate(radius);
        edges.iter().all(|&edge| {
            !Rect::from_points([edge.0, edge.1]).overlaps(bounds)
                || intersect_segments(segment, edge).is_none()
                    && [edge.0, edge.1].iter().all(|&point| measure_clearance(point, segment) > 0.9999 * radius)
                    && [segment.0, segment.1].iter().all(|&point| measure_clearance(point, edge) > 0.9999 * radius)
        })
    };
    let side_count = f64::from(SIDE_COUNT);
    let mut points = goals.to_vec();
    for &(vertex, _) in edges {
        let offsets = (0..SIDE_COUNT).map(|index| Point::from_angle(TAU * (f64::from(index) + 0.5) / side_count));
        let polygon = offsets.map(|offset| vertex + offset * (radius / (PI / side_count).cos()));
        points.extend(polygon.filter(|&point| is_clear((point, point))));
    }
    let mut distances = vec![f64::INFINITY; points.len()];
    let mut current = start;
    let mut current_distance = 0.0;
    while !goals.contains(&current) {
        for (&point, distance) in points.iter().zip(&mut distances) {
            let candidate = current_distance + current.distance(point);
            if candidate < *distance && is_clear((current, point)) {
                *distance = candidate;
            }
        }
        let reached = (0..points.len()).filter(|&index| distances[index].is_finite());
        let index = reached.min_by(|&a, &b| distances[a].total_cmp(&distances[b]))?;
        current = points.swap_remove(index);
        current_distance = distances.swap_remove(index);
    }
    Some(current_distance)
}

#[track_caller]
fn assert_matches_reference(analysis: &Analysis, edges: &[Segment], goals: &[Point], description: &str) {
    let scene = analysis.scene();
    let start = scene.spawns().next().unwrap().position;
    let reference = compute_reference_distance(edges, scene.ship_radius, start, goals);
    let actual = get_first_distance(analysis);
    assert_eq!(actual.is_some(), reference.is_some(), "{description}");
    let ratio = actual.unwrap_or(1.0) / reference.unwrap_or(1.0);
    assert!((0.98..1.0001).contains(&ratio), "{actual:?} should be {reference:?} for {description}");
}

#[test]
fn random_levels_match_the_reference() {
    let mut random = Random(1);
    for _ in 0..8 {
        let mut body = String::from("Spawn 0 -900 0\nFlagItem -1 900 0");
        for _ in 0..8 {
            let [x1, x2] = [(); 2].map(|()| random.generate_below(1600) as i64 - 800);
            let [y1, y2] = [(); 2].map(|()| random.generate_below(1800) as i64 - 900);
            body += &format!("\nBarrierMaker 30 {x1} {y1} {x2} {y2}");
        }
        let analysis = analyze_level(RABBIT, &body);
        let edges: Vec<Segment> = analysis.scene().solids.iter().flat_map(|solid| iter_edges(&solid.outline)).collect();
        assert_matches_reference(&analysis, &edges, &[Point::new(900.0, 0.0)], &body);
    }
}

/// Returns the edges of each wall and slope of `rows`, in each copy of the world that `offsets` gives.
fn list_block_edges(rows: &[&str], offsets: &[Point]) -> Vec<Segment> {
    let mut edges = Vec::new();
    for (y, row) in rows.iter().rev().enumerate() {
        for (x, character) in row.chars().enumerate() {
            let mut outline =
                vec![Point::new(0.0, 0.0), Point::new(1.0, 0.0), Point::new(1.0, 1.0), Point::new(0.0, 1.0)];
            match "asqw".find(character) {
                Some(index) => drop(outline.remove([0, 1, 3, 2][index])),
                None if character == 'x' => {}
                None => continue,
            }
            for &offset in offsets {
                let origin = offset + Point::new(x as f64, y as f64);
                edges.extend(iter_edges(&outline).map(|(start, end)| (origin + start, origin + end)));
            }
        }
    }
    edges
}

fn list_world_offsets(scene: &Scene) -> Vec<Point> {
    let size = scene.bounds.size();
    let tiles: &[f64] = if scene.boundary == Boundary::Wraps { &[0.0, -1.0, 1.0] } else { &[0.0] };
    tiles.iter().flat_map(|x| tiles.iter().map(move |y| Point::new(x * size.x, y * size.y))).collect()
}

#[test]
fn random_block_maps_match_the_reference() {
    let mut random = Random(2);
    for index in 0..16 {
        let wraps = index % 5 == 0;
        let size = if wraps { 4 } else { 8 };
        let mut cells: Vec<u8> =
            (0..size * size).map(|_| b"xxasqw          "[random.generate_below(16) as usize]).collect();
        cells[size + 1] = b'_';
        cells[size * size - size - 2] = b'A';
        let rows: Vec<&str> = cells.chunks(size).map(|row| str::from_utf8(row).unwrap()).collect();
        let analysis = analyze_blocks(&format!("timing: yes\ncheckpointRadius: 0.4\nedgeWrap: {wraps}"), &rows);
        let offsets = list_world_offsets(analysis.scene());
        let mut edges = list_block_edges(&rows, &offsets);
        if !wraps {
            edges.extend(iter_edges(&analysis.scene().bounds.corners()));
        }
        let goal = analysis.routes().unwrap()[0].objective.position;
        let goals: Vec<Point> = offsets.iter().map(|&offset| goal + offset).collect();
        assert_matches_reference(&analysis, &edges, &goals, &rows.join("|\n"));
    }
}
