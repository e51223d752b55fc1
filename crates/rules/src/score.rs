//! Points, and the table that they add up to.

use serde::{Deserialize, Serialize};

use super::game::Game;

/// A robot's or a team's points, before rounding, and its places.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub total: f64,
    pub survival: f64,
    pub survival_bonus: f64,
    pub bullet_damage: f64,
    pub bullet_bonus: f64,
    pub ram_damage: f64,
    pub ram_bonus: f64,
    pub firsts: u32,
    pub seconds: u32,
    pub thirds: u32,
}

/// One contestant's line of the table: a robot on its own, or a team.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    /// Its place, from 1.
    pub rank: usize,
    pub score: Score,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Weapon {
    Bullet,
    Ram,
}

#[derive(Clone, Debug)]
pub(super) struct ScoreCard {
    pub battle: Score,
    /// The points of this round, or none once the robot is penalised.
    pub round: Option<Score>,
    /// The sum of those points when the round was booked.
    booked: Option<f64>,
    /// The damage done to each robot this round, on which a kill's bonus is paid.
    damage_to: Vec<f64>,
}

impl Score {
    /// In classic's order, which decides the last bit.
    pub(super) fn sum_of_parts(&self) -> f64 {
        self.bullet_damage
            + self.ram_damage
            + self.survival
            + self.ram_bonus
            + self.bullet_bonus
            + self.survival_bonus
    }

    fn add(&mut self, other: &Score) {
        self.total += other.total;
        self.survival += other.survival;
        self.survival_bonus += other.survival_bonus;
        self.bullet_damage += other.bullet_damage;
        self.bullet_bonus += other.bullet_bonus;
        self.ram_damage += other.ram_damage;
        self.ram_bonus += other.ram_bonus;
        self.firsts += other.firsts;
        self.seconds += other.seconds;
        self.thirds += other.thirds;
    }
}

impl ScoreCard {
    pub fn new(robots: usize) -> Self {
        ScoreCard {
            battle: Score::default(),
            round: None,
            booked: None,
            damage_to: vec![0.0; robots],
        }
    }

    pub fn start_round(&mut self) {
        self.round = Some(Score::default());
        self.booked = None;
        self.damage_to.fill(0.0);
    }

    pub fn forfeit_round(&mut self) {
        self.round = None;
        self.damage_to.fill(0.0);
    }

    fn round_points(&self) -> f64 {
        (self.booked).unwrap_or_else(|| self.round.unwrap_or_default().sum_of_parts())
    }

    /// Books the round. Points that come later are lost.
    pub fn close_round(&mut self, sentry: bool) {
        self.booked = Some(self.round_points());
        let sum = &mut self.battle;
        sum.add(&self.round.unwrap_or_default());
        if !sentry {
            sum.total = sum.sum_of_parts();
        }
    }
}

/// Each score's place, from 1. Of two equal scores the later one leads, as in classic.
pub(super) fn ranks(scores: &[Score]) -> Vec<usize> {
    let rank = |(i, own): (usize, &Score)| {
        let ahead = |(j, other): &(usize, &Score)| (other.total, *j) > (own.total, i);
        1 + scores.iter().enumerate().filter(ahead).count()
    };
    scores.iter().enumerate().map(rank).collect()
}

impl Game {
    fn scores_against(&self, attacker: usize, victim: usize) -> bool {
        let victim = &self.robots[victim];
        !victim.entrant.sentry && !self.robots[attacker].is_teammate(victim)
    }

    pub(super) fn score_damage(
        &mut self,
        attacker: usize,
        victim: usize,
        with: Weapon,
        damage: f64,
    ) {
        let counts = self.scores_against(attacker, victim);
        let card = &mut self.robots[attacker].card;
        if counts && let Some(round) = &mut card.round {
            card.damage_to[victim] += damage;
            match with {
                Weapon::Bullet => round.bullet_damage += damage,
                Weapon::Ram => round.ram_damage += 2.0 * damage,
            }
        }
    }

    pub(super) fn score_kill(&mut self, killer: usize, victim: usize, with: Weapon) {
        let share = if with == Weapon::Ram { 0.30 } else { 0.20 };
        let bonus = self.side_of(killer).fold(0.0, |sum, member| {
            sum + self.robots[member].card.damage_to[victim] * share
        });
        if self.scores_against(killer, victim)
            && let Some(round) = &mut self.robots[killer].card.round
        {
            match with {
                Weapon::Bullet => round.bullet_bonus += bonus,
                Weapon::Ram => round.ram_bonus += bonus,
            }
        }
    }

    /// The points that a robot's side has made in this round. They stop counting once the round is
    /// decided, and a sentry's never count.
    pub fn round_points(&self, robot: usize) -> f64 {
        let side = self.side_of(robot).map(|member| &self.robots[member]);
        let scorers = side.filter(|member| !member.entrant.sentry);
        scorers.map(|member| member.card.round_points()).sum()
    }

    /// The table of the rounds decided so far, with the contestants in entry order.
    pub fn standings(&self) -> Vec<Standing> {
        let sum = |first: usize| {
            let mut score = Score::default();
            self.side_of(first)
                .for_each(|member| score.add(&self.robots[member].card.battle));
            score
        };
        let scores: Vec<Score> = self.contestants().map(sum).collect();
        let places = ranks(&scores).into_iter().zip(scores);
        places
            .map(|(rank, score)| Standing { rank, score })
            .collect()
    }
}
