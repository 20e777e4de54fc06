//! A change of braces as a finding with a fix.

use modlang_base::text::line_ending;
use modlang_base::{Diagnostic, Edit, Fix, Span};

use super::braces::Change;
use super::marks::{Kind, Marks, blanks_at, indent_at, line_start};
use crate::syntax::lexer::is_blank;

/// What to say in place of `found`, which is where the parser noticed.
pub(super) fn describe(marks: &Marks<'_>, change: Change, found: &Diagnostic) -> Diagnostic {
    let span = |index: usize| marks.list[index].span;
    let at =
        |place: Span, message: &str| found.rule.at(place, message).with_severity(found.severity);
    let (refined, title, edit) = match change {
        Change::Add { kind: Kind::Close, before, partner } => {
            let refined =
                at(span(before - 1), "a `}` is missing").with_label("most likely after this");
            let refined = match partner == before - 1 {
                true => refined,
                false => refined.with_related(span(partner), "this `{` is never closed"),
            };
            (refined, "add the `}`", closing(marks, before, partner))
        }
        Change::Add { before, partner, .. } => {
            let (place, label) = if before > 1 {
                (before - 1, "most likely after this")
            } else {
                (before, "most likely before this")
            };
            let refined = (at(span(place), "a `{` is missing").with_label(label))
                .with_related(span(partner), "this `}` has no block to close");
            (refined, "add the `{`", opening(marks, before, partner))
        }
        Change::Remove { kind: Kind::Open, brace } => (
            at(span(brace), "this `{` is never closed"),
            "remove the `{`",
            removal(marks.text, span(brace)),
        ),
        Change::Remove { brace, .. } => {
            let refined = match span(brace) == found.span {
                true => at(span(brace), "this `}` has no block to close"),
                false => at(span(brace), "this `}` closes its block too early")
                    .with_related(found.span, "so this one has none to close"),
            };
            (refined, "remove the `}`", removal(marks.text, span(brace)))
        }
    };
    refined
        .with_help("the place is a guess from the indentation")
        .with_fix(Fix::guess(title, [edit]))
}

fn closing(marks: &Marks<'_>, before: usize, open: usize) -> Edit {
    let (text, gap, opener) = (marks.text, marks.gap(before), marks.list[open]);
    let is_on_one_line = opener.line == marks.list[before - 1].line;
    if !marks.starts_line(before) || (is_on_one_line && open + 1 < before) {
        return Edit::insert(gap.start(), if gap.is_empty() { " } " } else { " }" });
    }
    // The comments that are further in than the block belong to it.
    let rest_of_line = text[gap.range()].split(|&byte| byte == b'\n').next().unwrap_or_default();
    let mut end = gap.start() + rest_of_line.strip_suffix(b"\r").unwrap_or(rest_of_line).len();
    for line in
        marks.lines_in_gap(before).filter(|line| !text[line.range()].trim_ascii().is_empty())
    {
        if indent_at(text, line.start()) <= opener.indent {
            break;
        }
        end = line.end();
    }
    Edit::insert(end, [line_ending(text).as_bytes(), indentation(text, opener.span), b"}"].concat())
}

fn opening(marks: &Marks<'_>, before: usize, close: usize) -> Edit {
    let (text, gap) = (marks.text, marks.gap(before));
    let has_key = matches!(marks.kind(before - 1), Kind::Operator | Kind::Scalar);
    if has_key || !marks.starts_line(before) {
        let is_tight = marks.kind(before - 1) == Kind::Operator && marks.gap(before - 1).is_empty();
        return Edit::insert(gap.start(), if is_tight { "{" } else { " {" });
    }
    if marks.list[before].line == marks.list[close].line {
        return Edit::insert(gap.end(), "{ ");
    }
    let line =
        [indentation(text, marks.list[close].span), b"{", line_ending(text).as_bytes()].concat();
    Edit::insert(line_start(text, gap.end()).max(gap.start()), line)
}

fn removal(text: &[u8], brace: Span) -> Edit {
    let start = line_start(text, brace.start());
    let after = brace.end() + blanks_at(text, brace.end()).len();
    let is_first = text[start..brace.start()].trim_ascii().is_empty();
    let line_end = [&b"\n"[..], b"\r\n"].into_iter().find(|end| text[after..].starts_with(end));
    match line_end {
        Some(line_end) if is_first => Edit::delete(Span::new(start, after + line_end.len())),
        Some(_) => Edit::delete(Span::new(
            start + text[start..brace.start()].trim_ascii_end().len(),
            after,
        )),
        None if is_first || is_blank(text[brace.start() - 1]) => {
            Edit::delete(Span::new(brace.start(), after))
        }
        None => Edit::replace(Span::new(brace.start(), after), " "),
    }
}

fn indentation(text: &[u8], on_line: Span) -> &[u8] {
    blanks_at(text, line_start(text, on_line.start()))
}
