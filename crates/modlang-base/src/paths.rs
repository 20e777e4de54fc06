//! Paths inside a mod: relative to its root, with `/` between the parts.

/// The path that `written` names when read from `folder`, or `None` if it leaves the mod.
///
/// Backslashes separate too, and a leading separator means the mod's root.
pub fn join(folder: &str, written: &str) -> Option<String> {
    let folder = if written.starts_with(['/', '\\']) { "" } else { folder };
    let mut parts = Vec::new();
    for part in folder.split('/').chain(written.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => parts.truncate(parts.len().checked_sub(1)?),
            part => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// The folder that holds `path`; empty at the root.
pub fn folder(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// The last part of `path`.
pub fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// Whether `path` ends in a dot and `extension`, ignoring ASCII case.
pub fn has_extension(path: &str, extension: &str) -> bool {
    let last_mark = path.bytes().rposition(|byte| byte == b'.' || byte == b'/');
    last_mark.is_some_and(|at| {
        path[at..].strip_prefix('.').is_some_and(|own| own.eq_ignore_ascii_case(extension))
    })
}

/// The rest of `path` if it lies under `folder`, ignoring ASCII case. Every path lies under `""`.
#[inline]
pub fn under<'p>(folder: &str, path: &'p str) -> Option<&'p str> {
    let folder = folder.trim_end_matches('/');
    if folder.is_empty() {
        return Some(path);
    }
    let (head, rest) = path.split_at_checked(folder.len())?;
    rest.strip_prefix('/').filter(|_| head.eq_ignore_ascii_case(folder))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn joined_paths_stay_inside_the_mod() {
        assert_eq!(join("a/b", "..\\c/./d.edf").as_deref(), Some("a/c/d.edf"));
        assert_eq!(join("a/b", "/d.edf").as_deref(), Some("d.edf"));
        assert_eq!(join("a", "../../d.edf"), None);
    }

    #[test]
    fn a_folder_matches_whole_parts() {
        assert_eq!(under("common", "Common/a.txt"), Some("a.txt"));
        assert_eq!(under("common", "commons/a.txt"), None);
    }
}
