//! One value at a time, by a chain of closures.
//!
//! Each closure does one instruction and ends by calling the next, which compiles to a jump. It is
//! built for the kinds of its operands. The results that wait to be used are its arguments, so they
//! stay in the processor's registers.

use super::code::{Argument, Code, Origin};
use super::host::Host;
use super::operation::{Custom, Kernel, Runner, Scale};

/// Closures drop each other on the native stack, and in a debug build they call each other there.
const LONGEST: usize = 256;

/// How many results can wait at once.
const WAITING: usize = 6;

pub(super) struct Chain {
    start: Start,
    scale: Scale,
}

enum Start {
    Variable(usize),
    Step(Step),
}

/// Takes the waiting results, latest first, and gives the result of the whole chain.
/// An array of them would be passed through memory.
type Step = Box<dyn Fn(f32, f32, f32, f32, f32, f32, &[f32], &mut dyn Host) -> f32 + Send + Sync>;

/// What a step takes its operands from.
struct Context<'a> {
    waiting: [f32; WAITING],
    values: &'a [f32],
}

#[derive(Clone, Copy)]
enum Operand {
    Constant(f32),
    Variable(Variable),
    Latest(Latest),
    ScaledVariable(Scaled<Variable>),
    ScaledLatest(Scaled<Latest>),
}

#[derive(Clone, Copy)]
struct Variable(usize);

/// The latest of the waiting results. So operands are taken from right to left.
#[derive(Clone, Copy)]
struct Latest;

#[derive(Clone, Copy)]
struct Scaled<T>(T, Scale);

trait Take {
    fn take(self, context: &mut Context<'_>) -> f32;
}

/// Makes the closure of one instruction.
struct Builder<'a> {
    arguments: &'a [Argument],
    next: Option<Step>,
}

/// Runs `$body` with `$name` as the operand's own type, so that it is compiled once for each.
macro_rules! by_kind {
    ($operand:expr, $name:ident => $body:expr) => {
        match $operand {
            Operand::Constant($name) => $body,
            Operand::Variable($name) => $body,
            Operand::Latest($name) => $body,
            Operand::ScaledVariable($name) => $body,
            Operand::ScaledLatest($name) => $body,
        }
    };
}

impl Chain {
    /// `None` if `code` is too large.
    pub fn new(code: &Code) -> Option<Self> {
        if code.instructions.len() > LONGEST || code.most_waiting() > WAITING {
            return None;
        }
        let steps = code.instructions.iter().rev().fold(None, |next, instruction| {
            Some(instruction.operation.run(Builder { arguments: &instruction.arguments, next }))
        });
        let start = match code.result.origin {
            Origin::Constant(number) => {
                Start::Step(Builder { arguments: &[], next: None }.step(move |_, _| number))
            }
            Origin::Variable(index) => Start::Variable(index),
            Origin::Register(..) => Start::Step(steps?),
        };
        Some(Self { start, scale: code.result.scale.unwrap_or(Scale::IDENTITY) })
    }

    #[inline(always)]
    pub fn run(&self, values: &[f32], host: &mut dyn Host) -> f32 {
        let unscaled = match &self.start {
            Start::Variable(index) => variable(values, *index),
            Start::Step(step) => step(0.0, 0.0, 0.0, 0.0, 0.0, 0.0, values, host),
        };
        let value = self.scale.apply(unscaled);
        if value.is_nan() {
            std::hint::cold_path();
            return f32::NAN;
        }
        value
    }
}

#[inline(always)]
fn variable(values: &[f32], index: usize) -> f32 {
    values.get(index).copied().unwrap_or_else(|| {
        std::hint::cold_path();
        0.0
    })
}

impl From<Argument> for Operand {
    fn from(argument: Argument) -> Self {
        match (argument.origin, argument.scale) {
            (Origin::Constant(number), _) => Self::Constant(number),
            (Origin::Variable(index), None) => Self::Variable(Variable(index)),
            (Origin::Variable(index), Some(scale)) => {
                Self::ScaledVariable(Scaled(Variable(index), scale))
            }
            (Origin::Register(..), None) => Self::Latest(Latest),
            (Origin::Register(..), Some(scale)) => Self::ScaledLatest(Scaled(Latest, scale)),
        }
    }
}

impl Take for Operand {
    #[inline(always)]
    fn take(self, context: &mut Context<'_>) -> f32 {
        by_kind!(self, operand => operand.take(context))
    }
}

impl Take for f32 {
    #[inline(always)]
    fn take(self, _: &mut Context<'_>) -> f32 {
        self
    }
}

impl Take for Variable {
    #[inline(always)]
    fn take(self, context: &mut Context<'_>) -> f32 {
        variable(context.values, self.0)
    }
}

impl Take for Latest {
    #[inline(always)]
    fn take(self, context: &mut Context<'_>) -> f32 {
        let [latest, b, c, d, e, f] = context.waiting;
        context.waiting = [b, c, d, e, f, f];
        latest
    }
}

impl<T: Take> Take for Scaled<T> {
    #[inline(always)]
    fn take(self, context: &mut Context<'_>) -> f32 {
        self.1.apply(self.0.take(context))
    }
}

#[inline(always)]
fn take_two(a: impl Take, b: impl Take, context: &mut Context<'_>) -> (f32, f32) {
    let b = b.take(context);
    (a.take(context), b)
}

impl Builder<'_> {
    fn operand(&self, at: usize) -> Operand {
        self.arguments.get(at).map_or(Operand::Constant(0.0), |&argument| argument.into())
    }

    fn step(
        self,
        work: impl Fn(&mut Context<'_>, &mut dyn Host) -> f32 + Send + Sync + 'static,
    ) -> Step {
        match self.next {
            None => Box::new(move |a, b, c, d, e, f, values, host| {
                work(&mut Context { waiting: [a, b, c, d, e, f], values }, host)
            }),
            Some(next) => Box::new(move |a, b, c, d, e, f, values, host| {
                let mut context = Context { waiting: [a, b, c, d, e, f], values };
                let result = work(&mut context, host);
                let [a, b, c, d, e, _] = context.waiting;
                next(result, a, b, c, d, e, values, host)
            }),
        }
    }
}

impl Runner for Builder<'_> {
    type Output = Step;

    fn unary(self, f: impl Fn(f32) -> f32 + Kernel) -> Step {
        by_kind!(self.operand(0), x => self.step(#[inline(always)] move |context, _| f(x.take(context))))
    }

    fn binary(self, f: impl Fn(f32, f32) -> f32 + Kernel) -> Step {
        by_kind!(self.operand(0), a => by_kind!(self.operand(1), b => self.step(
            #[inline(always)]
            move |context, _| {
                let (a, b) = take_two(a, b, context);
                f(a, b)
            }
        )))
    }

    fn ternary(self, f: impl Fn(f32, f32, f32) -> f32 + Kernel) -> Step {
        let [x, a, b] = [0, 1, 2].map(|at| self.operand(at));
        self.step(move |context, _| {
            let (a, b) = take_two(a, b, context);
            f(x.take(context), a, b)
        })
    }

    fn hosted(self, f: impl Fn(&mut dyn Host, f32, f32) -> f32 + Kernel) -> Step {
        let [a, b] = [0, 1].map(|at| self.operand(at));
        self.step(move |context, host| {
            let (a, b) = take_two(a, b, context);
            f(host, a, b)
        })
    }

    fn custom(self, custom: &Custom) -> Step {
        let operands: Vec<Operand> =
            self.arguments.iter().map(|&argument| argument.into()).collect();
        let custom = custom.clone();
        self.step(move |context, _| custom.call(|at| operands[at].take(context)))
    }
}
