//! Searches for the values of a robot's static fields with which it scores most.

mod profile;
mod search;
mod setting;
mod sources;

use std::path::{Path, PathBuf};

pub use profile::{Bin, Profile};
pub use setting::{Field, Setting};
pub use sources::Change;

use super::TestBed;
use super::results::{PlayError, Player, Series};
use super::troubles::{self, Party, Trouble};
use crate::bad_input::BadInput;
use crate::battle::{Lineup, derive_seed};
use crate::jar::{Contestant, Robot};
use crate::statistics::Sample;
use jarena_rules::Random;
use profile::Trial;
use search::{PAIRS, Search};
use sources::Texts;

/// The battles in a row that each candidate plays if the robot saves data.
const CHAIN_LENGTH: u32 = 3;
/// The battles of one step of a search.
pub const STEP: u32 = 2 * PAIRS as u32;
/// A candidate is expected to play again if its values come twice among so many.
const RECENT: usize = 2 * STEP as usize;

pub struct Tuning {
    source: PathBuf,
    texts: Texts,
    pub fields: Vec<Field>,
    pub original: Contestant,
    template: Robot,
}

/// What a search has found so far.
pub struct Found {
    /// One for each field.
    pub values: Vec<f64>,
    pub battles: usize,
    pub profile: Profile,
    /// The candidates' own incidents.
    pub troubles: Vec<Trouble>,
}

impl Tuning {
    /// Compiles the robot, and the template from which all candidates are made.
    pub fn new(source: &Path, settings: &[Setting], lineup: &mut Lineup) -> anyhow::Result<Tuning> {
        let original = lineup.file(source)?;
        let class = original.robots()[0].class_name.replace('.', "/");
        let (mut texts, mut all) = (Texts::new(), Vec::new());
        for (path, text, fields) in lineup.static_fields(source)? {
            all.extend(fields.into_iter().map(|field| (path.clone(), field)));
            texts.insert(path, text);
        }
        // A source may be at hand only because some word in another is its name.
        let package = &original.robots()[0].package;
        all.retain(|(_, field)| package.file(&format!("{}.class", field.class)).is_some());
        let mut fields: Vec<Field> = Vec::new();
        for setting in settings {
            let field = Field::find(setting, &all, &class).map_err(BadInput)?;
            if (fields.iter())
                .any(|other| (&other.path, &other.value) == (&field.path, &field.value))
            {
                return Err(BadInput(format!("{} is set twice", setting.name)).into());
            }
            fields.push(field);
        }
        all.retain(|(_, field)| package.constant(&field.class, &field.name).is_some());
        let template = lineup.edited(source, &sources::of_template(&texts, &fields, &all));
        let template = template.map_err(|error| {
            let why = "a field cannot be tuned where Java needs a constant, as in a `case`, or to narrow it without a cast";
            anyhow::Error::from(error).context(why)
        })?;
        Ok(Tuning {
            source: source.to_owned(),
            texts,
            fields,
            original,
            template,
        })
    }

    /// Each field's value in the source, if that is a constant.
    pub fn original_values(&self) -> Vec<Option<f64>> {
        let original = |field| sources::original(&self.original.robots()[0], &self.template, field);
        self.fields.iter().map(original).collect()
    }

    /// Plays about so many battles, none on a seed that a challenge or a comparison uses. After
    /// each new one, `on_battle` gets the battles of the steps before, and the best values so far.
    pub fn search(
        &self,
        bed: &TestBed,
        battles: u32,
        player: &mut Player,
        mut on_battle: impl FnMut(usize, &[f64]),
    ) -> Result<Found, PlayError> {
        let series = Series::all_of(&self.original, bed);
        let learns = bed.chains.is_some() && self.template.package.may_use_data();
        let seasons = if learns { CHAIN_LENGTH } else { 1 };
        let steps = battles.div_ceil(STEP * seasons) as usize;
        let starts = self.fields.iter().zip(self.original_values());
        let start = starts.map(|(field, value)| value.map_or(0.5, |value| field.share_of(value)));
        let spacings = self.fields.iter().map(Field::spacing).collect();
        let seed = |word| derive_seed(bed.seed, [word], 0);
        let mut search = Search::new(start.collect(), spacings, steps, seed("search"));
        let mut order = Vec::new();
        Random::new(seed("order")).shuffle(series.len(), &mut order);
        let (mut tried, mut trials, mut troubles) = (Vec::new(), Vec::new(), Vec::new());
        while !search.is_done() {
            let points = search.ask().into_iter().flatten();
            tried.extend(points.map(|point| self.values_at(&point)));
            let candidate = |number: usize| {
                let (pair, values) = (number / 2, &tried[number]);
                let lineup = order[pair % order.len()];
                // Whole numbers come up again and again.
                let recurs = tried
                    .iter()
                    .rev()
                    .take(RECENT)
                    .filter(|&one| one == values)
                    .count()
                    > 1;
                let variant = sources::variant(&self.template, values, learns || recurs);
                (
                    values,
                    lineup,
                    series[lineup].of_variant(variant, pair as i64),
                )
            };
            let candidates: Vec<_> = (trials.len()..tried.len()).map(candidate).collect();
            let wanted: Vec<_> = candidates.iter().map(|(.., own)| (own, seasons)).collect();
            let (so_far, best) = (
                trials.len() * seasons as usize,
                self.values_at(&search.best()),
            );
            player.play(&wanted, |_| on_battle(so_far, &best))?;
            if player.is_interrupted {
                break;
            }
            for (values, lineup, series) in &candidates {
                let battles = player.store.battles(series, seasons);
                let incidents = (battles.iter())
                    .flat_map(|played| troubles::in_battle(Party::New, *lineup, series, played));
                troubles.extend(incidents.filter(|one| one.party == Party::New));
                let scores = battles
                    .iter()
                    .map(|one| one.score(bed.style, bed.rules.rounds));
                let shares = self.fields.iter().zip(*values);
                trials.push(Trial {
                    point: shares
                        .map(|(field, &value)| field.share_of(value))
                        .collect(),
                    lineup: *lineup,
                    score: Sample::of(scores).mean,
                });
            }
            search.tell(&trials);
        }
        Ok(Found {
            values: self.unless_only_rounded(self.values_at(&search.best())),
            battles: trials.len() * seasons as usize,
            profile: Profile::of(&trials, self.fields.len()),
            troubles: troubles::merged(troubles),
        })
    }

    /// The robot as it is once its author has made the [`changes`](Self::changes).
    pub fn tuned(&self, values: &[f64], lineup: &mut Lineup) -> anyhow::Result<Contestant> {
        let texts = sources::with_values(&self.texts, &self.fields, &self.changed(values));
        Ok(Contestant::Robot(lineup.edited(&self.source, &texts)?))
    }

    pub fn changes(&self, values: &[f64]) -> Vec<Change> {
        sources::changes(&self.texts, &self.fields, &self.changed(values))
    }

    fn changed(&self, values: &[f64]) -> Vec<Option<f64>> {
        let both = values.iter().zip(self.original_values());
        both.map(|(&new, old)| (Some(new) != old).then_some(new))
            .collect()
    }

    /// A value that is the original one but for its rounding becomes that.
    fn unless_only_rounded(&self, mut values: Vec<f64>) -> Vec<f64> {
        for ((field, old), new) in self
            .fields
            .iter()
            .zip(self.original_values())
            .zip(&mut values)
        {
            let old = old.filter(|old| (field.setting.low..=field.setting.high).contains(old));
            *new = (old.filter(|&old| field.value_at(field.share_of(old)) == *new)).unwrap_or(*new);
        }
        values
    }

    fn values_at(&self, point: &[f64]) -> Vec<f64> {
        let shares = self.fields.iter().zip(point);
        shares
            .map(|(field, &share)| field.value_at(share))
            .collect()
    }
}
