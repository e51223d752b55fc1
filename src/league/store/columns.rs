//! How Rust types are stored in columns, and read from rows.
//!
//! sqlx can derive these traits, but its macros would compile both database drivers a second time.

use sqlx::Row;
use sqlx::any::AnyRow;

use crate::jar::Division;

/// Stores a type as another. `$store` converts a reference to it, and `$load` converts back, to
/// `None` if the stored value is invalid.
macro_rules! stored_as {
    ($type:ty => $stored:ty, $store:expr, $load:expr) => {
        impl sqlx::Type<sqlx::Any> for $type {
            fn type_info() -> sqlx::any::AnyTypeInfo {
                <$stored as sqlx::Type<sqlx::Any>>::type_info()
            }

            fn compatible(info: &sqlx::any::AnyTypeInfo) -> bool {
                <$stored as sqlx::Type<sqlx::Any>>::compatible(info)
            }
        }

        impl sqlx::Encode<'_, sqlx::Any> for $type {
            fn encode_by_ref(
                &self,
                buffer: &mut <sqlx::Any as sqlx::Database>::ArgumentBuffer,
            ) -> std::result::Result<sqlx::encode::IsNull, sqlx::error::BoxDynError> {
                let store: fn(&Self) -> $stored = $store;
                sqlx::Encode::<sqlx::Any>::encode(store(self), buffer)
            }
        }

        impl<'r> sqlx::Decode<'r, sqlx::Any> for $type {
            fn decode(
                value: sqlx::any::AnyValueRef<'r>,
            ) -> std::result::Result<Self, sqlx::error::BoxDynError> {
                let load: fn($stored) -> Option<Self> = $load;
                let stored = sqlx::Decode::<sqlx::Any>::decode(value)?;
                load(stored).ok_or_else(|| concat!("invalid ", stringify!($type)).into())
            }
        }
    };
}

/// Reads each field of a struct from the column of the same name. `field = function` reads it with
/// a function like [`flag`]. The fields after a semicolon have no column, and get their defaults.
macro_rules! from_row {
    ($type:ident { $($field:ident $(= $read:path)?),+ $(; $($other:ident),+)? }) => {
        impl sqlx::FromRow<'_, sqlx::any::AnyRow> for $type {
            fn from_row(row: &sqlx::any::AnyRow) -> sqlx::Result<Self> {
                Ok($type {
                    $($field: from_row!(@read $($read)?)(row, stringify!($field))?,)+
                    $($($other: Default::default(),)+)?
                })
            }
        }
    };
    (@read) => { sqlx::Row::try_get };
    (@read $read:path) => { $read };
}

pub(crate) use from_row;
pub(crate) use stored_as;

stored_as!(Division => String, |division| division.name().to_owned(), |name| name.parse().ok());

/// Reads a `bool`, which is stored as 0 or 1 because SQLite has no such type.
pub fn flag(row: &AnyRow, column: &str) -> sqlx::Result<bool> {
    Ok(row.try_get::<i64, _>(column)? != 0)
}

/// Reads a `u32`, which neither database has.
pub fn unsigned(row: &AnyRow, column: &str) -> sqlx::Result<u32> {
    let value: i64 = row.try_get(column)?;
    u32::try_from(value).map_err(|error| sqlx::Error::ColumnDecode {
        index: format!("{column:?}"),
        source: error.into(),
    })
}

pub fn optional_unsigned(row: &AnyRow, column: &str) -> sqlx::Result<Option<u32>> {
    let value: Option<i64> = row.try_get(column)?;
    value.map(|_| unsigned(row, column)).transpose()
}
