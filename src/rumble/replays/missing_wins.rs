//! Which won rounds a leader's pairings still lack, and which of them a battle can supply.

use std::collections::{HashMap, HashSet};

use super::WINS;
use crate::league::store::{BattleNumber, EntryNumber, StoredBattle};

pub struct MissingWins<'a> {
    leader: EntryNumber,
    ranked: &'a HashSet<EntryNumber>,
    /// The rounds that are collected or asked for, by battle and winner.
    of_battle: HashMap<(BattleNumber, EntryNumber), u32>,
    /// The same, by winner and loser.
    of_pairing: HashMap<(EntryNumber, EntryNumber), u32>,
}

impl<'a> MissingWins<'a> {
    pub fn new(leader: EntryNumber, ranked: &'a HashSet<EntryNumber>) -> MissingWins<'a> {
        MissingWins {
            leader,
            ranked,
            of_battle: HashMap::new(),
            of_pairing: HashMap::new(),
        }
    }

    /// Notes that an entry's first `wins` won rounds of a battle are collected or asked for.
    pub fn note(
        &mut self,
        battle: BattleNumber,
        lineup: &[EntryNumber],
        winner: EntryNumber,
        wins: u32,
    ) {
        let known = self.of_battle.entry((battle, winner)).or_default();
        let added = wins.saturating_sub(*known);
        *known += added;
        for &loser in lineup {
            *self.of_pairing.entry((winner, loser)).or_default() += added;
        }
    }

    /// How many wins of each contestant to ask for, which are then noted. Nothing if it adds none.
    pub fn claim(&mut self, stored: &StoredBattle) -> Option<Vec<u32>> {
        let (lineup, result) = (&stored.battle.entries, &stored.battle.result);
        // Those who die last and together all get a first place, though none of them wins.
        let firsts = result.results.iter().map(|row| row.firsts);
        let draws = (firsts.clone().fold(0, u32::saturating_add)).saturating_sub(result.rounds);
        let wins = lineup.iter().zip(firsts).map(|(&winner, firsts)| {
            let known = self
                .of_battle
                .get(&(stored.number, winner))
                .map_or(0, |&n| n);
            let lacking = lineup.iter().map(|&loser| self.lacking(winner, loser));
            let wins = (known + lacking.max().unwrap_or(0)).min(firsts.saturating_sub(draws));
            if wins > known { wins } else { 0 }
        });
        let wins: Vec<u32> = wins.collect();
        for (&winner, &wins) in lineup.iter().zip(&wins) {
            self.note(stored.number, lineup, winner, wins);
        }
        wins.iter().any(|&wins| wins > 0).then_some(wins)
    }

    fn lacking(&self, winner: EntryNumber, loser: EntryNumber) -> u32 {
        let pair = [winner, loser];
        let is_wanted = winner != loser
            && pair.contains(&self.leader)
            && pair.iter().all(|entry| self.ranked.contains(entry));
        let known = self.of_pairing.get(&(winner, loser)).map_or(0, |&n| n);
        if is_wanted {
            WINS.saturating_sub(known)
        } else {
            0
        }
    }
}
