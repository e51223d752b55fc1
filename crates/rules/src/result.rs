//! How a battle went.

use serde::{Deserialize, Serialize, Serializer};

use crate::{Digest, Game, RULES_VERSION, Standing, Statistics};

/// What a contestant is called.
pub struct ContestantName {
    /// See [`ResultRow::name`].
    pub name: String,
    /// See [`ResultRow::id`].
    pub id: String,
}

/// The sandbox's version in data that names none.
pub fn first_sandbox_version() -> u32 {
    1
}

/// The outcome of a complete battle.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BattleResult {
    pub seed: i64,
    pub rounds: u32,
    /// The turns of all rounds, with the 150 that follow each round's decision.
    pub turns: u64,
    /// A hash of every turn's state, as 16 hexadecimal digits.
    pub hash: String,
    /// The same for each round alone.
    pub round_hashes: Vec<String>,
    /// Whether the same robots, rules and seed are sure to give the same battle again. They are
    /// not if it started from data that robots had saved on the disk, or left some there.
    pub repeatable: bool,
    /// Whether robots were asked to paint. That can change their play, so a repeat must ask too.
    #[serde(default)]
    pub painted: bool,
    /// The version of the game. A recording plays under these rules alone.
    pub rules_version: u32,
    /// The version of the sandbox. Nearly every robot plays the same way under each.
    #[serde(default = "first_sandbox_version")]
    pub sandbox_version: u32,
    /// The version of Java that the robots ran on, or nothing if all were outside robots.
    pub java: String,
    pub incidents: Vec<Incident>,
    /// One row for each robot or team, in entry order.
    pub results: Vec<ResultRow>,
}

/// One contestant's points. Each figure is rounded by itself, so they need not add up.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct ResultRow {
    /// As classic gives it, with a number if it is a team or one of several copies.
    pub name: String,
    /// The class or team name, and the version.
    pub id: String,
    /// From 1.
    pub rank: usize,
    pub score: i64,
    pub survival: i64,
    pub survival_bonus: i64,
    pub bullet_damage: i64,
    pub bullet_bonus: i64,
    pub ram_damage: i64,
    pub ram_bonus: i64,
    pub firsts: u32,
    pub seconds: u32,
    pub thirds: u32,
    /// Leagues and rumbles do not keep these, and older results lack them.
    #[serde(default)]
    pub statistics: Option<Statistics>,
}

/// A row without its statistics. It is part of an [`Outcome`](crate::Outcome), so its fields and
/// their order are fixed.
#[derive(PartialEq, Eq, Serialize)]
pub(crate) struct RowPoints<'a> {
    name: &'a str,
    id: &'a str,
    rank: usize,
    score: i64,
    survival: i64,
    survival_bonus: i64,
    bullet_damage: i64,
    bullet_bonus: i64,
    ram_damage: i64,
    ram_bonus: i64,
    firsts: u32,
    seconds: u32,
    thirds: u32,
}

/// JSON leaves absent statistics out. Postcard, whose fields have no names, cannot.
impl Serialize for ResultRow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Named<'a> {
            #[serde(flatten)]
            points: RowPoints<'a>,
            #[serde(skip_serializing_if = "Option::is_none")]
            statistics: Option<Statistics>,
        }
        let (points, statistics) = (self.points(), self.statistics);
        match serializer.is_human_readable() {
            true => Named { points, statistics }.serialize(serializer),
            false => (points, statistics).serialize(serializer),
        }
    }
}

/// Something that went wrong with a robot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Incident {
    /// The robot's name in the battle.
    pub robot: String,
    /// The place of its row among the results, from 0. Results of sandbox version 1 lack it.
    #[serde(default)]
    pub contestant: Option<usize>,
    /// From 0.
    pub round: u32,
    /// 0 is before the round's first turn.
    pub turn: u32,
    pub kind: IncidentKind,
    /// One sentence, and then a stack trace if there is one.
    pub message: String,
    /// Whether the robot was sent off by a measure of the machine, such as its clock or its garbage
    /// collector. It sits out the rest of the battle, and another machine may judge differently.
    #[serde(default)]
    pub evicted: bool,
    /// Whether the round had already been won. Being disabled then costs a robot nothing.
    #[serde(default)]
    pub after_decision: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum IncidentKind {
    /// It could not be loaded or constructed, and sits out the rest of the battle.
    CannotStart,
    /// An exception ended its `run`, and it is disabled for the round.
    Crash,
    /// An exception left an event handler, and it plays on. Each type is reported once.
    Exception,
    /// It made 10,000 API calls within one turn, and is disabled for the round.
    TooManyCalls,
    /// It did not end its turn, and is disabled for the round.
    Runaway,
    /// Its calls nested too deeply, and it is disabled for the round.
    StackOverflow,
    /// It filled the heap.
    OutOfMemory,
    /// It printed more than its console takes, and plays on.
    ConsoleFlood,
    /// It made a forbidden call, and sits out the rest of the battle.
    Forbidden,
    /// It did something that may go differently in another run.
    NotRepeatable,
    /// An outside robot missed a turn's deadline, and plays on. Only the first is reported.
    SkippedTurn,
    /// An outside robot left, and its last commands stand.
    Disconnected,
    /// An outside robot sent something that could not be used. Only the first is reported.
    BadMessage,
    /// A sentry kept a round from ending, and is disabled for the rest of it.
    Stalemate,
}

impl IncidentKind {
    /// What happened, as the end of a sentence about the robot.
    pub fn in_words(self) -> &'static str {
        match self {
            Self::CannotStart => "could not start and sat out the battle",
            Self::Crash => "crashed and was disabled for the round",
            Self::Exception => "threw an exception in an event handler and played on",
            Self::TooManyCalls => "made too many calls in a turn and was disabled for the round",
            Self::Runaway => "did not end its turn and was disabled for the round",
            Self::StackOverflow => "nested its calls too deeply and was disabled for the round",
            Self::OutOfMemory => "ran out of memory",
            Self::ConsoleFlood => "printed more than its console takes and played on",
            Self::Forbidden => "made a forbidden call and sat out the rest of the battle",
            Self::NotRepeatable => "did something that may go differently in another run",
            Self::SkippedTurn => "missed a turn's deadline and played on",
            Self::Disconnected => "lost its connection",
            Self::BadMessage => "sent a message that could not be used",
            Self::Stalemate => "kept the round from ending and was disabled for the rest of it",
        }
    }
}

impl Incident {
    /// An incident on the game's present turn, of a robot that belongs to this contestant.
    pub fn new(
        game: &Game,
        robot: &str,
        contestant: usize,
        kind: IncidentKind,
        message: String,
    ) -> Self {
        Incident {
            robot: robot.to_owned(),
            contestant: Some(contestant),
            round: game.round(),
            turn: game.turn(),
            kind,
            message,
            evicted: false,
            after_decision: game.is_decided(),
        }
    }

    /// Whether its robot sits out the rest of the battle.
    pub fn ends_battle(&self) -> bool {
        use IncidentKind::*;
        self.evicted || matches!(self.kind, CannotStart | Forbidden | OutOfMemory)
    }

    /// Whether it takes its robot out of this round.
    pub fn costs(&self, round: u32) -> bool {
        use IncidentKind::*;
        match self.kind {
            _ if self.ends_battle() => round >= self.round,
            Crash | TooManyCalls | Runaway | StackOverflow => {
                round == self.round && !self.after_decision
            }
            _ => false,
        }
    }
}

impl BattleResult {
    /// The result of a finished game, from the hash of each round. It lacks what the game does not
    /// know: `painted`, `sandbox_version` and `java`.
    pub fn new(
        game: &Game,
        seed: i64,
        names: &[ContestantName],
        rounds: &[Digest],
        incidents: Vec<Incident>,
    ) -> Self {
        let mut hash = Digest::default();
        rounds.iter().for_each(|round| hash.add(round.0));
        let rows = names.iter().zip(game.standings()).zip(game.statistics());
        BattleResult {
            seed,
            rounds: rounds.len() as u32,
            turns: game.total_turns(),
            hash: hash.to_string(),
            round_hashes: rounds.iter().map(Digest::to_string).collect(),
            repeatable: (incidents.iter()).all(|one| one.kind != IncidentKind::NotRepeatable),
            rules_version: RULES_VERSION,
            incidents,
            results: rows
                .map(|((name, standing), statistics)| ResultRow::new(name, standing, statistics))
                .collect(),
            ..BattleResult::default()
        }
    }

    /// Whether a robot was sent off by a measure of the machine.
    pub fn has_eviction(&self) -> bool {
        self.incidents.iter().any(|incident| incident.evicted)
    }

    /// The result as leagues and rumbles keep it.
    pub fn without_statistics(mut self) -> Self {
        for row in &mut self.results {
            row.statistics = None;
        }
        self
    }

    /// Drops incidents beyond `most`, first those that cost their robot least. So a flood of
    /// harmless ones cannot hide that a robot was out of action.
    pub fn limit_incidents(&mut self, most: usize) {
        let mut numbered: Vec<_> = self.incidents.drain(..).enumerate().collect();
        numbered.sort_by_key(|(_, one)| (!one.evicted, !one.ends_battle(), !one.costs(one.round)));
        numbered.truncate(most);
        numbered.sort_by_key(|&(number, _)| number);
        self.incidents = numbered.into_iter().map(|(_, one)| one).collect();
    }
}

impl ResultRow {
    /// The columns after the score, in classic's order.
    pub fn figures(&self) -> [i64; 9] {
        [
            self.survival,
            self.survival_bonus,
            self.bullet_damage,
            self.bullet_bonus,
            self.ram_damage,
            self.ram_bonus,
            self.firsts.into(),
            self.seconds.into(),
            self.thirds.into(),
        ]
    }

    pub(crate) fn points(&self) -> RowPoints<'_> {
        RowPoints {
            name: &self.name,
            id: &self.id,
            rank: self.rank,
            score: self.score,
            survival: self.survival,
            survival_bonus: self.survival_bonus,
            bullet_damage: self.bullet_damage,
            bullet_bonus: self.bullet_bonus,
            ram_damage: self.ram_damage,
            ram_bonus: self.ram_bonus,
            firsts: self.firsts,
            seconds: self.seconds,
            thirds: self.thirds,
        }
    }

    fn new(contestant: &ContestantName, standing: Standing, statistics: Statistics) -> Self {
        let Standing { rank, score } = standing;
        let rounded = |points: f64| (points + 0.5) as i64;
        ResultRow {
            name: contestant.name.clone(),
            id: contestant.id.clone(),
            rank,
            score: rounded(score.total),
            survival: rounded(score.survival),
            survival_bonus: rounded(score.survival_bonus),
            bullet_damage: rounded(score.bullet_damage),
            bullet_bonus: rounded(score.bullet_bonus),
            ram_damage: rounded(score.ram_damage),
            ram_bonus: rounded(score.ram_bonus),
            firsts: score.firsts,
            seconds: score.seconds,
            thirds: score.thirds,
            statistics: Some(statistics),
        }
    }
}
