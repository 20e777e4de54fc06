//! Plain `cargo test` catches what `cargo xtask corpus` and `cargo xtask conformance` catch.

use anyhow::Result;

#[test]
fn each_case_matches_its_snapshot() -> Result<()> {
    xtask::corpus::run(&xtask::repository().join("corpus"), "", false)
}

#[test]
fn every_rule_has_a_snapshot() -> Result<()> {
    xtask::corpus::check_coverage(&xtask::repository().join("corpus"))
}

#[test]
fn each_recorded_value_is_reproduced() -> Result<()> {
    xtask::conformance::run(&[])
}
