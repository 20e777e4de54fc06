//! Tells a typing slip from two names that are merely alike.

use super::Judge;
use crate::expand::Names;

/// Shorter names are too often one edit from another.
const SHORTEST_NAME: usize = 8;

/// A changed letter in a shorter word tends to make another word, as `has` and `had`.
const SHORTEST_WORD: usize = 4;

impl Judge<'_> {
    /// The one of `names` that the folded `name` is a slip for.
    pub(super) fn slip_among<'n>(&self, names: &'n Names<()>, name: &str) -> Option<&'n str> {
        let near = names.within(1, Some(name).filter(|name| name.len() >= SHORTEST_NAME)?)?;
        let (word, meant) = differing_words(name, near)?;
        // A word that other names have too is no accident.
        let others =
            self.evidence.survey.names_with_word(word, &self.index.table).saturating_sub(1);
        let is_word = others > 0 && word.bytes().all(|byte| byte.is_ascii_alphabetic());
        // No name of the base game's is so like one with the mod's prefix.
        let is_own = self.evidence.prefix_in(near).is_some_and(|prefix| prefix == meant);
        (is_own && word != meant || is_telling(word, meant) && !is_word).then_some(near)
    }
}

/// The words in which two names that are one edit apart differ, or all around a changed separator.
fn differing_words<'n>(name: &'n str, near: &'n str) -> Option<(&'n str, &'n str)> {
    let is_separator = |byte: &u8| b"_./".contains(byte);
    let (a, b) = (name.as_bytes(), near.as_bytes());
    let same_start = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let rests = a[same_start..].iter().rev().zip(b[same_start..].iter().rev());
    let same_end = rests.take_while(|(a, b)| a == b).count();
    let start = a[..same_start].iter().rposition(is_separator).map_or(0, |at| at + 1);
    let tail = &a[a.len() - same_end..];
    let kept = tail.iter().position(is_separator).map_or(0, |at| tail.len() - at);
    Some((name.get(start..a.len() - kept)?, near.get(start..b.len() - kept)?))
}

fn is_telling(word: &str, meant: &str) -> bool {
    let digits = |text: &str| text.bytes().filter(u8::is_ascii_digit).collect::<Vec<_>>();
    let is_numeral = |text: &str| text.bytes().all(|byte| b"ivx".contains(&byte));
    let is_plural = |long: &str, short: &str| long.strip_suffix('s') == Some(short);
    word != meant
        && digits(word) == digits(meant)
        && (word.len().max(meant.len()) >= SHORTEST_WORD || is_garbled_verb(word, meant))
        && !(is_numeral(word) && is_numeral(meant))
        && !is_plural(word, meant)
        && !is_plural(meant, word)
}

/// Whether `word` has the letters of a verb such as `has` in another order.
fn is_garbled_verb(word: &str, meant: &str) -> bool {
    ["has", "set", "add", "can", "any", "tag"].contains(&meant)
        && word.len() == meant.len()
        && word.chars().all(|letter| meant.contains(letter))
        && meant.chars().all(|letter| word.contains(letter))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slips_and_likenesses() {
        let is_slip =
            |name, near| differing_words(name, near).is_some_and(|(a, b)| is_telling(a, b));
        assert!(is_slip("base_manpwoer", "base_manpower"));
        assert!(is_slip("set-country_flag", "set_country_flag"));
        assert!(is_slip("add_cor", "add_core"));
        assert!(is_slip("hastrait", "has_trait"));
        assert!(is_slip("ahs_idea", "has_idea"));
        assert!(!is_slip("had_province_flag", "has_province_flag"));
        assert!(!is_slip("tier_level2", "tier_level3"));
        assert!(!is_slip("henry_viii", "henry_vii"));
        assert!(!is_slip("religious_schools", "religious_school"));
    }
}
