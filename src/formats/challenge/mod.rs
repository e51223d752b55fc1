//! RoboRunner's challenge files, which end in `.rrc`.

#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::{fs, io, mem};

use jarena_rules::Rules;

use super::{Style, decode};
use crate::formats::typed_lines;
use crate::machine_fault::is_machine_fault;

/// A test bed. One from a file has at least one line of opponents.
#[derive(Debug, PartialEq)]
pub struct Challenge {
    pub title: String,
    pub style: Style,
    pub rules: Rules,
    /// None is empty.
    pub groups: Vec<Group>,
    /// Lines that are read as RoboRunner reads them, which their author may not have meant.
    pub warnings: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub struct Group {
    /// Empty for the lines that follow the last group, or stand in a file without groups.
    pub name: String,
    pub lines: Vec<Line>,
}

/// One battle of each season.
#[derive(Debug, PartialEq)]
pub struct Line {
    pub number: usize,
    pub opponents: Vec<String>,
}

/// Always the fault of the file.
#[derive(Debug, thiserror::Error)]
pub enum ChallengeError {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{}: {problem}", path.display())]
    Malformed { path: PathBuf, problem: String },
}

impl ChallengeError {
    pub fn is_bad_input(&self) -> bool {
        !matches!(self, Self::Unreadable { cause, .. } if is_machine_fault(cause))
    }
}

impl Challenge {
    /// One that is scored in percent, has no groups, and is numbered as [`text`](Self::text) is.
    pub fn new(title: String, rules: Rules, lineups: impl Iterator<Item = Vec<String>>) -> Self {
        let line = |(number, opponents)| Line { number, opponents };
        let group = Group {
            name: String::new(),
            lines: (6..).zip(lineups).map(line).collect(),
        };
        Challenge {
            title,
            style: Style::PercentScore,
            rules,
            groups: vec![group],
            warnings: Vec::new(),
        }
    }

    /// A file with its title, style, rules and lines, unless one of its names cannot stand in that.
    pub fn text(&self) -> Option<String> {
        let (title, style, rules) = (&self.title, self.style.keyword(), &self.rules);
        let (rounds, width, height) = (rules.rounds, rules.width, rules.height);
        let mut text = format!("{title}\n{style}\n{rounds} rounds\n{width}\n{height}\n");
        text.extend(self.lineups().map(|names| names.join(", ") + "\n"));
        let read = Challenge::parse(text.as_bytes()).ok()?;
        read.lineups().eq(self.lineups()).then_some(text)
    }

    pub fn read(path: &Path) -> Result<Challenge, ChallengeError> {
        let path = path.to_owned();
        match fs::read(&path) {
            Ok(bytes) => {
                Self::parse(&bytes).map_err(|problem| ChallengeError::Malformed { path, problem })
            }
            Err(cause) => Err(ChallengeError::Unreadable { path, cause }),
        }
    }

    /// Each line's opponents, in the file's order.
    pub fn lineups(&self) -> impl Iterator<Item = &[String]> {
        self.lines().map(|line| line.opponents.as_slice())
    }

    pub fn lines(&self) -> impl Iterator<Item = &Line> {
        self.groups.iter().flat_map(|group| &group.lines)
    }

    pub fn parse(bytes: &[u8]) -> Result<Challenge, String> {
        let all = typed_lines(&decode(bytes));
        let mut lines: Vec<_> = all.iter().filter(|line| !line.1.starts_with('#')).collect();
        // A title may begin like a comment, or be blank.
        let is_style = |place: usize| {
            lines
                .get(place)
                .is_some_and(|l| Style::named_in(&l.1).is_ok())
        };
        let title = if is_style(0) && !is_style(1) {
            let above = all.first().filter(|first| first.0 < lines[0].0);
            above.map(|line| line.1.clone()).unwrap_or_default()
        } else if lines.is_empty() {
            String::new()
        } else {
            lines.remove(0).1.clone()
        };
        let [style, rounds, body @ ..] = lines.as_slice() else {
            return Err("a challenge begins with three lines: a title, a scoring style and the number of rounds".into());
        };
        let mut reader = Reader {
            challenge: Challenge {
                title,
                style: Style::named_in(&style.1).map_err(at(style.0))?,
                rules: Rules::default(),
                groups: Vec::new(),
                warnings: Vec::new(),
            },
            pending: Vec::new(),
            open: None,
            sides: Vec::new(),
        };
        reader.rounds(&rounds.1).map_err(at(rounds.0))?;
        for (number, text) in body {
            reader.line(*number, text).map_err(at(*number))?;
        }
        reader.finish()
    }
}

fn at(number: usize) -> impl Fn(String) -> String {
    move |problem| format!("line {number}: {problem}")
}

struct Reader {
    challenge: Challenge,
    /// The lines of the next group.
    pending: Vec<Line>,
    /// The open group's line and name.
    open: Option<(usize, String)>,
    /// The lines that gave the field's width and height.
    sides: Vec<usize>,
}

impl Reader {
    fn rounds(&mut self, text: &str) -> Result<(), String> {
        let count = text
            .to_ascii_lowercase()
            .replace("rounds", "")
            .replace("round", "");
        let rules = &mut self.challenge.rules;
        rules.rounds = (count.trim().parse())
            .map_err(|_| format!("{text:?} is no number of rounds, such as \"35 rounds\""))?;
        rules.validate().map_err(|error| error.to_string())
    }

    fn line(&mut self, number: usize, text: &str) -> Result<(), String> {
        if text.contains('#') {
            self.warn(number, "a # leaves out the whole line, as in RoboRunner");
            Ok(())
        } else if text.bytes().all(|byte| byte.is_ascii_digit()) {
            self.side(number, text)
        } else if text == "}" {
            let (_, name) = self.open.take().ok_or("this } closes no group")?;
            self.close(name);
            Ok(())
        } else if text.trim_end_matches('{').contains(['{', '}']) {
            Err("\"Name {\" and \"}\" each need a line of their own".into())
        } else if let Some(name) = text.strip_suffix('{') {
            self.open(number, name.trim())
        } else {
            self.opponents(number, text)
        }
    }

    fn side(&mut self, number: usize, text: &str) -> Result<(), String> {
        let rules = &mut self.challenge.rules;
        let side = match self.sides.len() {
            0 => &mut rules.width,
            1 => &mut rules.height,
            _ => {
                return Err(format!(
                    "the field has its width and height, so what is {text}?"
                ));
            }
        };
        *side = (text.parse()).map_err(|_| format!("{text} is too large for a field"))?;
        self.sides.push(number);
        rules.validate().map_err(|error| error.to_string())
    }

    fn open(&mut self, number: usize, name: &str) -> Result<(), String> {
        if let Some((first, _)) = self.open {
            return Err(format!(
                "the group of line {first} is still open, and groups do not nest"
            ));
        }
        if !self.pending.is_empty() {
            self.warn(
                number,
                "the loose opponents above join this group, as in RoboRunner",
            );
        }
        self.open = Some((number, name.to_owned()));
        Ok(())
    }

    fn close(&mut self, name: String) {
        let lines = mem::take(&mut self.pending);
        if !lines.is_empty() {
            self.challenge.groups.push(Group { name, lines });
        }
    }

    fn opponents(&mut self, number: usize, text: &str) -> Result<(), String> {
        let tidy = |name: &str| name.split_whitespace().collect::<Vec<_>>().join(" ");
        let names = text.split(',').map(tidy);
        let opponents: Vec<_> = names.filter(|name| !name.is_empty()).collect();
        let has_package = |name: &str| name.split(' ').next().is_some_and(|c| c.contains('.'));
        if let Some(name) = opponents.iter().find(|name| !has_package(name)) {
            return Err(format!(
                "{name:?} is no robot's name, such as \"package.Robot 1.0\""
            ));
        }
        if opponents.len() > 1 && self.challenge.style == Style::MovementChallenge {
            return Err("a movement challenge cannot score a melee".into());
        }
        if !opponents.is_empty() {
            self.pending.push(Line { number, opponents });
        }
        Ok(())
    }

    fn warn(&mut self, number: usize, warning: &str) {
        self.challenge.warnings.push(at(number)(warning.into()));
    }

    fn finish(mut self) -> Result<Challenge, String> {
        let (unclosed, last_name) = self.open.take().unzip();
        if let Some(number) = unclosed {
            self.warn(
                number,
                "this group has no closing }, so it ends with the file, as in RoboRunner",
            );
        }
        if let [number] = self.sides[..] {
            self.warn(
                number,
                "this is the field's width; no height follows, so that is 600",
            );
        }
        self.close(last_name.unwrap_or_default());
        match self.challenge.groups.is_empty() {
            true => Err("it lists no opponent".into()),
            false => Ok(self.challenge),
        }
    }
}
