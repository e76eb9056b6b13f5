package io.github.warptally.relay.protocol;

/** The first byte of each message from a fork. A fork sends only numbers, and each message gets one reply. */
public final class ForkMessage {
    /** The system property that gives a fork its channel. It is empty if the fork has nothing to tell. */
    public static final String ADDRESS_PROPERTY = "warptally.fork";

    /** The version, the process and its main thread. The reply says whether the workers' threads are wanted. */
    public static final int HELLO = 1;

    /**
     * The iteration's stage, and the workers' threads. The reply is false once counting has begun. Before that comes a
     * true if the processor's counting is about to begin, for which the fork must sleep.
     */
    public static final int OPEN = 2;

    /** The nanoseconds since that reply. The reply comes once counting has ended. */
    public static final int CLOSE = 3;

    /** The operations and the window's fault. The reply has the values. */
    public static final int RESULTS = 4;

    /** A stage that is not counted. It loads the relay's code before the first real window. */
    public static final int REHEARSAL = 0;

    public static final int WARM_UP = 1;
    public static final int MEASUREMENT = 2;

    /** Stands for a worker that has no thread of its own in the kernel. */
    public static final int VIRTUAL_THREAD = -1;

    private ForkMessage() {}
}
