//! The native method of `jarena.runtime.Search`, which reads Java's strings in place.
#![allow(unsafe_code)]

use std::{ptr, slice};

use jni::sys::{JNI_ABORT, JNIEnv, jboolean, jbyteArray, jclass, jint};

use super::search;

/// A Java string's bytes hold one character each, or two bytes each if it is wide.
fn find(text: &[u8], wide: bool, pattern: &[u8], wide_pattern: bool, last: bool) -> Option<usize> {
    match (wide, wide_pattern) {
        (false, false) => search::find::<1>(text, pattern, last),
        (true, true) => search::find::<2>(text, pattern, last),
        // A string is wide only if it holds a character that a narrow text cannot.
        (false, true) => None,
        (true, false) => {
            let widened = pattern
                .iter()
                .flat_map(|&byte| u16::from(byte).to_ne_bytes());
            search::find::<2>(text, &widened.collect::<Vec<u8>>(), last)
        }
    }
}

pub(super) unsafe extern "system" fn search(
    env: *mut JNIEnv,
    _: jclass,
    text: jbyteArray,
    wide: jboolean,
    start: jint,
    end: jint,
    pattern: jbyteArray,
    wide_pattern: jboolean,
    last: jboolean,
) -> jint {
    let arrays = [text, pattern];
    let range = (start as usize) << u8::from(wide)..(end as usize) << u8::from(wide);
    // SAFETY: the JVM passes valid arrays, which HotSpot pins in place until they are released.
    // No other JNI call is made in between, and robots' threads never run side by side.
    let found = unsafe {
        let jni = &(**env).v1_2;
        let lengths = arrays.map(|array| (jni.GetArrayLength)(env, array) as usize);
        let starts =
            arrays.map(|array| (jni.GetPrimitiveArrayCritical)(env, array, ptr::null_mut()));
        let [text, pattern] =
            [0, 1].map(|i| slice::from_raw_parts(starts[i].cast::<u8>(), lengths[i]));
        let found = text
            .get(range)
            .and_then(|part| find(part, wide, pattern, wide_pattern, last));
        for (array, start) in arrays.into_iter().zip(starts) {
            (jni.ReleasePrimitiveArrayCritical)(env, array, start, JNI_ABORT);
        }
        found
    };
    found.map_or(-1, |at| start + at as jint)
}
