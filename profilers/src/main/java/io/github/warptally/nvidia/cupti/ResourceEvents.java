package io.github.warptally.nvidia.cupti;

import static java.lang.foreign.ValueLayout.ADDRESS;

import io.github.warptally.bindings.cupti.CUpti_CallbackFunc;
import io.github.warptally.bindings.cupti.CUpti_ResourceData;
import io.github.warptally.bindings.cupti.CuptiH;
import io.github.warptally.nvidia.driver.WorkerContext;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** Tells of the contexts and modules of all of this process's threads. CUPTI takes only one such subscriber. */
public final class ResourceEvents {
    private final MemorySegment subscriber = Arena.global().allocate(ADDRESS);
    private final Map<Integer, List<Consumer<MemorySegment>>> listeners = new ConcurrentHashMap<>();

    public ResourceEvents() {
        MemorySegment callback = CUpti_CallbackFunc.allocate(
                (_, _, event, data) -> listeners.getOrDefault(event, List.of()).forEach(one -> one.accept(data)),
                Arena.global());
        Cupti.check(CuptiH.cuptiSubscribe(subscriber, callback, MemorySegment.NULL), "cuptiSubscribe");
    }

    public void onContextCreated(LongConsumer listener) {
        onContext(CuptiH.CUPTI_CBID_RESOURCE_CONTEXT_CREATED(), listener);
    }

    public void keepInformed(WorkerContext context) {
        onContextCreated(context::created);
        onContext(CuptiH.CUPTI_CBID_RESOURCE_CONTEXT_DESTROY_STARTING(), context::destroyed);
    }

    /** The listener gets a {@code CUpti_ModuleResourceData} that is valid during the call only. */
    void onModuleLoaded(Consumer<MemorySegment> listener) {
        on(
                CuptiH.CUPTI_CBID_RESOURCE_MODULE_LOADED(),
                data -> listener.accept(CUpti_ResourceData.resourceDescriptor(data)));
    }

    private void onContext(int event, LongConsumer listener) {
        on(event, data -> listener.accept(CUpti_ResourceData.context(data).address()));
    }

    private void on(int event, Consumer<MemorySegment> listener) {
        listeners.computeIfAbsent(event, _ -> new CopyOnWriteArrayList<>()).add(listener);
        Cupti.check(
                CuptiH.cuptiEnableCallback(1, subscriber.get(ADDRESS, 0), CuptiH.CUPTI_CB_DOMAIN_RESOURCE(), event),
                "cuptiEnableCallback");
    }
}
