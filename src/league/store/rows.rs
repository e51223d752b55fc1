//! Reaching many rows with few statements, because each one is a round trip.

use sqlx::any::AnyArguments;
use sqlx::query::Query;
use sqlx::{Any, AnyConnection, AssertSqlSafe, query};

use super::StoreError;

/// SQLite takes longer to find a parameter the more of them a statement has.
const ROWS_AT_ONCE: usize = 50;
/// How many numbers go into one [`list`], where there can be very many.
pub const LIST_LENGTH: usize = 1000;

type Statement<'q> = Query<'q, Any, AnyArguments>;

/// Numbers for an `IN (...)`, which may not be empty. No row has the number 0.
pub fn list(numbers: &[impl Copy + Into<i64>]) -> String {
    let mut numbers: Vec<i64> = numbers.iter().map(|&number| number.into()).collect();
    numbers.sort_unstable();
    numbers.dedup();
    let rest: String = numbers.iter().map(|one| format!(", {one}")).collect();
    format!("0{rest}")
}

/// An `INSERT` of many rows.
pub struct Insert {
    pub table: &'static str,
    pub columns: usize,
    /// An `ON CONFLICT` clause, or nothing.
    pub conflict: &'static str,
}

impl Insert {
    /// Gives the number of rows that were written.
    pub async fn run<T>(
        &self,
        connection: &mut AnyConnection,
        rows: &[T],
        bind: for<'q> fn(Statement<'q>, &'q T) -> Statement<'q>,
    ) -> Result<usize, StoreError> {
        let (mut sql, mut sql_rows) = (String::new(), 0);
        let mut written = 0;
        for chunk in rows.chunks(ROWS_AT_ONCE) {
            if chunk.len() != sql_rows {
                (sql, sql_rows) = (self.sql(chunk.len()), chunk.len());
            }
            let statement = chunk.iter().fold(query(AssertSqlSafe(&*sql)), bind);
            written += statement.execute(&mut *connection).await?.rows_affected();
        }
        Ok(written as usize)
    }

    fn sql(&self, rows: usize) -> String {
        let marks: Vec<_> = (1..=rows * self.columns).map(|n| format!("${n}")).collect();
        let rows = marks.chunks(self.columns).map(|row| row.join(", "));
        let values = rows.collect::<Vec<_>>().join("), (");
        let (table, conflict) = (self.table, self.conflict);
        format!("INSERT INTO {table} VALUES ({values}) {conflict}")
    }
}
