//! Sounds that nothing defines, and definitions that have no lump.

use modlang_base::text::{counted, quoted};
use modlang_base::{Diagnostic, Severity, Source};
use rustc_hash::FxHashSet;

use super::Checker;
use crate::engine::SOUNDS;
use crate::read::Name;
use crate::resources::Resources;
use crate::rules;
use crate::syntax::ast::Dialect;

impl Checker<'_> {
    pub fn check_sounds(&mut self, resources: &Resources<'_>) {
        if self.within.dialect != Dialect::ZDoom {
            return;
        }
        let sounds = &resources.sounds;
        let is_stock = |name: &Name, is_lump| {
            SOUNDS.get(&name.text).iter().any(|stock| stock.is_lump == is_lump)
        };
        let is_defined = |name: &Name| {
            name.text.is_empty()
                || name.text.starts_with('*')
                || name.is("none")
                || sounds.defines(&name.text)
                || is_stock(name, false)
        };
        let named = std::mem::take(&mut self.sounds);
        let mut told = FxHashSet::default();
        let undefined = named
            .iter()
            .chain(&sounds.references)
            .filter(|(file, name)| !is_defined(name) && told.insert((file.name(), name.key())));
        let undefined: Vec<_> = undefined.collect();
        let lumpless = sounds.lumps.iter().filter(|(_, lump)| {
            resources.lumps.find(&lump.text).is_none() && !is_stock(lump, true)
        });
        let lumpless: Vec<_> = lumpless.collect();

        for (file, name) in &sounds.mixed_forms {
            let found = rules::MISSING_SOUND
                .at(name.span, "this file has definitions both with and without `=`");
            self.report
                .push(found.with_help("the first decides how the engine reads all").in_file(file));
        }
        let mut unchecked = Vec::new();
        if sounds.are_shipped || !sounds.files.is_empty() {
            for (file, name) in undefined {
                let found = self.undefined_sound(name, resources);
                self.report_sound(found, file);
            }
        } else {
            unchecked.extend(undefined);
        }
        if sounds.are_shipped {
            for (file, lump) in lumpless {
                let near = self.hints.nearest(&lump.text, || resources.lumps.sound_names());
                let found = rules::MISSING_SOUND
                    .at(lump.span, format!("there is no lump or file {}", quoted(&lump.text)));
                self.report_sound(found.with_near_name(near), file);
            }
        } else {
            unchecked.extend(lumpless);
        }
        if let Some((file, first)) = unchecked.first() {
            let message = format!(
                "this mod has no sounds, so {} could not be checked",
                counted(unchecked.len(), "name")
            );
            let found = rules::MISSING_SOUND.at(first.span, message).with_severity(Severity::Note);
            self.report.push(
                found
                    .with_help("supply the archive that has them with `--mod` or `--base`")
                    .in_file(file),
            );
        }
    }

    fn undefined_sound(&mut self, name: &Name, resources: &Resources<'_>) -> Diagnostic {
        let found = rules::MISSING_SOUND
            .at(name.span, format!("no SNDINFO defines the sound {}", quoted(&name.text)));
        let stock = SOUNDS.rows().filter(|stock| !stock.is_lump).map(|stock| stock.name as &str);
        match self.hints.nearest(&name.text, || resources.sounds.names().chain(stock)) {
            None if resources.lumps.find(&name.text).is_some() => {
                found.with_help("that is a lump; give it a name in SNDINFO")
            }
            near => found.with_near_name(near),
        }
    }

    fn report_sound(&mut self, found: Diagnostic, file: &Source) {
        let severity = if self.within.is_add_on { Severity::Note } else { Severity::Warning };
        self.report
            .push(found.with_severity(severity).with_label("nothing is heard").in_file(file));
    }
}
