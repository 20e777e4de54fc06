//! Plain `cargo test` catches what the tasks catch.

use std::fs;

use anyhow::Result;

#[test]
fn the_generated_pages_are_current() -> Result<()> {
    xtask::docs::run(true)
}

#[test]
fn crates_depend_on_each_other_one_way() -> Result<()> {
    xtask::workspace::check_dependencies()
}

#[test]
fn each_packaged_crate_holds_the_licences() -> Result<()> {
    xtask::workspace::check_licences()
}

#[test]
fn every_page_that_shows_rust_is_compiled() -> Result<()> {
    let compiled = include_str!("../src/snippets.rs");
    for entry in fs::read_dir(xtask::repository().join("docs"))? {
        let entry = entry?;
        if entry.path().is_file() && fs::read_to_string(entry.path())?.contains("```rust") {
            let page = format!("docs/{}", entry.file_name().display());
            assert!(compiled.contains(&page), "add {page} to xtask/src/snippets.rs");
        }
    }
    Ok(())
}
