//! The files of `--console`: one for each robot, with what it printed.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::bad_input::BadInput;
use crate::battle::Roster;

const MAX_NAME_LENGTH: usize = 50;

pub struct ConsoleFiles(Vec<BufWriter<File>>);

impl ConsoleFiles {
    pub fn create(folder: &Path, roster: &Roster) -> anyhow::Result<Self> {
        fs::create_dir_all(folder).map_err(BadInput::cannot("create", folder))?;
        let files = roster.robots.iter().enumerate().map(|(index, member)| {
            let path = folder.join(file_name(index, &member.robot.class_name));
            let file = File::create(&path).map_err(BadInput::cannot("write", &path))?;
            Ok(BufWriter::new(file))
        });
        files.collect::<Result<_, _>>().map(ConsoleFiles)
    }

    pub fn write(&mut self, robot: usize, text: &str) -> io::Result<()> {
        self.0[robot].write_all(text.as_bytes())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.0.iter_mut().try_for_each(Write::flush)
    }
}

/// The index keeps copies apart. The class name comes from a jar, so it is made safe as a path.
fn file_name(index: usize, class_name: &str) -> String {
    let safe = |c: char| {
        if c.is_alphanumeric() || c == '.' {
            c
        } else {
            '_'
        }
    };
    let name: String = class_name.chars().take(MAX_NAME_LENGTH).map(safe).collect();
    format!("{index}-{name}.txt")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_file_name_stays_in_its_folder() {
        assert_eq!(super::file_name(2, "../a\\b\n.C"), "2-.._a_b_.C.txt");
    }
}
