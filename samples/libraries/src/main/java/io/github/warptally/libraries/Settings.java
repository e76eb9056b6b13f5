package io.github.warptally.libraries;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.*;

/** How each benchmark is run. An operation launches its work and waits for it. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 1, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public abstract class Settings {}
