//! Label names, and the labels that the engines enter by themselves.

use crate::syntax::ast::Dialect;

/// Declares [`NativeLabel`] from rows of variant, name and EDF field.
macro_rules! native_labels {
    ($($(#[$doc:meta])+ $variant:ident $name:literal $field:expr;)+) => {
        /// A label that Eternity enters by itself.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum NativeLabel {
            $($(#[$doc])+ $variant,)+
        }

        impl NativeLabel {
            /// Every native label: those of things, then those of weapons.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// The label as it is written.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }

            /// The EDF field that sets it too, if there is one.
            pub fn field(self) -> Option<&'static str> {
                match self {
                    $(Self::$variant => $field,)+
                }
            }
        }
    };
}

native_labels! {
    /// The thing appears.
    Spawn "Spawn" Some("spawnstate");
    /// It has seen a target.
    See "See" Some("seestate");
    /// It attacks at close range.
    Melee "Melee" Some("meleestate");
    /// It shoots.
    Missile "Missile" Some("missilestate");
    /// It is hurt.
    Pain "Pain" Some("painstate");
    /// It dies.
    Death "Death" Some("deathstate");
    /// It dies of very high damage.
    XDeath "XDeath" Some("xdeathstate");
    /// Its corpse is raised.
    Raise "Raise" Some("raisestate");
    /// Its corpse hits the floor.
    Crash "Crash" Some("crashstate");
    /// A line or script switches it on.
    Active "Active" Some("activestate");
    /// A line or script switches it off.
    Inactive "Inactive" Some("inactivestate");
    /// It raises a corpse.
    Heal "Heal" None;
    /// Its corpse is crushed.
    Crunch "Crunch" None;
    /// Its corpse is crushed, and it has no `Crunch`.
    Crush "Crush" None;
    /// It is picked up, and will come back.
    PickupRespawn "Pickup.Respawn" None;
    /// It is picked up for good.
    PickupRemove "Pickup.Remove" None;
    /// The first of four ways for blood to appear.
    Blood0 "Blood0" None;
    /// The second way for blood to appear.
    Blood1 "Blood1" None;
    /// The third way for blood to appear.
    Blood2 "Blood2" None;
    /// The fourth way for blood to appear.
    Blood3 "Blood3" None;
    /// It ends in the air.
    AirDeath "AirDeath" None;
    /// The weapon comes up.
    Select "Select" Some("upstate");
    /// The weapon goes down.
    Deselect "Deselect" Some("downstate");
    /// The weapon waits.
    Ready "Ready" Some("readystate");
    /// The weapon fires.
    Fire "Fire" Some("attackstate");
    /// The muzzle flash.
    Flash "Flash" Some("flashstate");
    /// The trigger is held.
    Hold "Hold" Some("holdstate");
    /// The second attack.
    AltFire "AltFire" Some("attackstate2");
    /// The second attack's flash.
    AltFlash "AltFlash" Some("flashstate2");
    /// The second trigger is held.
    AltHold "AltHold" Some("holdstate2");
    /// The reload key.
    Reload "Reload" Some("reloadstate");
    /// The zoom key.
    Zoom "Zoom" Some("zoomstate");
    /// The first user key.
    User1 "User1" Some("userstate1");
    /// The second user key.
    User2 "User2" Some("userstate2");
    /// The third user key.
    User3 "User3" Some("userstate3");
    /// The fourth user key.
    User4 "User4" Some("userstate4");
    /// The weapon loses its power-up.
    Powerdown "Powerdown" None;
}

/// What ZDoom enters besides Eternity's labels, by the part before any dot.
const ZDOOM_LABELS: [&str; 26] = [
    "Idle",
    "Wound",
    "Burn",
    "Ice",
    "Disintegrate",
    "Bounce",
    "Yes",
    "No",
    "Greetings",
    "Pickup",
    "Use",
    "Drop",
    "Held",
    "HoldAndDestroy",
    "HideDoomish",
    "HideSpecial",
    "DeadLowered",
    "LightDone",
    "Null",
    "GenericFreezeDeath",
    "GenericCrush",
    "DieFromSpawn",
    "Slam",
    "Spray",
    "AltSkinDeath",
    "AltSkinXDeath",
];

impl NativeLabel {
    /// The native label with this name, in any case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|label| label.name().eq_ignore_ascii_case(name))
    }

    /// Whether it belongs to weapons.
    pub fn is_for_weapons(self) -> bool {
        self as usize >= Self::Select as usize
    }
}

impl Dialect {
    /// What a label is looked up by: its name in lower case, and in ZDoom without its old aliases.
    pub(crate) fn label_key(self, name: &str) -> String {
        let mut key = name.to_ascii_lowercase();
        if self == Self::ZDoom {
            key.retain(|character| character != ' ' && character != '\t');
            let (first, rest) = key.split_at(key.find('.').unwrap_or(key.len()));
            let damage_type = match first {
                "xdeath" => "extreme",
                "burn" => "fire",
                "ice" | "disintegrate" => first,
                _ => return key,
            };
            return format!("death.{damage_type}{rest}");
        }
        key
    }

    /// Whether the engine enters this label by itself.
    pub(crate) fn is_native(self, name: &str) -> bool {
        let first = name.split('.').next().unwrap_or(name);
        let among = |labels: &[&str]| labels.iter().any(|label| label.eq_ignore_ascii_case(first));
        match self {
            Self::Eternity => {
                NativeLabel::from_name(name).is_some()
                    || among(&["Pain", "Death"])
                    // The base's own weapon and player have these two.
                    || among(&["LightDone", "Missile2"])
            }
            Self::ZDoom => NativeLabel::from_name(first).is_some() || among(&ZDOOM_LABELS),
        }
    }
}
