//! Hands the JVM's identity hashes, its time of day, the names of classes and stack traces to the shim.
//!
//! Rewriting a robot cannot reach the calls that the JDK makes for it, inside `HashMap` or `Date`.
//! They all end in a few native methods, which are bound to the functions here.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::sync::OnceLock;
use std::time::{SystemTime, UNIX_EPOCH};

use jni::objects::{Global, JClass, JStaticMethodID};
use jni::strings::JNIStr;
use jni::sys::{JNIEnv, jclass, jint, jlong, jobject, jvalue};
use jni::{Env, NativeMethod, jni_sig, jni_str};

use super::machine::JvmError;
use crate::toolchain::Toolchain;

/// What `NativeOverrides.timeOfDay` returns when no robot is asking.
const REAL_TIME: jlong = jlong::MIN;

type HashFunction = unsafe extern "system" fn(*mut JNIEnv, jobject) -> jint;
type NameFunction = unsafe extern "system" fn(*mut JNIEnv, jclass) -> jobject;
type TraceFunction = unsafe extern "system" fn(*mut JNIEnv, jobject, jobject, jint);

struct Upcalls {
    class: Global<JClass<'static>>,
    hash: JStaticMethodID,
    time_of_day: JStaticMethodID,
    class_name: JStaticMethodID,
    traced: JStaticMethodID,
    own_hash: HashFunction,
    own_name: NameFunction,
    own_trace: TraceFunction,
}

static UPCALLS: OnceLock<Upcalls> = OnceLock::new();

/// Binds the methods. It must run before any robot, and once in a process, as the JVM does.
pub(super) fn install(env: &mut Env, toolchain: &Toolchain) -> Result<(), JvmError> {
    let failed = |error: libloading::Error| JvmError::Start(error.to_string());
    // SAFETY: the running JVM keeps this library loaded, and `jvm.h` gives the functions their types.
    let (own_hash, own_name, own_trace) = unsafe {
        let java = libloading::Library::new(toolchain.libjvm()).map_err(failed)?;
        (
            *java.get(b"JVM_IHashCode\0").map_err(failed)?,
            *java.get(b"JVM_InitClassName\0").map_err(failed)?,
            *(java.get(b"JVM_InitStackTraceElementArray\0")).map_err(failed)?,
        )
    };
    let natives = jni_str!("jarena/host/NativeOverrides");
    let class = env.find_class(natives)?;
    let hash_signature = jni_sig!("(Ljava/lang/Object;)I");
    let name_signature = jni_sig!("(Ljava/lang/Class;)Ljava/lang/String;");
    let trace_signature = jni_sig!("([Ljava/lang/StackTraceElement;)V");
    let upcalls = Upcalls {
        hash: env.get_static_method_id(&class, jni_str!("hash"), hash_signature)?,
        time_of_day: env.get_static_method_id(&class, jni_str!("timeOfDay"), jni_sig!("()J"))?,
        class_name: env.get_static_method_id(&class, jni_str!("className"), name_signature)?,
        traced: env.get_static_method_id(&class, jni_str!("traced"), trace_signature)?,
        class: env.new_global_ref(&class)?,
        own_hash,
        own_name,
        own_trace,
    };
    UPCALLS.get_or_init(|| upcalls);

    macro_rules! bind {
        ($($owner:literal, $name:literal, $signature:literal => $function:expr;)*) => {$(
            bind(env, [jni_str!($owner), jni_str!($name), jni_str!($signature)], $function as _)?;
        )*};
    }
    bind! {
        "jarena/host/NativeOverrides", "ownHash", "(Ljava/lang/Object;)I" => jvm_hash;
        "jarena/host/NativeOverrides", "ownName", "(Ljava/lang/Class;)Ljava/lang/String;" => jvm_name;
        "jarena/runtime/Search", "find", "([BZII[BZZ)I" => super::native_search::search;
    }
    env.call_static_method(&class, jni_str!("prepare"), jni_sig!("()V"), &[])?;
    bind! {
        "java/lang/Object", "hashCode", "()I" => hash_code;
        "java/lang/System", "identityHashCode", "(Ljava/lang/Object;)I" => identity_hash_code;
        "java/lang/System", "currentTimeMillis", "()J" => current_millis;
        "jdk/internal/misc/VM", "getNanoTimeAdjustment", "(J)J" => nanos_since;
        "java/lang/Class", "initClassName", "()Ljava/lang/String;" => class_name;
        "java/lang/StackTraceElement", "initStackTraceElements",
            "([Ljava/lang/StackTraceElement;Ljava/lang/Object;I)V" => fill_in_trace;
    }
    Ok(())
}

fn bind(
    env: &mut Env,
    [owner, name, signature]: [&JNIStr; 3],
    function: *mut c_void,
) -> Result<(), JvmError> {
    // SAFETY: `install` pairs each method with a function of the same signature.
    unsafe {
        let method = NativeMethod::from_raw_parts(name, signature, function);
        Ok(env.register_native_methods(owner, &[method])?)
    }
}

fn upcalls() -> &'static Upcalls {
    UPCALLS.get().expect("set before any method is bound")
}

unsafe extern "system" fn jvm_hash(env: *mut JNIEnv, _: jclass, object: jobject) -> jint {
    // SAFETY: the JVM passes its own valid arguments.
    unsafe { (upcalls().own_hash)(env, object) }
}

unsafe extern "system" fn hash_code(env: *mut JNIEnv, object: jobject) -> jint {
    let Upcalls { class, hash, .. } = upcalls();
    let arguments = [jvalue { l: object }];
    // SAFETY: `hash` is a method of `class` from an object to an int. What it throws stays pending,
    // and so reaches our caller.
    unsafe {
        ((**env).v1_1.CallStaticIntMethodA)(
            env,
            class.as_raw(),
            hash.into_raw(),
            arguments.as_ptr(),
        )
    }
}

unsafe extern "system" fn identity_hash_code(env: *mut JNIEnv, _: jclass, object: jobject) -> jint {
    // SAFETY: the JVM passes its own valid arguments.
    unsafe { hash_code(env, object) }
}

/// Nanoseconds since 1970, on the running robot's clock if it is a robot that asks.
unsafe fn time_of_day(env: *mut JNIEnv) -> jlong {
    let (class, method) = (upcalls().class.as_raw(), upcalls().time_of_day.into_raw());
    // SAFETY: `method` belongs to `class`, takes nothing and returns a long.
    match unsafe { ((**env).v1_1.CallStaticLongMethodA)(env, class, method, std::ptr::null()) } {
        REAL_TIME => SystemTime::now()
            .duration_since(UNIX_EPOCH)
            .map_or(0, |time| time.as_nanos() as jlong),
        time => time,
    }
}

unsafe extern "system" fn current_millis(env: *mut JNIEnv, _: jclass) -> jlong {
    // SAFETY: the JVM passes its own valid arguments.
    unsafe { time_of_day(env) / 1_000_000 }
}

unsafe extern "system" fn nanos_since(env: *mut JNIEnv, _: jclass, seconds: jlong) -> jlong {
    // SAFETY: the JVM passes its own valid arguments.
    unsafe { time_of_day(env) }.wrapping_sub(seconds.wrapping_mul(1_000_000_000))
}

unsafe extern "system" fn jvm_name(env: *mut JNIEnv, _: jclass, class: jclass) -> jobject {
    // SAFETY: the JVM passes its own valid arguments.
    unsafe { (upcalls().own_name)(env, class) }
}

unsafe extern "system" fn class_name(env: *mut JNIEnv, named: jclass) -> jobject {
    let (class, method) = (upcalls().class.as_raw(), upcalls().class_name.into_raw());
    let arguments = [jvalue { l: named }];
    // SAFETY: `method` belongs to `class`, takes a class and returns a string.
    unsafe { ((**env).v1_1.CallStaticObjectMethodA)(env, class, method, arguments.as_ptr()) }
}

unsafe extern "system" fn fill_in_trace(
    env: *mut JNIEnv,
    _: jclass,
    frames: jobject,
    backtrace: jobject,
    depth: jint,
) {
    let (class, method) = (upcalls().class.as_raw(), upcalls().traced.into_raw());
    let arguments = [jvalue { l: frames }];
    // SAFETY: the JVM passes its own valid arguments. `method` belongs to `class` and takes the
    // frames, and is called only while no exception is pending.
    unsafe {
        (upcalls().own_trace)(env, frames, backtrace, depth);
        if !((**env).v1_2.ExceptionCheck)(env) {
            ((**env).v1_1.CallStaticVoidMethodA)(env, class, method, arguments.as_ptr());
        }
    }
}
