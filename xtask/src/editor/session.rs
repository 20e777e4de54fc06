//! One language server, driven as an editor drives it.

use std::fs;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use lsp_server::{Message, Notification, Request};
use lsp_types::{Position, Url};
use serde_json::{Value, json};

pub(super) struct Session {
    server: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    root: PathBuf,
    /// The last request's id, or the last version of a document.
    count: i32,
    /// Whether the server also checks the files that are not open.
    checks_whole_mods: bool,
}

/// What one piece of work cost the server.
#[derive(Clone, Copy)]
pub(super) struct Cost {
    pub wall: Duration,
    /// Of all its threads. Only Linux tells.
    pub cpu: Option<Duration>,
}

impl Session {
    /// Starts `program lsp` on the mod at `root`.
    pub fn start(program: &Path, root: &Path) -> Result<Self> {
        let mut command = Command::new(program);
        command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server =
            command.spawn().with_context(|| format!("cannot run {}", program.display()))?;
        let input = server.stdin.take().context("the server has no input")?;
        let output = BufReader::new(server.stdout.take().context("the server has no output")?);
        let mut session =
            Self { server, input, output, root: root.into(), count: 0, checks_whole_mods: false };
        let capabilities = json!({ "window": { "workDoneProgress": true } });
        let params = json!({ "capabilities": capabilities, "rootUri": session.uri("")? });
        let answer = session.ask("initialize", params)?;
        session.checks_whole_mods = answer["capabilities"]["workspace"].is_object();
        session.tell("initialized", json!({}))?;
        Ok(session)
    }

    /// What `work` costs.
    pub fn time(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<Cost> {
        let cpu_before = self.cpu_time();
        let started = Instant::now();
        work(self)?;
        let wall = started.elapsed();
        // The kernel adds a thread's time to its account when the thread goes to sleep.
        std::thread::sleep(Duration::from_millis(1));
        let cpu = self.cpu_time().zip(cpu_before).map(|(now, before)| now.saturating_sub(before));
        Ok(Cost { wall, cpu })
    }

    pub fn open(&mut self, path: &str, text: &str) -> Result<()> {
        self.count += 1;
        let document = json!({ "uri": self.uri(path)?, "languageId": "clausewitz", "version": self.count, "text": text });
        self.tell("textDocument/didOpen", json!({ "textDocument": document }))
    }

    pub fn edit(&mut self, path: &str, text: &str) -> Result<()> {
        self.count += 1;
        let document = json!({ "uri": self.uri(path)?, "version": self.count });
        let params = json!({ "textDocument": document, "contentChanges": [{ "text": text }] });
        self.tell("textDocument/didChange", params)
    }

    pub fn save(&mut self, path: &str, text: &str) -> Result<()> {
        fs::write(self.root.join(path), text)?;
        self.tell("textDocument/didSave", json!({ "textDocument": { "uri": self.uri(path)? } }))
    }

    pub fn close(&mut self, path: &str) -> Result<()> {
        self.tell("textDocument/didClose", json!({ "textDocument": { "uri": self.uri(path)? } }))
    }

    pub fn ask_at(&mut self, method: &str, path: &str, position: Position) -> Result<()> {
        let params = json!({ "textDocument": { "uri": self.uri(path)? }, "position": position });
        self.ask(method, params).map(drop)
    }

    /// Waits for the findings in the document that was last opened or edited.
    pub fn await_diagnostics(&mut self) -> Result<()> {
        let version = self.count;
        self.await_notification(|params| params["version"] == version)
    }

    /// Waits until the whole mod has been checked, if the server does that.
    pub fn await_survey(&mut self) -> Result<()> {
        if self.checks_whole_mods {
            self.await_notification(|params| params["value"]["kind"] == "end")?;
        }
        Ok(())
    }

    /// The most memory that the server has held, in bytes. Only Linux tells.
    pub fn peak_memory(&self) -> Option<u64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.server.id())).ok()?;
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
        Some(peak.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
    }

    fn cpu_time(&self) -> Option<Duration> {
        let of_thread = |thread: fs::DirEntry| {
            let account = fs::read_to_string(thread.path().join("schedstat")).ok()?;
            account.split_whitespace().next()?.parse().ok().map(Duration::from_nanos)
        };
        let threads = fs::read_dir(format!("/proc/{}/task", self.server.id())).ok()?;
        threads.flatten().filter_map(of_thread).reduce(|sum, own| sum + own)
    }

    fn uri(&self, path: &str) -> Result<Url> {
        Url::from_file_path(self.root.join(path)).map_err(|()| anyhow!("{path} has no URI"))
    }

    fn tell(&mut self, method: &str, params: Value) -> Result<()> {
        Ok(Message::from(Notification::new(method.into(), params)).write(&mut self.input)?)
    }

    fn ask(&mut self, method: &str, params: Value) -> Result<Value> {
        self.count += 1;
        Message::from(Request::new(self.count.into(), method.into(), params))
            .write(&mut self.input)?;
        loop {
            if let Message::Response(response) = self.hear()? {
                return response.response_result.map_err(|error| anyhow!(error.message));
            }
        }
    }

    fn await_notification(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Result<()> {
        while !matches!(self.hear()?, Message::Notification(told) if is_wanted(&told.params)) {}
        Ok(())
    }

    fn hear(&mut self) -> Result<Message> {
        match Message::read(&mut self.output)?.context("the server has ended")? {
            Message::Notification(told) if told.method == "window/showMessage" => {
                bail!("the server says {}", told.params["message"])
            }
            message => Ok(message),
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}
