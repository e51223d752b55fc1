//! Classic's `.battle` files.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use jarena_rules::Rules;

use crate::bad_input::BadInput;
use crate::formats::{Setting, StartPositions, settings};

/// Start positions follow the field, because they are checked against it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Width,
    Height,
    Rounds,
    GunCoolingRate,
    InactivityTime,
    HideEnemyNames,
    SentryBorderSize,
    StartPositions,
    Robots,
}

const ROBOTS_KEY: &str = "robocode.battle.selectedRobots";
const KEYS: [(&str, Key); 9] = [
    ("robocode.battleField.width", Key::Width),
    ("robocode.battleField.height", Key::Height),
    ("robocode.battle.numRounds", Key::Rounds),
    ("robocode.battle.gunCoolingRate", Key::GunCoolingRate),
    ("robocode.battle.rules.inactivityTime", Key::InactivityTime),
    ("robocode.battle.hideEnemyNames", Key::HideEnemyNames),
    ("robocode.battle.sentryBorderSize", Key::SentryBorderSize),
    ("robocode.battle.initialPositions", Key::StartPositions),
    (ROBOTS_KEY, Key::Robots),
];

/// A key this like a known one is taken for a slip of the hand.
const MISSPELLING: f64 = 0.85;

#[derive(Debug, Default)]
pub struct BattleFile {
    pub path: PathBuf,
    pub rules: Rules,
    robots: Vec<String>,
    robots_line: usize,
    /// One for each line that has no effect.
    pub warnings: Vec<String>,
}

impl BattleFile {
    pub fn is_named_by(word: &str) -> bool {
        let path = Path::new(word);
        let extension = path.extension().unwrap_or_default();
        extension.eq_ignore_ascii_case("battle")
            // `my.Battle` is the name of a robot.
            && (extension == "battle" || path.is_file())
    }

    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let bytes = fs::read(path).map_err(BadInput::cannot("read", path))?;
        Ok(Self::parse(path, &bytes)?)
    }

    /// The names of the robots and teams, and the place where they stand.
    pub fn robots(&self) -> Result<(&[String], String), BadInput> {
        if self.robots.is_empty() {
            let path = self.path.display();
            return Err(BadInput(format!(
                "{path} names no robots; list them in {ROBOTS_KEY}"
            )));
        }
        Ok((&self.robots, self.place(self.robots_line)))
    }

    fn place(&self, line: usize) -> String {
        format!("{}, line {line}", self.path.display())
    }

    fn parse(path: &Path, bytes: &[u8]) -> Result<Self, BadInput> {
        let mut file = BattleFile {
            path: path.to_owned(),
            ..BattleFile::default()
        };
        let mut known = BTreeMap::<Key, Setting>::new();
        for setting in settings(bytes) {
            let (place, name) = (file.place(setting.line), &setting.key);
            let Some(key) = key_of(&setting).map_err(|why| BadInput(format!("{place}: {why}")))?
            else {
                (file.warnings).push(format!("{place}: the unknown key `{name}` is ignored"));
                continue;
            };
            if let Some(first) = known.get(&key).filter(|first| first.value != setting.value) {
                return Err(BadInput(format!(
                    "{place}: {name} has another value on line {}; keep one of them",
                    first.line
                )));
            }
            known.insert(key, setting);
        }
        for (key, setting) in known {
            file.set(key, &setting).map_err(|why| {
                let place = file.place(setting.line);
                BadInput(format!("{place}: {}: {why}", setting.key))
            })?;
        }
        Ok(file)
    }

    fn set(&mut self, key: Key, setting: &Setting) -> Result<(), String> {
        let (rules, value) = (&mut self.rules, setting.value.as_str());
        let whole = || parse(value, "a whole number from 0 to 1000000");
        match key {
            Key::Width => rules.width = whole()?,
            Key::Height => rules.height = whole()?,
            Key::Rounds => rules.rounds = whole()?,
            Key::GunCoolingRate => rules.gun_cooling_rate = parse(value, "a number such as 0.1")?,
            Key::InactivityTime => rules.inactivity_time = whole()?,
            Key::HideEnemyNames => {
                rules.hide_enemy_names = parse(&value.to_lowercase(), "true or false")?;
            }
            Key::SentryBorderSize => rules.sentry_border_size = whole()?,
            Key::StartPositions => rules.start_positions = StartPositions::from_str(value)?.0,
            Key::Robots => {
                let names = value.split(',').map(str::trim);
                self.robots = names.filter(|n| !n.is_empty()).map(Into::into).collect();
                self.robots_line = setting.line;
            }
        }
        rules.validate().map_err(|error| error.to_string())
    }
}

/// Nothing for a key that is plainly meant for another program.
fn key_of(setting: &Setting) -> Result<Option<Key>, String> {
    let typed = setting.key.to_lowercase();
    let likeness = |name: &str| strsim::normalized_levenshtein(&typed, &name.to_lowercase());
    let nearest = (KEYS.into_iter()).max_by(|a, b| likeness(a.0).total_cmp(&likeness(b.0)));
    let text = &setting.key;
    match nearest {
        Some((name, key)) if name.eq_ignore_ascii_case(text) => Ok(Some(key)),
        Some((name, _)) if likeness(name) >= MISSPELLING => {
            Err(format!("unknown key `{text}`; did you mean {name}?"))
        }
        _ if typed.starts_with("robocode.") => Ok(None),
        // Most likely the rest of a list of robots, which would otherwise be left out.
        _ => Err(format!(
            "`{text}` is no key of a battle file; a comment starts with #, \
             and a value goes on in the next line only after a \\"
        )),
    }
}

fn parse<T: FromStr>(value: &str, expected: &str) -> Result<T, String> {
    (value.parse()).map_err(|_| format!("expected {expected}, but found `{value}`"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<BattleFile, BadInput> {
        BattleFile::parse(Path::new("a.battle"), text.as_bytes())
    }

    #[test]
    fn a_file_as_people_save_it_reads_as_the_clean_one() {
        let file = read(
            "\u{feff}# Mine \\\r\n\r\n ROBOCODE.BATTLE.NUMROUNDS = 35 \r\n\
             robocode.battle.initialPositions=(900,50,?)\r\n\
             robocode.battlefield.width: 1000\r\nrobocode.battle.hideEnemyNames=True\r\n\
             robocode.battle.selectedRobots=a.B 1.0 , \\ \r\n   c.\\u00c5*,\r\n\
             robocode.battle.numRounds=35\r\nrobocode.version=1",
        )
        .unwrap();
        let mut expected = Rules::default();
        expected.width = 1000;
        expected.rounds = 35;
        expected.hide_enemy_names = true;
        expected.start_positions = StartPositions::from_str("(900,50)").unwrap().0;
        assert_eq!(file.rules, expected);
        assert_eq!(file.robots, ["a.B 1.0", "c.Å*"]);
        assert_eq!(file.robots_line, 7);
        let warning = "a.battle, line 10: the unknown key `robocode.version` is ignored";
        assert_eq!(file.warnings, [warning]);
    }

    #[test]
    fn what_is_ambiguous_is_refused_with_its_line() {
        for (line, cause) in [
            ("robocode.battle.numrounds=4", "another value on line 1"),
            (
                "robocode.battle.numRound=4",
                "mean robocode.battle.numRounds?",
            ),
            ("robocode.battle.gunCoolingRate=0,1", "found `0,1`"),
            ("robocode.battle.hideEnemyNames=yes", "true or false"),
            ("robocode.battleField.width=", "found ``"),
            ("robocode.battleField.width=80", "from 400 to 5000"),
            (
                "robocode.battle.initialPositions=(900,1,1)",
                "from 0 to 800",
            ),
            ("sample.Walls 1.0", "no key of a battle file"),
        ] {
            let text = format!("robocode.battle.numRounds=3\n\n{line}");
            let message = read(&text).unwrap_err().0;
            assert!(message.starts_with("a.battle, line 3: "), "{message}");
            assert!(message.contains(cause), "{message}");
        }
    }
}
