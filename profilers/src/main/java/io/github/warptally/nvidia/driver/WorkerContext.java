package io.github.warptally.nvidia.driver;

import static java.util.Objects.requireNonNull;

import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Gpu;
import io.github.warptally.metric.Reason;
import io.github.warptally.papi.GpuVendor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The one context in which the workers launch, for counters that see no other. */
public final class WorkerContext implements GpuVendor.Link {
    private final List<Integer> chosen;
    private final String chip;
    private final Set<Context> contexts = ConcurrentHashMap.newKeySet();
    private final Set<Long> alive = ConcurrentHashMap.newKeySet();
    private final List<Nvml> boards = new ArrayList<>();
    private final List<Neighbours> neighbours = new ArrayList<>();
    private @Nullable Context settled;
    private int device;

    /** Must be made before the benchmark can make a context. */
    public WorkerContext(List<Integer> chosen, String chip) {
        this.chip = chip;
        this.chosen = chosen;
        Driver.start();
        for (int index = 0; index < Driver.deviceCount(); index++) {
            boards.add(new Nvml(index));
            neighbours.add(new Neighbours(
                    boards.getLast().occupants(), ProcessHandle.current().pid(), Neighbours.seesAllProcesses()));
        }
    }

    /** A context of any thread has come to be. It stands in where no worker has one, as with a framework's own thread. */
    public void created(long context) {
        alive.add(context);
    }

    public void destroyed(long context) {
        alive.remove(context);
    }

    @Override
    public void noteWorker() {
        Context.current().ifPresent(contexts::add);
    }

    @Override
    public List<Gpu> settle() {
        if (settled == null) {
            OtherApi.look();
        }
        List<Context> candidates = contexts.isEmpty()
                ? alive.stream()
                        .flatMap(address -> Context.at(address).stream())
                        .toList()
                : List.copyOf(contexts);
        if (candidates.size() > 1) {
            throw new CounterException("The benchmark's threads have " + candidates.size()
                    + " CUDA contexts, and these counters see only one.");
        }
        Context context = candidates.stream()
                .findFirst()
                .or(Context::openPrimary)
                .orElseThrow(() -> new CounterException(OtherApi.whyNoContext()));
        settled = context;
        device = context.device();
        if (!chosen.isEmpty() && !chosen.equals(List.of(device))) {
            throw new CounterException("These counters see only the benchmark's context, which is on GPU " + device
                    + ". Leave out device=.");
        }
        context.makeCurrent();
        context.drain();
        neighbours.get(device).observe(boards.get(device).occupants(), true);
        return List.of(
                new Gpu(device, Driver.name(device), chip, boards.get(device).driverVersion()));
    }

    /** The one that was settled last. */
    public Context context() {
        return requireNonNull(settled);
    }

    @Override
    public Optional<Reason> objection() {
        Optional<Reason> objection = neighbours.get(device).objection(0, 0);
        neighbours.get(device).forget();
        return objection;
    }
}
