//! Groups the objects that lack an image into differences, and finds the outlier of each.

use super::matcher::Matcher;
use super::objects::Item;
use super::result::{Counterpart, Mismatch, ShapeDifference, Vacancy};
use crate::budget::Budgeted;
use crate::symmetry::group::{MAX_DIFFERENCE_COUNT, Transform};

/// An item that lacks an image under some element of the group.
struct Orbit {
    item_index: usize,
    /// For each element of the group, the index of the item's image.
    images: Vec<Option<usize>>,
}

impl Orbit {
    fn count_matches(&self) -> usize {
        self.images.iter().flatten().count()
    }

    /// Lists the distinct indices of the item and its images, the item's first.
    fn list_members(&self) -> Vec<usize> {
        let mut members = vec![self.item_index];
        for &index in self.images.iter().flatten() {
            if !members.contains(&index) {
                members.push(index);
            }
        }
        members
    }
}

/// Returns the differences of the objects from `group`, or `None` if they are too many to list.
pub(super) fn find_object_differences(
    matcher: &Matcher,
    group: &[Transform],
) -> Budgeted<Option<Vec<ShapeDifference>>> {
    let mut orbits = Vec::new();
    for item_index in 0..matcher.objects.items.len() {
        let images = group.iter().map(|transform| matcher.objects.find_image(item_index, transform));
        let orbit = Orbit { item_index, images: images.collect::<Budgeted<_>>()? };
        if orbit.images.contains(&None) {
            orbits.push(orbit);
            if orbits.len() > 2 * MAX_DIFFERENCE_COUNT * group.len() {
                return Ok(None);
            }
        }
    }
    // The outliers are last. On a tie, the later statement is more likely to be a faulty copy.
    orbits.sort_by_key(|orbit| std::cmp::Reverse(orbit.count_matches()));
    let mut differences = Vec::new();
    let mut model_indices = Vec::new();
    while let Some(subject) = orbits.pop() {
        if model_indices.contains(&subject.item_index) {
            continue;
        }
        let members = subject.list_members();
        orbits.retain(|orbit| !members.contains(&orbit.item_index));
        if let Some(model) = find_model(matcher, group, &subject, &orbits, &model_indices) {
            differences.push(describe_change(matcher, group, &subject, model, &orbits));
            model_indices.extend(model.list_members());
        } else {
            differences.push(describe_absence(matcher, group, &subject));
        }
    }
    Ok(Some(differences))
}

/// A transform under which an item has no image, and the distance from that missing image to another item.
struct Pairing<'a> {
    transform: &'a Transform,
    distance: f64,
}

/// Finds the missing image of `model` that is nearest to `subject`, among those with its owner or its position.
fn find_pairing<'a>(matcher: &Matcher, group: &'a [Transform], model: &Orbit, subject: &Item) -> Option<Pairing<'a>> {
    let item = &matcher.objects.items[model.item_index];
    let mut pairings = Vec::new();
    for (transform, image) in group.iter().zip(&model.images) {
        let distance = matcher.world.measure_distance(transform.isometry.map_point(item.position), subject.position);
        let is_similar =
            distance <= matcher.world.object_tolerance || transform.teams.map_owner(item.owner) == subject.owner;
        if image.is_none() && item.name == subject.name && is_similar {
            pairings.push(Pairing { transform, distance });
        }
    }
    pairings.into_iter().min_by(|a, b| a.distance.total_cmp(&b.distance))
}

/// Finds the element of `orbits` that `subject` is most likely a faulty image of.
/// An item of `model_indices` already explains another outlier, so it qualifies only if its image is at `subject`.
fn find_model<'a>(
    matcher: &Matcher,
    group: &[Transform],
    subject: &Orbit,
    orbits: &'a [Orbit],
    model_indices: &[usize],
) -> Option<&'a Orbit> {
    let item = &matcher.objects.items[subject.item_index];
    let mut nearest = None;
    let mut min_distance = f64::INFINITY;
    for orbit in orbits {
        if let Some(pairing) = find_pairing(matcher, group, orbit, item)
            && pairing.distance < min_distance
            && (pairing.distance <= matcher.world.object_tolerance || !model_indices.contains(&orbit.item_index))
        {
            nearest = Some(orbit);
            min_distance = pairing.distance;
        }
    }
    nearest
}

fn describe_change(
    matcher: &Matcher,
    group: &[Transform],
    subject: &Orbit,
    model: &Orbit,
    orbits: &[Orbit],
) -> ShapeDifference {
    let items = &matcher.objects.items;
    let item = &items[subject.item_index];
    let mut counterparts = Vec::new();
    for index in model.list_members() {
        if let Some(orbit) = orbits.iter().find(|orbit| orbit.item_index == index)
            && let Some(pairing) = find_pairing(matcher, group, orbit, item)
        {
            counterparts.push(Counterpart { site: items[index].to_site(), transform: pairing.transform.clone() });
        }
    }
    let has_majority = counterparts.len() > subject.list_members().len();
    ShapeDifference { subject: item.to_site(), mismatch: Mismatch::Changed { counterparts }, has_majority }
}

fn describe_absence(matcher: &Matcher, group: &[Transform], subject: &Orbit) -> ShapeDifference {
    let world = &matcher.world;
    let items = &matcher.objects.items;
    let item = &items[subject.item_index];
    let mut vacancies: Vec<Vacancy> = Vec::new();
    for (transform, image) in group.iter().zip(&subject.images) {
        let position = world.wrap_point(transform.isometry.map_point(item.position));
        let is_known = vacancies.iter().any(|other| world.is_within(other.position, position, world.object_tolerance));
        if image.is_none() && !is_known {
            vacancies.push(Vacancy { position, transform: transform.clone() });
        }
    }
    let peers: Vec<_> = subject.list_members()[1..].iter().map(|&index| items[index].to_site()).collect();
    let has_majority = peers.len() + 1 != vacancies.len();
    ShapeDifference { subject: item.to_site(), mismatch: Mismatch::Missing { peers, vacancies }, has_majority }
}
