//! The names that the game gives to every expression.

/// Declares an enum of names. The doc comment of each is also what an editor shows for it.
macro_rules! builtins {
    (
        $(#[$meta:meta])+
        $type:ident { $($(#[doc = $summary:literal])+ $variant:ident = $name:literal,)+ }
    ) => {
        $(#[$meta])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $type {
            $($(#[doc = $summary])+ $variant,)+
        }

        impl $type {
            /// Every one.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// The one that is written `name`. Case counts.
            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)+
                    _ => None,
                }
            }

            /// How it is written.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }

            /// What it gives, as Markdown.
            pub fn summary(self) -> &'static str {
                match self {
                    $(Self::$variant => concat!($($summary),+).trim_start(),)+
                }
            }
        }
    };
}

builtins! {
    /// A variable that the game supplies, in the order of [`Scope::effect`](crate::Scope::effect).
    Variable {
        /// How far the component is through its length, from 0 to 1.
        Time = "t",
        /// How many loops the component has finished.
        Loop = "l",
        /// The id of the unit that plays the effect. It is never 0.
        Unit = "u",
        /// The number of a trail's segment, or of one copy of a sprite with `num-sprites`, from 0.
        Index = "i",
        /// Like `t`, for one copy of a sprite with `num-sprites`.
        CopyTime = "it",
        /// Like `l`, for one copy of a sprite with `num-sprites`.
        CopyLoop = "il",
    }
}

builtins! {
    /// A function that the game supplies.
    Function {
        /// The sine of `x` radians.
        Sin = "sin",
        /// The cosine of `x` radians.
        Cos = "cos",
        /// `x` without its sign.
        Abs = "abs",
        /// `x` rounded up.
        Ceil = "ceil",
        /// `x` rounded down.
        Floor = "floor",
        /// e to the power of `x`.
        Exp = "exp",
        /// The natural logarithm of `x`.
        Log = "log",
        /// `x` held between 0 and 1.
        Saturate = "saturate",
        /// -1, 0 or 1, as `x` is negative, zero or positive.
        Sign = "sign",
        /// The square root of `x`.
        Sqrt = "sqrt",
        /// `x` held between `low` and `high`.
        Clamp = "clamp",
        /// A straight line from `a` to `b` as `weight` goes from 0 to 1. The weight comes first.
        Lerp = "lerp",
        /// An eased curve from `a` to `b` as `weight` goes from 0 to 1. The weight comes first.
        Smoothstep = "smoothstep",
        /// The smaller of `a` and `b`.
        Min = "min",
        /// The larger of `a` and `b`.
        Max = "max",
        /// `base` to the power of `exponent`.
        Pow = "pow",
        /// A number from 0 up to 1 that looks random, and is always the same for the same `seed`.
        Rand = "rand",
        /// The unit's x that many frames ago, minus its x now.
        Wposx = "wposx",
        /// The unit's y that many frames ago, minus its y now.
        Wposy = "wposy",
        /// The unit's height that many frames ago, minus its height now.
        Wposz = "wposz",
        /// `wposy` minus `wposz`: the same offset as it shows on the screen.
        Wposyz = "wposyz",
        /// What remains of `a` after dividing by `b`, with the sign of `a`.
        Mod = "mod",
        /// Prime number `n`, where `prime(0)` is 2.
        Prime = "prime",
        /// A fresh random number between `a` and `b` each time.
        Rpick = "rpick",
    }
}

impl Variable {
    /// Its value at the start of an effect that unit 1 plays.
    pub fn default_value(self) -> f32 {
        if self == Self::Unit { 1.0 } else { 0.0 }
    }
}

impl Function {
    /// The names of its arguments.
    pub fn parameters(self) -> &'static [&'static str] {
        match self {
            Self::Clamp => &["x", "low", "high"],
            Self::Lerp | Self::Smoothstep => &["weight", "a", "b"],
            Self::Min | Self::Max | Self::Mod | Self::Rpick => &["a", "b"],
            Self::Pow => &["base", "exponent"],
            Self::Rand => &["seed"],
            Self::Wposx | Self::Wposy | Self::Wposz | Self::Wposyz => &["frames"],
            Self::Prime => &["n"],
            _ => &["x"],
        }
    }

    /// A call with its arguments named, such as `lerp(weight, a, b)`.
    pub fn signature(self) -> String {
        format!("{}({})", self.name(), self.parameters().join(", "))
    }

    pub(crate) fn reads_history(self) -> bool {
        matches!(self, Self::Wposx | Self::Wposy | Self::Wposz | Self::Wposyz)
    }
}
