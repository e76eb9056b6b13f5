package io.github.warptally.recorder.options;

import io.github.warptally.child.ChildJvm;
import io.github.warptally.counting.ExternalCounters;
import io.github.warptally.nvidia.sampling.Survey;
import java.io.Serializable;
import java.util.Map;

/** What the choice of a profiler's sources needs to try. Each call throws the reason why it cannot be counted. */
public interface MachineTrials {
    /** Counters for the recorder to read, as root if {@code sudo} says so. */
    record Source(ExternalCounters.Setup setup, boolean sudo) {}

    void check(Source source);

    /** For a source of NVIDIA's. */
    Survey survey(Source source);

    /** Runs a task that loads a library for good in a JVM of its own. */
    <T extends Serializable> T probe(ChildJvm.Task<T> task, Map<String, String> environment, String advice);

    default <T extends Serializable> T probeCupti(ChildJvm.Task<T> task) {
        return probe(task, Map.of(), "Check it with nvidia-smi, or try another CUPTI with cupti=PATH.");
    }
}
