//! The packages that users install. The release workflow builds them with this same code.

mod archive;
mod licences;
mod python;
mod toolchain;
mod vscode;
mod wasm;
mod web;
mod windows;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::{repository, workspace};

/// Which package to build, and how.
#[derive(clap::Args, Debug)]
pub struct Dist {
    package: Package,
    /// The platform, as Rust names it [default: this one]
    #[arg(long, value_name = "TRIPLE")]
    target: Option<String>,
    /// Leave out optimisation, which builds sooner
    #[arg(long)]
    debug: bool,
    /// Also install the package in a scratch folder, and run its tests
    #[arg(long)]
    test: bool,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug)]
enum Package {
    /// The command, with the README and the licences
    Archive,
    /// The package for Node and browsers; needs Node 20 and Rust's wasm32 target, and for its tests chromium
    Npm,
    /// The playground as a static site; needs the same
    Playground,
    /// A wheel with the command and `import modlang`; needs Python 3.10
    Python,
    /// The extension for VS Code; needs Node 20, and for its tests code-server and chromium
    Vscode,
    /// The archive for Windows; on another system it needs MinGW, and for its tests Wine
    Windows,
}

impl Dist {
    /// Builds the package, and prints its path.
    pub fn run(self) -> Result<()> {
        fs::create_dir_all(output_folder())?;
        let package = match self.package {
            Package::Archive => archive::build(&self)?,
            Package::Npm => web::package(&self)?,
            Package::Playground => web::playground(&self)?,
            Package::Python => python::build(&self)?,
            Package::Vscode => vscode::build(&self)?,
            Package::Windows => windows::build(self)?,
        };
        println!("{}", package.display());
        Ok(())
    }

    /// Builds `modlang`, and gives its path.
    fn command(&self) -> Result<PathBuf> {
        let mut cargo = workspace::cargo();
        run(cargo
            .args(["build", "--locked", "--package", "modlang-cli"])
            .args(self.cargo_flags()))?;
        self.built_command()
    }

    fn built_command(&self) -> Result<PathBuf> {
        let folder = target_folder().join(self.target.as_deref().unwrap_or_default());
        let name = if self.triple()?.contains("windows") { "modlang.exe" } else { "modlang" };
        Ok(folder.join(if self.debug { "debug" } else { "release" }).join(name))
    }

    fn cargo_flags(&self) -> Vec<&str> {
        let target = self.target.iter().flat_map(|target| ["--target", target]);
        target.chain((!self.debug).then_some("--release")).collect()
    }

    fn triple(&self) -> Result<String> {
        let host = || printed(Command::new("rustc").args(["--print", "host-tuple"]));
        self.target.clone().map_or_else(host, Ok)
    }
}

fn target_folder() -> PathBuf {
    repository().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

fn output_folder() -> PathBuf {
    target_folder().join("dist")
}

/// Where the tools that a package needs are installed, and its tests are run.
fn work_folder() -> PathBuf {
    target_folder().join("dist-work")
}

/// Makes `folder` an empty one.
fn clear(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    Ok(fs::create_dir_all(folder)?)
}

fn npm_in(folder: &Path, arguments: &[&str]) -> Command {
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    npm.current_dir(folder).args(arguments);
    npm
}

fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| needs(command))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}

fn printed(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| needs(command))?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(String::from_utf8(output.stdout)?.trim().into())
}

fn needs(command: &Command) -> String {
    format!("this needs `{}`", command.get_program().display())
}
