//! The flags that the JVM starts with.

use super::toolchain::Toolchain;

/// The same on every machine.
const FIXED: &[&str] = &[
    // `Math` gives the results of `StrictMath`.
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-UseLibmIntrinsic",
    "-Duser.language=en",
    "-Duser.country=US",
    "-Duser.variant=",
    "-Duser.script=",
    "-Duser.timezone=UTC",
    "-Dfile.encoding=UTF-8",
    "-Dline.separator=\n",
    "-Djava.awt.headless=true",
    // For the scheduler of virtual threads, and for the turn buffer.
    "--add-opens=java.base/java.lang=ALL-UNNAMED",
    "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED",
    // A thread that is given up on can then be collected.
    "-Djdk.trackAllThreads=false",
    // A finaliser would run a robot's code at a time that nobody chose.
    "--finalization=disabled",
    // Identity hashes that the shim does not choose are 1, and the time of day is always asked for.
    "-XX:+UnlockExperimentalVMOptions",
    "-XX:hashCode=2",
    "-XX:DisableIntrinsic=_currentTimeMillis",
    // The shim replaces the salt that orders `Set.of`, so no compiled code may hold the first one.
    "-XX:CompileCommand=quiet",
    "-XX:CompileCommand=exclude,java.util.ImmutableCollections$SetN$SetNIterator::*",
    "-XX:CompileCommand=exclude,java.util.ImmutableCollections$MapN$MapNIterator::*",
    "-XX:CompileCommand=exclude,java.util.ImmutableCollections$Set12$1::next",
    "-XX:CompileCommand=exclude,java.util.ImmutableCollections$Set12::toArray",
    "-XX:CompileCommand=exclude,java.util.ImmutableCollections$Set12::forEach",
    // Otherwise an exception loses its message and its trace once the code is compiled.
    "-XX:-OmitStackTraceInFastThrow",
    // A parallel stream or sort then runs on the thread that asks for it.
    "-Djava.util.concurrent.ForkJoinPool.common.parallelism=0",
    "-XX:+UseSerialGC",
    "-Xmx448m",
    "-XX:-UsePerfData",
    // Signals and standard output are jarena's.
    "-Xrs",
    "-XX:+DisplayVMOutputToStderr",
    "-Xlog:disable",
];

pub(super) fn java_options(toolchain: &Toolchain) -> Vec<String> {
    let class_path = format!("-Djava.class.path={}", toolchain.shim_jar().display());
    FIXED
        .iter()
        .map(|&option| option.to_owned())
        .chain([class_path])
        .collect()
}
