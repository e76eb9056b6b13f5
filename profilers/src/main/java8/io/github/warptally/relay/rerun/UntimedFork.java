package io.github.warptally.relay.rerun;

import io.github.warptally.relay.fork.ForkRelay;
import io.github.warptally.relay.protocol.Channel;
import io.github.warptally.relay.protocol.Lifeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;

/** A fork's twin on the same Java, in which the recorder may wait for the GPU's queue to empty. */
public final class UntimedFork {
    private UntimedFork() {}

    /** Takes the file of a {@link Rerun}. */
    public static void main(String[] args) throws IOException {
        Lifeline.watch(() -> {}, () -> {});
        Rerun rerun = (Rerun) Channel.fromBytes(Files.readAllBytes(Paths.get(args[0])));
        Throwable failure = rerun.run(ForkRelay::beforeIteration, ForkRelay::afterIteration);
        if (failure != null) {
            System.err.println(failure);
        }
        // A benchmark's own threads may still run.
        System.exit(failure == null ? 0 : 1);
    }
}
