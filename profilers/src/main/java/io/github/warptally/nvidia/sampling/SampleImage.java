package io.github.warptally.nvidia.sampling;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import io.github.warptally.bindings.cupti.CUpti_PmSampling_CounterDataImage_Initialize_Params;
import io.github.warptally.bindings.cupti.CUpti_PmSampling_CounterData_GetSampleInfo_Params;
import io.github.warptally.bindings.cupti.CUpti_PmSampling_DecodeData_Params;
import io.github.warptally.bindings.cupti.CUpti_PmSampling_GetCounterDataInfo_Params;
import io.github.warptally.bindings.cupti.CUpti_PmSampling_GetCounterDataSize_Params;
import io.github.warptally.bindings.cupti.CUpti_Profiler_Host_EvaluateToGpuValues_Params;
import io.github.warptally.bindings.cupti.CuptiH;
import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Obstacle;
import io.github.warptally.nvidia.cupti.Cupti;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** The block of memory into which CUPTI decodes a sampler's records, with the calls that fill and read it. */
final class SampleImage implements SampleBuffer {
    private final PmSampler sampler;

    private final Arena arena = Arena.ofShared();
    private final MemorySegment reset =
            Cupti.params(arena, CuptiH.CUpti_PmSampling_CounterDataImage_Initialize_Params_STRUCT_SIZE());
    private final MemorySegment decode = Cupti.params(arena, CuptiH.CUpti_PmSampling_DecodeData_Params_STRUCT_SIZE());
    private final MemorySegment info =
            Cupti.params(arena, CuptiH.CUpti_PmSampling_GetCounterDataInfo_Params_STRUCT_SIZE());
    private final MemorySegment times =
            Cupti.params(arena, CuptiH.CUpti_PmSampling_CounterData_GetSampleInfo_Params_STRUCT_SIZE());
    private final MemorySegment evaluate;
    private final MemorySegment values;

    /** Starts a sampler on the device. */
    static SampleImage start(int index, Plan plan) {
        PmSampler sampler = PmSampler.start(index, plan);
        try {
            return new SampleImage(sampler, plan.columns());
        } catch (CounterException e) {
            sampler.close();
            throw e;
        }
    }

    private SampleImage(PmSampler sampler, List<String> columns) {
        this.sampler = sampler;
        MemorySegment names = Cupti.strings(arena, columns);
        values = arena.allocate(JAVA_DOUBLE, columns.size());

        MemorySegment size = Cupti.params(arena, CuptiH.CUpti_PmSampling_GetCounterDataSize_Params_STRUCT_SIZE());
        CUpti_PmSampling_GetCounterDataSize_Params.pPmSamplingObject(size, sampler.handle());
        CUpti_PmSampling_GetCounterDataSize_Params.pMetricNames(size, names);
        CUpti_PmSampling_GetCounterDataSize_Params.numMetrics(size, columns.size());
        CUpti_PmSampling_GetCounterDataSize_Params.maxSamples(size, CAPACITY);
        Cupti.check(CuptiH.cuptiPmSamplingGetCounterDataSize(size), "cuptiPmSamplingGetCounterDataSize");
        MemorySegment image =
                arena.allocate(CUpti_PmSampling_GetCounterDataSize_Params.counterDataSize(size), Long.BYTES);

        CUpti_PmSampling_CounterDataImage_Initialize_Params.pPmSamplingObject(reset, sampler.handle());
        CUpti_PmSampling_CounterDataImage_Initialize_Params.pCounterData(reset, image);
        CUpti_PmSampling_CounterDataImage_Initialize_Params.counterDataSize(reset, image.byteSize());

        CUpti_PmSampling_DecodeData_Params.pPmSamplingObject(decode, sampler.handle());
        CUpti_PmSampling_DecodeData_Params.pCounterDataImage(decode, image);
        CUpti_PmSampling_DecodeData_Params.counterDataImageSize(decode, image.byteSize());

        CUpti_PmSampling_GetCounterDataInfo_Params.pCounterDataImage(info, image);
        CUpti_PmSampling_GetCounterDataInfo_Params.counterDataImageSize(info, image.byteSize());

        CUpti_PmSampling_CounterData_GetSampleInfo_Params.pPmSamplingObject(times, sampler.handle());
        CUpti_PmSampling_CounterData_GetSampleInfo_Params.pCounterDataImage(times, image);
        CUpti_PmSampling_CounterData_GetSampleInfo_Params.counterDataImageSize(times, image.byteSize());

        evaluate = sampler.model().evaluation(image, names, values, arena);
        clear();
    }

    @Override
    public void clear() {
        Cupti.check(
                CuptiH.cuptiPmSamplingCounterDataImageInitialize(reset), "cuptiPmSamplingCounterDataImageInitialize");
    }

    @Override
    public boolean decode() {
        int status = CuptiH.cuptiPmSamplingDecodeData(decode);
        if (status == CuptiH.CUPTI_ERROR_OUT_OF_MEMORY() || CUpti_PmSampling_DecodeData_Params.overflow(decode) != 0) {
            throw new CounterException(Obstacle.SAMPLES_LOST);
        }
        Cupti.check(status, "cuptiPmSamplingDecodeData");
        return CUpti_PmSampling_DecodeData_Params.decodeStopReason(decode)
                == CuptiH.CUPTI_PM_SAMPLING_DECODE_STOP_REASON_COUNTER_DATA_FULL();
    }

    @Override
    public long begun() {
        Cupti.check(CuptiH.cuptiPmSamplingGetCounterDataInfo(info), "cuptiPmSamplingGetCounterDataInfo");
        return CUpti_PmSampling_GetCounterDataInfo_Params.numPopulatedSamples(info);
    }

    @Override
    public MemorySegment evaluate(int index) {
        CUpti_Profiler_Host_EvaluateToGpuValues_Params.rangeIndex(evaluate, index);
        Cupti.check(CuptiH.cuptiProfilerHostEvaluateToGpuValues(evaluate), "cuptiProfilerHostEvaluateToGpuValues");
        return values;
    }

    @Override
    public long endNanos(int index) {
        CUpti_PmSampling_CounterData_GetSampleInfo_Params.sampleIndex(times, index);
        Cupti.check(CuptiH.cuptiPmSamplingCounterDataGetSampleInfo(times), "cuptiPmSamplingCounterDataGetSampleInfo");
        return CUpti_PmSampling_CounterData_GetSampleInfo_Params.endTimestamp(times);
    }

    @Override
    public void close() {
        sampler.close();
        arena.close();
    }
}
