//! Takes a submission that has been examined into the divisions that it fits.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::discovery::{Material, Submission};
use super::error::LeagueError;
use super::examiner::{CheckedJar, Examined, Examiner, Found, Verdict};
use super::store::{Entry, EntryState, NewEntry, Store};
use super::wait;
use crate::paths::real_path;
use crate::probation::Candidate;

/// Enters submissions, one after another.
pub struct Registrar<'a> {
    store: &'a Store,
    examiner: Examiner<'a>,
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
struct Application {
    jar: CheckedJar,
    /// The other versions that it does not retire.
    spared: Vec<String>,
    /// Whether it comes back if it has been retired.
    returns: bool,
    /// Whether it is a source whose edit was undone, so that it is the newest version again.
    reverts: bool,
}

impl<'a> Registrar<'a> {
    pub fn new(examiner: Examiner<'a>) -> Registrar<'a> {
        Registrar {
            store: examiner.store,
            examiner,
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
        let (mut returns, mut reverts) = (submission.named, false);
        let jar = match examined.found? {
            Found::Nothing => return Ok(Vec::new()),
            Found::Jar(jar) => jar,
            Found::Fetched(participant, jar) => match self.examiner.entered_jar(&participant)? {
                Some(hash) if !jar.as_ref().is_ok_and(|jar| jar.hash == hash) => {
                    (self.examiner).check_listed(&participant, wait(self.store.jar(&hash))?)?
                }
                _ => jar?,
            },
            Found::Source(draft, expected, jar) => {
                self.claim(draft.name(), &submission.path)?;
                let mut namesakes = wait(self.store.entries())?;
                namesakes.retain(|entry| entry.name == draft.name());
                let jar = match self.examiner.version_of(&draft, &namesakes)? {
                    version if version == expected => jar?,
                    version => self.examiner.check_packed(&draft, &version)?,
                };
                let newest = namesakes.iter().max_by_key(|one| one.entering_order);
                reverts = newest.is_some_and(|newest| newest.id != jar.id);
                // An edit that is undone brings the earlier version back, but a removed robot stays out.
                returns |= namesakes.iter().any(|one| one.state == EntryState::Active);
                jar
            }
        };
        let spared = match &submission.material {
            Material::Listed { versions, .. } => versions.clone(),
            _ => Vec::new(),
        };
        self.admit(&Application {
            jar,
            spared,
            returns,
            reverts,
        })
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

    /// Gives the name to this source, unless another has it.
    fn claim(&mut self, name: &str, path: &Path) -> Result<(), LeagueError> {
        let real = real_path(path).unwrap_or_else(|_| path.to_owned());
        let first = self.sources.entry(name.to_owned()).or_insert(real.clone());
        if *first != real {
            let (first, name) = (first.clone(), name.to_owned());
            return Err(LeagueError::Namesake { first, name });
        }
        Ok(())
    }

    fn admit(&self, application: &Application) -> Result<Vec<Admission>, LeagueError> {
        let jar = &application.jar;
        // It may have been taken down since it was examined.
        self.examiner.refuse_if_taken_down(&jar.hash)?;
        let hash = wait(self.store.put_jar(&jar.bytes))?;
        let mut admissions = Vec::new();
        for (place, (division, checks)) in jar.divisions.iter().enumerate() {
            let entry = wait(self.store.enter(NewEntry {
                division: *division,
                id: jar.id.clone(),
                name: NewEntry::name_in(&jar.id).to_owned(),
                jar: hash.clone(),
                author: jar.author.clone(),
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
                    let verdict = self.examiner.verdict_on(jar, place)?;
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
