package io.github.warptally.relay.protocol;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What JMH's host asks of the recorder. It is answered with an {@code R}, or with a {@link Reply.Refusal}. */
public interface Request<R extends Reply> extends Serializable {
    /** Comes first on each channel, and says where the host runs. */
    final class Hello implements Request<Reply.Done> {
        public final String workingFolder = System.getProperty("user.dir");
        public final Map<String, String> environment = new HashMap<>(System.getenv());

        /** Whether another recorder may want the counters between this host's forks. */
        public final boolean takesTurns;

        public Hello(boolean takesTurns) {
            this.takesTurns = takesTurns;
        }
    }

    /** Reads a profiler's options and tries the machine. */
    final class Check implements Request<Reply.Done> {
        public final String profiler;
        public final String options;

        public Check(String profiler, String options) {
            this.profiler = profiler;
            this.options = options;
        }
    }

    /** Starts a run of JMH, or takes it over from a recorder that was lost. */
    final class Run implements Request<Reply.Done> {
        public final String classPath = System.getProperty("java.class.path");
        public final @Nullable String resultFile;
        public final boolean silent;

        /** Each {@link Reply.Outcome#record} so far. */
        public final List<byte[]> records = new ArrayList<>();

        public Run(@Nullable String resultFile, boolean silent) {
            this.resultFile = resultFile;
            this.silent = silent;
        }
    }

    /** Gets one profiler ready for a fork that is about to start. */
    final class Equip implements Request<Reply.Equipment> {
        public final Check profiler;
        public final Benchmark benchmark;
        public final boolean firstOfFork;

        public Equip(Check profiler, Benchmark benchmark, boolean firstOfFork) {
            this.profiler = profiler;
            this.benchmark = benchmark;
            this.firstOfFork = firstOfFork;
        }
    }

    /** Ends one profiler's part in a fork that has exited. */
    final class Finish implements Request<Reply.Outcome> {
        public final Check profiler;
        public final Benchmark benchmark;
        public final ForkScores scores;

        /** Whether a refusal may still end the run. Later, it would cost the results so far. */
        public final boolean mayRefuse;

        /** Why no recorder followed this fork to its end. */
        public final @Nullable String loss;

        public Finish(
                Check profiler, Benchmark benchmark, ForkScores scores, boolean mayRefuse, @Nullable String loss) {
            this.profiler = profiler;
            this.benchmark = benchmark;
            this.scores = scores;
            this.mayRefuse = mayRefuse;
            this.loss = loss;
        }
    }
}
