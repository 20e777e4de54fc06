//! Telling the game from the folders that a mod has.

use std::collections::BTreeSet;

use modlang_base::{Files, paths};

use crate::Game;
use crate::descriptor::descriptor_values;

/// Folders of `common` that only one game has.
const OWN_FOLDERS: &[(Game, &str)] = &[
    (
        Game::Stellaris,
        "technology inline_scripts scripted_variables pop_jobs pop_categories pop_faction_types ethics districts \
         ascension_perks traditions tradition_categories ship_sizes component_templates section_templates \
         solar_system_initializers planet_classes species_classes species_rights starbase_modules \
         starbase_buildings megastructures deposits anomalies archaeological_site_types \
         event_chains edicts relics scripted_loc strategic_resources economic_categories colony_types",
    ),
    (
        Game::Eu4,
        "ages estates estate_privileges government_reforms government_names province_names tradenodes \
         tradegoods custom_ideas personal_deities great_projects advisortypes colonial_regions \
         province_triggered_modifiers fetishist_cults naval_doctrines",
    ),
    (
        Game::Hoi4,
        "national_focus continuous_focus ai_strategy_plans ai_templates ai_focuses ai_equipment \
         autonomous_states country_leader unit_leader dynamic_modifiers intelligence_agencies \
         occupation_laws scripted_localisation military_industrial_organization bop",
    ),
    (
        Game::Ck3,
        "on_action scripted_character_templates court_positions lifestyles lifestyle_perks \
         schemes dynasty_perks dynasty_legacies men_at_arms_types secret_types story_cycles \
         casus_belli_types activities travel message_filter_types council_tasks hook_types",
    ),
    (
        Game::Vic3,
        "production_method_groups building_groups journal_entries interest_groups interest_group_traits \
         pop_needs buy_packages company_types decrees diplomatic_plays law_groups state_traits \
         political_movements power_bloc_principles scripted_buttons technology/technologies",
    ),
    (Game::Imperator, "military_traditions inventions deities heritages party_types"),
];

impl Game {
    /// The game that a mod or a base game is laid out for, if its folders or its descriptor tell.
    pub fn of_mod(files: &dyn Files) -> Option<Self> {
        let listed: Vec<_> =
            files.list("common").iter().map(|path| path.to_ascii_lowercase()).collect();
        let folders: BTreeSet<_> =
            listed.iter().filter_map(|path| paths::under("common", paths::folder(path))).collect();
        let has = |name: &&str| {
            // Victoria 3 has folders in `technology`, where Stellaris has files.
            folders.contains(name)
                || *name != "technology"
                    && folders.iter().any(|folder| paths::under(name, folder).is_some())
        };
        let mut votes: Vec<_> = (OWN_FOLDERS.iter())
            .map(|&(game, own)| (own.split(' ').filter(has).count(), game))
            .collect();
        votes.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
        if votes[0].0 > votes[1].0 {
            return Some(votes[0].1);
        }
        // Of the games with a `descriptor.mod`, no other has come as far as version 3.
        let version = descriptor_values(files, "supported_version").pop()?;
        let major: u32 = version.trim_start_matches('v').split('.').next()?.parse().ok()?;
        (major >= 3).then_some(Self::Stellaris)
    }
}
