//! The words that scripts give to `java` and to classic, as a `jarena battle` command.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::home::Home;
use crate::bad_input::BadInput;
use crate::cli::output;

const USAGE: &str = "\
jarena takes classic Robocode's command line:

  jarena [JAVA OPTIONS] -battle FILE [-results FILE] [-nodisplay] [-- OPTIONS OF jarena battle]

  -battle FILE      Play this battle file; a bare name is looked for in the battles folder
  -results FILE     Write the results to this file instead of standard output
  -cwd DIR          The folder that holds the robots and battles folders
  -DROBOTPATH=DIR   Another robots folder
  -DRANDOMSEED=N    Decides everything that is left to chance

-tps N, -nosound, -minimize and Java's own options have no effect.
`jarena --help` lists jarena's own commands.";

const MAIN_CLASS: &str = "robocode.robocode";
/// Java's options that take a value, after `=` or as the next word.
const JAVA_WITH_VALUE: [&str; 8] = [
    "-cp",
    "-classpath",
    "--class-path",
    "--add-opens",
    "--add-exports",
    "--add-modules",
    "--enable-native-access",
    "--illegal-access",
];
const JAVA_SWITCHES: [&str; 8] = [
    "-server",
    "-client",
    "-d64",
    "-ea",
    "-da",
    "-enableassertions",
    "-disableassertions",
    "-verbose",
];
/// Properties of the JVM and its windows, which no battle depends on.
const JAVA_PROPERTIES: [&str; 7] = ["java", "sun", "jdk", "file", "awt", "swing", "apple"];

/// Whether a command line that starts with this word was written for classic.
pub fn is_classic(first: &OsStr) -> bool {
    let word = first.to_string_lossy().to_lowercase();
    let name = word.split('=').next().unwrap_or_default();
    let has_one_dash = word.starts_with('-') && !word.starts_with("--");
    (has_one_dash && (word.len() > 2 || word == "-?"))
        || word == MAIN_CLASS
        || JAVA_WITH_VALUE.contains(&name)
}

/// The battle file, and the options of `jarena battle` that play it. Nothing if help was asked for.
pub fn translate(words: &[OsString]) -> anyhow::Result<Option<(PathBuf, Vec<OsString>)>> {
    let mut parts = words.splitn(2, |word| word == "--");
    let flags = Flags::parse(parts.next().unwrap_or_default())?;
    if flags.help {
        output::print(USAGE)?;
        return Ok(None);
    }
    let no_battle = || BadInput("give -battle FILE; jarena has no window to set one up".to_owned());
    let file = (flags.home).battle_file(flags.battle.as_ref().ok_or_else(no_battle)?)?;
    let results = flags.results.as_deref().unwrap_or("-");
    let mut options = vec![OsString::from(format!("--results={results}"))];
    options.extend(flags.seed.map(|seed| format!("--seed={seed}").into()));
    for folder in flags.home.robot_folders()? {
        let mut option = OsString::from("--robots=");
        option.push(folder);
        options.push(option);
    }
    options.extend_from_slice(parts.next().unwrap_or_default());
    for warning in &flags.warnings {
        output::diagnose(&format!("warning: {warning}"));
    }
    if !flags.no_display && !options.iter().any(|option| option == "--watch") {
        output::diagnose("warning: no window opens; add `-- --watch` to see the battle");
    }
    Ok(Some((file, options)))
}

#[derive(Default)]
struct Flags {
    home: Home,
    battle: Option<String>,
    results: Option<String>,
    seed: Option<i64>,
    no_display: bool,
    help: bool,
    warnings: Vec<String>,
}

impl Flags {
    fn parse(words: &[OsString]) -> Result<Self, BadInput> {
        let words = words.iter().map(|word| {
            (word.to_str()).ok_or_else(|| BadInput(format!("{word:?} is not valid UTF-8")))
        });
        let words: Vec<_> = words.collect::<Result<_, _>>()?;
        let mut words = words.into_iter().peekable();
        let mut flags = Flags::default();
        while let Some(word) = words.next() {
            let refuse = |why: &str| BadInput(format!("{word} {why}"));
            let mut value = || words.next().ok_or_else(|| refuse("needs a value"));
            match word.to_ascii_lowercase().as_str() {
                "-battle" => flags.battle = Some(value()?.to_owned()),
                "-results" => flags.results = Some(value()?.to_owned()),
                "-cwd" => flags.home.folder = folder(word, value()?)?,
                "-tps" if value()?.parse::<u32>().is_ok_and(|tps| tps > 0) => {}
                "-tps" => return Err(refuse("needs a whole number above 0")),
                "-nodisplay" => flags.no_display = true,
                "-nosound" | "-minimize" | MAIN_CLASS => {}
                "-?" | "-help" | "--help" => flags.help = true,
                "-record" | "-recordxml" => {
                    return Err(refuse(
                        "needs classic's record format, which jarena does not write; \
                         end the command with `-- --record FILE` or `-- --trace FILE` instead",
                    ));
                }
                "-replay" => {
                    return Err(refuse(
                        "needs classic's record format, which jarena does not read; \
                         `jarena replay` shows jarena's own recordings",
                    ));
                }
                "-jar" if value()?.to_lowercase().ends_with("robocode.jar") => {}
                "-jar" => return Err(refuse("can only name robocode.jar")),
                java if JAVA_WITH_VALUE.contains(&java) => {
                    value()?;
                    // A shell turns `libs/*` into several words.
                    while (words.next_if(|w| !w.starts_with('-') && w.contains(['/', '\\'])))
                        .is_some()
                    {}
                }
                java if is_java_option(java) => {}
                other
                    if word.starts_with("-D") || other.starts_with("-d") && word.contains('=') =>
                {
                    flags.set_property(&word[2..])?;
                }
                other if other.starts_with("roborumble.") => {
                    return Err(refuse("is not part of jarena; see `jarena league --help`"));
                }
                _ => return Err(refuse("is not an option of classic; see `jarena -help`")),
            }
        }
        Ok(flags)
    }

    fn set_property(&mut self, property: &str) -> Result<(), BadInput> {
        let (name, value) = property.split_once('=').unwrap_or((property, ""));
        let flag = format!("-D{name}");
        let mut warn = |why: &str| self.warnings.push(format!("{flag} has no effect: {why}"));
        match name.to_lowercase().as_str() {
            "randomseed" if value == "none" => self.seed = None,
            "randomseed" => {
                let bad = |_| BadInput(format!("{flag} needs a 64-bit integer, not `{value}`"));
                self.seed = Some(value.trim().parse().map_err(bad)?);
            }
            "robotpath" => self.home.robots = Some(folder(&flag, value)?),
            "battlepath" => self.home.battles = Some(value.into()),
            "workingdirectory" if value.is_empty() => {}
            "workingdirectory" => self.home.folder = folder(&flag, value)?,
            "nosecurity" | "experimental" if value == "true" => warn("robots stay in the sandbox"),
            "nosecurity" | "experimental" | "debug" | "parallel" | "painting" | "logmessages"
            | "logerrors" => {}
            "user.language" | "user.country" => warn("the locale is the same on every machine"),
            other => match other.split_once('.') {
                Some((family, _)) if JAVA_PROPERTIES.contains(&family) => {}
                _ => warn("properties are not passed on to robots"),
            },
        }
        Ok(())
    }
}

fn is_java_option(word: &str) -> bool {
    let name = word.split(['=', ':']).next().unwrap_or_default();
    word.starts_with("-x") || JAVA_SWITCHES.contains(&name) || JAVA_WITH_VALUE.contains(&name)
}

fn folder(flag: &str, path: &str) -> Result<PathBuf, BadInput> {
    match Path::new(path).is_dir() {
        true => Ok(path.into()),
        false => Err(BadInput(format!("{flag}: `{path}` is not a folder"))),
    }
}
