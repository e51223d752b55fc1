//! Jars, kept by their SHA-256.

use sha2::{Digest, Sha256};
use sqlx::{query, query_scalar};

use super::{Store, StoreError};

impl Store {
    /// Keeps the jar, once, and gives its hash.
    pub async fn put_jar(&self, bytes: &[u8]) -> Result<String, StoreError> {
        let hash = hash_of(bytes);
        let mut change = self.change().await?;
        let insert = query("INSERT INTO jars VALUES ($1, $2) ON CONFLICT DO NOTHING");
        let insert = insert.bind(&hash).bind(bytes);
        match insert.execute(&mut *change).await?.rows_affected() {
            0 => change.rollback().await?,
            _ => change.commit().await?,
        }
        Ok(hash)
    }

    pub async fn jar(&self, hash: &str) -> Result<Vec<u8>, StoreError> {
        let select = query_scalar::<_, Vec<u8>>("SELECT bytes FROM jars WHERE hash = $1");
        match select.bind(hash).fetch_optional(&self.pool).await? {
            Some(bytes) if hash_of(&bytes) == hash => Ok(bytes),
            Some(_) => Err(StoreError::Damaged(format!("jar {hash}"))),
            None => Err(StoreError::NoJar(hash.to_owned())),
        }
    }
}

fn hash_of(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}
