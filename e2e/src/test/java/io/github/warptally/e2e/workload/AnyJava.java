package io.github.warptally.e2e.workload;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** A benchmark that also compiles for Java 8 and JMH 1.21. It reaches {@code any_java.c} through JNI. */
@State(Scope.Thread)
public class AnyJava {
    public static final int BLOCKS = 64;
    public static final int PAGES = 100;

    private static native void launch(int blocks);

    private static native void touch(int pages);

    @Setup
    public void load() {
        System.loadLibrary("any_java");
    }

    /** Work that must not be counted. */
    @Setup(Level.Iteration)
    public void stir() {
        launch(100 * BLOCKS);
        touch(100 * PAGES);
    }

    @Benchmark
    public void launchAndTouch() {
        launch(BLOCKS);
        touch(PAGES);
    }
}
