package io.github.warptally.recorder;

import static java.util.Objects.requireNonNull;

import io.github.warptally.metric.CounterException;
import io.github.warptally.recorder.options.ProfilerKind;
import io.github.warptally.relay.protocol.Channel;
import io.github.warptally.relay.protocol.Reply;
import io.github.warptally.relay.protocol.Request;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Answers one JMH host, which may make one run after another. */
final class HostSession {
    private final CounterPool pool;
    private Request.@Nullable Hello host;
    private @Nullable RunSession run;

    HostSession(CounterPool pool) {
        this.pool = pool;
    }

    void serve(Channel channel) throws IOException {
        Object request;
        try {
            request = channel.receive();
        } catch (IOException gone) {
            endRun();
            throw gone;
        }
        Reply reply;
        try {
            reply = answer(request);
        } catch (RuntimeException | LinkageError e) {
            reply = new Reply.Refusal(CounterException.reasonOf(e).sentence());
        }
        channel.send(reply);
    }

    private Reply answer(Object request) throws IOException {
        switch (request) {
            case Request.Hello hello -> host = hello;
            case Request.Check check ->
                ProfilerKind.named(check.profiler)
                        .parse(check.options, Path.of(requireNonNull(host).workingFolder))
                        .plan(pool);
            case Request.Run next -> {
                endRun();
                run = new RunSession(pool, requireNonNull(host), next);
            }
            case Request.Equip equip -> {
                return requireNonNull(run).equip(equip);
            }
            case Request.Finish finish -> {
                return requireNonNull(run).finish(finish);
            }
            default -> throw new IOException("The host sent the unknown request " + request + ".");
        }
        return new Reply.Done();
    }

    private void endRun() {
        if (run != null) {
            run.close();
            run = null;
        }
    }
}
