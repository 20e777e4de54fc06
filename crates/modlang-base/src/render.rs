//! Diagnostics as a terminal shows them, drawn by ariadne.
//!
//! ariadne prints whole lines, takes only UTF-8, and has its own idea of where lines end. So it is
//! given a short, cleaned excerpt, and the true place is written into the excerpt's name.

use std::fmt::Write;
use std::ops::Range;

use ariadne::{Color, Config, Fmt, IndexType, ReportKind};

use crate::text::{is_steering, printable};
use crate::{Diagnostic, Safety, Severity, Source, Span};

/// How many bytes of a line are shown on each side of a place, and of the place itself.
const CONTEXT: usize = 100;

impl Diagnostic {
    /// The finding with excerpts, as plain text. Excerpts need the [`file`](Self::file).
    pub fn render(&self) -> String {
        self.draw(false)
    }

    /// The same as [`render`](Self::render), with ANSI colours.
    pub fn render_colored(&self) -> String {
        self.draw(true)
    }

    fn draw(&self, colored: bool) -> String {
        let color = match self.severity {
            Severity::Error => Color::Red,
            Severity::Warning => Color::Yellow,
            Severity::Note => Color::Cyan,
        };
        let heading = format!("{}[{}]", self.severity, self.code()).fg(colored.then_some(color));
        let mut out = format!("{heading}: {}\n", printable(&self.message));
        for excerpt in self.excerpts(color) {
            out += &excerpt.draw(colored);
        }
        let mut footer = |name: &str, text: &str| {
            let name = name.fg(colored.then_some(Color::Green));
            // Writing to a string cannot fail.
            let _ = writeln!(out, "  {name}: {}", printable(text));
        };
        if let Some(help) = &self.help {
            footer("help", help);
        }
        if let Some(fix) = &self.fix {
            footer(if fix.safety == Safety::Safe { "fix" } else { "unsafe fix" }, &fix.title);
        }
        out
    }

    /// One excerpt for each place, except that close neighbours on a line share one.
    fn excerpts(&self, color: Color) -> Vec<Excerpt<'_>> {
        let own = (self.file.as_ref(), self.span, self.label.as_deref().unwrap_or("here"), color);
        let related = self.related.iter().map(|label| {
            let file = label.file.as_ref().or(self.file.as_ref());
            (file, label.span, label.message.as_str(), Color::Blue)
        });
        let mut excerpts: Vec<Excerpt<'_>> = Vec::new();
        for (file, span, message, color) in std::iter::once(own).chain(related) {
            let Some(file) = file else { continue };
            let mark = Mark { span, message, color };
            let shares = |excerpt: &&mut Excerpt<'_>| {
                excerpt.file == file && excerpt.window.touches(span.start())
            };
            match excerpts.iter_mut().find(shares) {
                Some(excerpt) => excerpt.marks.push(mark),
                None => excerpts.push(Excerpt::around(file, mark)),
            }
        }
        excerpts
    }
}

struct Mark<'d> {
    span: Span,
    message: &'d str,
    color: Color,
}

/// Part of one line, with the places marked in it.
struct Excerpt<'d> {
    file: &'d Source,
    line: Span,
    window: Span,
    marks: Vec<Mark<'d>>,
}

impl<'d> Excerpt<'d> {
    fn around(file: &'d Source, mark: Mark<'d>) -> Self {
        let line = file.line(file.position(mark.span.start()).line).unwrap_or_default();
        let start = mark.span.start().clamp(line.start(), line.end());
        let end = (start + mark.span.len().min(CONTEXT) + CONTEXT).min(line.end());
        let window = Span::new(start.saturating_sub(CONTEXT).max(line.start()), end);
        Self { file, line, window, marks: vec![mark] }
    }

    fn draw(&self, colored: bool) -> String {
        let position = self.file.position(self.marks[0].span.start());
        let lead = if self.window.start() > self.line.start() { "…" } else { "" };
        // The last character also gives a mark at the end of the line something to stand under.
        let tail = if self.window.end() < self.line.end() { "…" } else { " " };
        let text = [lead, &self.shown(self.window.end()), tail].concat();

        let labels = self.marks.iter().map(|mark| {
            ariadne::Label::new(self.place(mark.span, lead.len(), &text))
                .with_message(printable(mark.message))
                .with_color(mark.color)
        });
        let config = Config::new().with_color(colored).with_index_type(IndexType::Byte);
        let report = ariadne::Report::build(ReportKind::Advice, 0..0).with_config(config);
        let source = ariadne::Source::from(&text);
        let mut drawn = Vec::new();
        // Writing to a vector cannot fail.
        let _ = report.with_labels(labels).finish().write(source, &mut drawn);

        let name = format!("{}:{position}", printable(self.file.name()));
        renumber(&String::from_utf8_lossy(&drawn), &name, position.line)
    }

    /// Where `span` lies in the shown `text`: at least one whole character.
    fn place(&self, span: Span, lead: usize, text: &str) -> Range<usize> {
        let offset = |offset: usize| lead + self.shown(offset.min(self.window.end())).len();
        let start = text.floor_char_boundary(offset(span.start()).min(text.len() - 1));
        start..text.ceil_char_boundary(offset(span.end()).max(start + 1))
    }

    /// The window's text up to `end`, with nothing in it that a terminal would act on.
    fn shown(&self, end: usize) -> String {
        let harmless =
            |c| if c != '\t' && is_steering(c) { char::REPLACEMENT_CHARACTER } else { c };
        self.file.text(Span::new(self.window.start(), end)).chars().map(harmless).collect()
    }
}

/// Gives ariadne's drawing of line 1 of an unknown file its true `name` and line `number`. Its own
/// line offset does not reach the margin.
fn renumber(drawn: &str, name: &str, number: usize) -> String {
    let number = number.to_string();
    // The margin has room for two digits.
    let padding = " ".repeat(number.len().saturating_sub(2));
    let mut out = String::new();
    for (index, line) in drawn.lines().skip(1).enumerate() {
        let line = match index {
            0 => format!("{padding}{}", line.replacen("<unknown>:1:1", name, 1)),
            2 => line.replacen(' ', "", 1).replacen("1 │", &format!("{number:>2} │"), 1),
            _ => format!("{padding}{line}"),
        };
        out = out + line.trim_end() + "\n";
    }
    out
}
