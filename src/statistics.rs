//! What challenges and rankings share in estimating a score.

/// Standard errors on each side of a 95% confidence interval.
pub const CONFIDENCE: f64 = 1.96;
