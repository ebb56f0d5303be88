//! How a symmetry permutes the teams.

use std::collections::{BTreeMap, BTreeSet};

use maplint_formats::scene::Owner;

/// A one-to-one map of team numbers. A team that it does not mention maps to itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TeamPermutation {
    /// Has no entry for a team that maps to itself.
    images: BTreeMap<i32, i32>,
}

/// Counts, for each two teams, the objects of the first whose counterpart belongs to the second.
#[derive(Debug, Default)]
pub(super) struct TeamVotes {
    counts: BTreeMap<[i32; 2], usize>,
}

impl TeamVotes {
    pub(super) fn add(&mut self, team: i32, image: i32) {
        *self.counts.entry([team, image]).or_default() += 1;
    }

    /// The permutation that most votes agree with, chosen greedily.
    pub(super) fn elect_permutation(&self) -> TeamPermutation {
        let mut pairs: Vec<&[i32; 2]> = self.counts.keys().collect();
        // On a tie, exchanging two teams is more likely to be meant than keeping them.
        pairs.sort_by_key(|&pair| (std::cmp::Reverse(self.counts[pair]), pair[0] == pair[1]));
        let mut images = BTreeMap::new();
        let mut preimages = BTreeMap::new();
        for &[team, image] in pairs {
            if !images.contains_key(&team) && !preimages.contains_key(&image) {
                images.insert(team, image);
                preimages.insert(image, team);
            }
        }
        // A team that has lost its objects ends a chain, which is closed to a cycle.
        for &end in preimages.keys() {
            let find_start = || std::iter::successors(Some(end), |team| preimages.get(team).copied()).last();
            images.entry(end).or_insert_with(|| find_start().unwrap_or(end));
        }
        images.retain(|team, image| team != image);
        TeamPermutation { images }
    }
}

impl TeamPermutation {
    /// The team that takes the role of `team`.
    pub fn map_team(&self, team: i32) -> i32 {
        self.images.get(&team).copied().unwrap_or(team)
    }

    /// The owner that takes the role of `owner`.
    pub fn map_owner(&self, owner: Owner) -> Owner {
        if let Owner::Team(team) = owner { Owner::Team(self.map_team(team)) } else { owner }
    }

    /// Whether every team maps to itself.
    pub fn is_identity(&self) -> bool {
        self.images.is_empty()
    }

    /// The permutation that applies this one, then `next`.
    pub fn then(&self, next: &Self) -> Self {
        let teams = self.images.keys().chain(next.images.keys());
        let mut images: BTreeMap<i32, i32> = teams.map(|&team| (team, next.map_team(self.map_team(team)))).collect();
        images.retain(|team, image| team != image);
        Self { images }
    }

    /// The permutation that undoes this one.
    pub fn invert(&self) -> Self {
        Self { images: self.images.iter().map(|(&team, &image)| (image, team)).collect() }
    }
}

/// The teams that some sequence of `permutations` maps `team` to, including `team`.
pub(super) fn find_team_orbit(team: i32, permutations: &[&TeamPermutation]) -> BTreeSet<i32> {
    let mut orbit = BTreeSet::from([team]);
    let mut pending = vec![team];
    while let Some(team) = pending.pop() {
        let images = permutations.iter().map(|permutation| permutation.map_team(team));
        pending.extend(images.filter(|&image| orbit.insert(image)));
    }
    orbit
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_minority_of_votes_is_overruled_and_a_chain_is_closed() {
        let mut votes = TeamVotes::default();
        for [team, image] in [[0, 1], [0, 1], [0, 0], [1, 2], [1, 2]] {
            votes.add(team, image);
        }
        let permutation = votes.elect_permutation();
        assert_eq!([0, 1, 2, 3].map(|team| permutation.map_team(team)), [1, 2, 0, 3]);
        assert!(permutation.then(&permutation.invert()).is_identity());
    }
}
