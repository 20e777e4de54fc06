//! One cause gives one finding, and a fix is safe only where it has one reading.

use clausewitz_syntax::{
    Diagnostic, Game, Options, Safety, Script, Severity, Source, format, format_with,
};

fn findings(path: &str, text: &str, game: Game) -> Vec<Diagnostic> {
    Script::parse(Source::new(path, text), &Options::new().with_game(game)).diagnostics
}

/// The line and rule of each finding.
fn found(text: &str, game: Game) -> Vec<(usize, &'static str)> {
    let place = |found: &Diagnostic| {
        let line = found.file.as_ref().unwrap().position(found.span.start()).line;
        (line, found.code().trim_start_matches("clausewitz/"))
    };
    findings("common/a/a.txt", text, game).iter().map(place).collect()
}

fn safe_fixes(path: &str, text: &str) -> usize {
    let findings = findings(path, text, Game::Stellaris);
    findings.iter().flat_map(|found| &found.fix).filter(|fix| fix.safety == Safety::Safe).count()
}

#[test]
fn each_lost_quote_is_one_finding_at_its_line() {
    let text = "a = {\n\tname = \"Reed\"\n\tlist = { \"of Sand\" \"of Shell\" }\n\tb = { c = \"x/y.dds\" }\n}\n\
                d = {\n\ttext = \"#bold Dues#!\"\n\ticon = \"d\"\n}\n";
    for (quote, _) in text.match_indices('"') {
        let line = 1 + text[..quote].matches('\n').count();
        let broken = [&text[..quote], &text[quote + 1..]].concat();
        for game in [Game::Eu4, Game::Hoi4, Game::Ck3] {
            for broken in [broken.clone(), broken.replace('\n', "\r\n")] {
                assert_eq!(found(&broken, game), [(line, "unclosed-string")], "{game} {broken}");
            }
        }
    }
}

#[test]
fn a_conflict_is_one_finding_whatever_its_sides_hold() {
    let text = "a = {\n<<<<<<< HEAD\n\tb = {\n=======\n\tc = {\n>>>>>>> 1f3 (Add c, at last)\n\t}\n}\n=======\n";
    assert_eq!(found(text, Game::Eu5), [(2, "merge-marker"), (9, "merge-marker")]);
    assert_eq!(found("a = { }\n=======\nb = { }\n", Game::Eu5), [(2, "merge-marker")]);
    assert_eq!(found("# =======\na = \"\n=======\n\"\n", Game::Eu5), []);
}

#[test]
fn a_comma_is_removed_unseen_only_where_it_separates() {
    assert_eq!(safe_fixes("a.txt", "a = { b, c }\nd = { e = 1, f = 2 }\n"), 2);
    assert_eq!(safe_fixes("a.txt", "a = { b = 1 dear, but worth it;\n}\n"), 0);
    assert_eq!(safe_fixes("a.txt", "dear, but worth it\n"), 0);
    assert_eq!(safe_fixes("a.txt", "size = { 12.0,grow }\n"), 0);
}

#[test]
fn a_particle_keeps_its_curves() {
    let text = "p = {\n\talpha = 80.000,fade\n\tsize = { 12.000,grow 3.000 }\n}\n";
    assert!(findings("gfx/particles/p.asset", text, Game::Stellaris).is_empty());
    assert_eq!(format(text.as_bytes()).unwrap(), text.as_bytes());
}

#[test]
fn a_wider_line_keeps_a_long_block_whole() {
    let text = format!("a = {{ {}}}\n", "key = value ".repeat(12));
    let lines = |options| {
        format_with(text.as_bytes(), &options).unwrap().split(|&byte| byte == b'\n').count() - 1
    };
    assert_eq!((lines(Options::new()), lines(Options::new().with_line_width(200))), (14, 1));
}

#[test]
fn a_semicolon_in_the_defines_is_a_note_unless_it_hides_script() {
    let findings =
        findings("common/defines/a.txt", "N = {\nA = 6;\nB = 1; C = 2\n}\n", Game::Stellaris);
    let severities: Vec<_> = findings.iter().map(|found| found.severity).collect();
    assert_eq!(severities, [Severity::Note, Severity::Warning]);
}
