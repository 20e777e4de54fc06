//! The words of SNDINFO, TEXTURES and their like.

use logos::Logos;
use modlang_base::text::bom_len;
use modlang_base::{Source, Span};
use rustc_hash::FxHashSet;

use super::lumps::Lumps;
use crate::limits;
use crate::read::Name;
use crate::syntax::text::decode;
use crate::syntax::zdoom::lexer::comment;

#[derive(Logos)]
#[logos(skip r"[\x00-\x09\x0b- ,]+")]
#[logos(skip(r"(//|;)[^\n]*", allow_greedy = true))]
enum Lexeme {
    #[regex(r#"([^\x00- ,;"{}=/]|/[^\x00- ,;"{}=/*])+|[{}=/]"#)]
    Bare,
    #[regex(r#""[^"\n]*"?"#)]
    Quoted,
    #[token("/*", |lexer| { comment(lexer); })]
    Comment,
    #[token("\n")]
    Newline,
}

/// The words of each line of a script that has any.
pub(super) struct Script {
    pub file: Source,
    pub is_own: bool,
    pub lines: Vec<Vec<Name>>,
}

impl Script {
    /// Every script of this lower-case name, and those that they include.
    pub fn all(lumps: &Lumps<'_>, name: &str) -> Vec<Self> {
        let mut scripts: Vec<_> =
            lumps.scripts(name).map(|(lump, file)| Self::new(file, lump.is_own)).collect();
        let mut seen: FxHashSet<_> =
            scripts.iter().map(|script| script.file.name().to_owned()).collect();
        let mut asked = FxHashSet::default();
        let mut next = 0;
        while let Some(script) = scripts.get(next) {
            let includes =
                script.lines.iter().filter(|line| line[0].is("#include") || line[0].is("$include"));
            let included = includes
                .filter_map(|line| lumps.find(&line.get(1)?.text))
                .filter(|lump| asked.insert(&lump.path));
            let included = included.filter_map(|lump| Some((lumps.read(lump).ok()?, lump.is_own)));
            let new = included.filter(|(file, _)| seen.insert(file.name().into()));
            let new: Vec<_> = new.map(|(file, is_own)| Self::new(file, is_own)).collect();
            scripts.extend(new);
            next += 1;
        }
        scripts
    }

    pub fn words(&self) -> impl Iterator<Item = &Name> {
        self.lines.iter().flatten()
    }

    fn new(file: Source, is_own: bool) -> Self {
        let start = bom_len(file.bytes());
        let text = decode(&file.bytes()[start..file.bytes().len().min(limits::FILE_BYTES)]);
        let mut lines = vec![Vec::new()];
        for (lexeme, range) in Lexeme::lexer(&text).spanned() {
            let written = &text[range.clone()];
            let quote = usize::from(matches!(lexeme, Ok(Lexeme::Quoted)));
            if matches!(lexeme, Ok(Lexeme::Bare | Lexeme::Quoted)) {
                let word = written.trim_matches('"');
                let span = Span::new(0, word.len()).shifted(start + range.start + quote);
                lines.last_mut().into_iter().for_each(|line| line.push(Name::new(word, span)));
            } else if written.contains('\n') && lines.last().is_some_and(|line| !line.is_empty()) {
                lines.push(Vec::new());
            }
        }
        lines.pop_if(|line| line.is_empty());
        drop(text);
        Self { file, is_own, lines }
    }
}
