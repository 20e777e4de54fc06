//! A change to a file, as a unified diff.

use std::io::{self, Write};
use std::time::Duration;

use modlang::Source;
use modlang::base::text::printable;
use similar::TextDiff;

/// After this the diff is still right, but may not be the shortest.
const PATIENCE: Duration = Duration::from_secs(2);

pub fn write(out: &mut dyn Write, file: &Source, new: &[u8], colored: bool) -> io::Result<()> {
    let [old, new] = [file.bytes(), new].map(|bytes| file.encoding().decode(bytes));
    let name = printable(file.name());
    let diff = TextDiff::configure().timeout(PATIENCE).diff_lines(&*old, &*new);
    for line in diff.unified_diff().header(&name, &name).to_string().split_terminator('\n') {
        let color = match line.as_bytes().first() {
            Some(b'+') if colored => Some(anstyle::AnsiColor::Green.into()),
            Some(b'-') if colored => Some(anstyle::AnsiColor::Red.into()),
            _ => None,
        };
        // Tabs and a closing CR are part of the patch; any other control character is shown as an escape.
        let (text, end) = line.strip_suffix('\r').map_or((line, ""), |text| (text, "\r"));
        let text = text.split('\t').map(printable).collect::<Vec<_>>().join("\t");
        let style = anstyle::Style::new().fg_color(color);
        writeln!(out, "{style}{text}{style:#}{end}")?;
    }
    Ok(())
}
