//! The battles' recordings, which share a limited amount of memory.

use std::io;
use std::sync::Arc;

use jarena_rules::{BattleResult, Game, Recording, Reply};

use super::hosted_battle::HostedBattle;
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
    hosted: &'a HostedBattle,
    recorder: Option<Recorder>,
}

/// Discards the largest recordings, finished or not, until the rest fit in `limit` bytes.
pub fn trim<'a>(battles: impl Iterator<Item = &'a HostedBattle>, limit: usize) {
    let mut sizes: Vec<_> = battles
        .map(|hosted| (size_of_recording(hosted), hosted))
        .collect();
    sizes.sort_unstable_by_key(|&(size, _)| size);
    let mut total = 0;
    for (size, hosted) in sizes {
        total += size;
        if total > limit {
            let why = "the server ran out of room for recordings, and this one was the largest";
            hosted.lock().recording = RecordingState::Lost(Code::TooLarge.because(why));
        }
    }
}

fn size_of_recording(hosted: &HostedBattle) -> usize {
    let state = hosted.lock();
    match &state.recording {
        RecordingState::Growing(size) if !state.is_over() => *size,
        RecordingState::Kept(recording) => recording.size(),
        _ => 0,
    }
}

impl<'a> BoundedRecorder<'a> {
    pub fn new(hosted: &'a HostedBattle, battle: &Battle) -> Self {
        let recorder = Some(Recorder::new(battle).without_console());
        BoundedRecorder { hosted, recorder }
    }

    /// Stores the recording in the hosted battle.
    pub fn finish(self, result: &BattleResult) {
        if let Some(recorder) = self.recorder {
            self.hosted.lock().recording = match recorder.finish(result) {
                Ok(recording) => RecordingState::Kept(Arc::new(recording)),
                Err(error) => RecordingState::Lost(Code::TooLarge.because(error)),
            };
        }
    }

    fn record(&mut self, step: impl FnOnce(&mut Recorder) -> io::Result<()>) -> io::Result<()> {
        self.recorder.as_mut().map_or(Ok(()), step)
    }

    fn report_size(&mut self) {
        match (&mut self.hosted.lock().recording, &self.recorder) {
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
    use crate::remote::arena::config::NewBattle;
    use crate::remote::arena::host;

    /// A battle of two robots that are dropped at once, unless `silence_ms` is long.
    fn started(rounds: u32, silence_ms: u32) -> (HostedBattle, Battle) {
        let request = json!({"rounds": rounds, "start_when": 2, "silence_ms": silence_ms});
        let request: NewBattle = serde_json::from_value(request).unwrap();
        let hosted = HostedBattle::new(request.into_config(Vec::new()).unwrap());
        hosted.enter("One").unwrap();
        let battle = hosted.enter("Two").unwrap().1.unwrap();
        (hosted, battle)
    }

    fn is_lost(hosted: &HostedBattle) -> bool {
        matches!(hosted.lock().recording, RecordingState::Lost(_))
    }

    #[test]
    fn the_largest_recordings_go_until_the_rest_fit() {
        let battles = [2, 3, 1].map(|rounds| {
            let (hosted, battle) = started(rounds, 1);
            host::play(&hosted, &battle, None).unwrap();
            hosted
        });
        let total = battles.iter().map(size_of_recording).sum();
        trim(battles.iter(), total);
        assert_eq!(battles.each_ref().map(is_lost), [false; 3]);
        trim(battles.iter(), total - 1);
        assert_eq!(battles.each_ref().map(is_lost), [false, true, false]);
        trim(battles.iter(), size_of_recording(&battles[2]));
        assert_eq!(battles.each_ref().map(is_lost), [true, true, false]);
    }

    #[test]
    fn a_running_battle_counts_and_ends_without_its_recording() {
        let (mut hosted, battle) = started(1, 600_000);
        hosted.config.timeout = Some(Duration::from_millis(20));
        let result = thread::scope(|scope| {
            let playing = scope.spawn(|| host::play(&hosted, &battle, None));
            while !is_lost(&hosted) && !playing.is_finished() {
                trim([&hosted].into_iter(), 0);
                thread::sleep(Duration::from_millis(1));
            }
            for session in &mut hosted.lock().sessions {
                session.dropped = Some("it left".to_owned());
            }
            playing.join().unwrap().unwrap()
        });
        assert_eq!(result.rounds, 1);
        assert!(is_lost(&hosted));
    }
}
