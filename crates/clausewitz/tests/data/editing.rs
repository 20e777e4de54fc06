//! Paths, edits and the writer.

use clausewitz::{Editor, Game, Literal, Options, WriteError, Writer, parse};

fn select(text: &str, path: &str) -> Vec<String> {
    parse(text.as_bytes()).tree.root().select(path).map(|value| value.to_string()).collect()
}

fn edited(text: &str, edit: impl FnOnce(&mut Editor) -> Result<usize, WriteError>) -> String {
    let mut editor = Editor::new(text, &Options::new()).unwrap();
    edit(&mut editor).unwrap();
    String::from_utf8(editor.bytes().into()).unwrap()
}

#[test]
fn paths_select_keys_repeats_and_places_in_lists() {
    let text = r#"c={ 0={ n="A b" n=C } 1=none } l={ x { y=1 } z } p={ 7 8 } "a/b"=1 f={ [[P] k=2 ] } t=rgb { 1 2 3 }"#;
    assert_eq!(select(text, "c/0/n"), ["A b", "C"]);
    assert_eq!(select(text, "c/*/n[1]"), ["C"]);
    assert_eq!(select(text, "c/*"), ["{ n = \"A b\" n = C }", "none"]);
    assert_eq!(select(text, "/p/1/"), ["8"]);
    assert_eq!(select(text, "\"a/b\""), ["1"]);
    assert_eq!(select(text, "f/k"), ["2"]);
    assert_eq!(select(text, "t/*"), ["1", "2", "3"]);
    assert!(select(text, "c/2").is_empty() && select(text, "c/1/n").is_empty());
}

#[test]
fn set_keeps_quotes_and_adds_those_that_are_needed() {
    assert_eq!(edited("a=\"x\" b=x", |editor| editor.set("*", "y")), "a=\"y\" b=y");
    assert_eq!(edited("a > 1 # c", |editor| editor.set("a", "# \"")), "a > \"# \\\"\" # c");
    assert_eq!(edited("a={1}b=2", |editor| editor.set("a", 0.5)), "a=0.5 b=2");
    assert_eq!(edited("a{1}", |editor| editor.set("a", true)), "a=yes");
    assert_eq!(
        edited("a = \"x\"", |editor| editor.set("a", Literal::script("{ 1 }"))),
        "a = { 1 }"
    );
    assert_eq!(edited("\"a\" = 1", |editor| editor.rename("a", "b")), "\"b\" = 1");
}

#[test]
fn new_entries_look_like_their_neighbours() {
    let insert = |text| edited(text, |editor| editor.insert("a/k", 1));
    assert_eq!(insert("a={\r\n  b=2 # c\r\n}"), "a={\r\n  b=2 # c\r\n  k=1\r\n}");
    assert_eq!(insert("a = { b = 2 }"), "a = { b = 2 k = 1 }");
    assert_eq!(insert("a = {}"), "a = { k = 1 }");
    assert_eq!(
        insert("z = {\n  y = 1\n}\na = {\n  # c\n}"),
        "z = {\n  y = 1\n}\na = {\n  # c\n  k = 1\n}"
    );
    let at_top = |text| edited(text, |editor| editor.insert("k", 1));
    assert_eq!(
        [at_top(""), at_top("# c"), at_top("a=1"), at_top("EU4txt")],
        ["k = 1\n", "# c\nk = 1\n", "a=1\nk=1", "EU4txt\nk = 1\n"]
    );
    assert_eq!(
        edited("a = {\n\t\"x\"\n}", |editor| editor.push("a", "y")),
        "a = {\n\t\"x\"\n\t\"y\"\n}"
    );
    assert_eq!(edited("a = {\n\t1 2\n}", |editor| editor.push("a", 3)), "a = {\n\t1 2 3\n}");
    assert_eq!(
        edited("a = {\r\n\tb = 2\r\n}", |editor| editor
            .insert("a/k", Literal::script("{\n\tx = 1\n}"))),
        "a = {\r\n\tb = 2\r\n\tk = {\r\n\t\tx = 1\r\n\t}\r\n}"
    );
}

#[test]
fn remove_takes_an_emptied_line_and_leaves_comments() {
    let remove = |text| edited(text, |editor| editor.remove("a/k"));
    assert_eq!(remove("a = {\r\n\tk = 1 k = { 2 }\r\n\tb = 1\r\n}"), "a = {\r\n\tb = 1\r\n}");
    assert_eq!(remove("a = {\n\tk = 1 # c\n}"), "a = {\n\t# c\n}");
    assert_eq!(remove("a = { k = 1 b = 2 k = 3 }"), "a = { b = 2 }");
    assert_eq!(remove("a={b=1 k={}c=2}"), "a={b=1 c=2}");
    assert_eq!(edited("\u{feff}k = 1\nb = 2", |editor| editor.remove("k")), "\u{feff}b = 2");
}

#[test]
fn text_is_written_in_the_files_encoding_or_not_at_all() {
    let mut editor = Editor::new(&b"EU4txt\nn=\"\xe9\" m=a"[..], &Options::new()).unwrap();
    editor.set("m", "Zürich").unwrap();
    assert!(editor.set("n", "京").unwrap_err().to_string().contains("encoding"));
    assert!(editor.set("n", f64::NAN).is_err() && editor.set("x", 1).is_err());
    assert!(editor.set("n", Literal::script("1 } b = {")).is_err());
    assert_eq!(editor.bytes(), b"EU4txt\nn=\"\xe9\" m=Z\xfcrich");
    assert!(Editor::new("a = {", &Options::new()).is_err());

    let mut writer = Writer::with_options(&Options::new().with_game(Game::Hoi4));
    writer.entry("a", "two\nlines");
    assert!(writer.finish().is_err());
}
