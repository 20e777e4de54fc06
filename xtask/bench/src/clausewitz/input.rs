//! Real scripts and saves, or generated ones of the same shape.

use std::fmt::Write;
use std::io::{Cursor, Read};

use anyhow::{Context, Result};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::harness::{Bench, read_files};

pub struct Save {
    /// Without its header, which jomini cannot read.
    pub text: Vec<u8>,
    pub is_eu4: bool,
}

impl Save {
    /// A top-level key near the end of the save, whose value is a scalar.
    pub fn late_key(&self) -> &'static str {
        if self.is_eu4 { "checksum" } else { "random_count" }
    }
}

/// Every script file that jomini accepts.
pub fn scripts(bench: &Bench) -> Result<Vec<Vec<u8>>> {
    let Some(folder) = bench.real("clausewitz") else {
        let mut random = Pcg32::seed_from_u64(1);
        return Ok((0..3000).map(|_| generated_script(&mut random)).collect());
    };
    let files = read_files(&folder, &["txt", "gui", "gfx", "mod"])?.into_iter();
    let scripts = files.filter(|(path, _)| !path.starts_with(folder.join("saves")));
    Ok(scripts
        .map(|(_, text)| text)
        .filter(|text| jomini::TextTape::from_slice(text).is_ok())
        .collect())
}

/// The largest member of each archive.
pub fn saves(bench: &Bench) -> Result<Vec<Save>> {
    let Some(folder) = bench.real("clausewitz/saves") else {
        return Ok(vec![Save { text: generated_save(), is_eu4: true }]);
    };
    let unpack = |(_, archive): (_, Vec<u8>)| {
        let mut archive = zip::ZipArchive::new(Cursor::new(archive))?;
        let largest = (0..archive.len())
            .max_by_key(|&index| archive.by_index(index).map_or(0, |file| file.size()));
        let mut text = Vec::new();
        archive.by_index(largest.context("an empty archive")?)?.read_to_end(&mut text)?;
        let body = text.strip_prefix(b"EU4txt").map(<[u8]>::to_vec);
        Ok(Save { is_eu4: body.is_some(), text: body.unwrap_or(text) })
    };
    read_files(&folder, &["zip", "sav"])?.into_iter().map(unpack).collect()
}

fn generated_script(random: &mut Pcg32) -> Vec<u8> {
    let mut text = String::new();
    for _ in 0..1 + random.next_u32() % 12 {
        let id = random.next_u32() % 1000;
        let _ = writeln!(text, "# The building of tier {id}\nbuilding_{id} = {{");
        for _ in 0..random.next_u32() % 20 {
            let number = random.next_u32() % 500;
            let _ = match random.next_u32() % 4 {
                0 => writeln!(text, "\tbase_buildtime = @tier_{number}_time"),
                1 => writeln!(text, "\tprerequisites = {{ \"tech_farming_{number}\" }}"),
                2 => writeln!(
                    text,
                    "\tallow = {{\n\t\tnum_pops > {number}\n\t\tNOT = {{ is_capital = yes }}\n\t}}"
                ),
                _ => writeln!(
                    text,
                    "\tplanet_modifier = {{\n\t\tplanet_housing_add = 0.{number}\n\t}}"
                ),
            };
        }
        text.push_str("}\n\n");
    }
    text.into()
}

fn generated_save() -> Vec<u8> {
    let mut random = Pcg32::seed_from_u64(1);
    let mut text = String::from("date=1821.1.3\nplayer=\"TUR\"\n");
    for (section, prefix, count) in
        [("provinces", "-", 5000), ("countries", "C", 1000), ("wars", "W", 6000)]
    {
        let _ = writeln!(text, "{section}={{");
        for id in 1..=count {
            let _ = writeln!(
                text,
                "{prefix}{id}={{\n\tname=\"Place {id}\"\n\tbase_tax={}.000\n\ttreasury={id}.125",
                id % 9
            );
            for _ in 0..random.next_u32() % 200 {
                let (year, number) = (1444 + random.next_u32() % 377, random.next_u32() % 90_000);
                let _ = match random.next_u32() % 3 {
                    0 => writeln!(
                        text,
                        "\t{year}.3.14={{\n\t\tcontroller={{\n\t\t\ttag=\"REB\"\n\t\t}}\n\t}}"
                    ),
                    1 => writeln!(text, "\tincome={{\n\t\t{number} 0 0 {year} 12\n\t}}"),
                    _ => writeln!(text, "\ttrade_power={number}.250"),
                };
            }
            text.push_str("}\n");
        }
        text.push_str("}\n");
    }
    (text + "checksum=\"0f3a\"\n").into()
}
