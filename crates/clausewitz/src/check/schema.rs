//! Which blocks of which files hold triggers or effects, and in what scope.
//!
//! The game's logs do not say this. Only what holds across its versions is listed; about all other
//! blocks the checker says nothing.

use modlang_base::paths;

/// What the items of a block are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Holds {
    Unknown,
    Triggers,
    Effects,
    /// A weight or script value: operations, and `modifier` blocks.
    Weight,
    /// The fields of a trigger or effect, among which `limit` and `effect` hold script.
    Fields,
}

/// The objects of one folder of Stellaris.
pub(super) struct Folder {
    path: &'static str,
    /// The scope in which its blocks begin, or `""` if that varies.
    pub scope: &'static str,
    triggers: &'static str,
    effects: &'static str,
    weights: &'static str,
}

const fn folder(
    path: &'static str,
    scope: &'static str,
    [triggers, effects, weights]: [&'static str; 3],
) -> Folder {
    Folder { path, scope, triggers, effects, weights }
}

const CONSTRUCTION: [&str; 3] = [
    "potential allow destroy_trigger abort_trigger ruined_trigger",
    "on_built on_destroy on_queued on_unqueued",
    "ai_weight",
];

const FOLDERS: &[Folder] = &[
    folder("common/buildings", "planet", CONSTRUCTION),
    folder("common/districts", "planet", CONSTRUCTION),
    folder(
        "common/decisions",
        "planet",
        ["potential allow abort_trigger", "effect abort_effect on_queued on_unqueued", "ai_weight"],
    ),
    folder("common/deposits", "planet", ["potential", "on_cleared", "drop_weight"]),
    folder("common/colony_types", "planet", ["potential", "", "weight_modifier"]),
    folder("common/technology", "country", ["potential", "", "weight_modifier ai_weight"]),
    folder("common/edicts", "country", ["potential allow", "effect on_disabled", "ai_weight"]),
    folder("common/ascension_perks", "country", ["potential possible", "on_enabled", "ai_weight"]),
    folder("common/traditions", "country", ["potential possible", "on_enabled", "ai_weight"]),
    folder("common/tradition_categories", "country", ["potential", "", "ai_weight"]),
    folder("common/policies", "country", ["potential allow", "", ""]),
    folder("common/relics", "country", ["possible", "active_effect", "ai_weight"]),
    folder("common/council_agendas", "country", ["potential allow", "effect", "ai_weight"]),
    folder("common/artifact_actions", "country", ["potential allow", "effect", "ai_weight"]),
    folder("common/starbase_buildings", "starbase", ["potential possible", "", "ai_weight"]),
    folder("common/starbase_modules", "starbase", ["potential possible", "", "ai_weight"]),
    folder(
        "common/situations",
        "situation",
        ["abort_trigger", "on_start on_fail on_abort on_progress_complete", ""],
    ),
    folder(
        "common/megastructures",
        "",
        ["potential possible", "on_build_start on_build_cancel on_build_complete", ""],
    ),
    folder("common/pop_jobs", "", ["possible", "", "weight"]),
    folder("common/armies", "", ["potential allow", "on_queued on_unqueued", ""]),
    folder("common/button_effects", "", ["potential allow", "effect", ""]),
];

/// The blocks of an event, whose scope its type gives.
pub(super) const EVENT: Folder = folder(
    "events",
    "",
    [
        "trigger abort_trigger",
        "immediate after abort_effect option",
        "mean_time_to_happen weight_multiplier",
    ],
);

/// The keys of an event's option that are no effects, and what their blocks hold.
pub(super) const OPTION: Folder =
    folder("", "", ["trigger allow exclusive_trigger", "", "ai_chance"]);
pub(super) const OPTION_FIELDS: &str = "name icon sound tag response_text is_dialog_only custom_gui \
    default_hide_option hide_option_if_not_allowed";

/// The keys of a weight's `modifier` that are no triggers.
pub(super) const OPERATIONS: &str = "factor add weight set subtract mult multiply divide modulo \
    round_to pow max min round floor ceiling abs square square_root desc days months years";

/// The last words of a list's name, and the type of its members. The first that fits counts.
const MEMBERS: &[(&str, &str)] = &[
    ("fleet", "fleet fleet_in_orbit fleet_in_system"),
    ("ship", "ship ship_in_system"),
    ("starbase", "starbase starbase_in_system"),
    ("bypass", "bypass bypass_in_system"),
    (
        "country",
        "country country_neighbor_to_system subject relation federation_ally galcom_member \
                 war_participant pre_ftl_within_border",
    ),
    ("planet", "planet planet_within_border moon colony"),
    (
        "galactic_object",
        "neighbor_system neighbor_system_euclidean rim_system system_within_border system_in_cluster",
    ),
    ("pop", "pop"),
    ("pop_group", "pop_group"),
    ("pop_faction", "pop_faction"),
    ("species", "owned_species pop_species galaxy_species enslaved_species"),
    ("leader", "leader envoy"),
    ("army", "army"),
    ("sector", "sector"),
    ("megastructure", "megastructure"),
    ("deposit", "deposit"),
    ("war", "war"),
    ("federation", "federation"),
    ("situation", "situation"),
    ("agreement", "agreement"),
    ("ambient_object", "ambient_object"),
    ("archaeological_site", "archaeological_site"),
    ("first_contact", "first_contact"),
];

impl Folder {
    pub fn of(path: &str) -> Option<&'static Self> {
        FOLDERS.iter().find(|folder| paths::folder(path).eq_ignore_ascii_case(folder.path))
    }

    /// What the block of `key` holds in one of this folder's objects.
    pub fn holds(&self, key: &str) -> Holds {
        let lists = [
            (self.triggers, Holds::Triggers),
            (self.effects, Holds::Effects),
            (self.weights, Holds::Weight),
        ];
        lists
            .iter()
            .find(|(keys, _)| is_among(key, keys))
            .map_or(Holds::Unknown, |&(_, holds)| holds)
    }
}

/// Whether `key` is one of the words of `list`, in any ASCII case.
pub(super) fn is_among(key: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|word| word.eq_ignore_ascii_case(key))
}

/// The scope of the events of a type such as `planet_event`.
pub(super) fn event_scope(event_type: &str) -> Option<&str> {
    event_type
        .strip_suffix("_event")
        .map(|scope| if scope == "system" { "galactic_object" } else { scope })
}

/// The scope of the members of a list such as `owned_planet`.
pub(super) fn member_scope(list: &str) -> Option<&'static str> {
    let ends_with = |end: &str| {
        list.strip_suffix(end).is_some_and(|start| start.is_empty() || start.ends_with('_'))
    };
    let found = MEMBERS.iter().find(|(_, ends)| ends.split_ascii_whitespace().any(ends_with));
    found.map(|&(scope, _)| scope).or((list == "system").then_some("galactic_object"))
}
