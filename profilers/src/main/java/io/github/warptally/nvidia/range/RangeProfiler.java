package io.github.warptally.nvidia.range;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import io.github.warptally.bindings.cupti.CUpti_RangeProfiler_CounterDataImage_Initialize_Params;
import io.github.warptally.bindings.cupti.CUpti_RangeProfiler_DecodeData_Params;
import io.github.warptally.bindings.cupti.CUpti_RangeProfiler_Enable_Params;
import io.github.warptally.bindings.cupti.CUpti_RangeProfiler_GetCounterDataSize_Params;
import io.github.warptally.bindings.cupti.CUpti_RangeProfiler_PushRange_Params;
import io.github.warptally.bindings.cupti.CUpti_RangeProfiler_SetConfig_Params;
import io.github.warptally.bindings.cupti.CUpti_RangeProfiler_Start_Params;
import io.github.warptally.bindings.cupti.CUpti_RangeProfiler_Stop_Params;
import io.github.warptally.bindings.cupti.CuptiH;
import io.github.warptally.metric.CounterException;
import io.github.warptally.nvidia.cupti.ChipModel;
import io.github.warptally.nvidia.cupti.Cupti;
import io.github.warptally.nvidia.driver.Context;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** CUPTI's range profiler on one context, for one batch of counters. Each pass must see the same work. */
final class RangeProfiler implements AutoCloseable {
    private final Arena arena = Arena.ofShared();
    private final List<String> counters;
    private final ChipModel model;
    private final MemorySegment names;
    private final MemorySegment handle;
    private final MemorySegment image;

    RangeProfiler(String chip, Context context, List<String> counters) {
        this.counters = counters;
        model = ChipModel.forRanges(chip);
        names = Cupti.strings(arena, counters);
        MemorySegment config = model.configure(counters, arena).orElseThrow().image();

        MemorySegment enable = Cupti.params(arena, CuptiH.CUpti_RangeProfiler_Enable_Params_STRUCT_SIZE());
        CUpti_RangeProfiler_Enable_Params.ctx(enable, MemorySegment.ofAddress(context.address()));
        Cupti.check(CuptiH.cuptiRangeProfilerEnable(enable), "cuptiRangeProfilerEnable");
        handle = CUpti_RangeProfiler_Enable_Params.pRangeProfilerObject(enable);
        try {
            image = emptyImage();
            configure(config);
        } catch (CounterException e) {
            // The next batch needs the context's profiler.
            close();
            throw e;
        }
    }

    private MemorySegment emptyImage() {
        MemorySegment size = params(CuptiH.CUpti_RangeProfiler_GetCounterDataSize_Params_STRUCT_SIZE());
        CUpti_RangeProfiler_GetCounterDataSize_Params.pMetricNames(size, names);
        CUpti_RangeProfiler_GetCounterDataSize_Params.numMetrics(size, counters.size());
        CUpti_RangeProfiler_GetCounterDataSize_Params.maxNumOfRanges(size, 1);
        CUpti_RangeProfiler_GetCounterDataSize_Params.maxNumRangeTreeNodes(size, 1);
        Cupti.check(CuptiH.cuptiRangeProfilerGetCounterDataSize(size), "cuptiRangeProfilerGetCounterDataSize");
        MemorySegment empty =
                arena.allocate(CUpti_RangeProfiler_GetCounterDataSize_Params.counterDataSize(size), Long.BYTES);

        MemorySegment clear = params(CuptiH.CUpti_RangeProfiler_CounterDataImage_Initialize_Params_STRUCT_SIZE());
        CUpti_RangeProfiler_CounterDataImage_Initialize_Params.counterDataSize(clear, empty.byteSize());
        CUpti_RangeProfiler_CounterDataImage_Initialize_Params.pCounterData(clear, empty);
        Cupti.check(
                CuptiH.cuptiRangeProfilerCounterDataImageInitialize(clear),
                "cuptiRangeProfilerCounterDataImageInitialize");
        return empty;
    }

    private void configure(MemorySegment config) {
        MemorySegment set = params(CuptiH.CUpti_RangeProfiler_SetConfig_Params_STRUCT_SIZE());
        CUpti_RangeProfiler_SetConfig_Params.configSize(set, config.byteSize());
        CUpti_RangeProfiler_SetConfig_Params.pConfig(set, config);
        CUpti_RangeProfiler_SetConfig_Params.counterDataImageSize(set, image.byteSize());
        CUpti_RangeProfiler_SetConfig_Params.pCounterDataImage(set, image);
        CUpti_RangeProfiler_SetConfig_Params.range(set, CuptiH.CUPTI_UserRange());
        CUpti_RangeProfiler_SetConfig_Params.replayMode(set, CuptiH.CUPTI_UserReplay());
        CUpti_RangeProfiler_SetConfig_Params.maxRangesPerPass(set, 1);
        CUpti_RangeProfiler_SetConfig_Params.numNestingLevels(set, (short) 1);
        CUpti_RangeProfiler_SetConfig_Params.minNestingLevel(set, (short) 1);
        CUpti_RangeProfiler_SetConfig_Params.targetNestingLevel(set, (short) 1);
        Cupti.check(CuptiH.cuptiRangeProfilerSetConfig(set), "cuptiRangeProfilerSetConfig");
    }

    /** In every block but the first, the profiler's handle follows the size and a reserved pointer. */
    private MemorySegment params(long structSize) {
        MemorySegment params = Cupti.params(arena, structSize);
        CUpti_RangeProfiler_Start_Params.pRangeProfilerObject(params, handle);
        return params;
    }

    void startPass() {
        Cupti.check(
                CuptiH.cuptiRangeProfilerStart(params(CuptiH.CUpti_RangeProfiler_Start_Params_STRUCT_SIZE())),
                "cuptiRangeProfilerStart");
        MemorySegment push = params(CuptiH.CUpti_RangeProfiler_PushRange_Params_STRUCT_SIZE());
        CUpti_RangeProfiler_PushRange_Params.pRangeName(push, arena.allocateFrom("iteration"));
        Cupti.check(CuptiH.cuptiRangeProfilerPushRange(push), "cuptiRangeProfilerPushRange");
    }

    /** Returns each counter's value after the last pass, and nothing before it. */
    Optional<Map<String, Double>> endPass() {
        Cupti.check(
                CuptiH.cuptiRangeProfilerPopRange(params(CuptiH.CUpti_RangeProfiler_PopRange_Params_STRUCT_SIZE())),
                "cuptiRangeProfilerPopRange");
        MemorySegment stop = params(CuptiH.CUpti_RangeProfiler_Stop_Params_STRUCT_SIZE());
        Cupti.check(CuptiH.cuptiRangeProfilerStop(stop), "cuptiRangeProfilerStop");
        MemorySegment decode = params(CuptiH.CUpti_RangeProfiler_DecodeData_Params_STRUCT_SIZE());
        Cupti.check(CuptiH.cuptiRangeProfilerDecodeData(decode), "cuptiRangeProfilerDecodeData");
        if (CUpti_RangeProfiler_DecodeData_Params.numOfRangeDropped(decode) > 0) {
            throw new CounterException("CUPTI dropped the record of a pass.");
        }
        return CUpti_RangeProfiler_Stop_Params.isAllPassSubmitted(stop) == 0
                ? Optional.empty()
                : Optional.of(evaluate());
    }

    private Map<String, Double> evaluate() {
        MemorySegment values = arena.allocate(JAVA_DOUBLE, counters.size());
        Cupti.check(
                CuptiH.cuptiProfilerHostEvaluateToGpuValues(model.evaluation(image, names, values, arena)),
                "cuptiProfilerHostEvaluateToGpuValues");
        return IntStream.range(0, counters.size())
                .boxed()
                .collect(Collectors.toMap(counters::get, i -> values.getAtIndex(JAVA_DOUBLE, i)));
    }

    @Override
    public void close() {
        CuptiH.cuptiRangeProfilerDisable(params(CuptiH.CUpti_RangeProfiler_Disable_Params_STRUCT_SIZE()));
        model.close();
        arena.close();
    }
}
