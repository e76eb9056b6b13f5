package io.github.warptally.e2e.figures;

import io.github.warptally.e2e.workload.Cublas;
import io.github.warptally.e2e.workload.Design;
import io.github.warptally.e2e.workload.Limits;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Selection;
import io.github.warptally.nvidia.sampling.DeviceCounter;
import io.github.warptally.nvidia.sampling.Plan;
import io.github.warptally.nvidia.sampling.Planner;
import io.github.warptally.nvidia.sampling.Survey;
import io.github.warptally.samples.Lesson;
import io.github.warptally.samples.Lesson1Saxpy;
import io.github.warptally.samples.Lesson2Transpose;
import io.github.warptally.samples.Lesson3Reduction;
import io.github.warptally.samples.Lesson4MatrixProduct;
import io.github.warptally.samples.Lesson5Launches;
import io.github.warptally.samples.Lesson7Faults;
import io.github.warptally.samples.cuda.Build;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;

/**
 * Prints what each set of counters gives for the designed kernels, the lessons and cuBLAS, all in one process.
 * RecordedLimitsTest replays that. With "once", it only runs each, so that Nsight Compute can look at them.
 */
public final class CounterRecording {
    private static final long WINDOW_NANOS = 15_000_000;
    private static final long EDGE_NANOS = 4_000_000;

    private final Map<String, Runnable> operations = new LinkedHashMap<>();
    private final List<Lesson> lessons = new ArrayList<>();

    private CounterRecording() {}

    public static void main(String[] args) {
        boolean once = List.of(args).contains("once");
        var recording = new CounterRecording();
        var device = new Limits();
        device.open();
        for (Design design : Design.values()) {
            recording.operations.put(
                    design.name().toLowerCase(Locale.ROOT) + ":" + design.expected, device.operation(design));
        }
        try {
            recording.operations.putAll(Cublas.operations(device));
        } catch (RuntimeException e) {
            System.err.println("No cuBLAS: " + e);
        }
        recording.operations.values().forEach(Runnable::run);
        recording.addLessons(once);
        // A lesson's set-up runs it once, and takes a second to fill and check its arrays.
        recording.lessons.parallelStream().forEach(Lesson::setUp);
        if (!once) {
            Survey survey = Survey.take(null, List.of(0), new Selection(Metric.SAMPLED, List.of()));
            Plan usual = ((Survey.Countable) survey.devices().getFirst()).plan();
            recording.record(usual);
            Planner.further(usual).forEach(recording::record);
        }
    }

    private void addLessons(boolean once) {
        for (int i = 0; i < 3; i++) {
            var saxpy = new Lesson1Saxpy();
            saxpy.variant = List.of("strided", "scalar", "vector").get(i);
            add("saxpy-" + saxpy.variant, saxpy, saxpy::saxpy);
            var transpose = new Lesson2Transpose();
            transpose.variant = List.of("naive", "tiled", "padded").get(i);
            add("transpose-" + transpose.variant, transpose, transpose::transpose);
            var reduction = new Lesson3Reduction();
            reduction.variant = List.of("divergent", "sequential", "shuffle").get(i);
            add("reduction-" + reduction.variant, reduction, reduction::reduction);
            var product = new Lesson4MatrixProduct();
            product.variant = List.of("naive", "tiled", "tensor").get(i);
            add("product-" + product.variant, product, product::product);
            var launches = new Lesson5Launches();
            launches.variant = List.of("separate", "graph", "fused").get(i);
            if (!once) {
                // No other thread may wait for the context while a graph is captured.
                launches.build = Build.OPTIMISED;
                launches.setUp();
                operations.put("launches-" + launches.variant, launches::launches);
            }
        }
        for (Lesson7Faults.Fault fault :
                once ? List.<Lesson7Faults.Fault>of() : List.of(Lesson7Faults.Fault.values())) {
            for (String variant : List.of("faulty", "fixed")) {
                var faults = new Lesson7Faults();
                faults.fault = fault;
                faults.variant = variant;
                add(fault.name().toLowerCase(Locale.ROOT) + "-" + variant, faults, faults::faults);
            }
        }
    }

    private void add(String name, Lesson lesson, Runnable operation) {
        lesson.build = Build.OPTIMISED;
        lessons.add(lesson);
        operations.put(name, operation);
    }

    private void record(Plan plan) {
        System.out.println(
                "set " + plan.chip() + " " + plan.counters().toString().replaceAll("[{},]", ""));

        double[] sums = new double[plan.columns().size()];
        var sampledNanos = new DoubleAdder();
        try (var counter = new DeviceCounter(0, plan, sample -> {
            sample.addTo(sums);
            sampledNanos.add(sample.nanos());
        })) {
            operations.forEach((name, operation) -> {
                counter.ensureRunning();
                operation.run();
                settle(counter);
                synchronized (counter) {
                    Arrays.fill(sums, 0);
                    sampledNanos.reset();
                }
                long start = System.nanoTime();
                int count = 0;
                for (; System.nanoTime() - start < WINDOW_NANOS; count++) {
                    operation.run();
                }
                long nanos = System.nanoTime() - start;
                settle(counter);
                synchronized (counter) {
                    System.out.println(name + " " + count + " " + nanos + " " + sampledNanos.longValue() + " "
                            + Arrays.stream(sums)
                                    .mapToObj(sum -> String.format(Locale.ROOT, "%.6g", sum))
                                    .collect(Collectors.joining(" ")));
                }
            });
        }
    }

    private static void settle(DeviceCounter counter) {
        LockSupport.parkNanos(EDGE_NANOS);
        counter.drain();
    }
}
