//! Collecting and rendering findings.

use modlang_base::report::{FINDINGS_LIMIT, Report};
use modlang_base::{Severity, Span};

modlang_base::rules! {
    /// A word is
    /// wrong.
    ///
    /// The game stops.
    WRONG = Error "test/wrong" { path: "a.txt", bad: "wrong", good: "right" }
}

#[test]
fn a_doc_comment_is_the_page() {
    assert_eq!(ALL[0].summary(), "A word is wrong.");
    assert_eq!(ALL[0].page(), "A word is\nwrong.\n\nThe game stops.");
}

#[test]
fn a_flood_of_notes_is_cut_and_hides_no_error() {
    let mut report = Report::new();
    report.extend((0..5000).map(|at| WRONG.at(Span::at(at), "x").with_severity(Severity::Note)));
    report.push(WRONG.at(Span::at(0), "the error"));
    let found = report.into_diagnostics();
    assert_eq!(found.len(), FINDINGS_LIMIT + 2);
    assert!(found[FINDINGS_LIMIT].message.contains("limit of 1000"));
    assert!(found[FINDINGS_LIMIT].is_cutoff && !found[0].is_cutoff);
    assert_eq!(found[FINDINGS_LIMIT + 1].message, "the error");
}

#[test]
fn a_place_that_is_reached_again_is_reported_once() {
    let [a, b] = ["a.txt", "b.txt"].map(|path| modlang_base::Source::new(path, "wrong"));
    let mut report = Report::new();
    for (file, at, message) in [(&a, 0, "first"), (&a, 0, "again"), (&a, 1, "later"), (&b, 0, "b")]
    {
        report.push_once(WRONG.at(Span::at(at), message).in_file(file));
    }
    let messages: Vec<_> = report.diagnostics().iter().map(|found| &found.message).collect();
    assert_eq!(messages, ["first", "later", "b"]);
}

#[cfg(feature = "render")]
mod rendered {
    use modlang_base::Source;

    use super::*;

    #[test]
    fn shows_the_true_place_and_a_clean_excerpt() {
        let file = Source::new("a.txt", "\u{feff}one\r\né \x1b wrold\r\n");
        let found = WRONG.at(Span::new(13, 18), "no such word").with_near_name(Some("world"));
        let expected = "\
error[test/wrong]: no such word
   ╭─[ a.txt:2:5 ]
   │
 2 │ é \u{fffd} wrold
   │     ──┬──
   │       ╰──── here
───╯
  help: did you mean `world`?
  unsafe fix: write `world`
";
        assert_eq!(found.in_file(&file).render(), expected);
    }

    #[test]
    fn the_margin_has_the_true_line_number() {
        for line in [1, 12, 462, 10_000] {
            let file = Source::new("a.txt", "\n".repeat(line - 1) + "wrong");
            let found = WRONG.at(Span::at(line - 1), "x").in_file(&file);
            for shown in [found.render(), found.render_colored()] {
                assert!(shown.contains(&format!("{line} │")), "{shown}");
            }
        }
    }

    #[test]
    fn clips_a_huge_line() {
        let file = Source::new("a.txt", "é".repeat(1_000_000));
        let shown = WRONG.at(Span::new(1_000_000, 1_900_000), "x").in_file(&file).render();
        assert!(shown.contains("a.txt:1:500001") && shown.len() < 3000, "{shown}");
    }

    #[test]
    fn survives_every_span() {
        for bytes in [&b""[..], b"\xef\xbb\xbf", b"\xc3\xa9\r\n\xff\xe2\x80\xa8\t\r"] {
            let file = Source::new("a.txt", bytes);
            for (start, end) in (0..12).flat_map(|start| (0..12).map(move |end| (start, end))) {
                let found = WRONG.at(Span::new(start, end), "x").with_related(Span::at(end), "y");
                let shown = found.in_file(&file).render_colored();
                assert!(shown.contains("a.txt:") && shown.contains("here"), "{shown}");
            }
        }
    }
}
