//! A folder of robots as a test bed.

use std::path::Path;

use crate::jar::{Catalog, JarError, jars_in};

/// The words that name each jar in a folder and each robot or team of its class tree, in a fixed
/// order. Jars go by their paths, so that two of one name both play and a broken one is noticed.
pub fn opponents_in(folder: &Path) -> Result<Vec<String>, JarError> {
    let jars = jars_in(folder)?;
    let jars = jars.iter().map(|jar| jar.to_string_lossy().into_owned());
    let mut catalog = Catalog::new();
    catalog.add_folder(folder)?;
    let starred = catalog.ids()?.into_iter().map(|id| id + "*");
    Ok(jars.chain(starred.filter(|id| catalog.has(id))).collect())
}
