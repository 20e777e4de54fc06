//! Formatting, and graphs.

use decorate::{Dialect, Options};

use crate::{actor, load, thing};

fn formatted(file: &str) -> String {
    let options = Options::new().with_dialect(Dialect::of_content(file.as_bytes()).unwrap());
    String::from_utf8(decorate::format_with(file.as_bytes(), &options).unwrap()).unwrap()
}

#[test]
fn columns_and_comments_line_up_under_each_label() {
    let before = "See:\n  TEST  AB 10 A_Look // one\n     TEST C 4 bright\tA_Chase   // two\n  // three\n  loop  \nPain: TEST   D -1";
    let after = "See:\n  TEST AB 10        A_Look  // one\n  TEST C   4 bright A_Chase // two\n  // three\n  loop\nPain: TEST D -1";
    let outside = "\u{feff}sound   Ouch {  lump  x  }  \n";
    for ending in ["\n", "\r\n"] {
        let file = |block| format!("{outside}{}", thing(block)).replace('\n', ending);
        assert_eq!(formatted(&file(before)), file(after));
    }
}

#[test]
fn a_function_moves_with_its_frame() {
    let before =
        "See:\n\tTEST A 1\n\tTEST B 1\n  TEST CD /* c */ 1 {\n    A_Log(\"a\n  b\");\n  }\n\tloop";
    let after = "See:\n\tTEST A  1\n\tTEST B  1\n\tTEST CD /* c */ 1 {\n\t  A_Log(\"a\n  b\");\n\t}\n\tloop";
    assert_eq!(formatted(&actor(before)), actor(after));
}

#[test]
fn a_syntax_error_stops_formatting() {
    assert!(decorate::format(thing("Spawn:\nTEST A 1;").as_bytes()).is_err());
}

#[test]
fn a_graph_has_each_link_and_keeps_text_as_text() {
    let block = "Spawn:\nTEST A 1 A_Jump(9, Death, \"\\N&\")\nloop\nDeath:\nTEST B 1\nstop";
    let dot = decorate::graph(load(thing(block)).tree.classes()).tree;
    for arrow in
        ["c0s0 -> c0s0 [label=\" loop\"]", "c0s0 -> c0s1 [style=dashed", "c0s1 -> \"c0 removed\""]
    {
        assert!(dot.contains(arrow), "{dot}");
    }
    assert!(dot.contains(r#"label="\\N&amp;?", fontcolor=red"#), "{dot}");
}
