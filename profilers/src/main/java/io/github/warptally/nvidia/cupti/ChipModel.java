package io.github.warptally.nvidia.cupti;

import io.github.warptally.bindings.cupti.CUpti_Profiler_Host_ConfigAddMetrics_Params;
import io.github.warptally.bindings.cupti.CUpti_Profiler_Host_Deinitialize_Params;
import io.github.warptally.bindings.cupti.CUpti_Profiler_Host_EvaluateToGpuValues_Params;
import io.github.warptally.bindings.cupti.CUpti_Profiler_Host_GetBaseMetrics_Params;
import io.github.warptally.bindings.cupti.CUpti_Profiler_Host_GetConfigImageSize_Params;
import io.github.warptally.bindings.cupti.CUpti_Profiler_Host_GetConfigImage_Params;
import io.github.warptally.bindings.cupti.CUpti_Profiler_Host_GetMetricProperties_Params;
import io.github.warptally.bindings.cupti.CUpti_Profiler_Host_GetNumOfPasses_Params;
import io.github.warptally.bindings.cupti.CUpti_Profiler_Host_GetSupportedChips_Params;
import io.github.warptally.bindings.cupti.CUpti_Profiler_Host_Initialize_Params;
import io.github.warptally.bindings.cupti.CuptiH;
import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Offer;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;

/** CUPTI's model of one chip, which schedules counters and evaluates samples. It needs no GPU. */
public final class ChipModel implements AutoCloseable {
    public static final int SECTOR_BYTES = 32;

    private final MemorySegment handle;

    /** Of what sampling can count. */
    public ChipModel(String chip) {
        this(chip, CuptiH.CUPTI_PROFILER_TYPE_PM_SAMPLING());
    }

    /** Of all that the chip can count, in as many passes as it takes. */
    public static ChipModel forRanges(String chip) {
        return new ChipModel(chip, CuptiH.CUPTI_PROFILER_TYPE_RANGE_PROFILER());
    }

    private ChipModel(String chip, int profiler) {
        try (var arena = Arena.ofConfined()) {
            MemorySegment params = Cupti.params(arena, CuptiH.CUpti_Profiler_Host_Initialize_Params_STRUCT_SIZE());
            CUpti_Profiler_Host_Initialize_Params.profilerType(params, profiler);
            CUpti_Profiler_Host_Initialize_Params.pChipName(params, arena.allocateFrom(chip));
            if (CuptiH.cuptiProfilerHostInitialize(params) != CuptiH.CUPTI_SUCCESS()) {
                throw new CounterException(DeviceSupport.unknownToCupti(chip));
            }
            handle = CUpti_Profiler_Host_Initialize_Params.pHostObject(params);
        }
    }

    /** Every chip that this CUPTI knows, including those that it cannot sample. */
    public static List<String> chips() {
        try (var arena = Arena.ofConfined()) {
            MemorySegment params =
                    Cupti.params(arena, CuptiH.CUpti_Profiler_Host_GetSupportedChips_Params_STRUCT_SIZE());
            Cupti.check(CuptiH.cuptiProfilerHostGetSupportedChips(params), "cuptiProfilerHostGetSupportedChips");
            return Cupti.strings(
                    CUpti_Profiler_Host_GetSupportedChips_Params.ppChipNames(params),
                    CUpti_Profiler_Host_GetSupportedChips_Params.numChips(params));
        }
    }

    public List<String> counters() {
        try (var arena = Arena.ofConfined()) {
            MemorySegment params = Cupti.params(arena, CuptiH.CUpti_Profiler_Host_GetBaseMetrics_Params_STRUCT_SIZE());
            CUpti_Profiler_Host_GetBaseMetrics_Params.pHostObject(params, handle);
            CUpti_Profiler_Host_GetBaseMetrics_Params.metricType(params, CuptiH.CUPTI_METRIC_TYPE_COUNTER());
            Cupti.check(CuptiH.cuptiProfilerHostGetBaseMetrics(params), "cuptiProfilerHostGetBaseMetrics");
            return Cupti.strings(
                    CUpti_Profiler_Host_GetBaseMetrics_Params.ppMetricNames(params),
                    CUpti_Profiler_Host_GetBaseMetrics_Params.numMetrics(params));
        }
    }

    public Offer describe(String name, String option) {
        try (var arena = Arena.ofConfined()) {
            MemorySegment params =
                    Cupti.params(arena, CuptiH.CUpti_Profiler_Host_GetMetricProperties_Params_STRUCT_SIZE());
            CUpti_Profiler_Host_GetMetricProperties_Params.pHostObject(params, handle);
            CUpti_Profiler_Host_GetMetricProperties_Params.pMetricName(params, arena.allocateFrom(name));
            // CUPTI 12.6 describes a counter only under one of its roll-ups. Texts that it lacks stay null.
            if (CuptiH.cuptiProfilerHostGetMetricProperties(params) != CuptiH.CUPTI_SUCCESS() && !name.contains(".")) {
                Offer summed = describe(name + ".sum", option);
                return new Offer(name, summed.unit(), summed.description(), option, "");
            }
            return new Offer(
                    name,
                    Cupti.text(CUpti_Profiler_Host_GetMetricProperties_Params.pDimUnit(params)),
                    Cupti.text(CUpti_Profiler_Host_GetMetricProperties_Params.pDescription(params)),
                    option,
                    "");
        }
    }

    /** The hardware's configuration for these columns, if one pass can count them. A model schedules only once. */
    public Optional<MemorySegment> schedule(List<String> columns, Arena arena) {
        return configure(columns, arena)
                .filter(configuration -> configuration.passes == 1)
                .map(Configuration::image);
    }

    public record Configuration(MemorySegment image, int passes) {}

    /** The parameters with which the counters of these names are evaluated from an image. */
    public MemorySegment evaluation(MemorySegment image, MemorySegment names, MemorySegment values, Arena arena) {
        MemorySegment params = Cupti.params(arena, CuptiH.CUpti_Profiler_Host_EvaluateToGpuValues_Params_STRUCT_SIZE());
        CUpti_Profiler_Host_EvaluateToGpuValues_Params.pHostObject(params, handle);
        CUpti_Profiler_Host_EvaluateToGpuValues_Params.pCounterDataImage(params, image);
        CUpti_Profiler_Host_EvaluateToGpuValues_Params.counterDataImageSize(params, image.byteSize());
        CUpti_Profiler_Host_EvaluateToGpuValues_Params.ppMetricNames(params, names);
        CUpti_Profiler_Host_EvaluateToGpuValues_Params.numMetrics(params, values.byteSize() / Double.BYTES);
        CUpti_Profiler_Host_EvaluateToGpuValues_Params.pMetricValues(params, values);
        return params;
    }

    /** Empty if the chip lacks one of the columns. */
    public Optional<Configuration> configure(List<String> columns, Arena arena) {
        MemorySegment add = Cupti.params(arena, CuptiH.CUpti_Profiler_Host_ConfigAddMetrics_Params_STRUCT_SIZE());
        CUpti_Profiler_Host_ConfigAddMetrics_Params.pHostObject(add, handle);
        CUpti_Profiler_Host_ConfigAddMetrics_Params.ppMetricNames(add, Cupti.strings(arena, columns));
        CUpti_Profiler_Host_ConfigAddMetrics_Params.numMetrics(add, columns.size());
        if (CuptiH.cuptiProfilerHostConfigAddMetrics(add) != CuptiH.CUPTI_SUCCESS()) {
            return Optional.empty();
        }

        MemorySegment size = Cupti.params(arena, CuptiH.CUpti_Profiler_Host_GetConfigImageSize_Params_STRUCT_SIZE());
        CUpti_Profiler_Host_GetConfigImageSize_Params.pHostObject(size, handle);
        Cupti.check(CuptiH.cuptiProfilerHostGetConfigImageSize(size), "cuptiProfilerHostGetConfigImageSize");
        MemorySegment config =
                arena.allocate(CUpti_Profiler_Host_GetConfigImageSize_Params.configImageSize(size), Long.BYTES);

        MemorySegment get = Cupti.params(arena, CuptiH.CUpti_Profiler_Host_GetConfigImage_Params_STRUCT_SIZE());
        CUpti_Profiler_Host_GetConfigImage_Params.pHostObject(get, handle);
        CUpti_Profiler_Host_GetConfigImage_Params.configImageSize(get, config.byteSize());
        CUpti_Profiler_Host_GetConfigImage_Params.pConfigImage(get, config);
        Cupti.check(CuptiH.cuptiProfilerHostGetConfigImage(get), "cuptiProfilerHostGetConfigImage");

        MemorySegment passes = Cupti.params(arena, CuptiH.CUpti_Profiler_Host_GetNumOfPasses_Params_STRUCT_SIZE());
        CUpti_Profiler_Host_GetNumOfPasses_Params.configImageSize(passes, config.byteSize());
        CUpti_Profiler_Host_GetNumOfPasses_Params.pConfigImage(passes, config);
        Cupti.check(CuptiH.cuptiProfilerHostGetNumOfPasses(passes), "cuptiProfilerHostGetNumOfPasses");
        return Optional.of(
                new Configuration(config, (int) CUpti_Profiler_Host_GetNumOfPasses_Params.numOfPasses(passes)));
    }

    @Override
    public void close() {
        try (var arena = Arena.ofConfined()) {
            MemorySegment params = Cupti.params(arena, CuptiH.CUpti_Profiler_Host_Deinitialize_Params_STRUCT_SIZE());
            CUpti_Profiler_Host_Deinitialize_Params.pHostObject(params, handle);
            Cupti.check(CuptiH.cuptiProfilerHostDeinitialize(params), "cuptiProfilerHostDeinitialize");
        }
    }
}
