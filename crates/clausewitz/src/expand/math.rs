//! Inline math, once its names are replaced and its blanks removed.

use chumsky::prelude::*;

use crate::Fixed;
use crate::limits::MATH_NESTING;

/// What came of some math.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Solution {
    pub value: Fixed,
    pub divides_by_zero: bool,
    pub takes_remainder_of_zero: bool,
    /// A minus before a bracket was dropped with it.
    pub drops_minus: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unsolvable {
    Syntax,
    TooDeep,
}

/// Whose arithmetic to follow.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Arithmetic {
    /// Literals pass through single precision, and a minus sign belongs to a literal.
    Stellaris,
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Token {
    Number(Fixed),
    Plus,
    Minus,
    Times,
    Over,
    Remainder,
    Open,
    Close,
    OpenBar,
    CloseBar,
}

/// A bracket or bar that is open.
#[derive(Clone, Copy, PartialEq)]
enum Group {
    Bracket,
    DroppedBracket,
    Bar,
}

pub(super) fn solve(text: &str, arithmetic: Arithmetic) -> Result<Solution, Unsolvable> {
    let (tokens, drops_minus) = tokens(text, arithmetic)?;
    let solution = sum().parse(&tokens).into_result().map_err(|_| Unsolvable::Syntax)?;
    Ok(Solution { drops_minus, ..solution })
}

/// A literal as Stellaris reads it.
pub(super) fn single_precision(text: &str) -> Option<Fixed> {
    Fixed::parse(text)?;
    Some(Fixed::from_raw((text.parse::<f32>().ok()? * 100_000.0 + 0.5).floor() as i64))
}

/// `sum := product (("+" | "-") product)*`
fn sum<'t>() -> impl Parser<'t, &'t [Token], Solution> {
    recursive(|sum| {
        let operand = operand(sum);
        let product = operand.clone().foldl(
            one_of([Token::Times, Token::Over, Token::Remainder]).then(operand).repeated(),
            Solution::apply,
        );
        let term = one_of([Token::Plus, Token::Minus]).then(product.clone());
        product.foldl(term.repeated(), Solution::apply)
    })
}

/// `operand := "-"* (number | "(" sum ")" | "|" sum "|")`
fn operand<'t>(
    sum: impl Parser<'t, &'t [Token], Solution> + Clone,
) -> impl Parser<'t, &'t [Token], Solution> + Clone {
    let number = select! { Token::Number(value) => Solution { value, ..Solution::default() } };
    let bracketed = sum.clone().delimited_by(just(Token::Open), just(Token::Close));
    let absolute = (sum.delimited_by(just(Token::OpenBar), just(Token::CloseBar)))
        .map(|inner| Solution { value: inner.value.abs(), ..inner });
    just(Token::Minus).repeated().foldr(choice((number, bracketed, absolute)), |_, inner| {
        Solution { value: -inner.value, ..inner }
    })
}

impl Solution {
    fn apply(self, (operator, right): (Token, Self)) -> Self {
        let by_zero = |which| operator == which && right.value == Fixed::ZERO;
        Self {
            value: match operator {
                Token::Plus => self.value + right.value,
                Token::Minus => self.value - right.value,
                Token::Times => self.value * right.value,
                Token::Over => self.value / right.value,
                _ => self.value.checked_rem(right.value).unwrap_or_default(),
            },
            divides_by_zero: self.divides_by_zero || right.divides_by_zero || by_zero(Token::Over),
            takes_remainder_of_zero: self.takes_remainder_of_zero
                || right.takes_remainder_of_zero
                || by_zero(Token::Remainder),
            drops_minus: false,
        }
    }
}

/// What a minus or a bar means depends on what came before, so this is no job for a generated lexer.
fn tokens(text: &str, arithmetic: Arithmetic) -> Result<(Vec<Token>, bool), Unsolvable> {
    let is_digit = |byte: &u8| byte.is_ascii_digit() || *byte == b'.';
    let (mut tokens, mut groups, mut drops_minus) = (Vec::new(), Vec::new(), false);
    let (bytes, mut at) = (text.as_bytes(), 0);
    while let Some(&byte) = bytes.get(at) {
        let wants_operand =
            !matches!(tokens.last(), Some(Token::Number(_) | Token::Close | Token::CloseBar));
        let (start, next) = (at, bytes.get(at + 1));
        at += 1;
        let is_sign = byte == b'-' && wants_operand;
        let token = match byte {
            _ if is_digit(&byte) || is_sign && next.is_some_and(is_digit) => {
                at += bytes[at..].iter().take_while(|byte| is_digit(byte)).count();
                let number = match arithmetic {
                    Arithmetic::Stellaris => single_precision(&text[start..at]),
                    Arithmetic::Exact => Fixed::parse(&text[start..at]),
                };
                Token::Number(number.ok_or(Unsolvable::Syntax)?)
            }
            // The engine drops the next character too, which is what makes `--2` come out right.
            b'-' if is_sign && arithmetic == Arithmetic::Stellaris => {
                at += 1;
                if next == Some(&b'(') {
                    groups.push(Group::DroppedBracket);
                    drops_minus = true;
                }
                continue;
            }
            b'+' => Token::Plus,
            b'-' => Token::Minus,
            b'*' => Token::Times,
            b'/' => Token::Over,
            b'%' => Token::Remainder,
            b'(' => {
                groups.push(Group::Bracket);
                Token::Open
            }
            b')' if groups.pop() == Some(Group::DroppedBracket) => continue,
            b')' => Token::Close,
            b'|' if groups.pop_if(|group| *group == Group::Bar).is_some() => Token::CloseBar,
            b'|' => {
                groups.push(Group::Bar);
                Token::OpenBar
            }
            _ => return Err(Unsolvable::Syntax),
        };
        if groups.len() > MATH_NESTING {
            return Err(Unsolvable::TooDeep);
        }
        tokens.push(token);
    }
    Ok((tokens, drops_minus))
}
