//! Generates `web/src/preview/model.ts` from the serialized Rust types.

use std::path::Path;
use std::{env, fs};

use maplint_render::{declare_typescript_type, generate_typescript};

use super::hit_targets::{BlockGrid, BlockName, HitTarget};
use super::model::{Bounds, FindingMarker, PreviewModel, PreviewUpdate, ReachableArea};
use super::position::{Position, TextRange};
use super::routes::RouteUpdate;

const HEADER: &str = "// Generated from the Rust types. To update: UPDATE_DOCS=1 cargo test typescript\n\n";

#[test]
fn generated_types_are_current() {
    let expected = [
        HEADER.to_owned(),
        generate_typescript(),
        declare_typescript_type::<Position>(),
        declare_typescript_type::<TextRange>(),
        declare_typescript_type::<Bounds>(),
        declare_typescript_type::<HitTarget>(),
        declare_typescript_type::<BlockName>(),
        declare_typescript_type::<BlockGrid>(),
        declare_typescript_type::<FindingMarker>(),
        declare_typescript_type::<ReachableArea>(),
        declare_typescript_type::<PreviewModel>(),
        declare_typescript_type::<PreviewUpdate>(),
        declare_typescript_type::<RouteUpdate>(),
    ];
    // ts-rs emits trailing spaces.
    let expected = expected.concat().replace(" \n", "\n");
    let mut directories = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    let workspace_root = directories.find(|directory| directory.join("web").is_dir()).unwrap();
    let path = workspace_root.join("web/src/preview/model.ts");
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, &expected).unwrap();
    }
    let actual = fs::read_to_string(&path).unwrap();
    assert!(actual == expected, "{} is stale; run `UPDATE_DOCS=1 cargo test typescript`", path.display());
}
