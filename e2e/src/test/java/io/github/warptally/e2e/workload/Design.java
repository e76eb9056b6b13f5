package io.github.warptally.e2e.workload;

import io.github.warptally.samples.cuda.Launch;
import io.github.warptally.samples.cuda.Size;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Locale;
import java.util.concurrent.locks.LockSupport;
import org.openjdk.jmh.infra.Blackhole;

/** Work that was written to have one limit or one fault, with the name that the diagnosis should give it. */
public enum Design {
    COPY("dram", 1 << 16, 0),
    REREAD("l2", 1056, 256),
    SHARED_ROWS("l1", 2112, 4096),
    CONSTANT_LOOKUP("constant", 1056, 128),
    ONE_SUM("atomics", 1056, 0),
    SHARED_BINS("atomics", 1056, 256),
    SPREAD_SUMS("l2", 1056, 256),
    FLOATS("fp32", 4224, 2048),
    DOUBLES("fp64", 4224, 1024),
    XORSHIFT("integer", 4224, 512),
    CONGRUENCE("integer", 4224, 2048),
    SINES("special", 4224, 512),
    PRODUCTS("tensor", 4224, 256),
    MIXED("issue", 4224, 1024),
    EIGHT_BLOCKS("grid", "floats", 8, 256, 1 << 16),
    ONE_LONG_BLOCK("imbalance", 2112, 64),
    CHASE("latency", "chase", 264, 32, 1024),
    TINY("launch", "copy", 1, 32, 0),
    UPLOAD("transfer", "copy", 1024, 256, 0),
    PAUSE("host", "copy", 1024, 256, 0),
    COLUMNS("uncoalesced", 1 << 16, 0),
    SHARED_COLUMNS("conflicts", 2112, 128),
    LOCAL_TABLE("spills", 4224, 256),
    UNEVEN_LOOP("divergence", 4224, 2048),
    FIVE_POINTS("", 262_000, 0),
    // These were written after the rules, to check them.
    PAIR_SUMS("dram", 4224, 0),
    REWRITE("l2", 1056, 128),
    CACHED_TABLE("l1", 2112, 1024),
    CONSTANT_WALK("constant", 1056, 128),
    TICKETS("atomics", 4224, 0),
    HORNER("fp32", 4224, 512),
    LOGISTIC_MAP("fp64", 4224, 512),
    QUARTER_ROUNDS("integer", 4224, 256),
    ROOTS("special", 4224, 512),
    BRAIN_PRODUCTS("tensor", 4224, 256),
    CLAMPS("issue", 4224, 1024),
    SIXTEEN_BLOCKS("grid", "roots", 16, 1024, 2048),
    LONG_ROWS("imbalance", 4224, 8),
    ONE_CHAIN("latency", "logistic_map", 264, 32, 8192),
    TWENTY_LAUNCHES("launch", "horner", 64, 128, 4),
    DOWNLOAD("transfer", "horner", 1024, 256, 16),
    SLEEP("host", "horner", 1024, 256, 16),
    SCATTER("uncoalesced", 1 << 14, 0),

    STRIDED_TILE("conflicts", 2112, 256),
    FEW_REGISTERS("spills", 2112, 32),
    FOUR_PATHS("divergence", 4224, 256);

    /** A limit's kind or a finding's. It is empty for work that was not designed to have either. */
    public final String expected;

    private final String kernel;
    private final int blocks;
    private final int threads;
    private final int steps;

    Design(String expected, int blocks, int steps) {
        this(expected, "", blocks, 256, steps);
    }

    Design(String expected, String kernel, int blocks, int threads, int steps) {
        this.expected = expected;
        this.kernel = kernel.isEmpty() ? name().toLowerCase(Locale.ROOT) : kernel;
        this.blocks = blocks;
        this.threads = threads;
        this.steps = steps;
    }

    Launch bind(Limits device) {
        Launch launch =
                device.kernels.bind(kernel, Size.of(blocks), Size.of(threads), device.in, device.out, steps, 1f);
        return switch (this) {
            case UPLOAD -> {
                MemorySegment zeros = Arena.ofAuto().allocate(4 << 20);
                yield launch.then(_ -> device.in.copyFrom(zeros));
            }
            case DOWNLOAD -> {
                MemorySegment results = Arena.ofAuto().allocate(8 << 20);
                yield launch.then(_ -> device.out.copyTo(results));
            }
            case TWENTY_LAUNCHES -> launch.times(20);
            case SLEEP -> launch.then(_ -> LockSupport.parkNanos(300_000));
            case PAUSE -> launch.then(_ -> Blackhole.consumeCPU(200_000));
            default -> launch;
        };
    }
}
