//! What a mod says of itself.

use modlang_base::Files;

/// Every value of `key` in a mod's `descriptor.mod`.
pub fn descriptor_values(files: &dyn Files, key: &str) -> Vec<String> {
    let Ok(descriptor) = files.read("descriptor.mod") else { return Vec::new() };
    let tape = crate::parse(descriptor.bytes()).tree;
    tape.root()
        .get_all(key)
        .filter_map(|value| Some(value.as_scalar()?.text().into_owned()))
        .collect()
}
