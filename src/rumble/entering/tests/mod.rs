//! Tests of entering.
