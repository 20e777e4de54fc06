//! One value at a time, by a tree of closures.
//!
//! The indirect call is what costs. So constants, variables and scales get no closure of their own:
//! each closure is built for the kinds of its operands, and reads them in place.

use super::code::{Argument, Code};
use super::host::Host;
use super::operation::{Custom, Kernel, Operation, Runner, Scale};

/// Closures call and drop each other on the native stack, so a taller tree is not built.
const TALLEST: usize = 200;

/// What one evaluation reads.
pub(super) struct Context<'a> {
    pub values: &'a [f32],
    pub host: &'a mut dyn Host,
}

/// A value, or the way to get it.
pub(super) enum Operand {
    Constant(f32),
    Variable(usize),
    Closure(Closure),
    ScaledVariable(Scaled<usize>),
    ScaledClosure(Scaled<Closure>),
}

type Closure = Box<dyn Fn(&mut Context<'_>) -> f32 + Send + Sync>;

pub(super) struct Scaled<T>(T, Scale);

pub(super) trait Read: Send + Sync + 'static {
    fn read(&self, context: &mut Context<'_>) -> f32;
}

/// Runs `$body` with `$name` as the operand's own type, so that it is compiled once for each.
macro_rules! by_kind {
    ($operand:expr, $name:ident => $body:expr) => {
        match $operand {
            Operand::Constant($name) => $body,
            Operand::Variable($name) => $body,
            Operand::Closure($name) => $body,
            Operand::ScaledVariable($name) => $body,
            Operand::ScaledClosure($name) => $body,
        }
    };
}

impl Operand {
    /// The whole of `code`, unless its tree is too tall.
    pub fn new(code: &Code) -> Option<Self> {
        let mut registers: Vec<Option<(Self, usize)>> = (0..code.registers).map(|_| None).collect();
        for instruction in &code.instructions {
            let mut height = 0;
            let mut operands = instruction.arguments.iter().map(|&argument| {
                let (operand, below) = Self::take(argument, &mut registers);
                height = height.max(below + 1);
                operand
            });
            let operand = match instruction.operation {
                Operation::Scale(scale) => operands.next()?.scaled(scale),
                ref operation => Self::Closure(operation.run(Builder(&mut operands))),
            };
            if height > TALLEST {
                return None;
            }
            registers[instruction.target] = Some((operand, height));
        }
        let (result, _) = Self::take(code.result, &mut registers);
        Some(code.scale.into_iter().fold(result, Self::scaled))
    }

    fn take(argument: Argument, registers: &mut [Option<(Self, usize)>]) -> (Self, usize) {
        match argument {
            Argument::Constant(number) => (Self::Constant(number), 0),
            Argument::Variable(index) => (Self::Variable(index), 0),
            Argument::Register(register, _) => {
                registers[register].take().unwrap_or((Self::Constant(0.0), 0))
            }
        }
    }

    fn scaled(self, scale: Scale) -> Self {
        match self {
            Self::Constant(number) => Self::Constant(scale.apply(number)),
            Self::Variable(index) => Self::ScaledVariable(Scaled(index, scale)),
            Self::Closure(closure) => Self::ScaledClosure(Scaled(closure, scale)),
            Self::ScaledVariable(inner) => {
                Self::Closure(closure(move |context| scale.apply(inner.read(context))))
            }
            Self::ScaledClosure(inner) => {
                Self::Closure(closure(move |context| scale.apply(inner.read(context))))
            }
        }
    }
}

impl Read for Operand {
    #[inline(always)]
    fn read(&self, context: &mut Context<'_>) -> f32 {
        by_kind!(self, operand => operand.read(context))
    }
}

impl Read for f32 {
    #[inline(always)]
    fn read(&self, _: &mut Context<'_>) -> f32 {
        *self
    }
}

impl Read for usize {
    #[inline(always)]
    fn read(&self, context: &mut Context<'_>) -> f32 {
        context.values.get(*self).copied().unwrap_or_else(|| {
            std::hint::cold_path();
            0.0
        })
    }
}

impl Read for Closure {
    #[inline(always)]
    fn read(&self, context: &mut Context<'_>) -> f32 {
        self(context)
    }
}

impl<T: Read> Read for Scaled<T> {
    #[inline(always)]
    fn read(&self, context: &mut Context<'_>) -> f32 {
        let unscaled = self.0.read(context);
        self.1.apply(unscaled)
    }
}

fn closure(body: impl Fn(&mut Context<'_>) -> f32 + Send + Sync + 'static) -> Closure {
    Box::new(body)
}

/// Makes the closure of one operation over these operands.
struct Builder<'a>(&'a mut dyn Iterator<Item = Operand>);

impl Builder<'_> {
    fn operands<const N: usize>(self) -> [Operand; N] {
        std::array::from_fn(|_| self.0.next().unwrap_or(Operand::Constant(0.0)))
    }
}

impl Runner for Builder<'_> {
    type Output = Closure;

    fn unary(self, f: impl Fn(f32) -> f32 + Kernel) -> Closure {
        let [x] = self.operands();
        by_kind!(x, x => closure(move |context| f(x.read(context))))
    }

    fn binary(self, f: impl Fn(f32, f32) -> f32 + Kernel) -> Closure {
        let [a, b] = self.operands();
        by_kind!(a, a => by_kind!(b, b => closure(move |context| f(a.read(context), b.read(context)))))
    }

    fn ternary(self, f: impl Fn(f32, f32, f32) -> f32 + Kernel) -> Closure {
        match self.operands() {
            [x, Operand::Constant(a), Operand::Constant(b)] => {
                by_kind!(x, x => closure(move |context| f(x.read(context), a, b)))
            }
            [x, a, b] => {
                closure(move |context| f(x.read(context), a.read(context), b.read(context)))
            }
        }
    }

    fn hosted(self, f: impl Fn(&mut dyn Host, f32, f32) -> f32 + Kernel) -> Closure {
        let [a, b] = self.operands();
        closure(move |context| {
            let (a, b) = (a.read(context), b.read(context));
            f(context.host, a, b)
        })
    }

    fn custom(self, custom: &Custom) -> Closure {
        let (custom, operands) = (custom.clone(), self.0.collect::<Vec<_>>());
        closure(move |context| custom.call(|at| operands[at].read(context)))
    }
}
