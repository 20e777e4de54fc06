//! Which files are read: none that matters is passed over in silence, and none outside the mod is shown.

use std::process::Command;

use serde_json::json;

use crate::sandbox::{Sandbox, repository};

const SCRIPT: &str = "mod/common/buildings/a.txt";
const BROKEN: &str = "a = {\n";

fn faulty_files(sandbox: &Sandbox, path: &str) -> Vec<String> {
    sandbox.run(&["check", "--json", path]).faulty_files()
}

#[test]
fn each_mod_is_named_with_its_game() {
    let sandbox = Sandbox::with_files(&[
        ("eu/modlang.toml", "game = 'eu5'"),
        ("eu/in_game/common/buildings/a.txt", "a = { }"),
        ("eu/main_menu/common/named_colors/a.txt", "a = { }"),
        ("a.g", ""),
    ]);
    assert_eq!(
        sandbox.run(&["check", "--json"]).json()["result"],
        json!({ "files": 3, "mods": [
            { "root": ".", "language": "gdl", "game": null },
            { "root": "eu", "language": "clausewitz", "game": "eu5" },
        ]})
    );
    assert!(sandbox.run(&["check", "eu"]).stdout.contains("Checked 2 files (eu5): "));
    let alone = sandbox.run(&["check", "--json", "eu/in_game/common/buildings/a.txt"]).json();
    assert_eq!(alone["result"]["mods"][0]["root"], "eu");
}

#[test]
fn ignore_files_count_only_within_the_repository_and_not_for_a_named_folder() {
    let sandbox = Sandbox::with_files(&[(SCRIPT, BROKEN), (".gitignore", "*.txt\n")]);
    assert_eq!(faulty_files(&sandbox, "mod"), [SCRIPT]);

    sandbox.write(".git/HEAD", "");
    let run = sandbox.run(&["check", "mod"]);
    assert!(run.status == 0 && run.stderr.contains("a.txt was skipped"), "{run:?}");

    sandbox.write(".gitignore", "*\n");
    assert_eq!(faulty_files(&sandbox, "mod"), [SCRIPT]);

    sandbox.write(".gitignore", "*.txt\n");
    sandbox.write("mod/.git/HEAD", "");
    assert_eq!(faulty_files(&sandbox, "mod"), [SCRIPT]);
    assert_eq!(faulty_files(&sandbox, "."), [SCRIPT]);
}

#[test]
fn isolated_reads_no_configuration() {
    let sandbox = Sandbox::with_files(&[
        ("mod/modlang.toml", "libraries = ['../private']"),
        ("mod/a.g", "(include \"diary\")"),
        ("private/diary.g", "(define PRIVATE 1))"),
    ]);
    assert!(sandbox.run(&["check", "mod"]).stdout.contains("PRIVATE"));
    for command in [&["check", "mod"][..], &["gdl", "table", "mod/a.g"]] {
        let run = sandbox.run(&[command, &["--isolated"]].concat());
        assert!(run.status != 2 && !format!("{run:?}").contains("PRIVATE"), "{run:?}");
    }
}

#[test]
fn a_configuration_or_baseline_in_utf16_is_refused_for_that_cause() {
    let utf16: Vec<_> = "\u{feff}{}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for name in ["known.json", "modlang.toml"] {
        let sandbox = Sandbox::with_files(&[("known.json", r#"{"version":1,"findings":[]}"#)]);
        sandbox.write(name, &utf16);
        let run = sandbox.run(&["check", "--baseline", "known.json"]);
        assert!(run.status == 2 && run.stderr.contains("not saved as UTF-8"), "{run:?}");
    }
}

#[test]
#[ignore = "needs git"]
fn the_hooks_leave_untracked_files_alone() {
    let draft = "mod/common/buildings/draft.txt";
    let sandbox = Sandbox::with_files(&[(SCRIPT, "a={b=1}\n"), (draft, "c={d=1}\n")]);
    sandbox.write("mod/common/buildings/broken.txt", BROKEN);
    for arguments in [&["init", "-q"][..], &["add", SCRIPT]] {
        let mut git = Command::new("git");
        git.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE").current_dir(sandbox.path(""));
        assert!(git.args(arguments).status().unwrap().success());
    }
    let hooks = std::fs::read_to_string(repository().join(".pre-commit-hooks.yaml")).unwrap();
    assert_eq!(hooks.matches("always_run: true").count(), 2);
    for entry in hooks.lines().filter_map(|line| line.strip_prefix("  entry: modlang ")) {
        let run = sandbox.run(&entry.split(' ').collect::<Vec<_>>());
        assert_eq!(run.status, 0, "{run:?}");
    }
    assert_eq!(sandbox.read(SCRIPT), b"a = { b = 1 }\n");
    assert_eq!(sandbox.read(draft), b"c={d=1}\n");
}

#[cfg(unix)]
mod links {
    use super::*;
    use crate::check::zipped;

    const DESCRIPTOR: (&str, &str) = ("mod/descriptor.mod", "name = \"x\"\n");

    #[test]
    fn a_linked_folder_inside_the_mod_is_read_and_circles_end() {
        let sandbox = Sandbox::with_files(&[DESCRIPTOR, ("mod/src/ev/a.txt", BROKEN)]);
        sandbox.write("mod/src/variables/v.txt", "@cost = 1\n");
        sandbox.write(SCRIPT, "a = { cost = @cost }\n");
        sandbox.link("mod/events", "src/ev");
        sandbox.link("mod/common/scripted_variables/linked", "../../src/variables");
        sandbox.link("mod/src/ev/there", "../variables");
        sandbox.link("mod/src/variables/back", "../../common");
        let run = sandbox.run(&["check", "--json", "--game", "stellaris", "mod"]);
        assert!(run.faulty_files().contains(&"mod/events/a.txt".into()), "{run:?}");
        assert!(!run.stdout.contains("cannot be read") && !run.stdout.contains("`@cost` is not"));
    }

    #[test]
    fn a_maze_of_links_is_refused() {
        let sandbox = Sandbox::with_files(&[DESCRIPTOR, ("mod/common/d30/a.txt", "")]);
        for (depth, name) in (0..30).flat_map(|depth| [(depth, "a"), (depth, "b")]) {
            sandbox.link(&format!("mod/common/d{depth}/{name}"), &format!("../d{}", depth + 1));
        }
        let run = sandbox.run(&["check", "mod"]);
        assert!(run.status == 1 && run.stdout.contains("limit of 100 links"), "{run:?}");
    }

    #[test]
    fn a_link_that_is_not_followed_is_said() {
        let sandbox = Sandbox::with_files(&[DESCRIPTOR, (SCRIPT, ""), ("out/a.txt", BROKEN)]);
        sandbox.link("mod/artwork", "../out");
        let run = sandbox.run(&["check", "mod"]);
        assert!(run.status == 0 && run.stderr.contains("mod/artwork is a link"), "{run:?}");

        sandbox.link("mod/events", "../out");
        sandbox.link("mod/common/buildings/gone.txt", "nowhere");
        assert_eq!(faulty_files(&sandbox, "mod"), ["mod/common/buildings/gone.txt", "mod/events"]);
    }

    #[test]
    fn a_linked_mod_is_checked_once_or_said() {
        let sandbox = Sandbox::with_files(&[DESCRIPTOR, (SCRIPT, BROKEN)]);
        sandbox.link("installed/one", "../mod");
        assert_eq!(faulty_files(&sandbox, "installed"), ["installed/one"]);
        assert_eq!(faulty_files(&sandbox, "."), [SCRIPT]);
        let both = sandbox.run(&["check", "--json", "installed", "installed/one"]);
        assert_eq!(both.faulty_files(), ["installed/one/common/buildings/a.txt"]);
    }

    #[test]
    fn no_name_makes_a_link_lead_out() {
        for (name, target) in [
            ("l.pk3", "../private.zip"),
            ("modlang.toml", "../private.txt"),
            (".ignore", "../private.txt"),
            (".gitignore", "/dev/zero"),
        ] {
            let sandbox = Sandbox::with_files(&[("mod/a.g", ")"), ("private.txt", "PRIVATE\n*.g")]);
            sandbox.write("private.zip", zipped(&[("a.g", b"PRIVATE)")]));
            sandbox.link(&format!("mod/{name}"), target);
            let run = sandbox.run(&["check", "mod"]);
            let said = format!("{run:?}");
            assert!(
                run.status != 0 && said.contains("leads out") && !said.contains("PRIVATE"),
                "{said}"
            );
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn names_that_are_not_utf8_stay_apart() {
        use std::os::unix::ffi::OsStrExt;

        let sandbox = Sandbox::with_files(&[(SCRIPT, "")]);
        for name in [b"caf\xe8.txt", b"caf\xe9.txt"] {
            let path = sandbox.path(SCRIPT).with_file_name(std::ffi::OsStr::from_bytes(name));
            std::fs::write(path, BROKEN).unwrap();
        }
        assert_eq!(
            faulty_files(&sandbox, "mod"),
            ["mod/common/buildings/caf%E8.txt", "mod/common/buildings/caf%E9.txt"]
        );
    }
}

#[test]
fn a_mod_that_is_dropped_on_the_program_is_checked() {
    let sandbox = Sandbox::with_files(&[("my möd/common/buildings/a.txt", BROKEN)]);
    let run = sandbox.run(&[sandbox.path("my möd").to_str().unwrap()]);
    assert!(run.status == 1 && run.stdout.contains("my möd/common/buildings/a.txt:1:"), "{run:?}");
    assert_eq!(sandbox.run(&["my möd"]).status, 2);
}

#[cfg(windows)]
#[test]
fn paths_may_be_spelt_as_on_windows() {
    let sandbox =
        Sandbox::with_files(&[(SCRIPT, BROKEN), ("mod/modlang.toml", r"base = '..\gone'")]);
    let refusal = sandbox.run(&["check", "mod"]).stderr;
    assert!(refusal.contains("gone") && !refusal.contains(r"\\?"), "{refusal}");

    sandbox.write("gone/common/a.txt", "");
    let run = sandbox.run(&["check", "--json", r"MOD\Common\buildings\A.TXT", ".\\mod"]);
    assert_eq!(run.faulty_files().len(), 1, "{run:?}");
}
