//! Which robots need Kotlin's standard library from the host.

use memchr::memmem::Finder;

use crate::jar::Package;

pub fn is_used_by(package: &Package) -> bool {
    let mention = Finder::new("kotlin/");
    let mut classes = package.files().filter(|(path, _)| path.ends_with(".class"));
    classes.any(|(_, class)| mention.find(class).is_some())
}
