package io.github.warptally.recorder;

import io.github.warptally.child.ChildJvm;
import io.github.warptally.relay.host.RecorderProcess;
import io.github.warptally.relay.protocol.Lifeline;
import java.io.IOException;
import java.nio.file.Path;

/**
 * The recorder's main class. Its temporary folder is its own, and holds the channels. Each byte from its parent asks for
 * another host's channel, and the end of that input ends it.
 */
public final class Recorder {
    static final Path FOLDER = Path.of(System.getProperty("java.io.tmpdir"));

    private static final long HEARTBEAT_MILLIS = 500;

    private final CounterPool counters = new CounterPool();
    private int hosts;

    private Recorder() {}

    public static void main(String[] args) throws InterruptedException {
        var recorder = new Recorder();
        Lifeline.watch(recorder::admitHost, recorder::end);
        while (!CounterThread.anyHangs()) {
            System.out.write(RecorderProcess.HEARTBEAT);
            System.out.flush();
            Thread.sleep(HEARTBEAT_MILLIS);
        }
        // If the driver holds this process, the parent misses the heartbeat and kills it.
        ChildJvm.killDescendants();
        Runtime.getRuntime().halt(RecorderProcess.HUNG_STATUS);
    }

    private void admitHost() {
        try {
            // The host learns of a failure when its channel closes.
            var _ = new PipePair(RecorderProcess.hostAddress(FOLDER, ++hosts)).serve(new HostSession(counters)::serve);
        } catch (IOException e) {
            System.err.println(e.getMessage());
            Runtime.getRuntime().halt(1);
        }
    }

    private void end() {
        counters.close();
        ChildJvm.killDescendants();
        RecorderProcess.delete(FOLDER.toFile());
    }
}
