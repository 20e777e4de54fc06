//! What compiling Lua code will cost. No hook runs inside the compiler, so it is paid for beforehand.

use super::lexer::{self, Token};

/// The steps that compiling `code` counts for.
pub(super) fn cost(code: &[u8]) -> u64 {
    // For each `elseif` and `break`, and for each `and` and `or` of one expression, the compiler
    // walks a list of the earlier ones.
    let (mut jumps, mut walked) = (0_u64, 0_u64);
    let mut operators = 0_u64;
    // For each open bracket or block, the operators before it, and whether its own join them.
    let mut outer = Vec::new();
    let mut previous = Token::Other;
    for (token, _) in lexer::tokens(code) {
        match token {
            Token::Jump => jumps += 1,
            Token::Logical => {
                walked += operators;
                operators += 1;
            }
            Token::OpenParenthesis | Token::OpenBrace | Token::OpenBracket | Token::OpenBlock => {
                let is_call = matches!(previous, Token::Name | Token::Close | Token::String);
                outer.push((
                    std::mem::take(&mut operators),
                    token == Token::OpenParenthesis && !is_call,
                ));
            }
            Token::Close | Token::CloseBlock => {
                let (before, joins) = outer.pop().unwrap_or_default();
                operators = before + if joins { operators } else { 0 };
            }
            Token::Separator | Token::Assign => operators = 0,
            _ => {}
        }
        previous = token;
    }
    code.len() as u64 / 2 + jumps * jumps / 16 + walked
}
