//! A bot's folder: what its `NAME.json` says, and the command that starts it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Map, Value};

use crate::battle::bot_description_in;
use crate::formats::decode;
use crate::jar::Contestant;
use crate::machine_fault::is_machine_fault;

const MAX_DESCRIPTION_BYTES: u64 = 1 << 20;
const MAX_NAME_LENGTH: usize = 100;
/// Each variable that a bot gets from its description, and the key that it comes from.
const VARIABLES: [(&str, &str); 9] = [
    ("BOT_VERSION", "version"),
    ("BOT_AUTHORS", "authors"),
    ("BOT_DESCRIPTION", "description"),
    ("BOT_HOMEPAGE", "homepage"),
    ("BOT_COUNTRY_CODES", "countryCodes"),
    ("BOT_GAME_TYPES", "gameTypes"),
    ("BOT_PLATFORM", "platform"),
    ("BOT_PROG_LANG", "programmingLang"),
    ("BOT_INITIAL_POS", "initialPosition"),
];

/// Why a bot cannot take part.
#[derive(Debug, thiserror::Error)]
#[error("the Tank Royale bot in {} {problem}", folder.display())]
pub struct BotError {
    folder: PathBuf,
    problem: String,
    /// Whether the bot is at fault, rather than the machine.
    pub is_bad_input: bool,
}

pub struct BotFolder {
    path: PathBuf,
    name: String,
    description: Map<String, Value>,
    command: Vec<String>,
}

impl BotFolder {
    /// Reads the folder, if it is a bot's.
    pub fn open(folder: &Path) -> Result<Option<Self>, BotError> {
        let Some(file) = bot_description_in(folder) else {
            return Ok(None);
        };
        let error = |problem, is_bad_input| BotError {
            folder: folder.to_owned(),
            problem,
            is_bad_input,
        };
        let description = read_object(&file).map_err(|cause| {
            let name = file.file_name().unwrap_or_default().display();
            let problem = format!("has a {name} that cannot be read: {cause}");
            error(problem, !is_machine_fault(&cause))
        })?;
        let bot = Self::described(&file, description);
        bot.map(Some).map_err(|problem| error(problem, true))
    }

    fn described(file: &Path, description: Map<String, Value>) -> Result<Self, String> {
        let path = file.parent().unwrap_or(file).to_owned();
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        if text(&description, "teamMembers").is_some() {
            return Err("is a team, and jarena plays only single bots".to_owned());
        }
        let too_long = |key| text(&description, key).is_some_and(|t| t.len() > MAX_NAME_LENGTH);
        if let Some(key) = ["name", "version"].into_iter().find(|key| too_long(key)) {
            return Err(format!("has a {key} of over {MAX_NAME_LENGTH} bytes"));
        }
        let base = text(&description, "base").unwrap_or_else(|| stem.to_string());
        let command = command_in(&path, &stem, &base).ok_or_else(|| {
            format!("has no {stem}.sh, {base}.py, {base}.java or {base}.csproj to start")
        })?;
        Ok(BotFolder {
            name: text(&description, "name").unwrap_or_else(|| stem.to_string()),
            path,
            description,
            command,
        })
    }

    pub fn contestant(&self) -> Contestant {
        Contestant::outside(&self.name, text(&self.description, "version"))
    }

    pub(super) fn error(&self, problem: String) -> BotError {
        let folder = self.path.clone();
        BotError {
            folder,
            problem,
            is_bad_input: true,
        }
    }

    /// The command that starts the bot, and points it at its server.
    pub(super) fn command(&self, url: &str, secret: &str) -> Command {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).current_dir(&self.path);
        for (variable, key) in VARIABLES {
            match text(&self.description, key) {
                Some(value) => command.env(variable, value),
                None => command.env_remove(variable),
            };
        }
        for variable in ["TEAM_ID", "TEAM_NAME", "TEAM_VERSION"] {
            command.env_remove(variable);
        }
        command
            .env("BOT_NAME", &self.name)
            .env("BOT_BOOTED", "true");
        command.env("SERVER_URL", url).env("SERVER_SECRET", secret);
        // Python would hold its output back, since it goes to a pipe.
        command.env("PYTHONUNBUFFERED", "1");
        command
    }
}

fn read_object(file: &Path) -> io::Result<Map<String, Value>> {
    let mut bytes = Vec::new();
    (File::open(file)?.take(MAX_DESCRIPTION_BYTES)).read_to_end(&mut bytes)?;
    Ok(serde_json::from_str(&decode(&bytes))?)
}

/// A value that is not blank, with commas between the items of a list.
fn text(description: &Map<String, Value>, key: &str) -> Option<String> {
    fn spell(value: &Value) -> String {
        match value {
            Value::Null => String::new(),
            Value::String(text) => text.trim().to_owned(),
            Value::Array(items) => items.iter().map(spell).collect::<Vec<_>>().join(", "),
            other => other.to_string(),
        }
    }
    (description.get(key).map(spell)).filter(|text| !text.is_empty())
}

fn command_in(folder: &Path, name: &str, base: &str) -> Option<Vec<String>> {
    let script = format!("./{name}.sh");
    let [python, java, project] = ["py", "java", "csproj"].map(|kind| format!("./{base}.{kind}"));
    // Unpacking a zip file often costs a script its permission to run.
    let can_run = fs::metadata(folder.join(&script))
        .is_ok_and(|script| script.permissions().mode() & 0o100 != 0);
    let words: &[&str] = match [&script, &python, &java, &project].map(|f| folder.join(f).is_file())
    {
        [true, ..] if can_run => &["bash", "-c", "exec \"$0\"", &script],
        [true, ..] => &["bash", &script],
        [_, true, ..] => &["python3", &python],
        [_, _, true, _] => &["java", "-cp", "../lib/*", &java],
        [.., true] => &["dotnet", "run", "-c", "Release"],
        _ => return None,
    };
    Some(words.iter().map(|&word| word.to_owned()).collect())
}
