//! Finds a submission's jar and judges it. Nothing here changes the league, so several submissions
//! can be judged at once, ahead of their entering.

use std::path::{Path, PathBuf};

use super::discovery::{Material, Submission};
use super::download::download;
use super::error::LeagueError;
use super::store::{Entry, EntryState, JarHash, Settings, Store, jars};
use super::wait;
use crate::formats::participants::Participant;
use crate::jar::{self, Contestant, Division, Report};
use crate::probation::{Candidate, Checked, require_readable};
use crate::toolchain::Toolchain;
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
#[derive(Default)]
pub struct Examined {
    /// That of a list's line, which may have been downloaded.
    pub(super) listed_jar: Option<Result<Vec<u8>, LeagueError>>,
    pub(super) verdicts: Vec<(JarHash, Division, Verdict)>,
}

impl Examiner<'_> {
    /// Plays the probations that entering a jar will need, unless one of the `entries` has had
    /// them. Whatever goes wrong here is met again when it is entered, and reported then.
    pub fn examine(&self, submission: &Submission, entries: &[Entry]) -> Examined {
        let mut examined = Examined::default();
        match &submission.material {
            Material::Jar(path) => {
                let (file, jar) = (path.display().to_string(), jar::read_jar(path).ok());
                let verdicts = jar.and_then(|jar| self.verdicts(&file, &jar, entries));
                examined.verdicts = verdicts.unwrap_or_default();
            }
            Material::Listed {
                participant,
                folder,
                ..
            } => {
                let jar = examined
                    .listed_jar
                    .insert(self.find(participant, folder, None));
                let verdicts = (jar.as_ref().ok())
                    .and_then(|jar| self.verdicts(&participant.file_name(), jar, entries));
                examined.verdicts = verdicts.unwrap_or_default();
            }
            _ => {}
        }
        examined
    }

    fn verdicts(
        &self,
        file: &str,
        jar: &[u8],
        entries: &[Entry],
    ) -> Option<Vec<(JarHash, Division, Verdict)>> {
        let hash = JarHash::of(jar);
        let mut own = entries.iter().filter(|entry| entry.jar == hash).peekable();
        if own.peek().is_some() && own.all(|entry| entry.state != EntryState::Probation) {
            return None;
        }
        self.refuse_if_taken_down(&hash).ok()?;
        let checks = jar::check_bytes(file, jar, &[]);
        let contestant = jar::contestant_in(jar, checks.name.as_ref()?);
        let fitting = self.fitting_divisions(file, jar, &checks, contestant.as_ref().ok());
        let judge = |(division, checks)| {
            let checked = Candidate::of(checks, contestant.clone(), vec![division]).ok()?;
            Some((hash.clone(), division, self.verdict(checked).ok()?))
        };
        Some(fitting.ok()?.into_iter().map_while(judge).collect())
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

    /// In a folder, or in the league, or else as it was found `before` or is downloaded now.
    pub(super) fn find(
        &self,
        participant: &Participant,
        folder: &Path,
        before: Option<Result<Vec<u8>, LeagueError>>,
    ) -> Result<Vec<u8>, LeagueError> {
        let file = participant.file_name();
        let folders = self
            .jar_folders
            .iter()
            .map(PathBuf::as_path)
            .chain([folder]);
        if let Some(path) = folders.map(|one| one.join(&file)).find(|p| p.is_file()) {
            return Ok(jar::read_jar(&path)?);
        }
        let entries = wait(self.store.entries())?;
        let is_sound = |one: &&Entry| one.state != EntryState::Deactivated;
        if let Some(entry) = (entries.iter().filter(is_sound)).find(|e| e.id == participant.id) {
            return Ok(wait(self.store.jar(&entry.jar))?);
        }
        before.unwrap_or_else(|| download(participant))
    }

    /// The divisions that it fits, with their checks. A jar that fits none goes to the first one
    /// for its kind, where it is deactivated with the reason.
    pub(super) fn fitting_divisions(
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
