//! The downloads under way. Each has a thread and some memory until its client has read it, so
//! the one that has gone unread for longest makes room for a new one.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::limits;
use crate::web::Connection;

/// The least memory that a download counts as, which limits their number.
const SMALLEST_SHARE: usize = limits::DOWNLOAD_BYTES / limits::DOWNLOADS;

#[derive(Default)]
pub struct DownloadLimit(Mutex<Vec<Weak<Download>>>);

/// One download, which counts against the limit until it is dropped.
pub struct Download {
    connection: Connection,
    bytes: usize,
}

impl DownloadLimit {
    fn lock(&self) -> MutexGuard<'_, Vec<Weak<Download>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Counts a download that holds this much memory, and cuts off others until all fit.
    pub fn begin(&self, connection: Connection, bytes: usize) -> Arc<Download> {
        let bytes = bytes.max(SMALLEST_SHARE);
        let mut known = self.lock();
        let mut others: Vec<_> = known.drain(..).filter_map(|one| one.upgrade()).collect();
        others.retain(|other| !other.connection.is_closed());
        others.sort_by_cached_key(|other| other.connection.activity().1);
        let mut total = bytes;
        for other in others.iter().rev() {
            total += other.bytes;
            match total <= limits::DOWNLOAD_BYTES {
                true => known.push(Arc::downgrade(other)),
                false => other.connection.close(),
            }
        }
        let download = Arc::new(Download { connection, bytes });
        known.push(Arc::downgrade(&download));
        download
    }
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;
    use std::thread;
    use std::time::Duration;

    use tokio::sync::Semaphore;

    use super::*;

    #[test]
    fn the_download_unread_for_longest_makes_room() {
        let (downloads, permits) = (DownloadLimit::default(), Arc::new(Semaphore::new(100)));
        let begin = |bytes| {
            thread::sleep(Duration::from_millis(1));
            let permit = permits.clone().try_acquire_owned().unwrap();
            downloads.begin(Connection::new(Ipv4Addr::LOCALHOST.into(), permit), bytes)
        };
        let small: Vec<_> = (0..limits::DOWNLOADS).map(|_| begin(1)).collect();
        let cut_off = || -> Vec<_> {
            let order = 0..small.len();
            order
                .filter(|&at| small[at].connection.is_closed())
                .collect()
        };
        assert!(cut_off().is_empty());
        small[0].connection.note_progress();
        drop(begin(1));
        assert_eq!(cut_off(), [1]);
        drop(begin(3 * SMALLEST_SHARE));
        assert_eq!(cut_off(), [1, 2, 3]);
        let huge = begin(2 * limits::DOWNLOAD_BYTES);
        assert_eq!(cut_off().len(), small.len());
        assert!(!huge.connection.is_closed());
    }
}
