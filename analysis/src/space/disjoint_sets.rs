//! Union-find with path halving.

/// A partition of the indices from 0 to a given count.
pub(super) struct DisjointSets {
    /// The parent of an element is never greater than the element.
    parents: Vec<u32>,
}

impl DisjointSets {
    pub(super) fn new(element_count: usize) -> Self {
        Self { parents: (0..element_count as u32).collect() }
    }

    pub(super) fn merge_sets(&mut self, first: usize, second: usize) {
        let first_root = self.find_root(first);
        let second_root = self.find_root(second);
        self.parents[first_root.max(second_root)] = first_root.min(second_root) as u32;
    }

    fn find_root(&mut self, mut element: usize) -> usize {
        while self.parents[element] as usize != element {
            self.parents[element] = self.parents[self.parents[element] as usize];
            element = self.parents[element] as usize;
        }
        element
    }

    /// Numbers the sets in order of their first elements, and calls `visit` with each element and its set's number.
    ///
    /// Returns the number of each element's set.
    pub(super) fn into_labels(self, mut visit: impl FnMut(usize, usize)) -> Vec<u32> {
        let mut labels = self.parents;
        let mut set_count = 0;
        for element in 0..labels.len() {
            let parent = labels[element] as usize;
            if parent == element {
                labels[element] = set_count;
                set_count += 1;
            } else {
                // A parent precedes its children, so its entry already holds the label.
                labels[element] = labels[parent];
            }
            visit(element, labels[element] as usize);
        }
        labels
    }
}
