//! A RoboRumble participants list.

use super::{decode, typed_lines};

/// One line of a list: `package.Class version,URL`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Participant {
    pub id: String,
    pub link: String,
}

/// Each entry with its line's number, or what is wrong with that line. If there are `<pre>` tags,
/// only what stands between them counts.
pub fn read(list: &[u8]) -> Vec<(usize, Result<Participant, String>)> {
    let lines = typed_lines(&decode(list));
    let holds = |line: &str, tag| line.to_ascii_lowercase().contains(tag);
    let mut inside = !lines.iter().any(|(_, line)| holds(line, "<pre>"));
    let mut entries = Vec::new();
    for (number, line) in &lines {
        if holds(line, "</pre>") {
            inside = false;
        } else if holds(line, "<pre>") {
            inside = true;
        } else if inside {
            entries.push((*number, Participant::parse(line)));
        }
    }
    entries
}

impl Participant {
    fn parse(line: &str) -> Result<Participant, String> {
        let (id, link) = line.split_once(',').unwrap_or((line, ""));
        let plain = |text: &str, marks: &str| {
            (text.chars()).all(|c| c.is_ascii_alphanumeric() || marks.contains(c))
        };
        match id.split_whitespace().collect::<Vec<_>>()[..] {
            [name, version] if plain(name, "._") && plain(version, "._-") => Ok(Participant {
                id: format!("{name} {version}"),
                link: link.trim().to_owned(),
            }),
            _ => {
                let start: String = line.chars().take(80).collect();
                Err(format!("{start:?} is not like package.Class version,URL"))
            }
        }
    }

    /// The name that the rumble gives the jar, whatever its link says.
    pub fn file_name(&self) -> String {
        format!("{}.jar", self.id.replace(' ', "_"))
    }

    /// The first part of the package, which by the rumble's custom stands for the author.
    pub fn initials(&self) -> Option<&str> {
        let (name, _) = self.id.split_once(' ')?;
        Some(name.split_once('.')?.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entries(list: &str) -> Vec<Result<Participant, String>> {
        let lines = read(list.as_bytes()).into_iter();
        lines.map(|(_, entry)| entry).collect()
    }

    #[test]
    fn a_list_reads_the_same_however_it_is_saved() {
        let clean = entries("a.B 1.0,http://localhost/b\nc.D_e Mu-2,77\n");
        assert_eq!(clean[1].as_ref().unwrap().file_name(), "c.D_e_Mu-2.jar");
        for saved in [
            "\u{feff}a.B 1.0,http://localhost/b\r\n\r\n c.D_e \t Mu-2 , 77 ",
            "Rules\r<PRE>\ra.B\u{a0}1.0, http://localhost/b\rc.D_e Mu-2,77\r</Pre>\rx.Y 1,2",
        ] {
            assert_eq!(entries(saved), clean);
        }
    }

    #[test]
    fn a_bad_line_has_its_number_and_cannot_name_a_path() {
        let lines = read(b"<pre>\n\n../a.B 1,x\na.B,x\na.B 1,x\n</pre>");
        let verdicts = lines.iter().map(|(number, entry)| (*number, entry.is_ok()));
        assert!(verdicts.eq([(3, false), (4, false), (5, true)]));
    }
}
