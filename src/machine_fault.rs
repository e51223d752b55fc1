//! Tells a fault of the machine from a mistake in a path or an address that the user gave.

use std::io::ErrorKind::*;
use std::io::{self};

/// Whether the same request could have worked on a sound machine: one with disk space, memory,
/// descriptors and threads to spare. Such an error says nothing about a robot or an input.
pub fn is_machine_fault(error: &io::Error) -> bool {
    // The mistakes are listed, since a lack of descriptors has no kind that could be.
    let is_mistake = matches!(
        error.kind(),
        NotFound
            | PermissionDenied
            | AlreadyExists
            | NotADirectory
            | IsADirectory
            | DirectoryNotEmpty
            | ReadOnlyFilesystem
            | CrossesDevices
            | ExecutableFileBusy
            | ResourceBusy
            | InvalidFilename
            | InvalidInput
            | InvalidData
            | UnexpectedEof
            | Unsupported
            | AddrInUse
            | AddrNotAvailable
            | Other
    );
    // Neither have a circle of links, and a socket in the place of a file.
    !is_mistake && !matches!(error.raw_os_error(), Some(libc::ELOOP | libc::ENXIO))
}

/// The same for a request to another machine, where most failures are that machine's.
pub fn is_local_fault(error: &io::Error) -> bool {
    use libc::{EMFILE, ENETDOWN, ENFILE, ENOBUFS, ENOMEM};
    matches!(
        error.raw_os_error(),
        Some(EMFILE | ENFILE | ENOMEM | ENOBUFS | ENETDOWN)
    )
}

#[cfg(test)]
mod tests {
    use libc::*;

    use super::*;

    #[test]
    fn a_lack_of_resources_is_a_fault_and_a_wrong_path_is_none() {
        for code in [
            ENOSPC, EDQUOT, EFBIG, EMFILE, ENFILE, ENOMEM, EAGAIN, EIO, EPIPE,
        ] {
            let error = io::Error::from_raw_os_error(code);
            assert!(is_machine_fault(&error), "{error}");
            // Libraries that add a path to an error keep only its kind.
            assert!(is_machine_fault(&io::Error::new(error.kind(), error)));
        }
        for code in [
            ENOENT,
            EACCES,
            EISDIR,
            ENOTDIR,
            ELOOP,
            ENAMETOOLONG,
            EADDRINUSE,
        ] {
            assert!(
                !is_machine_fault(&io::Error::from_raw_os_error(code)),
                "{code}"
            );
        }
    }
}
