//! Fuzzy matching of names for "did you mean" suggestions, by edit distance and by shared words.

use std::sync::OnceLock;

/// A longer query is not a misspelled name, and is not matched.
const MAX_QUERY_LENGTH: usize = 64;

/// A name in a form that allows most candidates to be rejected with two integer comparisons.
struct NormalizedName {
    /// The ASCII letters and digits in lowercase. Separators are dropped, so `edge_wrap` equals `edgewrap`.
    text: String,
    /// A bit set of the letters and digits in `text`.
    character_set: u64,
}

impl NormalizedName {
    fn new(name: &str) -> Self {
        let mut text: String = name.chars().filter(char::is_ascii_alphanumeric).collect();
        text.make_ascii_lowercase();
        let mut character_set = 0;
        for byte in text.bytes() {
            let bit_index = if byte.is_ascii_digit() { byte } else { byte % 32 };
            character_set |= 1 << bit_index;
        }
        Self { text, character_set }
    }
}

struct Candidate<'a, T> {
    name: &'a str,
    value: T,
    normalized: NormalizedName,
    /// The words of `name`, computed on first use.
    words: OnceLock<Vec<String>>,
}

impl<T> Candidate<'_, T> {
    /// Whether a match is possible. It is not if `query` has three characters that the candidate lacks.
    fn may_match(&self, query: &NormalizedName) -> bool {
        let clear_lowest_bit = |bits: u64| bits & bits.wrapping_sub(1);
        let extra_characters = query.character_set & !self.normalized.character_set;
        self.normalized.text.len() + 2 >= query.text.len() && clear_lowest_bit(clear_lowest_bit(extra_characters)) == 0
    }

    /// Computes the cost of matching `query`: 2 per character edit, or else 1 plus 2 per omitted word.
    fn compute_cost(&self, query: &NormalizedName) -> Option<usize> {
        let candidate = &self.normalized;
        let max_distance = match query.text.len().max(candidate.text.len()) {
            0..=2 => 0,
            3..=7 => 1,
            _ => 2,
        };
        if query.text.len().abs_diff(candidate.text.len()) <= max_distance
            && (query.character_set ^ candidate.character_set).count_ones() as usize <= 2 * max_distance
            && let distance = strsim::osa_distance(&query.text, &candidate.text)
            && distance <= max_distance
        {
            return Some(2 * distance);
        }
        if query.character_set & !candidate.character_set != 0 || query.text.len() > candidate.text.len() {
            return None;
        }
        let words = self.words.get_or_init(|| split_words(self.name));
        Some(1 + 2 * count_omitted_words(&query.text, words)?)
    }
}

/// Splits a name such as `maxPlayerShots`, `initialECMs` or `grid-width-mismatch` into lowercase words.
fn split_words(name: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut previous = '-';
    for character in name.chars() {
        if character.is_ascii_alphanumeric() {
            let starts_word =
                !previous.is_ascii_alphanumeric() || (previous.is_lowercase() && character.is_uppercase());
            match words.last_mut() {
                Some(word) if !starts_word => word.push(character.to_ascii_lowercase()),
                _ => words.push(character.to_ascii_lowercase().to_string()),
            }
        }
        previous = character;
    }
    words
}

/// Counts the `words` that `query` omits, if it is a concatenation of more than half of them in any order.
fn count_omitted_words(mut query: &str, words: &[String]) -> Option<usize> {
    // This rejects nearly every candidate before the allocation below.
    if !words.iter().any(|word| query.starts_with(word.as_str())) {
        return None;
    }
    let mut unused_words = Vec::from_iter(words);
    while !query.is_empty() {
        let index = unused_words.iter().position(|word| query.starts_with(word.as_str()))?;
        query = &query[unused_words.swap_remove(index).len()..];
    }
    (unused_words.len() * 2 < words.len()).then_some(unused_words.len())
}

/// A set of names, each with a value, that is prepared for repeated fuzzy searches.
pub struct FuzzyMatcher<'a, T> {
    candidates: Vec<Candidate<'a, T>>,
}

impl<'a, T: Copy> FuzzyMatcher<'a, T> {
    /// Creates a matcher from pairs of name and value. Of two equally close names, the earlier one matches.
    pub fn new(entries: impl IntoIterator<Item = (&'a str, T)>) -> Self {
        let create_candidate =
            |(name, value)| Candidate { name, value, normalized: NormalizedName::new(name), words: OnceLock::new() };
        Self { candidates: entries.into_iter().map(create_candidate).collect() }
    }

    /// Returns the name that is closest to `query` and its value, or `None` if no name is close.
    pub fn find_closest_match(&self, query: &str) -> Option<(&'a str, T)> {
        if query.len() > MAX_QUERY_LENGTH {
            return None;
        }
        let query = NormalizedName::new(query);
        if query.text.is_empty() {
            return None;
        }
        let mut closest = None;
        let mut min_cost = usize::MAX;
        for candidate in &self.candidates {
            if candidate.may_match(&query)
                && let Some(cost) = candidate.compute_cost(&query)
                && cost < min_cost
            {
                min_cost = cost;
                closest = Some(candidate);
            }
        }
        closest.map(|candidate| (candidate.name, candidate.value))
    }
}

/// Returns the one of `candidates` that is closest to `query`, or `None` if none is close.
pub fn find_closest_match<'a>(query: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    FuzzyMatcher::new(candidates.into_iter().map(|name| (name, ()))).find_closest_match(query).map(|(name, ())| name)
}

/// Formats the message suffix "; did you mean `x`?", or an empty string if `suggestion` is `None`.
pub fn format_suggestion(suggestion: Option<&str>) -> String {
    suggestion.map_or_default(|name| format!("; did you mean `{name}`?"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_by_edit_distance_and_by_words() {
        let names = ["maxPlayerShots", "maxRobots", "edgeWrap", "shotSpeed", "gravity", "teamPlay"];
        for (query, expected) in [
            ("edgeWarp", Some("edgeWrap")),
            ("edge_wrap", Some("edgeWrap")),
            ("maxShots", Some("maxPlayerShots")),
            ("maxshots", Some("maxPlayerShots")),
            ("speedShot", Some("shotSpeed")),
            ("max", None),
            ("include", None),
            ("", None),
        ] {
            assert_eq!(find_closest_match(query, names), expected, "{query}");
        }
    }
}
