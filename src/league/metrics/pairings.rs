//! The tallies of a group of robots. Only the pairings that were fought take memory.

use super::tally::Tally;

/// Fewer unmerged tallies than this are not worth a sort.
const MIN_MERGE: usize = 4096;

/// Robots, numbered by their place in the list of ids, and their tallies.
#[derive(Clone, Debug, Default)]
pub struct Pairings {
    ids: Vec<String>,
    tallies: Vec<((u32, u32), Tally)>,
    /// How many tallies the last merge left.
    merged: usize,
}

/// A pairing in one robot's list.
#[derive(Clone, Copy, Debug)]
pub(super) struct Meeting {
    pub opponent: u32,
    /// The tally's place in `Meetings::tallies`.
    tally: u32,
    /// See [`Tally::lead`]. Most metrics need nothing else.
    pub lead: i64,
}

/// Finished pairings, listed for each robot.
#[derive(Debug)]
pub(super) struct Meetings {
    pub of: Vec<Vec<Meeting>>,
    tallies: Vec<((u32, u32), Tally)>,
}

impl Pairings {
    pub fn new(ids: Vec<String>) -> Pairings {
        Pairings {
            ids,
            ..Pairings::default()
        }
    }

    /// Adds a robot, and returns its number.
    pub fn enter(&mut self, id: String) -> u32 {
        self.ids.push(id);
        self.ids.len() as u32 - 1
    }

    /// Adds battles between two different robots, as seen from `a`. Either may be the lower.
    pub fn add(&mut self, (a, b): (u32, u32), tally: Tally) {
        assert!(
            a != b && (a.max(b) as usize) < self.ids.len(),
            "{a} and {b} are not two of the robots"
        );
        self.tallies.push(from_lower((a, b), tally));
        if self.tallies.len() > 2 * self.merged + MIN_MERGE {
            self.merge();
        }
    }

    /// Only the robots to keep and the pairings between them, numbered anew in the same order.
    pub fn among(&self, keep: impl Fn(u32) -> bool) -> Pairings {
        let mut kept = Pairings::default();
        let numbers: Vec<Option<u32>> = (self.ids.iter().zip(0..))
            .map(|(id, robot)| keep(robot).then(|| kept.enter(id.clone())))
            .collect();
        let renumber = |&((a, b), tally): &((u32, u32), Tally)| {
            Some(((numbers[a as usize]?, numbers[b as usize]?), tally))
        };
        kept.tallies = self.tallies.iter().filter_map(renumber).collect();
        kept
    }

    fn merge(&mut self) {
        self.tallies.sort_unstable_by_key(|&(pair, _)| pair);
        self.tallies.dedup_by(|(pair, tally), (kept_pair, kept)| {
            if pair == kept_pair {
                *kept += *tally;
            }
            pair == kept_pair
        });
        self.merged = self.tallies.len();
    }

    /// Numbers the robots in the order of their ids. Sums of floats then do not depend on the order
    /// in which robots were entered.
    fn sort_robots(&mut self) {
        let mut robots: Vec<_> = self.ids.drain(..).zip(0..).collect();
        robots.sort_unstable();
        let mut numbers = vec![0; robots.len()];
        for (id, robot) in robots {
            numbers[robot] = self.enter(id);
        }
        for (pair, tally) in &mut self.tallies {
            (*pair, *tally) =
                from_lower((numbers[pair.0 as usize], numbers[pair.1 as usize]), *tally);
        }
    }

    pub(super) fn finish(mut self) -> (Vec<String>, Meetings) {
        self.sort_robots();
        self.merge();
        let Pairings {
            ids, mut tallies, ..
        } = self;
        tallies.retain(|(_, tally)| tally.battles > 0);
        tallies.shrink_to_fit();
        let mut lengths = vec![0; ids.len()];
        for &((a, b), _) in &tallies {
            lengths[a as usize] += 1;
            lengths[b as usize] += 1;
        }
        let mut of: Vec<_> = lengths.into_iter().map(Vec::with_capacity).collect();
        for (&((a, b), sums), tally) in tallies.iter().zip(0..) {
            let lead = sums.lead();
            for (robot, opponent, lead) in [(a, b, lead), (b, a, -lead)] {
                of[robot as usize].push(Meeting {
                    opponent,
                    tally,
                    lead,
                });
            }
        }
        (ids, Meetings { of, tallies })
    }
}

fn from_lower((a, b): (u32, u32), tally: Tally) -> ((u32, u32), Tally) {
    if a < b {
        ((a, b), tally)
    } else {
        ((b, a), tally.reversed())
    }
}

impl Meetings {
    /// As seen from the robot in whose list the meeting is.
    pub fn tally(&self, meeting: &Meeting) -> Tally {
        let ((_, higher), tally) = self.tallies[meeting.tally as usize];
        if meeting.opponent == higher {
            tally
        } else {
            tally.reversed()
        }
    }
}
