//! The battles' recordings, which share a limited amount of memory.

use std::io;
use std::sync::Arc;

use jarena_rules::{BattleResult, Game, Recording, Reply};

use super::bout::Bout;
use super::problem::{Code, Problem};
use crate::battle::{Battle, Debugging, Observer, Recorder};

/// The turns between two reports of a recording's size.
const REPORT_INTERVAL: u32 = 64;

pub enum RecordingState {
    /// With its size so far, in bytes.
    Growing(usize),
    Kept(Arc<Recording>),
    Lost(Problem),
}

/// Records a battle until its recording is discarded.
pub struct BoundedRecorder<'a> {
    bout: &'a Bout,
    recorder: Option<Recorder>,
}

/// Discards the largest recordings, finished or not, until the rest fit in `limit` bytes.
pub fn trim<'a>(bouts: impl Iterator<Item = &'a Bout>, limit: usize) {
    let mut sizes: Vec<_> = bouts.map(|bout| (size_of_recording(bout), bout)).collect();
    sizes.sort_unstable_by_key(|&(size, _)| size);
    let mut total = 0;
    for (size, bout) in sizes {
        total += size;
        if total > limit {
            let why = "the server ran out of room for recordings, and this one was the largest";
            bout.lock().recording = RecordingState::Lost(Code::TooLarge.because(why));
        }
    }
}

fn size_of_recording(bout: &Bout) -> usize {
    let state = bout.lock();
    match &state.recording {
        RecordingState::Growing(size) if !state.is_over() => *size,
        RecordingState::Kept(recording) => recording.size(),
        _ => 0,
    }
}

impl<'a> BoundedRecorder<'a> {
    pub fn new(bout: &'a Bout, battle: &Battle) -> Self {
        let recorder = Some(Recorder::new(battle).without_console());
        BoundedRecorder { bout, recorder }
    }

    /// Leaves the recording with the bout.
    pub fn finish(self, result: &BattleResult) {
        if let Some(recorder) = self.recorder {
            self.bout.lock().recording = match recorder.finish(result) {
                Ok(recording) => RecordingState::Kept(Arc::new(recording)),
                Err(error) => RecordingState::Lost(Code::TooLarge.because(error)),
            };
        }
    }

    fn record(&mut self, step: impl FnOnce(&mut Recorder) -> io::Result<()>) -> io::Result<()> {
        self.recorder.as_mut().map_or(Ok(()), step)
    }

    fn report_size(&mut self) {
        match (&mut self.bout.lock().recording, &self.recorder) {
            (RecordingState::Growing(size), Some(recorder)) => *size = recorder.size(),
            _ => self.recorder = None,
        }
    }
}

impl Observer for BoundedRecorder<'_> {
    fn debugging(&mut self, robot: usize, debugging: &Debugging) -> io::Result<()> {
        self.record(|recorder| recorder.debugging(robot, debugging))
    }

    fn round_started(&mut self, game: &Game, replies: &[Reply]) -> io::Result<()> {
        self.record(|recorder| recorder.round_started(game, replies))
    }

    fn turn_ended(&mut self, game: &Game, replies: &[Reply]) -> io::Result<()> {
        if game.turn() % REPORT_INTERVAL == 1 {
            self.report_size();
        }
        self.record(|recorder| recorder.turn_ended(game, replies))
    }

    fn round_ended(&mut self, game: &Game) -> io::Result<()> {
        self.record(|recorder| recorder.round_ended(game))
    }
}

#[cfg(test)]
mod tests {
    use std::thread;
    use std::time::Duration;

    use serde_json::json;

    use super::*;
    use crate::remote::arena::plan::NewBattle;
    use crate::remote::arena::referee;

    /// A battle of two robots that are dropped at once, unless `silence_ms` is long.
    fn started(rounds: u32, silence_ms: u32) -> (Bout, Battle) {
        let wish = json!({"rounds": rounds, "start_when": 2, "silence_ms": silence_ms});
        let wish: NewBattle = serde_json::from_value(wish).unwrap();
        let bout = Bout::new(wish.into_plan(Vec::new()).unwrap());
        bout.enter("One").unwrap();
        let battle = bout.enter("Two").unwrap().1.unwrap();
        (bout, battle)
    }

    fn is_lost(bout: &Bout) -> bool {
        matches!(bout.lock().recording, RecordingState::Lost(_))
    }

    #[test]
    fn the_largest_recordings_go_until_the_rest_fit() {
        let bouts = [2, 3, 1].map(|rounds| {
            let (bout, battle) = started(rounds, 1);
            referee::play(&bout, &battle, None).unwrap();
            bout
        });
        let total = bouts.iter().map(size_of_recording).sum();
        trim(bouts.iter(), total);
        assert_eq!(bouts.each_ref().map(is_lost), [false; 3]);
        trim(bouts.iter(), total - 1);
        assert_eq!(bouts.each_ref().map(is_lost), [false, true, false]);
        trim(bouts.iter(), size_of_recording(&bouts[2]));
        assert_eq!(bouts.each_ref().map(is_lost), [true, true, false]);
    }

    #[test]
    fn a_running_battle_counts_and_ends_without_its_recording() {
        let (mut bout, battle) = started(1, 600_000);
        bout.plan.timeout = Some(Duration::from_millis(20));
        let result = thread::scope(|scope| {
            let playing = scope.spawn(|| referee::play(&bout, &battle, None));
            while !is_lost(&bout) && !playing.is_finished() {
                trim([&bout].into_iter(), 0);
                thread::sleep(Duration::from_millis(1));
            }
            for seat in &mut bout.lock().seats {
                seat.dropped = Some("it left".to_owned());
            }
            playing.join().unwrap().unwrap()
        });
        assert_eq!(result.rounds, 1);
        assert!(is_lost(&bout));
    }
}
