//! Finds the differences of walls and objects from a group of symmetries.

use maplint_formats::scene::ObjectKind;

use super::matcher::{Matcher, ShapeSymmetry};
use super::object_differences::find_object_differences;
use super::result::{Element, ShapeDifference};
use super::wall_differences::{find_wall_differences, list_unmatched_samples};
use crate::budget::Budgeted;
use crate::symmetry::group::{Symmetry, generate_group};

/// Returns the differences from the group that `symmetries` generate, or `None` if they are too many to list.
pub(super) fn find_differences(
    matcher: &Matcher,
    symmetries: &[&ShapeSymmetry],
) -> Budgeted<Option<Vec<ShapeDifference>>> {
    let seed_edges: Vec<usize> = symmetries.iter().flat_map(|symmetry| &symmetry.unmatched_edges).copied().collect();
    if seed_edges.is_empty() && !symmetries.iter().any(|symmetry| symmetry.has_unmatched_objects) {
        return Ok(Some(Vec::new()));
    }
    let generators: Vec<&Symmetry> = symmetries.iter().map(|symmetry| &symmetry.symmetry).collect();
    let group = generate_group(&generators, |first, second| matcher.is_same_isometry(first, second));
    let Some(mut object_differences) = find_object_differences(matcher, &group)? else { return Ok(None) };
    let samples = list_unmatched_samples(matcher, &group, &seed_edges)?;
    let Some(mut differences) = find_wall_differences(matcher, &group, &samples)? else { return Ok(None) };

    // A defense snaps to a wall, so it moves with that wall.
    let is_mounted = |element: Element| {
        let mut items = matcher.objects.items.iter();
        items.any(|item| item.element == element && matches!(item.kind, ObjectKind::Turret | ObjectKind::Projector))
    };
    let max_distance = 2.0 * matcher.world.object_tolerance;
    object_differences.retain(|difference| {
        !is_mounted(difference.subject.element)
            || !difference.list_sites().iter().any(|site| {
                samples.iter().any(|sample| matcher.world.is_within(sample.position, site.position, max_distance))
            })
    });
    differences.append(&mut object_differences);
    // Rounding errors accumulate in a group, so a product can be unmatched although no generator is, and conversely.
    Ok((!differences.is_empty()).then_some(differences))
}
