//! The leased jobs that wait, and which of them a free worker takes.

use std::cmp::Reverse;
use std::sync::mpsc::Sender;

use crate::rumble::protocol::{Answer, Job, MAX_JOBS, RobotJar, Task};
use crate::worker::Queue;

/// A job of a batch. The batch ends once all of these are dropped, answered or not.
pub struct Assignment {
    pub batch: u64,
    pub job: Job,
    pub answers: Sender<Answer>,
}

pub struct Waiting {
    queue: Queue<Assignment>,
    /// The jars of the jobs that are being done, once for each job.
    playing: Vec<String>,
}

impl Default for Waiting {
    fn default() -> Self {
        Waiting::new(MAX_JOBS as usize)
    }
}

impl Waiting {
    /// A worker chooses among so many jobs, and no more than so many overtake one.
    pub fn new(look_ahead: usize) -> Self {
        Waiting {
            queue: Queue::new(look_ahead),
            playing: Vec::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.queue.len()
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn push(&mut self, assignment: Assignment) {
        self.queue.push(assignment, Vec::new());
    }

    pub fn retain(&mut self, stays: impl FnMut(&Assignment) -> bool) {
        self.queue.retain(stays);
    }

    /// The battle with the most robots that the free worker has `compiled`, and then the one whose
    /// jars are least at play, since other workers have compiled those. Probations and replays keep
    /// the places that the server gave them, since somebody may be waiting.
    pub fn take(&mut self, compiled: impl Fn(&RobotJar) -> usize) -> Option<Assignment> {
        let held = |robot: &RobotJar| self.playing.iter().filter(|jar| **jar == robot.jar).count();
        let mut only_battles_so_far = true;
        let (taken, _) = self.queue.take(|Assignment { job, .. }| {
            only_battles_so_far &= matches!(job.task, Task::Battle { .. });
            let own: usize = job.robots.iter().map(&compiled).sum();
            let shared: usize = job.robots.iter().map(held).sum();
            only_battles_so_far.then_some((own, Reverse(shared)))
        })?;
        (self.playing).extend(taken.job.robots.iter().map(|robot| robot.jar.clone()));
        Some(taken)
    }

    /// Notes that a job which was taken has ended.
    pub fn note_ended(&mut self, job: &Job) {
        for robot in &job.robots {
            if let Some(place) = self.playing.iter().position(|jar| *jar == robot.jar) {
                self.playing.swap_remove(place);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use jarena_rules::Rules;

    use super::*;
    use crate::jar::Division;

    /// Each letter is a robot, and one alone is on probation.
    fn assignment(robots: &str) -> Assignment {
        let robot = |letter: char| RobotJar {
            id: letter.into(),
            jar: letter.into(),
        };
        let (rules, seed) = (Rules::default(), 0);
        let job = Job {
            id: robots.to_owned(),
            division: Division::Duel,
            robots: robots.chars().map(robot).collect(),
            work_limit: 1,
            task: match robots.len() {
                1 => Task::Probation { rounds: None },
                _ => Task::Battle { rules, seed },
            },
        };
        let (batch, answers) = (1, mpsc::channel().0);
        Assignment {
            batch,
            job,
            answers,
        }
    }

    fn waiting_with(jobs: &[&str]) -> Waiting {
        let mut waiting = Waiting::new(9);
        jobs.iter().for_each(|one| waiting.push(assignment(one)));
        waiting
    }

    fn take(waiting: &mut Waiting, known: &str) -> Job {
        let compiled = |robot: &RobotJar| known.contains(&robot.id).into();
        waiting.take(compiled).unwrap().job
    }

    #[test]
    fn a_worker_stays_with_its_robots_and_leaves_others_theirs() {
        let mut waiting = waiting_with(&["ax", "bx", "ay", "by", "cz"]);
        let taken = ["bx", ""].map(|known| take(&mut waiting, known));
        assert_eq!(taken.each_ref().map(|job| &job.id), ["bx", "ay"]);
        taken.iter().for_each(|job| waiting.note_ended(job));
        assert_eq!(take(&mut waiting, "").id, "ax");
    }

    #[test]
    fn a_probation_keeps_its_place() {
        let mut waiting = waiting_with(&["ax", "bx", "p", "by"]);
        let order = ["pby"; 4].map(|known| take(&mut waiting, known).id);
        assert_eq!(order, ["bx", "ax", "p", "by"]);
    }
}
