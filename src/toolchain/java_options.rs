//! The flags that the JVM starts with.

use std::path::Path;

/// The most that the young generation, where new objects are made, grows to.
pub const YOUNG_MEGABYTES: u64 = 96;

/// The flags that are the same on every machine.
const FIXED: &[&str] = &[
    "-XX:CompileCommand=quiet",
    // `Math` gives the results of `StrictMath`.
    "-XX:+UnlockDiagnosticVMOptions",
    #[cfg(target_arch = "x86_64")]
    "-XX:-UseLibmIntrinsic",
    #[cfg(not(target_arch = "x86_64"))]
    "-XX:DisableIntrinsic=_dsin,_dcos,_dtan,_dexp,_dlog,_dlog10,_dpow",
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
    "--add-exports=java.base/jdk.internal.access=ALL-UNNAMED",
    "--add-exports=java.base/jdk.internal.vm=ALL-UNNAMED",
    // For counting open files, and for the stand-in for fonts.
    "--add-exports=java.base/jdk.internal.ref=ALL-UNNAMED",
    "--add-exports=java.desktop/sun.font=ALL-UNNAMED",
    // It changes the current thread, which compiled code takes for constant.
    "-XX:CompileCommand=dontinline,jarena.host.threads.ThreadSwitch::enter",
    // A thread that is given up on can then be collected.
    "-Djdk.trackAllThreads=false",
    // Otherwise one large read leaves a buffer of its size outside the heap.
    "-Djdk.nio.maxCachedBufferSize=262144",
    // A finaliser would run a robot's code at a time that nobody chose.
    "--finalization=disabled",
    // Identity hashes that the shim does not choose are 1, and the time of day is always asked for.
    "-XX:+UnlockExperimentalVMOptions",
    "-XX:hashCode=2",
    "-XX:DisableIntrinsic=_currentTimeMillis",
    // The shim replaces the salt that orders `Set.of`, so no compiled code may hold the first one.
    "-XX:CompileCommand=exclude,java.util.ImmutableCollections$SetN$SetNIterator::*",
    "-XX:CompileCommand=exclude,java.util.ImmutableCollections$MapN$MapNIterator::*",
    "-XX:CompileCommand=exclude,java.util.ImmutableCollections$Set12$1::next",
    "-XX:CompileCommand=exclude,java.util.ImmutableCollections$Set12::toArray",
    "-XX:CompileCommand=exclude,java.util.ImmutableCollections$Set12::forEach",
    // Otherwise an exception loses its message and its trace once the code is compiled.
    "-XX:-OmitStackTraceInFastThrow",
    // A parallel stream or sort then runs on the thread that asks for it.
    "-Djava.util.concurrent.ForkJoinPool.common.parallelism=0",
    // Only a debugger needs to hear of each switch between threads.
    "-XX:-DoJVMTIVirtualThreadTransitions",
    // Compiled once, instead of again inside every robot.
    "-XX:CompileCommand=dontinline,jarena.host.turn.ActionPeer::execute",
    "-XX:CompileCommand=dontinline,jarena.host.turn.EventDispatcher::callHandler",
    // A stack is switched by one copy only if all its frames are compiled, and these start it.
    "-XX:CompileCommand=CompileThresholdScaling,*::run,0.02",
    "-XX:CompileCommand=CompileThresholdScaling,java.lang.Thread::runWith,0.02",
    "-XX:CompileCommand=CompileThresholdScaling,jarena.host.turn.RobotMain::*,0.02",
    "-XX:CompileCommand=CompileThresholdScaling,jdk.internal.vm.Continuation::enter*,0.02",
    "-XX:+UseSerialGC",
    "-Xms96m",
    // Garbage that dies within the processor's cache costs least, so the young generation starts
    // small. It grows with the old one, whose size makes each collection dearer.
    "-XX:NewSize=24m",
    "-XX:NewRatio=1",
    // What a robot keeps for a few turns it mostly keeps for good, so it is not copied for long.
    "-XX:SurvivorRatio=38",
    // Room for a larger array is then made by an ordinary full collection. Otherwise it takes the
    // last resort, which the shim takes for a full heap.
    "-XX:PretenureSizeThreshold=16m",
    // The compilers' memory goes back to the system.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    "-XX:TrimNativeHeapInterval=5000",
    // With less inlining, compiling takes about half the time, and robots run as fast.
    "-XX:FreqInlineSize=80",
    "-XX:InlineSmallCode=500",
    // The optimising compiler waits longer, and so leaves out code that would not repay it.
    "-XX:Tier4InvocationThreshold=30000",
    "-XX:Tier4MinInvocationThreshold=3000",
    "-XX:Tier4CompileThreshold=90000",
    "-XX:Tier4BackEdgeThreshold=120000",
    // The archive's profiles are those of its training, which plays no battle.
    "-XX:-AOTReplayTraining",
    // The widest vectors lower the clock of many processors.
    #[cfg(target_arch = "x86_64")]
    "-XX:UseAVX=2",
    // Choosing the length of these vectors takes a system call that a worker lacks.
    #[cfg(all(target_arch = "aarch64", target_os = "linux"))]
    "-XX:UseSVE=0",
    // A crash then has its own exit status.
    #[cfg(windows)]
    "-XX:+UseOSErrorReporting",
    "-XX:-UsePerfData",
    // Signals and standard output are jarena's.
    "-Xrs",
    "-XX:+DisplayVMOutputToStderr",
    "-Xlog:disable",
];

/// All the flags. `sharing` is the one that says which archive of classes Java makes or uses.
pub fn java_options(shim_jar: &Path, heap_bytes: u64, sharing: String) -> Vec<String> {
    let own = [
        format!("-Djava.class.path={}", shim_jar.display()),
        format!("-Xmx{heap_bytes}"),
        format!("-XX:MaxNewSize={YOUNG_MEGABYTES}m"),
        sharing,
    ];
    let fixed = FIXED.iter().map(|&option| option.to_owned());
    fixed.chain(own).collect()
}
