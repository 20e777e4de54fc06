//! Looking up an action, a flag, a property or a constant, and saying why there is none.

use modlang_base::text::quoted;
use modlang_base::{Rule, Severity, Span, names};

use super::ActorChecker;
use crate::engine::{CONSTANTS, FLAGS, FUNCTIONS, Member, PROPERTIES};
use crate::load::hints::unproven;
use crate::read::body::MemberKind;
use crate::rules;

impl ActorChecker<'_, '_> {
    /// Whether the class has this built-in member, or may have it from an ancestor that is not known.
    pub fn has(&self, member: &Member) -> bool {
        member.ports.admit(self.class.within.port)
            && (self.class.has_unknown_ancestor() || self.class.descends_from(member.class))
    }

    /// Reports `name`, which the class does not have. `elsewhere` is a built-in member of that name.
    pub fn unknown(&mut self, kind: MemberKind, name: &str, span: Span, elsewhere: &[&Member]) {
        let (rule, sort): (&Rule, _) = match kind {
            MemberKind::Function => (&rules::UNKNOWN_ACTION, "action"),
            MemberKind::Flag => (&rules::UNKNOWN_FLAG, "flag"),
            MemberKind::Property => (&rules::UNKNOWN_PROPERTY, "property"),
            MemberKind::Value => (&rules::UNKNOWN_NAME, "constant or variable"),
        };
        if self.checker.report.is_full(rule, Some(&self.placed.file)) {
            return;
        }
        let (shown, owner, port) =
            (quoted(name), quoted(self.class.name()), self.class.within.port);
        let is_global =
            kind == MemberKind::Value && !name.to_ascii_lowercase().starts_with("user_");
        // A constant of the mod's own may have the name of one that some built-in class has.
        let elsewhere = if is_global && !self.sees_everything() { &[] } else { elsewhere };
        let in_port = elsewhere.iter().rfind(|member| member.ports.admit(port));
        let found = match (in_port, port) {
            (Some(member), _) => rule.at(
                span,
                format!(
                    "{owner} does not inherit from `{}`, so it has no {sort} {shown}",
                    member.class
                ),
            ),
            (None, Some(port)) if !elsewhere.is_empty() => rule
                .at(span, format!("{port} has no {sort} {shown}"))
                .with_help("another port has it"),
            (None, _) => {
                let near = self.near_member(kind, name);
                let is_certain =
                    !self.class.has_unknown_ancestor() && (!is_global || self.sees_everything());
                let found = rule.at(span, format!("{owner} has no {sort} {shown}"));
                if is_certain {
                    found.with_near_name(near)
                } else if near.as_ref().is_some_and(|near| is_typing_slip(name, near)) {
                    found.with_near_name(near).with_severity(Severity::Warning)
                } else {
                    let message = format!(
                        "the {sort} {shown} is not here, but may be in what was not supplied"
                    );
                    unproven(rule.at(span, message), near)
                }
            }
        };
        self.tell(if found.is_error() {
            found.with_label("the engine refuses to start")
        } else {
            found
        });
    }

    fn near_member(&mut self, kind: MemberKind, name: &str) -> Option<String> {
        let (class, port) = (self.class, self.class.within.port);
        // A flag may be written with its class before it.
        let (prefix, bare) = name.split_at(
            name.rfind('.').filter(|_| kind == MemberKind::Flag).map_or(0, |dot| dot + 1),
        );
        let near = self.checker.hints.nearest(bare, || {
            let built_in: Box<dyn Iterator<Item = &Member>> = match kind {
                MemberKind::Function => Box::new(FUNCTIONS.rows().map(|row| &row.member)),
                MemberKind::Property => Box::new(PROPERTIES.rows().map(|row| &row.member)),
                MemberKind::Flag => Box::new(FLAGS.rows()),
                MemberKind::Value => Box::new(CONSTANTS.rows()),
            };
            let built_in = built_in
                .filter(move |member| member.ports.admit(port))
                .map(|member| member.name as &str);
            let globals =
                class.within.constants.values().take_while(move |_| kind == MemberKind::Value);
            built_in.chain(class.declared(kind)).chain(globals.map(String::as_str))
        });
        near.map(|near| format!("{prefix}{near}"))
    }
}

/// Whether `name` is one slip from `near`, and not just another of a numbered series.
pub(super) fn is_typing_slip(name: &str, near: &str) -> bool {
    let letters =
        |name: &str| name.to_ascii_lowercase().replace(|own: char| own.is_ascii_digit(), "");
    name.len() > 5 && letters(name) != letters(near) && names::within(1, name, [near]).is_some()
}
