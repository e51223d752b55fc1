//! One challenger's battles against one lineup, season after season.

use jarena_rules::HitboxShape;
use serde_json::{Value, json};

use super::played::Played;
use super::short_hash;
use crate::authoring::TestBed;
use crate::battle::{Battle, Roster, derive_seed};
use crate::jar::{Contestant, Robot};

#[derive(Clone)]
pub struct Series {
    /// The challenger enters first. Each season's seed is derived from this battle's.
    model: Battle,
    key: String,
    files_key: String,
    /// The name of the store's file that has its battles.
    pub(super) file_name: String,
    /// If so many, each season starts from the data that the one so many before it has left.
    pub chains: Option<u32>,
}

impl Series {
    /// One for each of the bed's lineups.
    ///
    /// Seeds do not depend on the challenger or on a lineup's place in the bed. A repeated lineup
    /// gets seeds of its own.
    pub fn all_of(challenger: &Contestant, bed: &TestBed) -> Vec<Series> {
        let ids = |lineup: &Vec<Contestant>| Vec::from_iter(lineup.iter().map(Contestant::id));
        let lineups: Vec<_> = bed.lineups.iter().map(ids).collect();
        let file_name = short_hash(described(challenger, code).to_string());
        let series = lineups.iter().enumerate().map(|(place, ids)| {
            let repeats = lineups[..place].iter().filter(|other| *other == ids);
            let ids = ids.iter().map(String::as_str);
            let seed = derive_seed(bed.seed, ids, repeats.count() as i64);
            let contestants = [challenger].into_iter().chain(&bed.lineups[place]);
            let mut model = Battle::new(contestants.cloned().collect(), bed.rules.clone(), seed);
            model.work_limit = bed.work_limit;
            let may_save = model.robots().any(|robot| robot.package.may_use_data());
            Series::new(model, file_name.clone(), bed.chains.filter(|_| may_save))
        });
        series.collect()
    }

    /// The battles of a variant of the challenger, on seeds of their own. They form one chain, and
    /// are kept in the challenger's file.
    pub fn of_variant(&self, variant: Contestant, number: i64) -> Series {
        let mut model = self.model.clone();
        model.contestants[0] = variant;
        model.seed = derive_seed(model.seed, ["variant"], number);
        Series::new(model, self.file_name.clone(), self.chains.map(|_| 1))
    }

    fn new(model: Battle, file_name: String, chains: Option<u32>) -> Series {
        Series {
            key: key(&model, code),
            files_key: key(&model, |robot| json!(hex::encode(robot.package.hash()))),
            model,
            file_name,
            chains,
        }
    }

    /// Seasons count from 1.
    pub(super) fn battle(&self, season: u32) -> Battle {
        let mut battle = self.model.clone();
        battle.seed = derive_seed(battle.seed, [], season.into());
        battle
    }

    /// Differs if the compiled code or the data of any robot, the rules or the seeds do.
    pub(super) fn key(&self) -> &str {
        &self.key
    }

    /// Differs for any byte in any robot's files as well. The first release kept battles by it.
    pub fn files_key(&self) -> &str {
        &self.files_key
    }

    /// The chains along which these battles of it have passed saved data, if they have.
    pub fn chains_in(&self, battles: &[&Played]) -> Option<usize> {
        let has_data = battles.iter().any(|one| one.data_after.is_some());
        Some(self.chains.filter(|_| has_data)? as usize)
    }

    /// The same, if the chains have saved different data, so that one may be luckier than another.
    pub fn unequal_chains_in(&self, battles: &[&Played]) -> Option<usize> {
        let chains = self.chains?;
        let depth = |one: &Played| (one.season - 1) / chains;
        let differ = |two: &[&Played]| {
            depth(two[0]) == depth(two[1]) && two[0].data_after != two[1].data_after
        };
        battles.windows(2).any(differ).then_some(chains as usize)
    }

    pub fn challenger(&self) -> &Contestant {
        &self.model.contestants[0]
    }

    pub fn opponents(&self) -> Vec<String> {
        let opponents = &self.model.contestants[1..];
        opponents.iter().map(Contestant::id).collect()
    }

    pub(super) fn opponent_count(&self) -> usize {
        self.model.contestants.len() - 1
    }

    pub fn roster(&self) -> Roster {
        Roster::new(&self.model.contestants)
    }
}

fn code(robot: &Robot) -> Value {
    json!([
        hex::encode(robot.package.code_hash()),
        robot.robocode_version
    ])
}

fn described(contestant: &Contestant, content: fn(&Robot) -> Value) -> Value {
    let robots = contestant.robots().iter();
    let robots = robots.map(|robot| (robot.base_name(), content(robot)));
    json!([contestant.id(), Vec::from_iter(robots)])
}

fn key(battle: &Battle, content: fn(&Robot) -> Value) -> String {
    let contestants = battle.contestants.iter();
    let contestants: Vec<_> = contestants.map(|one| described(one, content)).collect();
    let mut rules = json!(battle.rules);
    // Stored keys must not change, and the first ones knew no hitbox but the square.
    if let (HitboxShape::Square, Some(fields)) = (battle.rules.hitbox, rules.as_object_mut()) {
        fields.retain(|name, _| name != "hitbox");
    }
    short_hash(json!([contestants, rules, battle.work_limit, battle.seed]).to_string())
}
