//! What the script docs and schemas say about the key under the cursor.

use modlang::clausewitz::{CheckOptions, Index, Script};

use super::outline::Place;
use crate::Hover;

/// The key's documentation, and the scopes that it stands in.
pub(super) fn hover(
    index: &Index,
    checks: &CheckOptions<'_>,
    script: &Script,
    offset: usize,
) -> Option<Hover> {
    let key = Place::at(script.root(), offset)?.as_key()?.key();
    let around = index.surroundings(script, key.span().start(), checks)?;
    let parts: Vec<_> =
        around.describe(&key.text()).into_iter().chain(around.describe_scopes()).collect();
    (!parts.is_empty()).then(|| Hover { span: key.span(), text: parts.join("\n\n") })
}
