//! Text that parses, but that one game reads otherwise than it looks.

use modlang_base::report::Report;
use modlang_base::text::{bom_len, line_ending, quoted};
use modlang_base::{Diagnostic, Edit, Encoding, Fix, Severity, Span, paths};

use crate::profile::{Profile, Role};
use crate::{Fixed, Game, Item, Operator, Script, rules};
use clausewitz_syntax::internal::{Token, Tokens};

const HOI4_STRING_BYTES: usize = 255;
const DECIMALS: usize = 5;

pub(super) fn check(script: &Script, game: Game) -> Vec<Diagnostic> {
    let (file, root) = (script.source(), script.root());
    let (text, role) = (file.bytes(), Profile::of(Some(game)).role(file.path()));
    let is_script = paths::has_extension(file.path(), "txt")
        && paths::under("common/defines", file.path()).is_none();
    let mut seeks_bad_text = file.encoding() == Encoding::Utf8 && str::from_utf8(text).is_err();
    let (mut report, mut last) = (Report::new(), None);
    for (token, span) in Tokens::new(text, root.span().start().max(bom_len(text)), Some(game)) {
        let bytes = &text[span.range()];
        match token {
            Token::Comment => continue,
            Token::Operator(operator) if is_script => {
                report.extend(foreign_operator(operator, span, game))
            }
            Token::String(true)
                if game == Game::Hoi4 && is_script && bytes.len() - 2 > HOI4_STRING_BYTES =>
            {
                let message = format!(
                    "this string is longer than the {HOI4_STRING_BYTES} bytes that the game reads"
                );
                report.push(
                    rules::LONG_STRING
                        .at(span, message)
                        .with_help("shorten it, or move it to localisation"),
                );
            }
            Token::Word if game.is_newer() && is_script && is_too_precise(bytes) => {
                let message = format!("a number with more than {DECIMALS} decimals is read as 0");
                report.push(rules::TOO_MANY_DECIMALS.at(span, message).with_help("round it"));
            }
            _ => {}
        }
        if seeks_bad_text && str::from_utf8(bytes).is_err() {
            seeks_bad_text = false;
            let found =
                rules::NOT_UTF8.at(span, "this text is not UTF-8, in which the game reads it");
            report.push(found.with_help("save the file as UTF-8"));
        }
        last = Some((token, span));
    }
    if game == Game::Stellaris && is_script && role != Role::InlineScript {
        report.extend(last.and_then(|last| ending(script, role, last)));
    }
    report.into_diagnostics().into_iter().map(|found| found.in_file(file)).collect()
}

fn is_too_precise(word: &[u8]) -> bool {
    word.iter()
        .rposition(|&byte| byte == b'.')
        .is_some_and(|point| word.len() - point - 1 > DECIMALS)
        && Fixed::parse(word).is_some()
}

fn foreign_operator(operator: Operator, span: Span, game: Game) -> Option<Diagnostic> {
    let found =
        || rules::FOREIGN_OPERATOR.at(span, format!("this game has no operator `{operator}`"));
    match (operator, game) {
        (Operator::Exact, Game::Stellaris) => Some(
            found()
                .with_help("write `=`")
                .with_fix(Fix::safe("write `=`", [Edit::replace(span, "=")])),
        ),
        (Operator::Exists, Game::Stellaris) => {
            Some(found().with_help("write `link? = { }`, or test `exists = link` first"))
        }
        (Operator::Exists, Game::Eu4 | Game::Hoi4 | Game::Ck2 | Game::Vic2) => Some(
            found()
                .with_severity(Severity::Warning)
                .with_help("test that the scope exists, and write `=`"),
        ),
        _ => None,
    }
}

/// Stellaris's reader looks one token ahead, and stumbles where there is none.
fn ending(script: &Script, role: Role, (token, span): (Token, Span)) -> Option<Diagnostic> {
    let (file, text) = (script.source(), script.source().bytes());
    let word = &text[span.range()];
    if token == Token::Word
        && word.starts_with(b"@[")
        && word.iter().any(u8::is_ascii_whitespace)
        && role != Role::Variables
    {
        let found = rules::FILE_ENDING
            .at(span, "math with blanks in it as the last value of a file hangs the game");
        return Some(found.with_severity(Severity::Error).with_help("put another entry after it"));
    }
    if token == Token::Word && span.end() == text.len() {
        let message =
            format!("the game may lose {}, since no blank follows it", quoted(&file.text(span)));
        let fix = Fix::safe("end the line", [Edit::insert(span.end(), line_ending(text))]);
        return Some(
            rules::FILE_ENDING
                .at(span, message)
                .with_help("end the file with a line break")
                .with_fix(fix),
        );
    }
    let mut entries = script.root().items().filter_map(|item| match item {
        Item::Entry(entry) => Some((entry.key().bytes().starts_with(b"@"), entry)),
        _ => None,
    });
    entries.find(|(is_variable, _)| !is_variable).filter(|_| role != Role::Variables)?;
    let (_, last) = entries
        .last()
        .filter(|&(is_variable, last)| is_variable && last.span().end() == span.end())?;
    let message = "after a variable at the end of a file, the game reads the key before it again";
    Some(
        rules::FILE_ENDING
            .at(last.span(), message)
            .with_help("move it up, or remove it: nothing can use it here"),
    )
}
