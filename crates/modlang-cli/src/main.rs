//! The `modlang` command: arguments in, text and pictures out.

mod commands;
mod diff;
mod dropped;
mod git;
mod input;
mod output;
mod plot;
mod table;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;
use modlang::base::text::printable;

use self::commands::Command;
use self::output::{Output, Status};

/// Expanding script makes and frees millions of small things, at which glibc's allocator is slower.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Check, format and run game-modding languages as their engines do
#[derive(Parser)]
#[command(name = "modlang", version, after_help = EXIT_STATUS)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    output: Output,
    /// Read no modlang.toml. Use it on mods that you do not trust
    #[arg(long, global = true)]
    isolated: bool,
}

const EXIT_STATUS: &str =
    "Exit status: 0 without errors, 1 with errors, 2 when the command could not run.";

/// The status by which shells know a command that was stopped with Ctrl-C.
const INTERRUPTED: i32 = 130;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().collect();
    let Some(check) = dropped::as_check(&arguments) else {
        return run(Arguments::parse_from(arguments));
    };
    let status = run(Arguments::parse_from(check));
    dropped::keep_window_open();
    status
}

fn run(Arguments { command, output, isolated }: Arguments) -> ExitCode {
    input::start(isolated);
    // `Output` decides on colour. Left alone, the renderer has none in a pipe on Windows.
    yansi::enable();
    // This fails where the caller has chosen to ignore the signal, which then stays so.
    let _ = ctrlc::try_set_handler(|| modlang_check::exit_between_writes(INTERRUPTED));
    match command.run(&output) {
        Ok(Status::Clean) => ExitCode::SUCCESS,
        Ok(Status::Errors) => ExitCode::from(1),
        Ok(Status::Unfinished) => ExitCode::from(2),
        Err(problem) => {
            let problem = format!("{problem:#}");
            let lines: Vec<_> = problem.lines().map(printable).collect();
            // With standard error closed, only the status can tell.
            let _ = writeln!(std::io::stderr(), "modlang: {}", lines.join("\n"));
            ExitCode::from(2)
        }
    }
}
