//! Arithmetic with the same bits as Java's `StrictMath`.
//!
//! The `libm` crate evaluates sine, cosine, `hypot` and some tangents in another order, so those
//! follow fdlibm's formulas here. Its `atan2` agrees up to a ratio of 2^60 between the arguments,
//! which offsets on a field do not pass.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2};

pub use libm::atan2;

/// π/2 in three pieces of 33 bits, each with the rest of π/2 that follows it.
const QUARTER_LAP: [(f64, f64); 3] = [
    (bits(0x3FF9_21FB_5440_0000), bits(0x3DD0_B461_1A62_6331)),
    (bits(0x3DD0_B461_1A60_0000), bits(0x3BA3_198A_2E03_7073)),
    (bits(0x3BA3_198A_2E00_0000), bits(0x397B_839A_2520_49C1)),
];
const SINE: [f64; 6] = [
    bits(0xBFC5_5555_5555_5549),
    bits(0x3F81_1111_1110_F8A6),
    bits(0xBF2A_01A0_19C1_61D5),
    bits(0x3EC7_1DE3_57B1_FE7D),
    bits(0xBE5A_E5E6_8A2B_9CEB),
    bits(0x3DE5_D93A_5ACF_D57C),
];
const COSINE: [f64; 6] = [
    bits(0x3FA5_5555_5555_554C),
    bits(0xBF56_C16C_16C1_5177),
    bits(0x3EFA_01A0_19CB_1590),
    bits(0xBE92_7E4F_809C_52AD),
    bits(0x3E21_EE9E_BDB4_B1C4),
    bits(0xBDA8_FAE9_BE88_38D4),
];

// Thresholds on the high word of a magnitude.
const TINY_FOR_TANGENT: u32 = 0x3E30_0000;
const TINY: u32 = 0x3E40_0000;
const THREE_TENTHS: u32 = 0x3FD3_3333;
const TWENTY_FIVE_32NDS: u32 = 0x3FE9_0000;
const EIGHTH_LAP: u32 = 0x3FE9_21FB;
const THREE_EIGHTHS_LAP: u32 = 0x4002_D97C;
const MANY_LAPS: u32 = 0x4139_21FB;

const fn bits(pattern: u64) -> f64 {
    f64::from_bits(pattern)
}

fn high_word(x: f64) -> u32 {
    (x.to_bits() >> 32) as u32 & 0x7FFF_FFFF
}

fn from_high_word(word: u32) -> f64 {
    bits(u64::from(word) << 32)
}

/// Java's `min`: NaN wins, and -0.0 is below 0.0.
pub fn min(a: f64, b: f64) -> f64 {
    if a == b {
        bits(a.to_bits() | b.to_bits())
    } else if a < b || a.is_nan() {
        a
    } else {
        b
    }
}

/// Java's `max`: NaN wins, and 0.0 is above -0.0.
pub fn max(a: f64, b: f64) -> f64 {
    -min(-a, -b)
}

fn horner(z: f64, coefficients: &[f64]) -> f64 {
    let terms = coefficients.iter().rev().copied();
    terms.reduce(|sum, c| c + z * sum).unwrap_or(0.0)
}

/// The sine of `x + tail`, for `x` within π/4.
fn small_sine(x: f64, tail: Option<f64>) -> f64 {
    if high_word(x) < TINY {
        return x;
    }
    let square = x * x;
    let cube = square * x;
    let series = horner(square, &SINE[1..]);
    match tail {
        None => x + cube * (SINE[0] + square * series),
        Some(tail) => x - ((square * (0.5 * tail - cube * series) - tail) - cube * SINE[0]),
    }
}

/// The cosine of `x + tail`, for `x` within π/4.
fn small_cosine(x: f64, tail: f64) -> f64 {
    // Taking `offset` from both 1 and x²/2 keeps their difference exact.
    let offset = match high_word(x) {
        ..TINY => return 1.0,
        TINY..THREE_TENTHS => 0.0,
        word @ THREE_TENTHS..=TWENTY_FIVE_32NDS => from_high_word(word - 0x0020_0000),
        _ => 0.28125,
    };
    let square = x * x;
    let series = square * horner(square, &COSINE);
    (1.0 - offset) - ((0.5 * square - offset) - (square * series - x * tail))
}

/// Splits a positive angle into whole quarter laps, a rest, and the rest's rounding error.
fn quarters(angle: f64) -> (u32, f64, f64) {
    let word = high_word(angle);
    let count = if word < THREE_EIGHTHS_LAP {
        1
    } else {
        (angle * FRAC_2_PI + 0.5) as u32
    };
    let n = f64::from(count);
    let mut head = angle - n * QUARTER_LAP[0].0;
    let mut tail = n * QUARTER_LAP[0].1;
    let close = word == high_word(n * FRAC_PI_2);
    if count == 1 && close {
        head -= QUARTER_LAP[1].0;
        tail = QUARTER_LAP[1].1;
    } else if count >= 32 || close {
        // Use more of π for as long as the subtraction cancels too many bits.
        for (&(piece, rest), allowed) in QUARTER_LAP[1..].iter().zip([16, 49]) {
            if word >> 20 <= (high_word(head - tail) >> 20) + allowed {
                break;
            }
            let before = head;
            head = before - n * piece;
            tail = n * rest - ((before - head) - n * piece);
        }
    }
    let rest = head - tail;
    (count, rest, (head - rest) - tail)
}

/// Sine and cosine, exact up to 800,000 radians: far beyond any heading that the rules accept.
pub fn sin_cos(angle: f64) -> (f64, f64) {
    match high_word(angle) {
        ..=EIGHTH_LAP => return (small_sine(angle, None), small_cosine(angle, 0.0)),
        MANY_LAPS.. => return libm::sincos(angle),
        _ => {}
    }
    let (count, rest, tail) = quarters(angle.abs());
    let (s, c) = (small_sine(rest, Some(tail)), small_cosine(rest, tail));
    let (sine, cosine) = [(s, c), (c, -s), (-s, -c), (-c, s)][count as usize % 4];
    (if angle < 0.0 { -sine } else { sine }, cosine)
}

/// The tangent, over the same range as [`sin_cos`].
pub fn tan(angle: f64) -> f64 {
    if !(EIGHTH_LAP + 1..MANY_LAPS).contains(&high_word(angle)) {
        return libm::tan(angle);
    }
    let (count, rest, tail) = quarters(angle.abs());
    if high_word(rest) >= TINY_FOR_TANGENT {
        return libm::tan(angle);
    }
    // This close to a compass point fdlibm drops the series, which `libm` keeps.
    let tangent = if count % 2 == 0 {
        rest
    } else {
        let head = |x: f64| bits(x.to_bits() >> 32 << 32);
        let sum = rest + tail;
        let (inverse, sum_head) = (-1.0 / sum, head(sum));
        let guess = head(inverse);
        guess + inverse * ((1.0 + guess * sum_head) + guess * (tail - (sum_head - rest)))
    };
    tangent * angle.signum()
}

/// The length of an offset on the field, where squares can neither overflow nor underflow.
pub fn hypot(dx: f64, dy: f64) -> f64 {
    let (long, short) = (dx.abs().max(dy.abs()), dx.abs().min(dy.abs()));
    if short == 0.0 || high_word(long) - high_word(short) > 60 << 20 {
        return long + short;
    }
    let split = |x: f64| {
        let head = from_high_word(high_word(x));
        (head, x - head)
    };
    let gap = long - short;
    if gap > short {
        let (head, tail) = split(long);
        (head * head - (short * -short - tail * (long + head))).sqrt()
    } else {
        let (head, tail) = split(long + long);
        let (short_head, short_tail) = split(short);
        (head * short_head - (gap * -gap - (head * short_tail + tail * short))).sqrt()
    }
}
