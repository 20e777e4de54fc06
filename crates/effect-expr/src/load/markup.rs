//! Tags to a tree of elements.

use modlang_base::report::Report;
use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Edit, Fix, Span, names};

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
struct Open<'t>(Vec<Element<'t>>);

impl<'t> Element<'t> {
    pub fn name(&self) -> &'t str {
        self.tag.name.text
    }
}

/// The outermost elements, or the error for nesting that is too deep.
pub(super) fn elements<'t>(
    text: &'t str,
    report: &mut Report,
) -> Result<Vec<Element<'t>>, Box<Diagnostic>> {
    let mut tags = Tags::new(text);
    let mut open = Open(vec![Element::default()]);
    while let Some(item) = tags.next(report) {
        match item {
            Item::Start(tag) if open.0.len() > limits::ELEMENT_DEPTH => {
                let message =
                    format!("elements nest deeper than the limit of {}", limits::ELEMENT_DEPTH);
                return Err(rules::LIMIT.at(tag.name.span, message).into());
            }
            Item::Start(tag) if tag.is_empty => {
                open.innermost().children.push(Element { tag, ..Element::default() })
            }
            Item::Start(tag) => open.0.push(Element { tag, ..Element::default() }),
            Item::End(name) => open.close(name, report),
            Item::Text(text) => drop(open.innermost().text.get_or_insert(text)),
        }
    }
    open.abandon_down_to(1, report);
    Ok(open.0.swap_remove(0).children)
}

impl<'t> Open<'t> {
    fn innermost(&mut self) -> &mut Element<'t> {
        let last = self.0.len() - 1;
        &mut self.0[last]
    }

    fn close(&mut self, name: Slice<'t>, report: &mut Report) {
        let innermost = self.innermost().name();
        match self.0[1..].iter().rposition(|element| element.name() == name.text) {
            Some(depth) => self.abandon_down_to(depth + 2, report),
            None => {
                let message = format!("no element {} is open here", quoted(name.text));
                let near = names::nearest(name.text, [innermost]).filter(|_| self.0.len() > 1);
                report.push(rules::MARKUP.at(name.span, message).with_near_name(near));
                if near.is_none() {
                    return;
                }
            }
        }
        let closed = self.0.pop().map(|element| Element { end_name: Some(name.span), ..element });
        self.innermost().children.extend(closed);
    }

    /// Ends elements that have no end tag. What one of them cannot hold was meant to follow it.
    fn abandon_down_to(&mut self, depth: usize, report: &mut Report) {
        while self.0.len() > depth
            && let Some(mut element) = self.0.pop()
        {
            let own = element
                .children
                .iter()
                .take_while(|child| schema::can_hold(element.name(), child.name()));
            let following = element.children.split_off(own.count());
            report.push(never_closed(&element));
            self.innermost().children.extend([element].into_iter().chain(following));
        }
    }
}

fn never_closed(element: &Element<'_>) -> Diagnostic {
    let StartTag { name, span, .. } = element.tag;
    let found = rules::MARKUP.at(name.span, format!("this {} is never closed", quoted(name.text)));
    if element.children.is_empty() && element.text.is_none() && element.tag.is_ended {
        let slash = Edit::replace(Span::new(span.end() - 1, span.end()), "/>");
        return found
            .with_help("end the tag with `/>`")
            .with_fix(Fix::guess("end it with `/>`", [slash]));
    }
    found.with_help(format!("add {} after its content", quoted(&format!("</{}>", name.text))))
}
