//! Finds a submission's jar and judges it. Nothing here changes the league, so several submissions
//! can be judged at once, ahead of their entering.

use std::path::{Path, PathBuf};

use super::discovery::{Material, Submission};
use super::download::download;
use super::error::LeagueError;
use super::store::{Entry, EntryState, JarHash, Settings, Store, jars};
use super::wait;
use crate::battle::Lineup;
use crate::formats::participants::Participant;
use crate::jar::{self, Contestant, Division, Draft, Report};
use crate::probation::{Candidate, Checked, require_readable};
use crate::toolchain::{ProjectOptions, Toolchain};
use crate::worker::Pool;

#[derive(Clone, Copy)]
pub struct Examiner<'a> {
    pub store: &'a Store,
    pub pool: &'a Pool,
    pub toolchain: &'a Toolchain,
    /// Where the jars of a participants list are looked for, besides the list's own folder.
    pub jar_folders: &'a [PathBuf],
}

/// Why a jar failed its probation, if it did.
pub(super) type Verdict = Result<(), String>;

/// What was found out about a submission before its turn.
pub struct Examined {
    /// A line for each project that its robots were taken from.
    pub notes: Vec<String>,
    pub(super) found: Result<Found, LeagueError>,
}

pub(super) enum Found {
    /// A robot's helper, or a class file without its source.
    Nothing,
    Jar(CheckedJar),
    /// The jar of a list's line that no folder has. By its turn, the league may have another.
    Fetched(Participant, Result<CheckedJar, LeagueError>),
    /// A source, and its jar with the version that it would have got before any other was entered.
    Source(Draft, String, Result<CheckedJar, LeagueError>),
}

/// A jar that can be entered, if only to be deactivated.
pub(super) struct CheckedJar {
    pub bytes: Vec<u8>,
    pub hash: JarHash,
    pub id: String,
    pub author: Option<String>,
    /// The divisions that it enters, with their checks.
    pub divisions: Vec<(Division, Report)>,
    /// Those of the probations that were played ahead, for the first of the divisions.
    verdicts: Vec<Verdict>,
}

impl Examiner<'_> {
    /// Compiles or finds a submission's jar, checks it, and plays the probations that it will
    /// need, unless one of the `entries` has had them.
    pub fn examine(
        &self,
        submission: &Submission,
        options: &ProjectOptions,
        entries: &[Entry],
    ) -> Examined {
        let mut notes = Vec::new();
        let mut found = self.find(submission, options, entries, &mut notes);
        if let Ok(Found::Jar(jar) | Found::Fetched(_, Ok(jar)) | Found::Source(.., Ok(jar))) =
            &mut found
        {
            let mut own = entries.iter().filter(|one| one.jar == jar.hash).peekable();
            if own.peek().is_none() || own.any(|one| one.state == EntryState::Probation) {
                // One that cannot be played is tried again in its turn, and reported then.
                let places = 0..jar.divisions.len();
                jar.verdicts = places
                    .map_while(|place| self.verdict_on(jar, place).ok())
                    .collect();
            }
        }
        Examined { notes, found }
    }

    fn find(
        &self,
        submission: &Submission,
        options: &ProjectOptions,
        entries: &[Entry],
        notes: &mut Vec<String>,
    ) -> Result<Found, LeagueError> {
        Ok(match &submission.material {
            Material::Unusable(why) => return Err(LeagueError::Refused(why.clone())),
            Material::Unreadable(error) => return Err(error.clone().into()),
            Material::Leftover => Found::Nothing,
            Material::Jar(path) => {
                Found::Jar(self.check(&path.display().to_string(), jar::read_jar(path)?, None)?)
            }
            Material::Source(path) => {
                let lineup = Lineup::with_options(&[], options.clone())?;
                let mut lineup = lineup.with_toolchain(self.toolchain.clone());
                let contestant = lineup.file(path);
                notes.extend(lineup.told());
                let draft = match contestant {
                    Err(error) if error.is_helper() && !submission.named => {
                        return Ok(Found::Nothing);
                    }
                    contestant => Draft::of(&contestant?)?,
                };
                let version = self.version_of(&draft, entries)?;
                let jar = self.check_packed(&draft, &version);
                Found::Source(draft, version, jar)
            }
            Material::Listed {
                participant,
                folder,
                ..
            } => self.find_listed(participant, folder)?,
        })
    }

    /// In a folder, or in the league, or else it is downloaded.
    fn find_listed(&self, participant: &Participant, folder: &Path) -> Result<Found, LeagueError> {
        let folders = self
            .jar_folders
            .iter()
            .map(PathBuf::as_path)
            .chain([folder]);
        let mut paths = folders.map(|one| one.join(participant.file_name()));
        if let Some(path) = paths.find(|path| path.is_file()) {
            return Ok(Found::Jar(
                self.check_listed(participant, jar::read_jar(&path)?)?,
            ));
        }
        let jar = match self.entered_jar(participant)? {
            Some(hash) => Ok(wait(self.store.jar(&hash))?),
            None => download(participant),
        };
        let jar = jar.and_then(|jar| self.check_listed(participant, jar));
        Ok(Found::Fetched(participant.clone(), jar))
    }

    /// The jar that the league has for a list's line, unless that has failed.
    pub(super) fn entered_jar(
        &self,
        participant: &Participant,
    ) -> Result<Option<JarHash>, LeagueError> {
        let is_it = |one: &Entry| one.id == participant.id && one.state != EntryState::Deactivated;
        let entry = wait(self.store.entries())?.into_iter().find(is_it);
        Ok(entry.map(|entry| entry.jar))
    }

    /// The written version, unless other code among the `entries` has it, and else the code's
    /// fingerprint.
    pub(super) fn version_of(
        &self,
        draft: &Draft,
        entries: &[Entry],
    ) -> Result<String, LeagueError> {
        let Some(written) = draft.version() else {
            return Ok(draft.fingerprint());
        };
        let id = format!("{} {written}", draft.name());
        Ok(match entries.iter().find(|entry| entry.id == id) {
            Some(entry) if wait(self.store.jar(&entry.jar))? != draft.pack(&written) => {
                format!("{written}-{}", draft.fingerprint())
            }
            _ => written,
        })
    }

    pub(super) fn check_packed(
        &self,
        draft: &Draft,
        version: &str,
    ) -> Result<CheckedJar, LeagueError> {
        let file = format!("{}_{version}.jar", draft.name());
        self.check(&file, draft.pack(version), None)
    }

    pub(super) fn check_listed(
        &self,
        participant: &Participant,
        jar: Vec<u8>,
    ) -> Result<CheckedJar, LeagueError> {
        self.check(&participant.file_name(), jar, Some(participant))
    }

    /// The name of its `file` helps to choose among the robots in it.
    fn check(
        &self,
        file: &str,
        bytes: Vec<u8>,
        listed: Option<&Participant>,
    ) -> Result<CheckedJar, LeagueError> {
        let checks = jar::check_bytes(file, &bytes, &[]);
        require_readable(&checks)?;
        let Some(id) = &checks.name else {
            return Err(LeagueError::Refused(checks.errors().join("; ")));
        };
        if let Some(wanted) = listed.filter(|listed| listed.id != *id) {
            let why = format!("the jar of {} holds {id} instead", wanted.id);
            return Err(LeagueError::Refused(why));
        }
        let hash = JarHash::of(&bytes);
        self.refuse_if_taken_down(&hash)?;
        let contestant = jar::contestant_in(&bytes, id).ok();
        let initials = || listed?.initials().map(str::to_owned);
        Ok(CheckedJar {
            divisions: self.fitting_divisions(file, &bytes, &checks, contestant.as_ref())?,
            author: jar::author_in(&bytes, id).or_else(initials),
            id: id.clone(),
            verdicts: Vec::new(),
            bytes,
            hash,
        })
    }

    /// The verdict in the jar's division at this place, which may have been reached ahead.
    pub(super) fn verdict_on(
        &self,
        jar: &CheckedJar,
        place: usize,
    ) -> Result<Verdict, LeagueError> {
        if let Some(verdict) = jar.verdicts.get(place) {
            return Ok(verdict.clone());
        }
        let (division, checks) = jar.divisions[place].clone();
        let contestant = jar::contestant_in(&jar.bytes, &jar.id);
        self.verdict(Candidate::of(checks, contestant, vec![division])?)
    }

    /// Finishes a probation.
    pub(super) fn verdict(&self, checked: Checked) -> Result<Verdict, LeagueError> {
        let Settings {
            work_limit, rounds, ..
        } = *self.store.settings();
        let probation = checked.finish(self.pool, self.toolchain, work_limit, rounds)?;
        Ok(match probation.passed() {
            true => Ok(()),
            false => Err(probation.reasons.join("; ")),
        })
    }

    pub(super) fn refuse_if_taken_down(&self, hash: &JarHash) -> Result<(), LeagueError> {
        let notice = || jars::takedown_notice(self.store.pool(), hash);
        wait(self.store.retry(notice))?.map_or(Ok(()), |notice| Err(LeagueError::Refused(notice)))
    }

    /// The divisions that it fits, with their checks. A jar that fits none goes to the first one
    /// for its kind, where it is deactivated with the reason.
    fn fitting_divisions(
        &self,
        file: &str,
        jar: &[u8],
        checks: &Report,
        contestant: Option<&Contestant>,
    ) -> Result<Vec<(Division, Report)>, LeagueError> {
        let is_team = contestant.map(|one| matches!(one, Contestant::Team(_)));
        let divisions = self.store.settings().divisions.iter().copied();
        let check = |division| jar::check_bytes(file, jar, &[division]);
        let mut fitting: Vec<_> = divisions
            .filter(|division| is_team.is_none_or(|is_team| is_team == division.is_for_teams()))
            .map(|division| (division, check(division)))
            .collect();
        (fitting.iter()).try_for_each(|(_, checks)| require_readable(checks))?;
        if fitting.is_empty() {
            let id = checks.name.as_deref().unwrap_or_default();
            let kind = if is_team == Some(true) {
                "teams"
            } else {
                "single robots"
            };
            let why = format!("{id} cannot enter, as the league has no division for {kind}");
            return Err(LeagueError::Refused(why));
        } else if fitting.iter().any(|(_, checks)| checks.ok) {
            fitting.retain(|(_, checks)| checks.ok);
        } else {
            fitting.truncate(1);
        }
        Ok(fitting)
    }
}
