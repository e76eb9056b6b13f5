package io.github.warptally.relay.protocol;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;

/** A figure of one iteration, as JMH is to show it. */
public final class Value implements Serializable {
    public final String label;
    public final double score;
    public final String unit;

    public Value(String label, double score, String unit) {
        this.label = label;
        this.score = score;
        this.unit = unit;
    }

    public static Value read(DataInput in) throws IOException {
        return new Value(in.readUTF(), in.readDouble(), in.readUTF());
    }

    public void write(DataOutput out) throws IOException {
        out.writeUTF(label);
        out.writeDouble(score);
        out.writeUTF(unit);
    }
}
