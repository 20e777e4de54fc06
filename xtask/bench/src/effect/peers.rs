//! The same expression for fasteval and exmex, in the form that each runs fastest.

use std::cell::Cell;

use anyhow::Result;
use exmex::{BinOp, Express, FlatEx, MakeOperators, Operator};
use fasteval::{Compiler, Evaler, Instruction, Slab};
use modlang::effect_expr::{Expression, NodeKind};

/// Compiled, and reading its variables through pointers.
pub struct Fasteval {
    text: String,
    slab: Slab,
    compiled: Instruction,
    values: Box<[Cell<f64>]>,
}

pub struct Exmex {
    text: String,
    flat: FlatEx<f32, Operators>,
}

#[derive(Clone, Debug)]
struct Operators;

#[derive(Clone, Copy, PartialEq)]
enum Peer {
    Fasteval,
    Exmex,
}

impl Fasteval {
    pub fn new(expression: &Expression, variables: &[&str]) -> Result<Self> {
        let values: Box<[_]> = variables.iter().map(|_| Cell::new(0.0)).collect();
        let mut slab = Slab::with_capacity(256);
        for (name, value) in variables.iter().zip(&values) {
            // SAFETY: the cells are on the heap, and live as long as the slab that points at them.
            #[expect(unsafe_code, reason = "this is fasteval's fastest setting")]
            unsafe {
                slab.ps.add_unsafe_var((*name).into(), &*value.as_ptr())
            };
        }
        let text = Peer::Fasteval.translate(expression, expression.nodes().len() - 1);
        let mut peer = Self { text, slab, compiled: Instruction::IConst(0.0), values };
        peer.compile()?;
        Ok(peer)
    }

    /// Parses and compiles into the same slab again.
    pub fn compile(&mut self) -> Result<()> {
        self.slab.clear();
        let parsed = fasteval::Parser::new().parse(&self.text, &mut self.slab.ps)?;
        self.compiled = parsed.from(&self.slab.ps).compile(&self.slab.ps, &mut self.slab.cs);
        Ok(())
    }

    #[inline]
    pub fn eval(&self, values: &[f32]) -> Result<f32, fasteval::Error> {
        self.values.iter().zip(values).for_each(|(cell, &value)| cell.set(value.into()));
        let mut functions = |_: &str, arguments: Vec<f64>| Some(rand(arguments[0] as f32).into());
        Ok(self.compiled.eval(&self.slab, &mut functions)? as f32)
    }
}

impl Exmex {
    pub fn new(expression: &Expression) -> Result<Self> {
        let text = Peer::Exmex.translate(expression, expression.nodes().len() - 1);
        Ok(Self { flat: FlatEx::parse(&text)?, text })
    }

    pub fn compile(&mut self) -> Result<()> {
        self.flat = FlatEx::parse(&self.text)?;
        Ok(())
    }

    /// `values` are in the order of their names.
    #[inline]
    pub fn eval(&self, values: &[f32]) -> exmex::ExResult<f32> {
        self.flat.eval(values)
    }
}

impl MakeOperators<f32> for Operators {
    fn make<'a>() -> Vec<Operator<'a, f32>> {
        let binary = |prio, apply| BinOp { apply, prio, is_commutative: false };
        vec![
            Operator::make_bin_unary("+", binary(0, |a, b| a + b), |x| x),
            Operator::make_bin_unary("-", binary(0, |a, b| a - b), |x| -x),
            Operator::make_bin("*", binary(1, |a, b| a * b)),
            Operator::make_bin("/", binary(1, |a, b| a / b)),
            Operator::make_bin("%", binary(2, |a, b| a % b)),
            Operator::make_bin("^", binary(2, f32::powf)),
            Operator::make_bin("min", binary(2, f32::min)),
            Operator::make_bin("max", binary(2, f32::max)),
            Operator::make_unary("sin", f32::sin),
            Operator::make_unary("cos", f32::cos),
            Operator::make_unary("abs", f32::abs),
            Operator::make_unary("ceil", f32::ceil),
            Operator::make_unary("floor", f32::floor),
            Operator::make_unary("log", f32::ln),
            Operator::make_unary("sign", f32::signum),
            Operator::make_unary("saturate", |x| x.clamp(0.0, 1.0)),
            Operator::make_unary("rand", rand),
        ]
    }
}

impl Peer {
    /// The text of a node, with each call rewritten in the peer's own operators where it has them.
    fn translate(self, expression: &Expression, index: usize) -> String {
        let (text, nodes) = (expression.text(), expression.nodes());
        let span = nodes[index].span;
        let operands = match &nodes[index].kind {
            NodeKind::Name if &text[span.range()] == "pi" => {
                return std::f32::consts::PI.to_string();
            }
            NodeKind::Name if self == Self::Exmex => return format!("{{{}}}", &text[span.range()]),
            NodeKind::Call(name, arguments) => {
                let arguments: Vec<_> =
                    arguments.iter().map(|&at| self.translate(expression, at)).collect();
                return self.call(&text[name.range()], &arguments);
            }
            &NodeKind::Negate(operand) => vec![operand],
            &NodeKind::Binary(_, left, right) => vec![left, right],
            _ => Vec::new(),
        };
        let (mut translated, mut copied) = (String::new(), span.start());
        for operand in operands {
            translated += &text[copied..nodes[operand].span.start()];
            translated += &self.translate(expression, operand);
            copied = nodes[operand].span.end();
        }
        translated + &text[copied..span.end()]
    }

    /// The host's functions get the answers of the default host.
    fn call(self, name: &str, arguments: &[String]) -> String {
        match (self, name, arguments) {
            (_, "pow", [a, b]) => format!("(({a})^({b}))"),
            (_, "mod", [a, b]) => format!("(({a})%({b}))"),
            (_, "lerp", [weight, a, b]) => format!("({a}+({b}-({a}))*({weight}))"),
            (_, "rpick", [a, b]) => format!("(({a}+({b}))*0.5)"),
            (_, "wposx" | "wposy" | "wposz" | "wposyz", [frames]) => format!("(({frames})*0)"),
            (_, "clamp", [x, low, high]) => {
                self.call("min", &[self.call("max", &[x.clone(), low.clone()]), high.clone()])
            }
            (Self::Exmex, "min" | "max", [a, b]) => format!("(({a}) {name} ({b}))"),
            (Self::Fasteval, "saturate", [x]) => format!("min(max({x},0),1)"),
            (Self::Fasteval, "log", [x]) => format!("log(e(),{x})"),
            _ => format!("{name}({})", arguments.join(",")),
        }
    }
}

/// The hash behind effect-expr's `rand`.
fn rand(seed: f32) -> f32 {
    let mix = |bits: u32, (shift, factor): (u32, u32)| (bits ^ bits >> shift).wrapping_mul(factor);
    let rounds = [(16, 0x85eb_ca6b), (13, 0xc2b2_ae35)];
    let bits = rounds.into_iter().fold((seed + 0.0).to_bits().wrapping_add(0x9e37_79b9), mix);
    f32::from_bits(1f32.to_bits() | bits >> 9) - 1.0
}
