//! `modlang decorate graph`.

use anyhow::Result;
use modlang::decorate;

use super::subject::{Subject, give_up};
use crate::output::{Output, Status};

#[derive(clap::Args, Debug)]
pub struct Graph {
    #[command(flatten)]
    subject: Subject,
}

impl Graph {
    /// Without `--thing`, each thing of the file is a cluster.
    pub fn run(self, output: &Output) -> Result<Status> {
        let loaded = self.subject.open()?;
        let classes = match (self.subject.thing.as_deref(), loaded.classes()) {
            (None, all) if !all.is_empty() => all,
            (name, _) => match loaded.class(name) {
                Ok(class) => vec![class],
                Err(problem) => return give_up(&loaded, problem, None, output),
            },
        };
        let dot = decorate::graph(classes.iter().copied());
        let diagnostics = [loaded.diagnostics_of(&classes), dot.diagnostics].concat();
        output.reply(&diagnostics, || &dot.tree, |out| out.write_all(dot.tree.as_bytes()))
    }
}
