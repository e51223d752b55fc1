use std::fs;
use std::io::{BufRead, BufReader, Cursor, Write};
use std::net::TcpListener;
use std::thread::{self, JoinHandle};

use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use sha2::{Digest, Sha256};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::super::conda::{Channel, Package};
use super::super::{Jdk, files};
use super::empty_cache;

fn archive() -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for name in ["lib/wanted/file", "lib/wanted-not/file"] {
        let mut header = tar::Header::new_gnu();
        header.set_size(7);
        header.set_mode(0o644);
        tar.append_data(&mut header, name, &b"content"[..]).unwrap();
    }
    let payload = compress_to_vec(&tar.into_inner().unwrap()[..], CompressionLevel::Fastest);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("pkg-tool-1.tar.zst", SimpleFileOptions::default())
        .unwrap();
    zip.write_all(&payload).unwrap();
    zip.finish().unwrap().into_inner()
}

fn package(sha256: &str) -> Package<'_> {
    Package {
        title: "a tool",
        platform: "noarch",
        name: "tool-1",
        sha256,
        wanted: "lib/wanted",
    }
}

fn response(status: &str, length: usize, body: &[u8]) -> Vec<u8> {
    [
        format!("HTTP/1.1 {status}\r\nContent-Length: {length}\r\n\r\n").as_bytes(),
        body,
    ]
    .concat()
}

/// A mirror that answers one request and closes. Its thread returns the request's first line.
fn mirror(response: Vec<u8>) -> (Channel, JoinHandle<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}/forge/", listener.local_addr().unwrap());
    let server = thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        let lines = BufReader::new(&stream).lines().map(Result::unwrap);
        let mut head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
        stream.write_all(&response).unwrap();
        head.remove(0)
    });
    (Channel::new(Some(address)), server)
}

#[test]
fn the_wanted_part_is_fetched_once() {
    let (_folder, cache) = empty_cache();
    let archive = archive();
    let sha256 = hex::encode(Sha256::digest(&archive));
    let (channel, server) = mirror(response("200 OK", archive.len(), &archive));
    let wanted = channel.fetch(&cache, &package(&sha256)).unwrap();
    assert_eq!(
        server.join().unwrap(),
        "GET /forge/noarch/tool-1.conda HTTP/1.1"
    );
    assert_eq!(fs::read(wanted.join("file")).unwrap(), b"content");
    let mut kept = files::list(cache.root()).unwrap();
    kept.sort();
    assert_eq!(
        kept,
        [
            "locks/tool-1",
            "tool-1/lib/wanted/file",
            "tool-1/manifest.json"
        ]
    );
    let unusable = Channel::new(Some("no address".into()));
    assert_eq!(unusable.fetch(&cache, &package(&sha256)).unwrap(), wanted);
}

#[test]
fn a_bad_download_is_explained_and_not_kept() {
    let archive = archive();
    let sha256 = hex::encode(Sha256::digest(&archive));
    for (response, cause) in [
        (response("200 OK", 5, b"other"), sha256.as_str()),
        (
            response("200 OK", archive.len(), &archive[..50]),
            "disconnected",
        ),
        (response("404 Not Found", 0, b""), "404"),
    ] {
        let (_folder, cache) = empty_cache();
        let error = mirror(response)
            .0
            .fetch(&cache, &package(&sha256))
            .unwrap_err();
        assert!(
            error.to_string().contains(cause) && !error.is_bad_input(),
            "{error}"
        );
        assert_eq!(files::list(cache.root()).unwrap(), ["locks/tool-1"]);
    }
}

#[test]
fn without_java_or_a_download_the_message_says_what_to_do() {
    let (_folder, cache) = empty_cache();
    let (channel, _server) = mirror(Vec::new());
    let message = Jdk::fetched(&cache, &channel).unwrap_err().to_string();
    assert!(message.contains("Install a JDK 25"), "{message}");
    assert!(message.contains("set JARENA_JAVA_HOME"), "{message}");
}
