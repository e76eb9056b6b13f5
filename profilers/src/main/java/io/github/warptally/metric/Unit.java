package io.github.warptally.metric;

/** The unit of a metric, and how a ratio of quantities becomes a number in it. */
public enum Unit {
    TIME("time/op", 1),
    COUNT("#/op", 1),
    BYTES("B/op", 1),
    PERCENT("%", 100),
    GIGABYTES_PER_SECOND("GB/s", 1),
    MEGAHERTZ("MHz", 1000),
    MILLIJOULES("mJ/op", 1),
    PER_CYCLE("insns/clk", 1),
    PER_REQUEST("#/request", 1),
    PER_THREAD("#/thread", 1),
    GIGAFLOPS("GFLOP/s", 1),
    RATIO("ratio", 1);

    private final String symbol;
    private final double factor;

    Unit(String symbol, double factor) {
        this.symbol = symbol;
        this.factor = factor;
    }

    /** {@link #TIME} is in nanoseconds here, and is shown in the time unit of each benchmark. */
    public String symbol() {
        return symbol;
    }

    public double scale(double ratio) {
        return ratio * factor;
    }
}
