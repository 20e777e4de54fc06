//! No edit is lost, and no file is changed that should not be.

use std::fs;

use crate::check::zipped;
use crate::sandbox::Sandbox;

const SCRIPT: &str = "mod/common/buildings/a.txt";
const OTHER: &str = "mod/common/buildings/b.txt";
const UNTIDY: &str = "a={b=1 c={x, y}}\n";

#[test]
fn format_passes_over_a_packed_release() {
    let sandbox = Sandbox::with_files(&[(SCRIPT, UNTIDY), ("mod/cut.zip", "PK")]);
    sandbox.write("mod/release.zip", zipped(&[(SCRIPT, UNTIDY.as_bytes())]));
    let run = sandbox.run(&["format"]);
    assert!(run.status == 0 && run.stderr.contains("mod/release.zip is packed"), "{run:?}");
    assert_ne!(sandbox.read(SCRIPT), UNTIDY.as_bytes());
    assert_eq!(sandbox.run(&["format", "--check"]).status, 0);
    assert_eq!(sandbox.run(&["format", "--check", "mod/release.zip"]).status, 1);
    assert_eq!(sandbox.run(&["format", "mod/release.zip"]).status, 2);
}

#[test]
fn a_read_only_file_is_named_and_kept_while_the_others_are_written() {
    let set = ["clausewitz", "set", SCRIPT, "a/b", "2"];
    for (command, status) in [(&["format"][..], 2), (&["check", "--fix", "--strict"], 1), (&set, 2)]
    {
        let sandbox = Sandbox::with_files(&[(SCRIPT, UNTIDY), (OTHER, "z={x, y}\n")]);
        let mut permissions = sandbox.path(SCRIPT).metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(sandbox.path(SCRIPT), permissions).unwrap();
        let run = sandbox.run(command);
        assert!(run.stderr.contains(SCRIPT) && run.stderr.contains("read-only"), "{run:?}");
        assert_eq!((run.status, sandbox.read(SCRIPT)), (status, UNTIDY.into()));
        assert_eq!(sandbox.read(OTHER) == b"z={x, y}\n", command == set);
    }
}

#[test]
fn hard_links_stay_one_file() {
    let sandbox = Sandbox::with_files(&[(SCRIPT, "a   =   {   b   =   1   }\n")]);
    fs::hard_link(sandbox.path(SCRIPT), sandbox.path("deployed")).unwrap();
    assert_eq!(sandbox.run(&["format", "mod"]).status, 0);
    assert_eq!(sandbox.read("deployed"), b"a = { b = 1 }\n");
    assert_eq!(fs::read_dir(sandbox.path("mod/common/buildings")).unwrap().count(), 1);
}

#[test]
fn fixing_a_named_file_changes_no_other() {
    let (other, text) = ("mod/library.g", "(define a 1))\n");
    let sandbox = Sandbox::with_files(&[("mod/game.g", "(include \"library\")\n"), (other, text)]);
    let run = sandbox.run(&["check", "--fix", "--unsafe-fixes", "mod/game.g"]);
    assert!(run.stderr.contains("mod/library.g was not fixed: it was not named"), "{run:?}");
    assert_eq!(sandbox.read(other), text.as_bytes());

    let piped = ["check", "--fix", "--unsafe-fixes", "--stdin-filename", "mod/game.g"];
    assert_eq!(
        sandbox.run_with_input(&piped, "(include \"library\")").stdout,
        "(include \"library\")"
    );
    assert_eq!(sandbox.run(&["check", "--fix", "--unsafe-fixes", "mod"]).status, 0);
}

#[test]
fn a_file_that_changed_since_it_was_read_is_not_overwritten() {
    use modlang_check::{Project, Settings};

    let sandbox = Sandbox::with_files(&[(SCRIPT, UNTIDY)]);
    let project = Project::discover(&[sandbox.path("mod")], &Settings::default()).unwrap();
    let game_mod = &project.mods()[0];
    let formatted = game_mod.format().remove(0);
    sandbox.write(SCRIPT, "newer = yes\n");
    let refusal = game_mod.write(&formatted.file, &formatted.result.unwrap()).unwrap_err();
    assert!(refusal.to_string().ends_with("it has changed since it was read"), "{refusal}");
    assert_eq!(sandbox.read(SCRIPT), b"newer = yes\n");
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_no_temporary_file() {
    let sandbox = Sandbox::new();
    for index in 0..300 {
        sandbox.write(&format!("mod/common/buildings/{index}.txt"), UNTIDY);
    }
    let files = || fs::read_dir(sandbox.path("mod/common/buildings")).unwrap().count();
    let mut format = heeding_signals(sandbox.command(&["format"])).spawn().unwrap();
    while files() <= 300 && format.try_wait().unwrap().is_none() {}
    if format.try_wait().unwrap().is_none() {
        let kill = format!("kill -TERM {}", format.id());
        std::process::Command::new("sh").args(["-c", &kill]).status().unwrap();
    }
    format.wait().unwrap();
    assert_eq!(files(), 300);
}

/// A background job inherits ignored signals, and the command then sets no handler.
#[cfg(unix)]
#[expect(unsafe_code, reason = "the standard library has no way to reset a signal")]
fn heeding_signals(mut command: std::process::Command) -> std::process::Command {
    use std::ffi::c_int;
    use std::os::unix::process::CommandExt;

    const HANGUP_INTERRUPT_TERMINATE: [c_int; 3] = [1, 2, 15];
    const DEFAULT_ACTION: usize = 0;
    unsafe extern "C" {
        fn signal(number: c_int, action: usize) -> usize;
    }
    // SAFETY: `signal` may be called between fork and exec, and the default action runs no code.
    unsafe {
        command.pre_exec(|| {
            for number in HANGUP_INTERRUPT_TERMINATE {
                signal(number, DEFAULT_ACTION);
            }
            Ok(())
        });
    }
    command
}

#[cfg(windows)]
#[test]
fn a_file_that_the_game_holds_open_is_named_and_kept() {
    use std::os::windows::fs::OpenOptionsExt;

    const SHARE_READ: u32 = 1;
    let sandbox = Sandbox::with_files(&[(SCRIPT, UNTIDY)]);
    let _held = fs::File::options().read(true).share_mode(SHARE_READ).open(sandbox.path(SCRIPT));
    let run = sandbox.run(&["format"]);
    assert!(run.status == 2 && run.stderr.contains(&format!("cannot write {SCRIPT}")), "{run:?}");
    assert_eq!(sandbox.read(SCRIPT), UNTIDY.as_bytes());
}
