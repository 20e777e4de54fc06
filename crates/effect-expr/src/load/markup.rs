//! Tags to a tree of elements.

use modlang_base::report::Report;
use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Edit, Fix, Severity, Span, names};

use super::schema;
use super::tags::{Item, Slice, StartTag, Tags};
use crate::{limits, rules};

#[derive(Debug, Default)]
pub(super) struct Element<'t> {
    pub tag: StartTag<'t>,
    pub children: Vec<Element<'t>>,
    /// The first text directly inside it.
    pub text: Option<Slice<'t>>,
    /// The name in its end tag.
    pub end_name: Option<Span>,
}

/// The elements that are open, outermost first. The first stands for the file.
struct Open<'t> {
    elements: Vec<Element<'t>>,
    /// That of a start or an end tag with no partner.
    severity: Severity,
}

impl<'t> Element<'t> {
    pub fn name(&self) -> &'t str {
        self.tag.name.text
    }
}

/// The outermost elements, or the error for nesting that is too deep.
///
/// If the text `has_gaps`, a tag's partner may lie in one.
pub(super) fn elements<'t>(
    text: &'t str,
    has_gaps: bool,
    report: &mut Report,
) -> Result<Vec<Element<'t>>, Box<Diagnostic>> {
    let severity = if has_gaps { Severity::Note } else { Severity::Error };
    let mut tags = Tags::new(text);
    let mut open = Open { elements: vec![Element::default()], severity };
    while let Some(item) = tags.next(report) {
        match item {
            Item::Start(tag) if open.elements.len() > limits::ELEMENT_DEPTH => {
                let message =
                    format!("elements nest deeper than the limit of {}", limits::ELEMENT_DEPTH);
                return Err(rules::LIMIT.at(tag.name.span, message).into());
            }
            Item::Start(tag) if tag.is_empty => {
                open.innermost().children.push(Element { tag, ..Element::default() })
            }
            Item::Start(tag) => open.elements.push(Element { tag, ..Element::default() }),
            Item::End(name) => open.close(name, report),
            Item::Text(text) => drop(open.innermost().text.get_or_insert(text)),
        }
    }
    open.abandon_down_to(1, report);
    Ok(open.elements.swap_remove(0).children)
}

impl<'t> Open<'t> {
    fn innermost(&mut self) -> &mut Element<'t> {
        let last = self.elements.len() - 1;
        &mut self.elements[last]
    }

    fn close(&mut self, name: Slice<'t>, report: &mut Report) {
        let innermost = self.innermost().name();
        match self.elements[1..].iter().rposition(|element| element.name() == name.text) {
            Some(depth) => self.abandon_down_to(depth + 2, report),
            None => {
                let message = format!("no element {} is open here", quoted(name.text));
                let near =
                    names::nearest(name.text, [innermost]).filter(|_| self.elements.len() > 1);
                let found = rules::MARKUP.at(name.span, message).with_severity(self.severity);
                report.push(found.with_near_name(near));
                if near.is_none() {
                    return;
                }
            }
        }
        let closed =
            self.elements.pop().map(|element| Element { end_name: Some(name.span), ..element });
        self.innermost().children.extend(closed);
    }

    /// Ends elements that have no end tag. What one of them cannot hold was meant to follow it.
    fn abandon_down_to(&mut self, depth: usize, report: &mut Report) {
        while self.elements.len() > depth
            && let Some(mut element) = self.elements.pop()
        {
            let own = element
                .children
                .iter()
                .take_while(|child| schema::can_hold(element.name(), child.name()));
            let following = element.children.split_off(own.count());
            report.push(never_closed(&element).with_severity(self.severity));
            self.innermost().children.extend([element].into_iter().chain(following));
        }
    }
}

fn never_closed(element: &Element<'_>) -> Diagnostic {
    let StartTag { name, span, .. } = element.tag;
    let found = rules::MARKUP.at(name.span, format!("this {} is never closed", quoted(name.text)));
    let is_bare = element.children.is_empty() && element.text.is_none();
    if is_bare && element.tag.is_ended && !matches!(name.text, "effect" | "sprite") {
        let slash = Edit::replace(Span::new(span.end() - 1, span.end()), "/>");
        return found
            .with_help("end the tag with `/>`")
            .with_fix(Fix::guess("end it with `/>`", [slash]));
    }
    found.with_help(format!("add {} after its content", quoted(&format!("</{}>", name.text))))
}
