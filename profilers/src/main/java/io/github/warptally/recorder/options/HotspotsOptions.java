package io.github.warptally.recorder.options;

import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Selection;
import io.github.warptally.nvidia.hotspots.PcSampling;
import io.github.warptally.nvidia.sampling.NvidiaCounters;
import io.github.warptally.nvidia.sampling.Survey;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The options of {@code -prof gpu-hotspots}. */
record HotspotsOptions(@Nullable String cupti) implements ProfilerOptions {
    static final String HELP = """
              cupti=PATH  libcupti.so, its folder, or a toolkit's root (default: the newest that suits the driver)
              help        this text
            """;

    static HotspotsOptions parse(String text, Path workingFolder) {
        return new HotspotsOptions(new OptionLine(ProfilerKind.GPU_HOTSPOTS, text, List.of("cupti"), () -> HELP)
                .path("cupti", workingFolder));
    }

    @Override
    public Selection selection() {
        return Selection.NOTHING;
    }

    @Override
    public CountingPlan plan(MachineTrials machine) {
        // It needs the same permission as a sampler, so trying one refuses in time.
        Survey survey = machine.probeCupti(
                new NvidiaCounters.Setup(cupti, List.of(), new Selection(Set.of(Metric.TIME), List.of())));
        return CountingPlan.untimed(
                List.of(),
                CountingPlan.FollowUp.always(new PcSampling(survey.cupti().toString(), survey.chip())));
    }
}
