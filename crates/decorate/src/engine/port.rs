//! The members of ZDoom's family.

use std::fmt;
use std::str::FromStr;

use modlang_base::text::quoted;

/// An engine that reads ZDoom's DECORATE.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Port {
    /// ZDoom 2.8.1.
    ZDoom,
    /// GZDoom, the only one with ZScript and anonymous functions.
    GZDoom,
    /// Zandronum.
    Zandronum,
}

/// The error for a name that is no [`Port`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownPort(String);

/// A set of ports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ports(u8);

impl Port {
    /// Every port.
    pub const ALL: &[Self] = &[Self::ZDoom, Self::GZDoom, Self::Zandronum];

    /// The name as the port spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::ZDoom => "ZDoom",
            Self::GZDoom => "GZDoom",
            Self::Zandronum => "Zandronum",
        }
    }

    /// Whether it lacks what GZDoom added to the language.
    pub(crate) fn is_old(self) -> bool {
        self != Self::GZDoom
    }
}

impl FromStr for Port {
    type Err = UnknownPort;

    fn from_str(name: &str) -> Result<Self, UnknownPort> {
        let port = Self::ALL.iter().find(|port| port.name().eq_ignore_ascii_case(name));
        port.copied().ok_or_else(|| UnknownPort(name.into()))
    }
}

impl fmt::Display for Port {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Display for UnknownPort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is none of zdoom, gzdoom, zandronum", quoted(&self.0))
    }
}

impl std::error::Error for UnknownPort {}

impl Ports {
    pub(super) fn listed(cell: &str) -> Self {
        let ports = cell.split(' ').filter_map(|name| name.parse::<Port>().ok());
        Self(ports.fold(0, |set, port| set | 1 << port as u8))
    }

    /// Whether it holds the `chosen` port. With none chosen, any will do.
    pub fn admit(self, chosen: Option<Port>) -> bool {
        chosen.is_none_or(|port| self.0 & 1 << port as u8 != 0)
    }

    /// Whether it holds the `chosen` port or, with none chosen, all of them.
    pub fn cover(self, chosen: Option<Port>) -> bool {
        let wanted = if chosen.is_some() { chosen.as_slice() } else { Port::ALL };
        wanted.iter().all(|&port| self.admit(Some(port)))
    }
}
