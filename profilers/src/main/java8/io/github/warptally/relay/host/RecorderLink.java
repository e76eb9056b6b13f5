package io.github.warptally.relay.host;

import io.github.warptally.relay.protocol.Channel;
import io.github.warptally.relay.protocol.Reply;
import io.github.warptally.relay.protocol.Request;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A host's way to the recorder: the one that its parent shares, or else its own. One that is lost is replaced. */
final class RecorderLink {
    /** The recorder says no, or there is none. The message is for the user. */
    static final class Failure extends Exception {
        final boolean isRefusal;

        Failure(@Nullable String message, boolean isRefusal) {
            super(message, null, false, false);
            this.isRefusal = isRefusal;
        }

        String sentence() {
            return String.valueOf(getMessage());
        }
    }

    private final @Nullable String shared = System.getenv(RecorderProcess.ADDRESS_VARIABLE);
    private boolean triedShared;
    private @Nullable RecorderProcess own;
    private @Nullable Channel channel;
    private String address = "";
    private Request.@Nullable Run announced;

    /** Tells the recorder of the run first, unless it knows of it. */
    <R extends Reply> R ask(Request.Run run, Request<R> request) throws Failure {
        Channel open = connect();
        if (announced != run) {
            exchange(open, run);
            announced = run;
        }
        return exchange(open, request);
    }

    <R extends Reply> R ask(Request<R> request) throws Failure {
        return exchange(connect(), request);
    }

    private Channel connect() throws Failure {
        if (channel != null) {
            return channel;
        }
        boolean sharing = !triedShared && shared != null && !shared.isEmpty();
        triedShared = true;
        try {
            if (sharing && shared != null) {
                address = shared;
            } else {
                own = RecorderProcess.start();
                address = own.newChannel();
            }
            Channel opened = Channel.connect(address);
            channel = opened;
            // The parent's other hosts have then lost the shared recorder too, and each starts its own.
            exchange(opened, new Request.Hello(shared != null && !sharing));
            return opened;
        } catch (IOException | Failure e) {
            drop();
            if (sharing) {
                return connect();
            }
            throw new Failure(e.getMessage(), false);
        }
    }

    @SuppressWarnings("unchecked") // Each request names the type of its reply.
    private <R extends Reply> R exchange(Channel open, Request<R> request) throws Failure {
        Object reply;
        try {
            open.send(request);
            reply = open.receive();
        } catch (IOException e) {
            String cause = RecorderProcess.causeOfLoss(address);
            drop();
            throw new Failure(cause, false);
        }
        if (reply instanceof Reply.Refusal) {
            throw new Failure(((Reply.Refusal) reply).message, true);
        }
        return (R) reply;
    }

    private void drop() {
        try {
            if (channel != null) {
                channel.close();
            }
        } catch (IOException unsent) {
            // Nobody is left to read it.
        }
        if (own != null) {
            own.close();
        }
        channel = null;
        own = null;
        announced = null;
    }
}
