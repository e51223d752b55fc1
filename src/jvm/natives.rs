//! Hands the JVM's identity hashes and its time of day to the shim.
//!
//! Rewriting a robot cannot reach the calls that the JDK makes for it, inside `HashMap` or `Date`.
//! They all end in four native methods, which are bound to the functions here.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::sync::OnceLock;
use std::time::{SystemTime, UNIX_EPOCH};

use jni::objects::{Global, JClass, JStaticMethodID};
use jni::strings::JNIStr;
use jni::sys::{JNIEnv, jclass, jint, jlong, jobject, jvalue};
use jni::{Env, NativeMethod, jni_sig, jni_str};

use super::machine::JvmError;
use super::toolchain::Toolchain;

/// What `Natives.timeOfDay` returns when no robot is asking.
const REAL_TIME: jlong = jlong::MIN;

type HashFunction = unsafe extern "system" fn(*mut JNIEnv, jobject) -> jint;

struct Upcalls {
    class: Global<JClass<'static>>,
    hash: JStaticMethodID,
    time_of_day: JStaticMethodID,
    own_hash: HashFunction,
}

static UPCALLS: OnceLock<Upcalls> = OnceLock::new();

/// Binds the methods. It must run before any robot, and once in a process, as the JVM does.
pub(super) fn install(env: &mut Env, toolchain: &Toolchain) -> Result<(), JvmError> {
    // SAFETY: the running JVM keeps this library loaded, and `jvm.h` gives the function this type.
    let own_hash = unsafe {
        libloading::Library::new(toolchain.libjvm())
            .and_then(|library| Ok(*library.get::<HashFunction>(b"JVM_IHashCode\0")?))
            .map_err(|error| JvmError::Start(error.to_string()))?
    };
    let natives = jni_str!("jarena/host/Natives");
    let class = env.find_class(natives)?;
    let hash_signature = jni_sig!("(Ljava/lang/Object;)I");
    let upcalls = Upcalls {
        hash: env.get_static_method_id(&class, jni_str!("hash"), hash_signature)?,
        time_of_day: env.get_static_method_id(&class, jni_str!("timeOfDay"), jni_sig!("()J"))?,
        class: env.new_global_ref(&class)?,
        own_hash,
    };
    UPCALLS.get_or_init(|| upcalls);

    let of_object = jni_str!("(Ljava/lang/Object;)I");
    let system = jni_str!("java/lang/System");
    let (object, vm) = (
        jni_str!("java/lang/Object"),
        jni_str!("jdk/internal/misc/VM"),
    );
    bind(
        env,
        [natives, jni_str!("ownHash"), of_object],
        jvm_hash as _,
    )?;
    bind(
        env,
        [
            jni_str!("jarena/runtime/Search"),
            jni_str!("find"),
            jni_str!("([BZII[BZZ)I"),
        ],
        super::native_search::search as _,
    )?;
    env.call_static_method(&class, jni_str!("prepare"), jni_sig!("()V"), &[])?;
    bind(
        env,
        [object, jni_str!("hashCode"), jni_str!("()I")],
        hash_code as _,
    )?;
    bind(
        env,
        [system, jni_str!("identityHashCode"), of_object],
        identity_hash_code as _,
    )?;
    bind(
        env,
        [system, jni_str!("currentTimeMillis"), jni_str!("()J")],
        current_millis as _,
    )?;
    bind(
        env,
        [vm, jni_str!("getNanoTimeAdjustment"), jni_str!("(J)J")],
        nanos_since as _,
    )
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
