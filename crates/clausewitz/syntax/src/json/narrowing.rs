//! Scalars as JSON's booleans, numbers and strings.

use std::borrow::Cow;

use serde::Serializer;

use crate::Scalar;

/// Above this, not every integer has a float of its own, and JavaScript would round it.
const SAFE_INTEGER: u64 = (1 << 53) - 1;

/// Which scalars become booleans and numbers. Dates, `none`, `5%` and huge integers always stay strings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Narrowing {
    /// Even `"yes"` is `true` and `"01"` is 1.
    #[default]
    All,
    /// Quoted scalars stay strings.
    Unquoted,
    /// Every scalar stays a string.
    None,
}

impl Narrowing {
    pub(super) fn serialize<S: Serializer>(
        self,
        scalar: Scalar<'_>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        if self == Self::All || (self == Self::Unquoted && !scalar.is_quoted()) {
            match (scalar.bytes(), scalar.to_i64()) {
                (word @ (b"yes" | b"no"), _) => return serializer.serialize_bool(word == b"yes"),
                (_, Some(integer)) if integer.unsigned_abs() <= SAFE_INTEGER => {
                    return serializer.serialize_i64(integer);
                }
                _ => {}
            }
            if let Some(decimal) = decimal(scalar) {
                return serializer.serialize_f64(decimal);
            }
        }
        serializer.serialize_str(&trimmed(scalar))
    }
}

/// The text without the blanks at its end, as jomini gives it.
pub(super) fn trimmed(scalar: Scalar<'_>) -> Cow<'_, str> {
    match scalar.text() {
        Cow::Borrowed(text) => text.trim_ascii_end().into(),
        Cow::Owned(text) => text.trim_ascii_end().to_owned().into(),
    }
}

/// A number with a point, or with the `f` that interface files copy from C.
fn decimal(scalar: Scalar<'_>) -> Option<f64> {
    let digits = scalar.bytes().strip_suffix(b"f");
    let digits = digits.or_else(|| Some(scalar.bytes()).filter(|bytes| bytes.contains(&b'.')))?;
    let number = Scalar::new(digits, false, scalar.span(), Default::default()).to_f64();
    number.filter(|number| number.abs() <= SAFE_INTEGER as f64)
}
