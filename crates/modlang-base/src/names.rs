//! Finding the name that an author probably meant.

use crate::text::quoted;

/// Longer names get no suggestion, since comparing two names takes time in the square of their length.
const LONGEST_NAME: usize = 200;

/// The candidate closest to `name`, ignoring ASCII case, if one is within a slip for every three
/// characters (three slips at most). Of equally close candidates, the first in byte order wins.
pub fn nearest<T: AsRef<str>>(name: &str, candidates: impl IntoIterator<Item = T>) -> Option<T> {
    within((name.len() / 3).clamp(1, 3), name, candidates)
}

/// The candidate closest to `name` that is at most `slips` away, ignoring ASCII case. A slip is one
/// character added, dropped or changed, or two neighbours swapped.
pub fn within<T: AsRef<str>>(
    slips: usize,
    name: &str,
    candidates: impl IntoIterator<Item = T>,
) -> Option<T> {
    if name.len() > LONGEST_NAME {
        return None;
    }
    let (lowered, letters) = (name.to_ascii_lowercase(), letter_set(name));
    candidates
        .into_iter()
        .filter(|candidate| {
            // A slip changes the length by one and the set of letters by two at most.
            let candidate = candidate.as_ref();
            candidate.len().abs_diff(name.len()) <= slips
                && (letter_set(candidate) ^ letters).count_ones() as usize <= 2 * slips
        })
        .map(|candidate| (distance(&lowered, &candidate.as_ref().to_ascii_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= slips && *distance < name.len())
        .min_by(|(a, left), (b, right)| (a, left.as_ref()).cmp(&(b, right.as_ref())))
        .map(|(_, candidate)| candidate)
}

/// The help line for a near name.
pub fn did_you_mean(near: &str) -> String {
    format!("did you mean {}?", quoted(near))
}

/// Only what lies between the common start and the common end is compared, which takes quadratic time.
fn distance(a: &str, b: &str) -> usize {
    fn common_length(pairs: impl Iterator<Item = (char, char)>) -> usize {
        pairs.take_while(|(a, b)| a == b).map(|(same, _)| same.len_utf8()).sum()
    }
    let start = common_length(a.chars().zip(b.chars()));
    let (a, b) = (&a[start..], &b[start..]);
    let end = common_length(a.chars().rev().zip(b.chars().rev()));
    strsim::osa_distance(&a[..a.len() - end], &b[..b.len() - end])
}

/// A bit for each letter in either case, and above those one for each digit or sign.
fn letter_set(name: &str) -> u64 {
    name.bytes().fold(0, |set, byte| set | 1 << (byte & 31 | (!byte & 64) >> 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_slips_and_nothing_further() {
        let names = ["has_ethic", "has_trait", "t"];
        assert_eq!(nearest("HAS_ETHIK", names), Some("has_ethic"));
        assert_eq!(nearest("has_trati", names), Some("has_trait"));
        assert_eq!(nearest("is_capital", names), None);
        assert_eq!(nearest("x", names), None);
        assert_eq!(within(1, "has_ethiks", names), None);
    }
}
