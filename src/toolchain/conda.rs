//! Fetches pinned packages from conda-forge, and unpacks the part of each that is needed.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rattler_conda_types::ChannelConfig;
use ruzstd::decoding::StreamingDecoder;
use zip::ZipArchive;

use super::{Cache, Result, ToolchainError, files, http_agent};

/// More than any pinned package, so that a mirror that never stops cannot fill the disk.
const MAX_DOWNLOAD_BYTES: u64 = 256 << 20;

pub struct Package<'a> {
    pub title: &'a str,
    pub platform: &'a str,
    /// The file's name without `.conda`.
    pub name: &'a str,
    pub sha256: &'a str,
    /// The file or folder to take from it.
    pub wanted: &'a str,
}

pub const OPENJDK_LINUX_64: Package = Package {
    title: "Java 25",
    platform: "linux-64",
    name: "openjdk-25.0.2-h1602c4f_26",
    sha256: "703aa71462f1b7b8804e1ba6f2663073c47808c693e8a912eb0ce3191ebe90fb",
    wanted: "lib/jvm",
};

pub const KOTLIN_STDLIB: Package = Package {
    title: "Kotlin's library",
    platform: "noarch",
    name: "kotlin-2.0.20-hd8ed1ab_0",
    sha256: "91c0f2aafe7fd544e9daaf7dbb861bf4939d2eff420f22bcc7db8e9c6cb9c858",
    wanted: "libexec/kotlin/lib/kotlin-stdlib.jar",
};

/// conda-forge, or a mirror of it: the address of the folder that holds `linux-64` and `noarch`.
#[derive(Clone, Debug)]
pub struct Channel {
    mirror: Option<String>,
}

impl Channel {
    pub fn new(mirror: Option<String>) -> Channel {
        Channel {
            mirror: mirror.filter(|address| !address.trim().is_empty()),
        }
    }

    /// The path in the cache of the package's wanted part, downloaded if it is not there.
    pub fn fetch(&self, cache: &Cache, package: &Package) -> Result<PathBuf> {
        let entry = cache.entry(package.name, |folder| {
            let url = self.url(package);
            let archive = folder.join("download.conda");
            download(&url, package, &archive).map_err(|error| ToolchainError::Download {
                url,
                reason: error.to_string(),
            })?;
            unpack(&archive, package, folder)
                .and_then(|()| fs::remove_file(&archive))
                .map_err(ToolchainError::in_cache(folder))
        })?;
        Ok(entry.join(package.wanted))
    }

    fn url(&self, package: &Package) -> String {
        let base = self.mirror.clone().unwrap_or_else(|| {
            let config = ChannelConfig::default_with_root_dir(PathBuf::new());
            rattler_conda_types::Channel::from_name("conda-forge", &config)
                .base_url
                .to_string()
        });
        format!(
            "{}/{}/{}.conda",
            base.trim().trim_end_matches('/'),
            package.platform,
            package.name
        )
    }
}

fn download(url: &str, package: &Package, archive: &Path) -> io::Result<()> {
    let body = http_agent(Duration::from_secs(3600))
        .get(url)
        .call()
        .map_err(ureq::Error::into_io)?
        .into_body();
    // The download goes on if nobody reads this.
    let _ = writeln!(
        io::stderr(),
        "Downloading {} from conda-forge. This happens once.",
        package.title
    );
    let bar = progress_bar(body.content_length());
    let mut reader = bar.wrap_read(body.into_reader().take(MAX_DOWNLOAD_BYTES));
    io::copy(&mut reader, &mut File::create(archive)?)?;
    let sha256 = files::sha256(archive)?;
    if sha256 != package.sha256 {
        let pinned = package.sha256;
        return Err(io::Error::other(format!(
            "its SHA-256 is {sha256}, but should be {pinned}"
        )));
    }
    Ok(())
}

fn progress_bar(length: Option<u64>) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar} {decimal_bytes}/{decimal_total_bytes} {eta}")
            .expect("the template is valid");
    length
        .map_or_else(ProgressBar::no_length, ProgressBar::new)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear)
}

/// A `.conda` file is a zip that holds the package's files as a tar compressed with Zstandard.
fn unpack(archive: &Path, package: &Package, folder: &Path) -> io::Result<()> {
    let mut zip = ZipArchive::new(BufReader::new(File::open(archive)?))?;
    let payload = zip.by_name(&format!("pkg-{}.tar.zst", package.name))?;
    let mut tar = tar::Archive::new(StreamingDecoder::new(payload).map_err(io::Error::other)?);
    for entry in tar.entries()? {
        let mut entry = entry?;
        if entry.path()?.starts_with(package.wanted) {
            entry.unpack_in(folder)?;
        }
    }
    if !folder.join(package.wanted).exists() {
        return Err(io::Error::other(format!(
            "{} holds no {}",
            package.name, package.wanted
        )));
    }
    Ok(())
}
