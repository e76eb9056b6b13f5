package io.github.warptally.nvidia.sampling;

import io.github.warptally.bindings.cupti.CUpti_PmSampling_Disable_Params;
import io.github.warptally.bindings.cupti.CUpti_PmSampling_Enable_Params;
import io.github.warptally.bindings.cupti.CUpti_PmSampling_SetConfig_Params;
import io.github.warptally.bindings.cupti.CUpti_PmSampling_Start_Params;
import io.github.warptally.bindings.cupti.CUpti_PmSampling_Stop_Params;
import io.github.warptally.bindings.cupti.CuptiH;
import io.github.warptally.metric.CounterException;
import io.github.warptally.nvidia.cupti.ChipModel;
import io.github.warptally.nvidia.cupti.Cupti;
import io.github.warptally.nvidia.cupti.SamplerIndex;
import io.github.warptally.nvidia.driver.Driver;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** A device's running hardware sampler. It holds the counters against other tools until it is closed. */
public final class PmSampler implements AutoCloseable {
    /** Roughly, for the chips that can only count cycles. */
    private static final double CYCLES_A_NANO = 1.5;
    /** Turing and GA100 have no timer to trigger samples. */
    private static final int LAST_WITHOUT_TIMER = 80;
    /** A busy H100 writes up to 150 MB of records a second, so this bridges a pause of the recorder of 0.14 s. */
    private static final long BUFFER_BYTES = 20L << 20;

    private final Arena arena = Arena.ofAuto();
    private final ChipModel model;
    private final MemorySegment handle;

    private PmSampler(int index, String chip) {
        MemorySegment params = Cupti.params(arena, CuptiH.CUpti_PmSampling_Enable_Params_STRUCT_SIZE());
        CUpti_PmSampling_Enable_Params.deviceIndex(params, SamplerIndex.of(index));
        Cupti.check(CuptiH.cuptiPmSamplingEnable(params), "cuptiPmSamplingEnable");
        handle = CUpti_PmSampling_Enable_Params.pPmSamplingObject(params);
        model = new ChipModel(chip);
    }

    public static PmSampler start(int index, Plan plan) {
        var sampler = new PmSampler(index, plan.chip());
        try {
            sampler.configure(plan, Driver.computeCapability(Driver.device(index)) > LAST_WITHOUT_TIMER);
            MemorySegment params = Cupti.params(sampler.arena, CuptiH.CUpti_PmSampling_Start_Params_STRUCT_SIZE());
            CUpti_PmSampling_Start_Params.pPmSamplingObject(params, sampler.handle);
            Cupti.check(CuptiH.cuptiPmSamplingStart(params), "cuptiPmSamplingStart");
            return sampler;
        } catch (CounterException e) {
            sampler.close();
            throw e;
        }
    }

    private void configure(Plan plan, boolean hasTimer) {
        MemorySegment config = model.schedule(plan.columns(), arena).orElseThrow();
        MemorySegment params = Cupti.params(arena, CuptiH.CUpti_PmSampling_SetConfig_Params_STRUCT_SIZE());
        CUpti_PmSampling_SetConfig_Params.pPmSamplingObject(params, handle);
        CUpti_PmSampling_SetConfig_Params.configSize(params, config.byteSize());
        CUpti_PmSampling_SetConfig_Params.pConfig(params, config);
        CUpti_PmSampling_SetConfig_Params.hardwareBufferSize(params, BUFFER_BYTES);
        CUpti_PmSampling_SetConfig_Params.samplingInterval(
                params, hasTimer ? plan.intervalNanos() : Math.round(CYCLES_A_NANO * (double) plan.intervalNanos()));
        CUpti_PmSampling_SetConfig_Params.triggerMode(
                params,
                hasTimer
                        ? CuptiH.CUPTI_PM_SAMPLING_TRIGGER_MODE_GPU_TIME_INTERVAL()
                        : CuptiH.CUPTI_PM_SAMPLING_TRIGGER_MODE_GPU_SYSCLK_INTERVAL());
        Cupti.check(CuptiH.cuptiPmSamplingSetConfig(params), "cuptiPmSamplingSetConfig");
    }

    MemorySegment handle() {
        return handle;
    }

    ChipModel model() {
        return model;
    }

    /** Ignores errors: a sampler that never started, or that has overflowed, must still let go of the counters. */
    @Override
    public void close() {
        MemorySegment stop = Cupti.params(arena, CuptiH.CUpti_PmSampling_Stop_Params_STRUCT_SIZE());
        CUpti_PmSampling_Stop_Params.pPmSamplingObject(stop, handle);
        CuptiH.cuptiPmSamplingStop(stop);
        MemorySegment disable = Cupti.params(arena, CuptiH.CUpti_PmSampling_Disable_Params_STRUCT_SIZE());
        CUpti_PmSampling_Disable_Params.pPmSamplingObject(disable, handle);
        CuptiH.cuptiPmSamplingDisable(disable);
        model.close();
    }
}
