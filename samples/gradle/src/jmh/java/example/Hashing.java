package example;

import java.util.Arrays;
import org.openjdk.jmh.annotations.*;

/** An ordinary benchmark, whose settings are in {@code build.gradle}. */
@State(Scope.Thread)
public class Hashing {
    private final byte[] bytes = new byte[1 << 20];

    @Benchmark
    public int hash() {
        return Arrays.hashCode(bytes);
    }
}
