package io.github.warptally.result;

/** Something about how a benchmark was run that can change its score. */
public enum Fact {
    GPU("GPU"),
    DRIVER("GPU driver"),
    JVM("JVM"),
    JVM_OPTIONS("JVM options"),
    JMH("JMH"),
    BATCH_SIZE("Batch size");

    private final String label;

    Fact(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }
}
