//! What the manifests must keep to.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::repository;

const LANGUAGES: &[&str] = &["ceg-ops", "clausewitz", "decorate", "effect-expr", "gdl-math"];
/// The crates that `clausewitz` is made of, which only it may use, each with those of them that it needs.
const PARTS: &[(&str, &[&str])] = &[
    ("clausewitz-cwt", &["clausewitz-syntax"]),
    ("clausewitz-localisation", &[]),
    ("clausewitz-syntax", &[]),
];
const PEERS: &[&str] = &["exmex", "fasteval", "jomini"];

pub(crate) const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

/// What only a feature may bring into a language crate.
const HEAVY: &[&str] = &["ariadne", "mlua", "rayon", "serde", "serde_json", "zip"];

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
pub(crate) struct Package {
    pub name: String,
    pub version: String,
    pub license: Option<String>,
    /// `None` for one of our own.
    pub source: Option<String>,
    pub manifest_path: PathBuf,
    /// The registries that it may go to: `None` for any.
    publish: Option<Vec<String>>,
    dependencies: Vec<Dependency>,
    features: std::collections::BTreeMap<String, Vec<String>>,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
    optional: bool,
    /// `None` for an ordinary dependency.
    kind: Option<String>,
    path: Option<String>,
}

/// Fails if a crate depends on one that docs/architecture.md does not allow it.
pub fn check_dependencies() -> Result<()> {
    for Package { name, dependencies, features, .. } in packages()? {
        let part = PARTS.iter().find(|&&(part, _)| part == name);
        let allowed = match name.as_str() {
            "modlang-base" => Vec::new(),
            "clausewitz" => PARTS.iter().map(|&(part, _)| part).chain(["modlang-base"]).collect(),
            _ if let Some(&(_, needed)) = part => [needed, &["modlang-base"]].concat(),
            language if LANGUAGES.contains(&language) => vec!["modlang-base"],
            "modlang" => [LANGUAGES, &["modlang-base"]].concat(),
            "modlang-check" | "modlang-bench" => vec!["modlang"],
            "modlang-corpus" => vec!["xtask"],
            "modlang-commands" | "modlang-lsp" => vec!["modlang", "modlang-check"],
            "xtask" => vec!["clausewitz", "modlang", "modlang-check"],
            _ => vec!["modlang", "modlang-check", "modlang-commands", "modlang-lsp"],
        };
        let is_language = LANGUAGES.contains(&name.as_str()) || part.is_some();
        ensure!(!is_language || !features.contains_key("default"), "{name} has default features");
        for dependency in dependencies {
            let other = dependency.name.as_str();
            let is_always_built = !dependency.optional && dependency.kind.is_none();
            ensure!(
                dependency.path.is_none() || allowed.contains(&other),
                "{name} must not depend on {other}"
            );
            ensure!(
                name == "modlang-bench" || !PEERS.contains(&other),
                "only the benchmarks may use {other}"
            );
            ensure!(
                !(is_language && is_always_built && HEAVY.contains(&other)),
                "{other} must be a feature of {name}"
            );
        }
    }
    Ok(())
}

/// Fails if a crate that can be packaged would go without its licence texts.
pub fn check_licences() -> Result<()> {
    for package in packages()?.iter().filter(|package| package.publish.is_none()) {
        for licence in LICENCES {
            let path = package.manifest_path.with_file_name(licence);
            ensure!(path.is_file(), "{} lacks a link to {licence}", package.name);
        }
    }
    Ok(())
}

/// Builds each crate that has features with none of them, and with each one alone.
pub fn check_features() -> Result<()> {
    for Package { name, features, .. } in
        packages()?.iter().filter(|package| !package.features.is_empty())
    {
        for feature in
            features.keys().map(String::as_str).filter(|&feature| feature != "default").chain([""])
        {
            println!("{name} [{feature}]");
            let mut check = cargo();
            check.args([
                "clippy",
                "--quiet",
                "--no-default-features",
                "--package",
                name,
                "--features",
                feature,
            ]);
            ensure!(
                check.args(["--", "-D", "warnings"]).status()?.success(),
                "{name} fails with only [{feature}]"
            );
        }
    }
    Ok(())
}

/// The cargo that built this, run in the workspace.
pub fn cargo() -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(repository());
    cargo
}

fn packages() -> Result<Vec<Package>> {
    metadata(&["--no-deps", "--offline"])
}

/// The packages that `cargo metadata` lists with these `options`.
pub(crate) fn metadata(options: &[&str]) -> Result<Vec<Package>> {
    let output = cargo().args(["metadata", "--format-version=1"]).args(options).output()?;
    Ok(serde_json::from_slice::<Metadata>(&output.stdout)
        .context("cargo metadata failed")?
        .packages)
}
