//! Pauses that grow, and differ from one volunteer to the next.

use std::time::Duration;

use crate::battle::random_seed;

const FIRST: Duration = Duration::from_millis(500);
/// A server that asks for longer is asked again after this.
const LONGEST_ASKED: Duration = Duration::from_secs(3600);

pub struct Backoff {
    coming: Duration,
    longest: Duration,
}

impl Backoff {
    pub fn new(longest: Duration) -> Backoff {
        let coming = FIRST.min(longest);
        Backoff { coming, longest }
    }

    /// The next pause, on top of any that the server asked for.
    pub fn pause(&mut self, asked: Option<Duration>) -> Duration {
        // Volunteers that lost the server together must not come back together.
        let share = 0.5 + (random_seed() % 1000) as f64 / 2000.0;
        let own = self.coming.mul_f64(share);
        self.coming = self.coming.saturating_mul(2).min(self.longest);
        own + asked.unwrap_or_default().min(LONGEST_ASKED)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pauses_double_up_to_the_longest_and_vary() {
        let mut backoff = Backoff::new(Duration::from_secs(3));
        for most in [500, 1000, 2000, 3000, 3000] {
            assert!((most / 2..=most).contains(&backoff.pause(None).as_millis()));
        }
        let first = backoff.pause(None);
        assert!((0..20).any(|_| backoff.pause(None) != first));
        assert!((3601..=3603).contains(&backoff.pause(Some(Duration::MAX)).as_secs()));
    }
}
