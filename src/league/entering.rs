//! Takes a submission through the checks and probation into the divisions that it fits.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::discovery::{Material, Submission};
use super::error::LeagueError;
use super::examiner::{Examined, Examiner, Verdict};
use super::store::{Entry, EntryState, JarHash, NewEntry, Store};
use super::wait;
use crate::battle::Lineup;
use crate::formats::participants::Participant;
use crate::jar::{self, Division, Draft};
use crate::paths::real_path;
use crate::probation::{Candidate, require_readable};

/// Enters submissions, one after another.
pub struct Registrar<'a> {
    store: &'a Store,
    examiner: Examiner<'a>,
    /// Compiles the sources.
    lineup: Lineup,
    /// The source of each name so far, since two students may choose the same.
    sources: HashMap<String, PathBuf>,
}

/// What became of a submission in one division.
pub struct Admission {
    pub entry: Entry,
    /// False if the league had it already, in this state.
    pub changed: bool,
}

/// A jar that is to be entered, and what is to become of its other versions.
#[derive(Default)]
struct Application {
    /// Its name helps to choose among the robots in it.
    file: String,
    jar: Vec<u8>,
    listed: Option<Participant>,
    /// The other versions that it does not retire.
    spared: Vec<String>,
    /// Whether it comes back if it has been retired.
    returns: bool,
    /// Whether it is a source whose edit was undone, so that it is the newest version again.
    reverts: bool,
    /// Those of the probations that were played ahead.
    verdicts: Vec<(JarHash, Division, Verdict)>,
}

impl<'a> Registrar<'a> {
    pub fn new(examiner: Examiner<'a>, lineup: Lineup) -> Registrar<'a> {
        Registrar {
            store: examiner.store,
            examiner,
            lineup: lineup.with_toolchain(examiner.toolchain.clone()),
            sources: HashMap::new(),
        }
    }

    /// Keeps a name for the source that has had it, so that an edit does not hand it to a namesake.
    pub fn reserve(&mut self, name: String, source: &Path) {
        if let Ok(real) = real_path(source) {
            self.sources.entry(name).or_insert(real);
        }
    }

    /// Gives nothing for a source in a folder that is only a robot's helper.
    pub fn enter(
        &mut self,
        submission: &Submission,
        examined: Examined,
    ) -> Result<Vec<Admission>, LeagueError> {
        let mut application = match &submission.material {
            Material::Unusable(why) => return Err(LeagueError::Refused(why.clone())),
            Material::Leftover => return Ok(Vec::new()),
            Material::Unreadable(error) => return Err(error.clone().into()),
            Material::Jar(path) => Application {
                file: path.display().to_string(),
                jar: jar::read_jar(path)?,
                ..Application::default()
            },
            Material::Source(path) => match self.lineup.file(path) {
                Err(error) if error.is_helper() && !submission.named => return Ok(Vec::new()),
                contestant => self.pack(path, &Draft::of(&contestant?)?)?,
            },
            Material::Listed {
                participant,
                folder,
                versions,
            } => Application {
                file: participant.file_name(),
                jar: self
                    .examiner
                    .find(participant, folder, examined.listed_jar)?,
                listed: Some(participant.clone()),
                spared: versions.clone(),
                ..Application::default()
            },
        };
        application.returns |= submission.named;
        application.verdicts = examined.verdicts;
        self.admit(&application)
    }

    /// Judges an entry that is on probation again, from its stored jar.
    pub fn try_again(&self, entry: &Entry) -> Result<Admission, LeagueError> {
        let jar = wait(self.store.jar(&entry.jar))?;
        let checked = Candidate::check_bytes(&jar, &entry.id, entry.division)?;
        Ok(Admission {
            entry: self.settle(entry, &self.examiner.verdict(checked)?, &[])?,
            changed: true,
        })
    }

    /// The written version is used unless other code has it, and else the code's fingerprint.
    fn pack(&mut self, path: &Path, draft: &Draft) -> Result<Application, LeagueError> {
        let name = draft.name();
        let real = real_path(path).unwrap_or_else(|_| path.to_owned());
        let first = self.sources.entry(name.to_owned()).or_insert(real.clone());
        if *first != real {
            let (first, name) = (first.clone(), name.to_owned());
            return Err(LeagueError::Namesake { first, name });
        }
        let mut namesakes = wait(self.store.entries())?;
        namesakes.retain(|entry| entry.name == name);
        let entered = |version: &str| {
            let id = format!("{name} {version}");
            namesakes.iter().find(|entry| entry.id == id)
        };
        let version = match draft.version() {
            None => draft.fingerprint(),
            Some(written) => match entered(&written) {
                Some(entry) if wait(self.store.jar(&entry.jar))? != draft.pack(&written) => {
                    format!("{written}-{}", draft.fingerprint())
                }
                _ => written,
            },
        };
        let newest = namesakes.iter().max_by_key(|one| one.entering_order);
        Ok(Application {
            reverts: newest.is_some_and(|newest| newest.id != format!("{name} {version}")),
            file: format!("{name}_{version}.jar"),
            jar: draft.pack(&version),
            // An edit that is undone brings the earlier version back, but a removed robot stays out.
            returns: namesakes.iter().any(|one| one.state == EntryState::Active),
            ..Application::default()
        })
    }

    fn admit(&self, application: &Application) -> Result<Vec<Admission>, LeagueError> {
        let Application { file, jar, .. } = application;
        let checks = jar::check_bytes(file, jar, &[]);
        require_readable(&checks)?;
        let Some(id) = &checks.name else {
            return Err(LeagueError::Refused(checks.errors().join("; ")));
        };
        let listed = application.listed.as_ref();
        if let Some(wanted) = listed.filter(|listed| listed.id != *id) {
            let why = format!("the jar of {} holds {id} instead", wanted.id);
            return Err(LeagueError::Refused(why));
        }
        self.examiner.refuse_if_taken_down(&JarHash::of(jar))?;
        let contestant = jar::contestant_in(jar, id);
        let fitting =
            self.examiner
                .fitting_divisions(file, jar, &checks, contestant.as_ref().ok())?;
        let hash = wait(self.store.put_jar(jar))?;
        let initials = || listed?.initials().map(str::to_owned);
        let author = jar::author_in(jar, id).or_else(initials);
        let mut admissions = Vec::new();
        for (division, checks) in fitting {
            let entry = wait(self.store.enter(NewEntry {
                division,
                id: id.clone(),
                name: NewEntry::name_in(id).to_owned(),
                jar: hash.clone(),
                author: author.clone(),
                codesize: checks.codesize.and_then(|size| size.try_into().ok()),
            }))?;
            let before = entry.state;
            let entry = match before {
                EntryState::Probation => {
                    // An earlier command may have left it on probation, before other versions came.
                    let entry = match application.returns {
                        true => wait(self.store.resubmit(&entry))?,
                        false => entry,
                    };
                    let mut played = application.verdicts.iter();
                    let verdict = match played.find(|one| (&one.0, one.1) == (&hash, division)) {
                        Some((.., verdict)) => verdict.clone(),
                        None => (self.examiner).verdict(Candidate::of(
                            checks,
                            contestant.clone(),
                            vec![division],
                        )?)?,
                    };
                    self.settle(&entry, &verdict, &application.spared)?
                }
                EntryState::Retired if application.returns => wait(self.store.reinstate(&entry))?,
                _ if application.reverts => wait(self.store.revert_to(&entry))?,
                _ => entry,
            };
            let changed = entry.state != before;
            admissions.push(Admission { entry, changed });
        }
        Ok(admissions)
    }

    /// Ends an entry's probation, and gives the entry with its verdict.
    fn settle(
        &self,
        entry: &Entry,
        verdict: &Verdict,
        spared: &[String],
    ) -> Result<Entry, LeagueError> {
        Ok(match verdict {
            Ok(()) => wait(self.store.pass(entry, spared)),
            Err(reasons) => wait(self.store.fail(entry, reasons)),
        }?)
    }
}
