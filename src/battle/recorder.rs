//! The observer that makes a recording.

use std::io;

use jarena_rules::{
    BattleResult, Game, Header, RecordedRobot, Recording, RecordingError, RecordingWriter, Remark,
    Reply,
};

use super::{Battle, Debugging, Observer, Roster};

/// Records the battle that it observes.
///
/// ```no_run
/// # fn record(pool: &jarena::Pool, battle: &jarena::Battle) -> Result<(), Box<dyn std::error::Error>> {
/// let mut recorder = jarena::Recorder::new(battle);
/// let result = pool.run(battle, &mut recorder)?;
/// std::fs::write("battle.jrec", recorder.finish(&result)?.to_bytes())?;
/// # Ok(()) }
/// ```
pub struct Recorder {
    /// None if the rules are out of range, in which case no turn is played.
    writer: Option<RecordingWriter>,
    wants_console: bool,
}

impl Recorder {
    pub fn new(battle: &Battle) -> Self {
        let writer =
            |rules| RecordingWriter::new(rules, recorded_robots(battle), battle.seed, battle.paint);
        Recorder {
            writer: battle.valid_rules().ok().map(writer),
            wants_console: true,
        }
    }

    /// Leaves out what robots print, and their work.
    pub fn without_console(mut self) -> Self {
        self.wants_console = false;
        self
    }

    /// `result` is that of the battle observed. Fails if a recording cannot hold the battle.
    pub fn finish(self, result: &BattleResult) -> Result<Recording, RecordingError> {
        self.writer
            .ok_or(RecordingError::ResultDiffers)?
            .finish(result)
    }

    /// The bytes of memory that the rounds take so far.
    pub(crate) fn size(&self) -> usize {
        self.writer.as_ref().map_or(0, RecordingWriter::size)
    }

    /// None if the battle cannot be played.
    pub(crate) fn writer(&self) -> Option<&RecordingWriter> {
        self.writer.as_ref()
    }

    fn note_work(&mut self, replies: &[Reply]) {
        if let Some(writer) = self.writer.as_mut().filter(|_| self.wants_console) {
            for (robot, reply) in replies.iter().enumerate().filter(|(_, one)| one.work > 0) {
                writer.remark(robot, Remark::Work(reply.work));
            }
        }
    }

    fn write(&mut self, write: impl FnOnce(&mut RecordingWriter)) -> io::Result<()> {
        if let Some(writer) = &mut self.writer {
            write(writer);
        }
        Ok(())
    }
}

impl Observer for Recorder {
    fn wants_console(&self) -> bool {
        self.wants_console
    }

    fn console(&mut self, robot: usize, text: &str) -> io::Result<()> {
        self.write(|writer| writer.remark(robot, Remark::Console(text)))
    }

    fn debugging(&mut self, robot: usize, debugging: &Debugging) -> io::Result<()> {
        let remark = match debugging {
            Debugging::Painting(operations) => Remark::Painting(operations),
            Debugging::Property(key, value) => Remark::Property(key, value.as_deref()),
        };
        self.write(|writer| writer.remark(robot, remark))
    }

    fn round_started(&mut self, game: &Game, replies: &[Reply]) -> io::Result<()> {
        self.note_work(replies);
        self.write(|writer| writer.round_started(game, replies))
    }

    fn turn_ended(&mut self, game: &Game, replies: &[Reply]) -> io::Result<()> {
        self.note_work(replies);
        self.write(|writer| writer.turn_ended(game, replies))
    }

    fn round_ended(&mut self, game: &Game) -> io::Result<()> {
        self.write(|writer| writer.round_ended(game))
    }
}

/// The header that a recording of this battle must have.
pub fn recording_header(battle: &Battle, result: &BattleResult) -> Result<Header, RecordingError> {
    let impossible = |_| RecordingError::Damaged("its battle cannot be played");
    Ok(Header {
        rules: battle.valid_rules().map_err(impossible)?,
        painted: result.painted,
        robots: recorded_robots(battle),
        result: result.clone(),
    })
}

fn recorded_robots(battle: &Battle) -> Vec<RecordedRobot> {
    let roster = Roster::new(&battle.contestants);
    let entrants = roster.entrants();
    let robots = roster.robots.into_iter().zip(entrants);
    let robots = robots.map(|(member, entrant)| RecordedRobot {
        name: member.name,
        contestant: member.contestant,
        package: hex::encode(member.robot.package.hash()),
        entrant,
    });
    robots.collect()
}
