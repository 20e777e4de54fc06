//! What a Lua pattern costs to match. Lua's matcher backtracks and recurses where no hook can stop
//! it, so each search is first rehearsed here, step for step, against a budget.

/// Lua's matcher recurses on the native stack for each repetition and capture.
const DEPTH: usize = 200;

/// Which matches a function looks for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Search {
    /// `find` and `match`.
    First,
    /// `gsub`, with the steps that each replacement takes.
    Replace(u64),
    /// `gmatch`, for which `^` is no anchor.
    Each,
}

/// The steps that the search takes, or `None` if they are more than `budget`.
pub(super) fn cost(
    subject: &[u8],
    pattern: &[u8],
    start: usize,
    search: Search,
    budget: u64,
) -> Option<u64> {
    // Lua 5.1 reads a pattern as a C string.
    let pattern = pattern.split(|&byte| byte == 0).next().unwrap_or_default();
    let anchored = pattern.strip_prefix(b"^").filter(|_| search != Search::Each);
    let mut rehearsal = Rehearsal { subject, captures: Vec::new(), steps_left: budget };
    let mut at = start.min(subject.len());
    while at <= subject.len() {
        let end = rehearsal.matches(at, anchored.unwrap_or(pattern), 0).ok()?;
        rehearsal.captures.clear();
        if let (Some(_), Search::Replace(steps)) = (end, search) {
            rehearsal.spend(steps as usize).ok()?;
        }
        if anchored.is_some() || end.is_some() && search == Search::First {
            break;
        }
        at = end.unwrap_or(at).max(at + 1);
    }
    Some(budget - rehearsal.steps_left)
}

struct Rehearsal<'s> {
    subject: &'s [u8],
    /// The start of each capture, and its end once it is closed.
    captures: Vec<(usize, Option<usize>)>,
    steps_left: u64,
}

struct TooCostly;

/// Where the match ends, if there is one.
type Outcome = Result<Option<usize>, TooCostly>;

impl Rehearsal<'_> {
    fn matches(&mut self, mut at: usize, mut pattern: &[u8], depth: usize) -> Outcome {
        if depth > DEPTH {
            return Err(TooCostly);
        }
        loop {
            self.spend(1)?;
            let (next, rest) = match pattern {
                [] => return Ok(Some(at)),
                [b'$'] => return Ok((at == self.subject.len()).then_some(at)),
                [b'(', rest @ ..] => return self.open_capture(at, rest, depth),
                [b')', rest @ ..] => return self.close_capture(at, rest, depth),
                [b'%', b'b', open, close, rest @ ..] => (self.balanced(at, *open, *close)?, rest),
                [b'%', b'f', rest @ ..] => {
                    let (set, rest) = self.split_item(rest)?;
                    let holds = |at: Option<usize>| {
                        is_in(set, at.and_then(|at| self.subject.get(at)).map_or(0, |byte| *byte))
                    };
                    ((!holds(at.checked_sub(1)) && holds(Some(at))).then_some(at), rest)
                }
                [b'%', digit @ b'1'..=b'9', rest @ ..] => (self.again(at, digit - b'1')?, rest),
                _ => match self.split_item(pattern)? {
                    (item, [repeat @ (b'?' | b'*' | b'+' | b'-'), rest @ ..]) => {
                        return self.repeated(at, item, *repeat, rest, depth);
                    }
                    (item, rest) => (self.takes(at, item)?.then_some(at + 1), rest),
                },
            };
            let Some(next) = next else { return Ok(None) };
            (at, pattern) = (next, rest);
        }
    }

    fn repeated(
        &mut self,
        at: usize,
        item: &[u8],
        repeat: u8,
        rest: &[u8],
        depth: usize,
    ) -> Outcome {
        let mut end = at;
        if repeat == b'-' {
            loop {
                match self.matches(end, rest, depth + 1)? {
                    None if self.takes(end, item)? => end += 1,
                    outcome => return Ok(outcome),
                }
            }
        }
        while (repeat != b'?' || end == at) && self.takes(end, item)? {
            end += 1;
        }
        for end in (at + usize::from(repeat == b'+')..=end).rev() {
            if let Some(end) = self.matches(end, rest, depth + 1)? {
                return Ok(Some(end));
            }
        }
        Ok(None)
    }

    fn open_capture(&mut self, at: usize, rest: &[u8], depth: usize) -> Outcome {
        self.captures.push((at, None));
        let outcome = self.matches(at, rest, depth + 1);
        self.captures.pop();
        outcome
    }

    fn close_capture(&mut self, at: usize, rest: &[u8], depth: usize) -> Outcome {
        let Some(open) = self.captures.iter().rposition(|(_, end)| end.is_none()) else {
            return Ok(None);
        };
        self.captures[open].1 = Some(at);
        let outcome = self.matches(at, rest, depth + 1);
        self.captures[open].1 = None;
        outcome
    }

    /// `%bxy`
    fn balanced(&mut self, at: usize, open: u8, close: u8) -> Outcome {
        let Some(inside) = self.subject[at..].strip_prefix(&[open]) else { return Ok(None) };
        let mut depth = 1;
        let length = inside.iter().position(|&byte| {
            depth += if byte == close { -1 } else { i64::from(byte == open) };
            depth == 0
        });
        self.spend(length.unwrap_or(inside.len()))?;
        Ok(length.map(|length| at + length + 2))
    }

    /// `%1`
    fn again(&mut self, at: usize, capture: u8) -> Outcome {
        let Some(&(start, Some(end))) = self.captures.get(usize::from(capture)) else {
            return Ok(None);
        };
        self.spend(end - start)?;
        Ok(self.subject[at..].starts_with(&self.subject[start..end]).then_some(at + end - start))
    }

    /// The character, class or set that `pattern` starts with, and the rest.
    fn split_item<'p>(&mut self, pattern: &'p [u8]) -> Result<(&'p [u8], &'p [u8]), TooCostly> {
        let width = |at: usize| if pattern.get(at) == Some(&b'%') { 2 } else { 1 };
        let mut length = width(0);
        if pattern.starts_with(b"[") {
            length += usize::from(pattern.starts_with(b"[^"));
            length += width(length);
            while pattern.get(length).is_some_and(|&byte| byte != b']') {
                length += width(length);
            }
            length += 1;
        }
        self.spend(length / 4)?;
        Ok(pattern.split_at(length.min(pattern.len())))
    }

    fn takes(&mut self, at: usize, item: &[u8]) -> Result<bool, TooCostly> {
        self.spend(1 + item.len() / 4)?;
        Ok(self.subject.get(at).is_some_and(|&byte| is_in(item, byte)))
    }

    fn spend(&mut self, steps: usize) -> Result<(), TooCostly> {
        self.steps_left = self.steps_left.checked_sub(steps as u64).ok_or(TooCostly)?;
        Ok(())
    }
}

fn is_in(item: &[u8], byte: u8) -> bool {
    match item {
        [b'.'] => true,
        [b'%', class] => is_in_class(*class, byte),
        [b'[', b'^', set @ .., b']'] => !is_in_set(set, byte),
        [b'[', set @ .., b']'] => is_in_set(set, byte),
        _ => item == [byte],
    }
}

fn is_in_set(mut set: &[u8], byte: u8) -> bool {
    loop {
        let (is_found, rest) = match set {
            [] => return false,
            [b'%', class, rest @ ..] => (is_in_class(*class, byte), rest),
            [first, b'-', last, rest @ ..] => ((*first..=*last).contains(&byte), rest),
            [own, rest @ ..] => (*own == byte, rest),
        };
        if is_found {
            return true;
        }
        set = rest;
    }
}

fn is_in_class(class: u8, byte: u8) -> bool {
    let is_member = match class.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => matches!(byte, b' ' | b'\t'..=b'\r'),
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        b'z' => byte == 0,
        _ => return class == byte,
    };
    is_member != class.is_ascii_uppercase()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn the_rehearsal_ends_where_lua_does(
            subject in "[ab1 ()]{0,8}",
            pattern in r"((a|b|\.|%d|%S|\[a-b\]|\[\^a%s\]|\[\]a\])[-?*+]?|\(\.-\)|%1|%b\(\)|%f\[%w\]){0,4}\$?",
        ) {
            thread_local!(static FIND: (mlua::Lua, mlua::Function) = {
                let lua = mlua::Lua::new();
                let find = lua.load("string.find").eval().unwrap();
                (lua, find)
            });
            let found = FIND.with(|(_, find)| find.call((subject.as_str(), format!("^{pattern}"))));
            // Lua refuses a `%1` that has no capture.
            if let Ok::<(Option<usize>, Option<usize>), _>((_, end)) = found {
                let mut rehearsal =
                    Rehearsal { subject: subject.as_bytes(), captures: vec![], steps_left: u64::MAX };
                prop_assert_eq!(rehearsal.matches(0, pattern.as_bytes(), 0).ok(), Some(end));
            }
        }
    }
}
