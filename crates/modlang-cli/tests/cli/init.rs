//! `modlang init`, on a made-up Steam library.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const DOCS: &str = "== TRIGGER DOCUMENTATION ==\nis_lit - Burns\nSupported Scopes: all\n\n\
                    == EFFECT DOCUMENTATION ==\nlight_lamps - Lights\nSupported Scopes: all\n";
const PROTON: &str = "second/steamapps/compatdata/281990/pfx/drive_c/users/steamuser/Documents";

/// Stellaris lies in Steam's third library, after one that is unplugged.
fn machine() -> Sandbox {
    let sandbox = Sandbox::with_files(&[
        (
            "second/steamapps/appmanifest_281990.acf",
            "\"AppState\" { \"appid\" \"281990\" \"installdir\" \"Stellaris\" }",
        ),
        ("second/steamapps/common/Stellaris/common/scripted_effects/a.txt", "feast = { }\n"),
        (
            "mod/events/a.txt",
            "namespace = a\ncountry_event = { id = a.1 immediate = { feast = yes light_lamsp = yes } }\n",
        ),
    ]);
    let libraries = ["steam", "unplugged", "second"].iter().enumerate().map(|(index, name)| {
        format!("\"{index}\" {{ \"path\" {:?} }}\n", sandbox.path(name).display().to_string())
    });
    let list = format!("\"libraryfolders\" {{\n{}}}\n", libraries.collect::<String>());
    sandbox.write("steam/steamapps/libraryfolders.vdf", list);
    sandbox
}

fn init(sandbox: &Sandbox, flags: &[&str]) -> Value {
    let mut command = sandbox.command(&[&["init", "mod", "--json"], flags].concat());
    command
        .env("HOME", sandbox.path("home"))
        .env_remove("XDG_DATA_HOME")
        .env_remove("SNAP_USER_DATA");
    let reply: Value = serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
    reply["result"].clone()
}

#[test]
fn finds_the_game_and_keeps_its_paths_out_of_the_shared_file() {
    let sandbox = machine();
    sandbox.write("mod/.gitignore", "*.bak\r\n");
    let first = init(&sandbox, &["--game", "stellaris", "--steam", "steam"]);
    assert_eq!(first["written"], json!(["modlang.toml", "modlang.local.toml", ".gitignore"]));
    assert!(first["missing"]["script-docs"].as_str().unwrap().starts_with("Start the game once"));
    assert!(sandbox.read("mod/modlang.toml").ends_with(b".\ngame = \"stellaris\"\n"));
    assert_eq!(sandbox.read("mod/.gitignore"), b"modlang.local.toml\r\n*.bak\r\n");

    let logs = format!("{PROTON}/Paradox Interactive/Stellaris/logs/script_documentation");
    sandbox.write(&format!("{logs}/trigger_docs.log"), DOCS);
    assert_eq!(init(&sandbox, &["--steam", "steam"])["written"], json!(["modlang.local.toml"]));
    let found = sandbox.run(&["check", "mod", "--output-format", "concise"]).stdout;
    assert!(found.contains("`light_lamsp`") && !found.contains("`feast`"), "{found}");
}

#[cfg(target_os = "linux")]
#[test]
fn looks_in_the_usual_places() {
    let sandbox = machine();
    let list = sandbox.read("steam/steamapps/libraryfolders.vdf");
    sandbox.write("home/.steam/steam/steamapps/libraryfolders.vdf", list);
    let logs = "home/.local/share/Paradox Interactive/Stellaris/logs/script_documentation";
    sandbox.write(&format!("{logs}/trigger_docs.log"), DOCS);
    let result = init(&sandbox, &["--game", "stellaris"]);
    assert_eq!(result["base"], json!(sandbox.path("second/steamapps/common/Stellaris")));
    assert_eq!(result["script-docs"], json!(sandbox.path(logs)));
}

#[test]
fn never_changes_a_shared_file() {
    let sandbox = machine();
    let shared = "\u{feff}game = \"stellaris\"\r\nbase = \"../mine\"\r\n";
    sandbox.write("mod/modlang.toml", shared);
    let result = init(&sandbox, &["--steam", "steam"]);
    assert_eq!((&result["written"], &result["base"]), (&json!([]), &json!("../mine")));
    assert_eq!(sandbox.read("mod/modlang.toml"), shared.as_bytes());
}

#[test]
fn asks_for_a_game_that_it_cannot_tell() {
    let sandbox = Sandbox::with_files(&[("mod/readme.md", "")]);
    let run = sandbox.run(&["init", "mod"]);
    assert!(run.status == 2 && run.stderr.contains("--game"), "{run:?}");
    assert!(!sandbox.path("mod/modlang.toml").exists());
}
