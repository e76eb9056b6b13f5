package io.github.warptally.samples.cuda;

import io.github.warptally.bindings.cuda.CudaH;
import io.github.warptally.nvidia.driver.Driver;
import java.lang.foreign.MemorySegment;

/** A CUDA stream. */
public record WorkQueue(MemorySegment stream) {
    /** Returns without waiting. */
    public void submit(Launch launch) {
        launch.enqueue(stream);
    }

    public void await() {
        Api.OF_THIS_MACHINE.await(stream);
    }

    public void run(Launch launch) {
        submit(launch);
        await();
    }

    /** The same work as a CUDA graph, which is launched by one call. NVIDIA only. */
    public Launch graphOf(Launch launch) {
        Driver.check(
                CudaH.cuStreamBeginCapture_v2(stream, CudaH.CU_STREAM_CAPTURE_MODE_THREAD_LOCAL()),
                "cuStreamBeginCapture");
        submit(launch);
        MemorySegment graph = Driver.handle("cuStreamEndCapture", out -> CudaH.cuStreamEndCapture(stream, out));
        MemorySegment executable =
                Driver.handle("cuGraphInstantiate", out -> CudaH.cuGraphInstantiateWithFlags(out, graph, 0));
        Driver.check(CudaH.cuGraphDestroy(graph), "cuGraphDestroy");
        return target -> Driver.check(CudaH.cuGraphLaunch(executable, target), "cuGraphLaunch");
    }
}
