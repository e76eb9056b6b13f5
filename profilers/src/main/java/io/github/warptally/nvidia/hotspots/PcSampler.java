package io.github.warptally.nvidia.hotspots;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.github.warptally.bindings.cupti.CUpti_PCSamplingConfigurationInfo;
import io.github.warptally.bindings.cupti.CUpti_PCSamplingConfigurationInfo.attributeData;
import io.github.warptally.bindings.cupti.CUpti_PCSamplingConfigurationInfoParams;
import io.github.warptally.bindings.cupti.CUpti_PCSamplingData;
import io.github.warptally.bindings.cupti.CUpti_PCSamplingEnableParams;
import io.github.warptally.bindings.cupti.CUpti_PCSamplingGetDataParams;
import io.github.warptally.bindings.cupti.CUpti_PCSamplingGetNumStallReasonsParams;
import io.github.warptally.bindings.cupti.CUpti_PCSamplingGetStallReasonsParams;
import io.github.warptally.bindings.cupti.CUpti_PCSamplingPCData;
import io.github.warptally.bindings.cupti.CUpti_PCSamplingStallReason;
import io.github.warptally.bindings.cupti.CuptiH;
import io.github.warptally.metric.CounterException;
import io.github.warptally.nvidia.cupti.Cubins;
import io.github.warptally.nvidia.cupti.Cupti;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** CUPTI's sampling of where the warps of one context are, and why they wait. */
final class PcSampler {
    private static final int PLACES_AT_ONCE = 4096;
    /** A sample every 2 to this power of cycles, on each multiprocessor. */
    private static final int PERIOD = 12;

    private static final int INSTRUCTION_BYTES = 16;
    private static final String PREFIX = "smsp__pcsamp_warps_issue_stalled_";

    private final Arena arena = Arena.global();
    private final MemorySegment context;
    /** The others count the same samples again, in total or only in cycles without an issue. */
    private final Map<Integer, String> reasons = new HashMap<>();

    private final MemorySegment configured;
    private final MemorySegment fetched;
    private final Map<Cubins.Place, Map<String, Long>> samples = new HashMap<>();
    private long dropped;
    private long unmapped;

    PcSampler(long owner) {
        context = MemorySegment.ofAddress(owner);
        Cupti.check(
                CuptiH.cuptiPCSamplingEnable(params(CuptiH.CUpti_PCSamplingEnableParamsSize())),
                "cuptiPCSamplingEnable");
        long count = readReasons();
        configured = buffer(count);
        fetched = buffer(count);
        MemorySegment infos = CUpti_PCSamplingConfigurationInfo.allocateArray(4, arena);
        attributeData.samplingPeriodData.samplingPeriod(
                attribute(infos, 0, CuptiH.CUPTI_PC_SAMPLING_CONFIGURATION_ATTR_TYPE_SAMPLING_PERIOD()), PERIOD);
        attributeData.collectionModeData.collectionMode(
                attribute(infos, 1, CuptiH.CUPTI_PC_SAMPLING_CONFIGURATION_ATTR_TYPE_COLLECTION_MODE()),
                CuptiH.CUPTI_PC_SAMPLING_COLLECTION_MODE_CONTINUOUS());
        attributeData.enableStartStopControlData.enableStartStopControl(
                attribute(infos, 2, CuptiH.CUPTI_PC_SAMPLING_CONFIGURATION_ATTR_TYPE_ENABLE_START_STOP_CONTROL()), 1);
        attributeData.samplingDataBufferData.samplingDataBuffer(
                attribute(infos, 3, CuptiH.CUPTI_PC_SAMPLING_CONFIGURATION_ATTR_TYPE_SAMPLING_DATA_BUFFER()),
                configured);
        MemorySegment set = params(CuptiH.CUpti_PCSamplingConfigurationInfoParamsSize());
        CUpti_PCSamplingConfigurationInfoParams.numAttributes(set, 4);
        CUpti_PCSamplingConfigurationInfoParams.pPCSamplingConfigurationInfo(set, infos);
        Cupti.check(CuptiH.cuptiPCSamplingSetConfigurationAttribute(set), "cuptiPCSamplingSetConfigurationAttribute");
    }

    /** Every block starts with its size, a reserved pointer and the context. Those of start and stop have no more. */
    private MemorySegment params(long size) {
        MemorySegment params = Cupti.params(arena, size);
        CUpti_PCSamplingEnableParams.ctx(params, context);
        return params;
    }

    private static MemorySegment attribute(MemorySegment infos, int index, int type) {
        MemorySegment info = CUpti_PCSamplingConfigurationInfo.asSlice(infos, index);
        CUpti_PCSamplingConfigurationInfo.attributeType(info, type);
        return CUpti_PCSamplingConfigurationInfo.attributeData(info);
    }

    private long readReasons() {
        MemorySegment number = arena.allocate(JAVA_LONG);
        MemorySegment ask = params(CuptiH.CUpti_PCSamplingGetNumStallReasonsParamsSize());
        CUpti_PCSamplingGetNumStallReasonsParams.numStallReasons(ask, number);
        Cupti.check(CuptiH.cuptiPCSamplingGetNumStallReasons(ask), "cuptiPCSamplingGetNumStallReasons");
        int count = (int) number.get(JAVA_LONG, 0);
        MemorySegment indexes = arena.allocate(JAVA_INT, count);
        MemorySegment names =
                Cupti.strings(arena, Collections.nCopies(count, " ".repeat(CuptiH.CUPTI_STALL_REASON_STRING_SIZE())));
        MemorySegment get = params(CuptiH.CUpti_PCSamplingGetStallReasonsParamsSize());
        CUpti_PCSamplingGetStallReasonsParams.numStallReasons(get, count);
        CUpti_PCSamplingGetStallReasonsParams.stallReasonIndex(get, indexes);
        CUpti_PCSamplingGetStallReasonsParams.stallReasons(get, names);
        Cupti.check(CuptiH.cuptiPCSamplingGetStallReasons(get), "cuptiPCSamplingGetStallReasons");
        List<String> texts = Cupti.strings(names, count);
        for (int i = 0; i < count; i++) {
            if (texts.get(i).startsWith(PREFIX) && !texts.get(i).endsWith("_not_issued")) {
                reasons.put(indexes.getAtIndex(JAVA_INT, i), texts.get(i).substring(PREFIX.length()));
            }
        }
        return count;
    }

    private MemorySegment buffer(long reasonCount) {
        MemorySegment places = CUpti_PCSamplingPCData.allocateArray(PLACES_AT_ONCE, arena);
        for (int i = 0; i < PLACES_AT_ONCE; i++) {
            MemorySegment place = CUpti_PCSamplingPCData.asSlice(places, i);
            CUpti_PCSamplingPCData.size(place, CUpti_PCSamplingPCData.sizeof());
            CUpti_PCSamplingPCData.stallReason(place, CUpti_PCSamplingStallReason.allocateArray(reasonCount, arena));
        }
        MemorySegment data = Cupti.params(arena, CUpti_PCSamplingData.sizeof());
        CUpti_PCSamplingData.collectNumPcs(data, PLACES_AT_ONCE);
        CUpti_PCSamplingData.pPcData(data, places);
        return data;
    }

    void start() {
        Cupti.check(
                CuptiH.cuptiPCSamplingStart(params(CuptiH.CUpti_PCSamplingEnableParamsSize())), "cuptiPCSamplingStart");
    }

    /** Stopping fills the configured buffer. Fetching hands that over, and then what did not fit there. */
    void stop() {
        Cupti.check(
                CuptiH.cuptiPCSamplingStop(params(CuptiH.CUpti_PCSamplingEnableParamsSize())), "cuptiPCSamplingStop");
        MemorySegment get = params(CuptiH.CUpti_PCSamplingGetDataParamsSize());
        CUpti_PCSamplingGetDataParams.pcSamplingData(get, fetched);
        do {
            int status = CuptiH.cuptiPCSamplingGetData(get);
            if (status == CuptiH.CUPTI_ERROR_OUT_OF_MEMORY() || CUpti_PCSamplingData.hardwareBufferFull(fetched) != 0) {
                throw new CounterException(
                        "The GPU's buffer of samples overflowed. Use shorter operations, or a smaller batch.");
            }
            Cupti.check(status, "cuptiPCSamplingGetData");
            take(fetched);
        } while (CUpti_PCSamplingData.remainingNumPcs(fetched) > 0
                || (CUpti_PCSamplingData.totalNumPcs(configured) > 0 && CUpti_PCSamplingData.totalNumPcs(fetched) > 0));
    }

    private void take(MemorySegment data) {
        dropped += CUpti_PCSamplingData.droppedSamples(data);
        unmapped += CUpti_PCSamplingData.nonUsrKernelsTotalSamples(data);
        for (long i = 0; i < CUpti_PCSamplingData.totalNumPcs(data); i++) {
            MemorySegment place = CUpti_PCSamplingPCData.asSlice(CUpti_PCSamplingData.pPcData(data), i);
            String function = Cupti.text(CUpti_PCSamplingPCData.functionName(place));
            for (long j = 0; j < CUpti_PCSamplingPCData.stallReasonCount(place); j++) {
                MemorySegment stall = CUpti_PCSamplingStallReason.asSlice(CUpti_PCSamplingPCData.stallReason(place), j);
                String reason = reasons.get(CUpti_PCSamplingStallReason.pcSamplingStallReasonIndex(stall));
                if (reason != null) {
                    // A warp at a barrier already points at the next instruction, whose line is not to blame.
                    long offset =
                            CUpti_PCSamplingPCData.pcOffset(place) - (reason.equals("barrier") ? INSTRUCTION_BYTES : 0);
                    samples.computeIfAbsent(
                                    new Cubins.Place(
                                            CUpti_PCSamplingPCData.cubinCrc(place), function, Math.max(0, offset)),
                                    _ -> new HashMap<>())
                            .merge(
                                    reason,
                                    Integer.toUnsignedLong(CUpti_PCSamplingStallReason.samples(stall)),
                                    Long::sum);
                }
            }
        }
    }

    /** For each instruction, the samples by the reason why its warp waited. */
    Map<Cubins.Place, Map<String, Long>> samples() {
        return samples;
    }

    /** Samples in code that is the driver's own, or that CUPTI did not see being loaded. */
    long unmapped() {
        return unmapped;
    }

    long dropped() {
        return dropped;
    }
}
