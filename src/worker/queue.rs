//! Which waiting battle a worker plays next.

use std::cmp::Reverse;
use std::collections::{HashSet, VecDeque};

/// Waiting jobs, oldest first. Jobs that claim the same thing run one at a time, in order.
pub struct Queue<T> {
    look_ahead: usize,
    waiting: VecDeque<Waiting<T>>,
    /// The claims of the jobs that are running.
    held: HashSet<String>,
}

struct Waiting<T> {
    job: T,
    claims: Vec<String>,
    overtaken: usize,
}

impl<T> Queue<T> {
    pub fn new(look_ahead: usize) -> Self {
        Queue {
            look_ahead,
            waiting: VecDeque::new(),
            held: HashSet::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.waiting.len()
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.waiting.len() >= self.look_ahead
    }

    pub fn push(&mut self, job: T, claims: Vec<String>) {
        self.waiting.push_back(Waiting {
            job,
            claims,
            overtaken: 0,
        });
    }

    pub fn clear(&mut self) {
        self.waiting.clear();
    }

    pub fn retain(&mut self, mut stays: impl FnMut(&T) -> bool) {
        self.waiting.retain(|one| stays(&one.job));
    }

    /// Whether more jobs would widen the choice among those that fit.
    pub fn is_short_of(&self, fits: impl Fn(&T) -> bool) -> bool {
        self.choice(&fits).count() < self.look_ahead
    }

    pub fn has_ready(&self) -> bool {
        self.ready().next().is_some()
    }

    /// The ready job that is liked best, unless one has waited too long: it may hold up the results
    /// of all the others. Jobs are rated oldest first, and the oldest wins a tie. Its claims are
    /// held until they are released.
    pub fn take<K: Ord>(&mut self, preference: impl FnMut(&T) -> K) -> Option<(T, Vec<String>)> {
        self.take_among(|_| true, preference)
    }

    /// The same among the jobs that fit. The others wait, however long that is.
    pub fn take_among<K: Ord>(
        &mut self,
        fits: impl Fn(&T) -> bool,
        mut preference: impl FnMut(&T) -> K,
    ) -> Option<(T, Vec<String>)> {
        let overdue = (self.choice(&fits)).find(|(_, one)| one.overtaken >= self.look_ahead);
        let best = || (self.choice(&fits)).min_by_key(|(_, one)| Reverse(preference(&one.job)));
        let (place, _) = overdue.or_else(best)?;
        for older in self.waiting.range_mut(..place) {
            older.overtaken += 1;
        }
        let Waiting { job, claims, .. } = self.waiting.remove(place)?;
        self.held.extend(claims.iter().cloned());
        Some((job, claims))
    }

    pub fn release(&mut self, claims: &[String]) {
        self.held.retain(|claim| !claims.contains(claim));
    }

    fn choice(&self, fits: &impl Fn(&T) -> bool) -> impl Iterator<Item = (usize, &Waiting<T>)> {
        let fitting = self.ready().filter(|(_, one)| fits(&one.job));
        fitting.take(self.look_ahead)
    }

    fn ready(&self) -> impl Iterator<Item = (usize, &Waiting<T>)> {
        let mut taken: HashSet<&String> = self.held.iter().collect();
        self.waiting.iter().enumerate().filter(move |(_, one)| {
            let is_free = !one.claims.iter().any(|claim| taken.contains(claim));
            taken.extend(&one.claims);
            is_free
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_liked_job_overtakes_but_not_for_ever() {
        let mut queue = Queue::new(2);
        (0..5).for_each(|job| queue.push(job, Vec::new()));
        let order = std::iter::from_fn(|| Some(queue.take(|&job| job > 0)?.0));
        assert_eq!(order.collect::<Vec<_>>(), [1, 2, 0, 3, 4]);
    }

    #[test]
    fn jobs_with_a_common_claim_keep_their_order() {
        let mut queue = Queue::new(9);
        for (job, claims) in ["ab", "bc", "c", "d"].into_iter().enumerate() {
            queue.push(job, claims.chars().map(String::from).collect());
        }
        assert_eq!(queue.take(|&job| job).unwrap().0, 3);
        let (first, claims) = queue.take(|&job| job).unwrap();
        assert_eq!((first, queue.has_ready()), (0, false));
        queue.release(&claims);
        assert_eq!(queue.take(|&job| job).unwrap().0, 1);
    }

    #[test]
    fn only_the_first_jobs_that_fit_are_chosen_from() {
        let mut queue = Queue::new(2);
        (0..6).for_each(|job| queue.push(job, Vec::new()));
        let order = std::iter::from_fn(|| Some(queue.take_among(|&job| job > 0, |&job| job)?.0));
        assert_eq!(order.collect::<Vec<_>>(), [2, 3, 1, 5, 4]);
        assert_eq!(queue.len(), 1);
    }
}
