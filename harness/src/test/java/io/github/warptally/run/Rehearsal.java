package io.github.warptally.run;

import io.github.warptally.compare.Report;
import io.github.warptally.compare.Rules;
import io.github.warptally.compare.StoppingRule;
import io.github.warptally.result.AbFolders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Plays {@code ab} with forks that are made up, and leaves the folders that it would. */
public final class Rehearsal {
    /** Writes a fork's result, or says how else it ended. */
    public interface Forks {
        /** The text of JMH's result, {@link #CRASH} or {@link #OUT_OF_TIME}. */
        String run(String side, String method, int fork);
    }

    public static final String CRASH = "crash";
    public static final String OUT_OF_TIME = "out of time";

    private static final LengthLimits AS_ANNOTATED = new LengthLimits(Replay.JMH_DEFAULTS, true, true, true);

    private final List<Job> jobs = new ArrayList<>();
    private final Forks forks;
    public String headJar = "head";
    public String jmhOptions = "options";
    public Rules rules = new Rules(0.01, Map.of());
    public int mostForks = StoppingRule.USUAL_MOST;

    /** Takes the methods of org.example.Bench that each build has. */
    public Rehearsal(List<String> base, List<String> head, Forks forks) {
        this.forks = forks;
        for (String side : List.of(Ab.BASE, Ab.HEAD)) {
            int number = 0;
            for (String method : side.equals(Ab.BASE) ? base : head) {
                jobs.add(Job.of(side, ++number, "org.example.Bench." + method + " avgt"));
            }
        }
    }

    /** Runs every shard into its own folder under {@code out}. */
    public Path shards(Path out, int count) throws IOException, InterruptedException {
        for (int index = 1; index <= count; index++) {
            var shard = new Shard(index, count);
            run(out.resolve(shard.folderName()), shard);
        }
        return out;
    }

    /** Returns what that {@code ab} itself would report. */
    public Report run(Path folder, Shard shard) throws IOException, InterruptedException {
        Files.writeString(Files.createDirectories(folder).resolve(AbFolders.MARKER), "");
        var plan = new Plan("base", headJar, jmhOptions, rules, StoppingRule.USUAL_FEWEST, mostForks, jobs);
        Ledger ledger = Ledger.begin(folder, plan, shard);
        Criteria criteria = plan.criteria(rules);
        List<BaselineGroup> groups = shard.of(plan.suite());
        var rounds = new Rounds(groups, criteria, _ -> AS_ANNOTATED, false);
        rounds.play(request -> fork(new ForkStore(folder), request), ledger::record, false);
        ledger.finish();
        return new Assessment(groups, rounds.evidence(), criteria, new Assessment.Cut("Cut", "", true))
                .comparison(false);
    }

    private Ending fork(ForkStore store, ForkRequest request) throws IOException {
        String text = forks.run(request.job().side(), request.job().key().method(), request.number());
        if (text.equals(CRASH) || text.equals(OUT_OF_TIME)) {
            return text.equals(CRASH) ? new Ending.Crashed("It threw.") : new Ending.OutOfTime();
        }
        Path draft = Files.writeString(store.folder().resolve("draft"), text);
        return store.keep(request, draft, new Trace(Duration.ZERO, 0, List.of()));
    }
}
