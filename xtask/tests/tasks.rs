//! Plain `cargo test` catches what the tasks catch.

use anyhow::Result;

#[test]
fn the_generated_pages_are_current() -> Result<()> {
    xtask::docs::run(true)
}

#[test]
fn crates_depend_on_each_other_one_way() -> Result<()> {
    xtask::workspace::check_dependencies()
}
