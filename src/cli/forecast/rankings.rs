//! What `--rankings` and `--participants` name: a file, an address or a league.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use crate::bad_input::BadInput;
use crate::formats::{Ranked, Rankings};
use crate::jar::{Division, MAX_JAR_BYTES};
use crate::league::download::{fetch, is_web_link};
use crate::league::standings::Standings;
use crate::league::store::{JarHash, Store, StoreError};
use crate::league::wait;

/// How every SQLite file begins.
const SQLITE: &[u8; 16] = b"SQLite format 3\0";

pub struct Published {
    pub division: Division,
    pub rows: Vec<Ranked>,
    /// The league that they are from, and its jars by their robots' ids.
    pub league: Option<(Store, HashMap<String, JarHash>)>,
}

/// The content of a file or an address.
pub fn read(place: &str) -> anyhow::Result<Vec<u8>> {
    if !is_web_link(place) {
        return fs::read(place).map_err(BadInput::cannot("read", Path::new(place)));
    }
    match fetch(place).map_err(BadInput::cannot("download", Path::new(place)))? {
        bytes if bytes.len() as u64 > MAX_JAR_BYTES => {
            Err(BadInput(format!("{place} is too large")).into())
        }
        bytes => Ok(bytes),
    }
}

impl Published {
    pub fn open(place: &str, division: Option<Division>) -> anyhow::Result<Published> {
        if is_league(place) {
            return Published::of_league(wait(Store::open(place))?, division);
        }
        let rankings = Rankings::parse(&read(place)?)
            .or_else(|problem| of_site(place, division).ok_or(problem))
            .map_err(|problem| BadInput(format!("{place}: {problem}")))?;
        let last_part = place.rsplit(['/', '\\']).next().unwrap_or_default();
        // After the dot, a league's page has the league's own name.
        let title = rankings.title.split('·').next().unwrap_or_default();
        let hinted = division_in(title).or(division_in(last_part));
        let named = |name: &Option<String>| name.as_ref()?.parse::<Division>().ok();
        let first = rankings
            .rows
            .iter()
            .filter_map(|(name, _)| named(name))
            .min();
        let division = (division.or(first).or(hinted)).unwrap_or(Division::Duel);
        let rows = rankings.rows.into_iter();
        let rows = rows.filter(|(name, _)| named(name).is_none_or(|own| own == division));
        Ok(Published {
            division,
            rows: rows.map(|(_, row)| row).collect(),
            league: None,
        })
    }

    fn of_league(store: Store, division: Option<Division>) -> anyhow::Result<Published> {
        let standings = wait(Standings::load(&store))?;
        let first = standings.tables().first().map(|table| table.division);
        let division = division.or(first).unwrap_or(Division::Duel);
        let table = (standings.table(division, None)).ok_or(StoreError::NoDivision(division))?;
        let rows = table.ranking.rows().iter().filter(|row| row.pairings > 0);
        let rows = rows.map(|row| Ranked {
            id: row.id.clone(),
            aps: row.aps,
        });
        let entries = standings
            .entries()
            .iter()
            .filter(|one| one.division == division);
        let jars = entries.map(|entry| (entry.id.clone(), entry.jar.clone()));
        Ok(Published {
            division,
            rows: rows.collect(),
            league: Some((store, jars.collect())),
        })
    }
}

/// The division that a word in a page's title, a file's name or an address gives away.
fn division_in(name: &str) -> Option<Division> {
    let name = name.to_lowercase();
    let mut words = name.split(|c: char| !c.is_alphanumeric());
    words.find_map(|word| match word {
        "1v1" => Some(Division::Duel),
        "team" | "teams" | "teamrumble" => Some(Division::Team),
        "twin" | "twinduel" => Some(Division::TwinDuel),
        _ => word.contains("melee").then_some(Division::Melee),
    })
}

fn is_league(place: &str) -> bool {
    let mut start = [0; SQLITE.len()];
    // A pipe must keep its first bytes.
    let is_sqlite = Path::new(place).is_file()
        && File::open(place)
            .is_ok_and(|mut file| file.read_exact(&mut start).is_ok() && start == *SQLITE);
    is_sqlite || place.starts_with("postgres:") || place.starts_with("postgresql:")
}

/// The table of the league whose site has its first page at this address.
fn of_site(address: &str, division: Option<Division>) -> Option<Rankings> {
    let root = address.strip_suffix("index.html").unwrap_or(address);
    let root = is_web_link(root).then_some(root.trim_end_matches('/'))?;
    let mut divisions = Division::ALL
        .into_iter()
        .filter(|one| division.is_none_or(|only| only == *one));
    divisions.find_map(|division| {
        Rankings::parse(&fetch(&format!("{root}/api/{division}.json")).ok()?).ok()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_or_a_name_gives_the_division() {
        let folder = tempfile::tempdir().unwrap();
        let table =
            "<table><tr><th>name</th><th>aps</th></tr><tr><td>a.B 1</td><td>5</td></tr></table>";
        for (file, title, division) in [
            ("saved", "LiteRumble - minimeleerumble", Division::Melee),
            ("melee-fans.html", "1v1 mini · Melee fans", Division::Duel),
            ("saved", "Twin duel · Team Rocket", Division::TwinDuel),
            ("team.html", "", Division::Team),
            ("steam.html", "", Division::Duel),
        ] {
            let path = folder.path().join(file);
            fs::write(&path, format!("<title>{title}</title>{table}")).unwrap();
            let published = Published::open(path.to_str().unwrap(), None).unwrap();
            assert_eq!(published.division, division, "{file}, {title}");
        }
    }
}
