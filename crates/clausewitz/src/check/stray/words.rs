//! Slips inside one entry: in its key, in its value, or between the two.

use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Edit, Fix, Span, names, paths};

use super::Stray;
use super::bare_words::keyless;
use super::lines::share_a_line;
use crate::profile::Bare;
use crate::{Entry, Scalar, Tagged, Value, rules};

const ENTRY_MODES: [&str; 6] =
    ["REPLACE", "TRY_REPLACE", "REPLACE_OR_CREATE", "INJECT", "TRY_INJECT", "INJECT_OR_CREATE"];

/// How the keys start that nearly always take `yes` or `no`.
const QUESTIONS: [&str; 5] = ["is_", "can_", "always", "hidden", "hide_"];

/// What keyboards and word processors slip into a name.
const STRAY_SIGNS: [char; 11] =
    ['`', '´', '¨', '~', '§', '“', '”', '„', '\u{200b}', '\u{feff}', '\u{3000}'];

impl<'s> Stray<'s> {
    pub(super) fn entry(
        &mut self,
        entry: Entry<'s>,
        key: Scalar<'s>,
        value: Option<Value<'s>>,
        is_root: bool,
    ) {
        let of_value = match value {
            Some(Value::Scalar(word)) => {
                self.stray_sign(word).or_else(|| self.almost_yes_or_no(key, word))
            }
            Some(Value::Tagged(tagged)) if !self.is_interface => self.unknown_tag(tagged),
            Some(Value::Block(_)) if entry.operator().is_none() && !self.is_interface => {
                self.lost_equals.extend((!self.faulty.hold(key.span())).then(|| lost_equal(key)));
                None
            }
            _ => None,
        };
        let of_key = self.stray_sign(key).or_else(|| self.entry_mode(key).filter(|_| is_root));
        if let Some(found) = of_key.or(of_value).filter(|found| !self.faulty.hold(found.span)) {
            self.report.push(found);
        }
    }

    /// `limit = x{`, or `a = b` before a block that lost its key.
    fn unknown_tag(&self, tagged: Tagged<'_>) -> Option<Diagnostic> {
        let (tag, block) = (tagged.tag(), tagged.block().span());
        let bare = self.profile.exact_meaning(tag.bytes()).bare;
        if matches!(bare, Some(Bare::BeforeBlock | Bare::BeforeName)) || tag.bytes().contains(&b'$')
        {
            return None;
        } else if !share_a_line(self.text, tag.span(), block) {
            return Some(keyless(block));
        }
        let message = format!("{} stands between `=` and a block", quoted(&tag.text()));
        Some(
            rules::STRAY_TEXT
                .at(tag.span(), message)
                .with_help("remove it, or give the block its key and `=`"),
        )
    }

    #[inline]
    fn stray_sign(&self, word: Scalar<'_>) -> Option<Diagnostic> {
        let may_have =
            word.bytes().iter().fold(false, |found, &byte| found | (byte == b'`') | (byte >= b'~'));
        if !may_have || word.is_quoted() {
            return None;
        }
        let text = word.text();
        let sign = text.chars().find(|sign| STRAY_SIGNS.contains(sign))?;
        // The name of a person or a place may have an accent of its own.
        let is_script_name = text.contains('_') || !matches!(sign, '`' | '´' | '¨' | '~');
        let is_mark = sign == '\u{feff}' && word.span().start() == 0;
        (is_script_name && !is_mark).then(|| {
            let message = format!("{} has a stray {} in it", quoted(&text), described(sign));
            let help = if "“”„".contains(sign) { "write a plain `\"`" } else { "remove it" };
            rules::STRAY_TEXT.at(word.span(), message).with_help(help)
        })
    }

    #[inline]
    fn almost_yes_or_no(&self, key: Scalar<'_>, word: Scalar<'_>) -> Option<Diagnostic> {
        if word.bytes().len() > "yes..".len() || word.is_quoted() || word.to_bool().is_some() {
            return None;
        }
        let is_question =
            || QUESTIONS.iter().any(|start| key.bytes().starts_with(start.as_bytes()));
        let meant = match word.bytes() {
            [b'y', b'e', b's', b'_', ..] | [b'n', b'o', b'_', ..] => return None,
            [b'y', b'e', b's', ..] | [_, b'y', b'e', b's']
                if !word.bytes().first().is_some_and(u8::is_ascii_uppercase) =>
            {
                // `eyes` and `dyes` are words, and `yese` may be a name.
                let is_word =
                    word.bytes().iter().all(u8::is_ascii_lowercase) && word.bytes() != b"yess";
                Some("yes").filter(|_| !is_word || is_question())?
            }
            [b'n', b'o', extra] if !extra.is_ascii_lowercase() || *extra == b'o' => "no",
            b"yse" | b"eys" => "yes",
            [b'a'..=b'z', _, ..] if is_question() => names::within(1, &word.text(), ["yes", "no"])?,
            _ => return None,
        };
        let message = format!("{} is neither `yes` nor `no`", quoted(&word.text()));
        Some(rules::STRAY_TEXT.at(word.span(), message).with_near_name(Some(meant)))
    }

    /// The `REPLACE:` before the name of a definition, which must be spelt just so.
    #[inline]
    fn entry_mode(&self, key: Scalar<'_>) -> Option<Diagnostic> {
        if !self.profile.spelling.has_entry_modes || paths::under("common", self.path).is_none() {
            return None;
        }
        let text = str::from_utf8(key.bytes())
            .ok()
            .filter(|text| !text.starts_with('@') && !key.is_quoted())?;
        let place = |length: usize| Span::new(0, length).shifted(key.span().start());
        let Some((prefix, name)) = text.split_once(':') else {
            let mode = ENTRY_MODES
                .iter()
                .filter(|mode| text.starts_with(**mode))
                .max_by_key(|mode| mode.len())?;
            let found =
                rules::UNKNOWN_PREFIX.at(place(mode.len()), format!("`{mode}` lacks its colon"));
            return text
                .contains(char::is_lowercase)
                .then(|| found.with_help(format!("write `{mode}:name`")));
        };
        if ENTRY_MODES.contains(&prefix) {
            let found = || {
                rules::UNKNOWN_PREFIX
                    .at(key.span(), format!("{} has a second prefix", quoted(text)))
            };
            return name.contains(':').then(|| found().with_help("keep one prefix and one colon"));
        }
        let message = format!("{} is no prefix that the game knows", quoted(&format!("{prefix}:")));
        let found = rules::UNKNOWN_PREFIX.at(place(prefix.len()), message);
        Some(match names::nearest(prefix, ENTRY_MODES) {
            Some(meant) if meant.eq_ignore_ascii_case(prefix) => {
                (found.with_help("write it in capitals")).with_fix(Fix::safe(
                    format!("write `{meant}`"),
                    [Edit::replace(place(prefix.len()), meant)],
                ))
            }
            Some(meant) => found.with_near_name(Some(meant)),
            None => found.with_help(format!("the prefixes are {}", ENTRY_MODES.join(", "))),
        })
    }
}

fn described(sign: char) -> String {
    match sign {
        '`' => "backtick".into(),
        '\u{200b}' => "zero-width space".into(),
        '\u{3000}' => "ideographic space".into(),
        '\u{feff}' => "byte-order mark".into(),
        _ => format!("`{sign}`"),
    }
}

fn lost_equal(key: Scalar<'_>) -> Diagnostic {
    let message = format!("{} has no `=` before its block", quoted(&key.text()));
    (rules::STRAY_TEXT.at(key.span(), message).with_help("write `key = { }`"))
        .with_fix(Fix::guess("add the `=`", [Edit::insert(key.span().end(), " =")]))
}
