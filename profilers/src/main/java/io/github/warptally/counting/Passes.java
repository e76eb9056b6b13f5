package io.github.warptally.counting;

import io.github.warptally.metric.Tally;
import java.util.List;

/** Counting that disturbs the timing, and may take several iterations. It runs in the untimed JVM. */
public interface Passes {
    int WARM_UP = -1;

    int count();

    /** The coming iteration is this pass, or {@link #WARM_UP}. */
    void select(int pass);

    /** Called by each worker on its own thread, before {@link #start} and again before {@link #stop}. */
    void noteWorker();

    /** Starts counting once the work of the fixtures is done. */
    void start();

    /** Stops counting once the work that was issued since then is done. */
    Tally stop();

    /** Takes the tally of each pass, once it has its operations. */
    UntimedResults results(List<Tally> passes);
}
