package io.github.warptally.nvidia;

import io.github.warptally.child.ChildJvm;
import io.github.warptally.ffi.ToolkitSearch;
import io.github.warptally.metric.Check;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Reason;
import io.github.warptally.nvidia.cupti.CuptiChoice;
import io.github.warptally.nvidia.cupti.DeviceSupport;
import io.github.warptally.nvidia.driver.Driver;
import io.github.warptally.nvidia.driver.Neighbours;
import io.github.warptally.nvidia.driver.Nvml;
import io.github.warptally.nvidia.driver.Platform;
import io.github.warptally.nvidia.sampling.Planner;
import io.github.warptally.nvidia.sampling.PmSampler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the doctor looks at for NVIDIA's GPUs. It loads CUPTI for good, so it runs in a JVM of its own. */
public record NvidiaChecks(@Nullable String cuptiPlace) implements ChildJvm.Task<ArrayList<Check>> {
    private static final String PERMISSION = "Permission for GPU counters";
    private static final String USERS = "Other users of the GPU";

    @Override
    @SuppressWarnings("NonApiType") // It has to be serialisable.
    public ArrayList<Check> answer() {
        var checks = new ArrayList<Check>();
        boolean card = Files.exists(Path.of("/dev/nvidiactl")) || Files.exists(Path.of("/proc/driver/nvidia"));
        Check driver = Check.trying("NVIDIA driver", card ? Check.Status.PROBLEM : Check.Status.ABSENT, () -> {
            Driver.start();
            return new Nvml(0).driverVersion() + ", for CUDA " + Driver.version();
        });
        Check.Status lack = driver.passed() || card ? Check.Status.PROBLEM : Check.Status.ABSENT;
        Check cupti = Check.trying("CUPTI", lack, () -> loadCupti(driver.passed()));
        checks.addAll(List.of(driver, cupti));
        if (!driver.passed()) {
            Stream.of("NVIDIA GPU", PERMISSION, USERS)
                    .forEach(name -> checks.add(Check.skipped(name, "It needs the driver.")));
        }
        for (int index = 0; driver.passed() && index < Driver.deviceCount(); index++) {
            checks.addAll(device(index, cupti.passed()));
        }
        checks.add(ToolkitSearch.onThisMachine().find("nvrtc").stream()
                .findFirst()
                .map(file -> Check.ok("NVRTC", file.toString()))
                .orElseGet(() -> new Check(
                        "NVRTC",
                        Check.Status.ABSENT,
                        "libnvrtc.so was not found. Only the lessons need it.",
                        "Install it with the CUDA toolkit, or 'conda install -c conda-forge cuda-nvrtc'.")));
        return checks;
    }

    private String loadCupti(boolean hasDriver) {
        List<Path> files = CuptiChoice.files(cuptiPlace == null ? null : Path.of(cuptiPlace));
        if (!hasDriver) {
            return files.getFirst().toString();
        }
        CuptiChoice cupti = CuptiChoice.load(CuptiChoice.identify(files));
        return cupti.version() + " at " + cupti.file();
    }

    private static List<Check> device(int index, boolean hasCupti) {
        var nvml = new Nvml(index);
        int capability = Driver.computeCapability(Driver.device(index));
        String name =
                Driver.name(Driver.device(index)) + ", compute capability " + capability / 10 + "." + capability % 10;
        String which = Driver.deviceCount() > 1 ? " " + index : "";
        var neighbours =
                new Neighbours(nvml.occupants(), ProcessHandle.current().pid(), Neighbours.seesAllProcesses());
        neighbours.observe(nvml.occupants(), false);
        Check users = neighbours
                .objection(0, 0)
                .map(objection -> Check.of(
                        USERS + which, Check.Status.PROBLEM, objection.sentence() + " 'nvidia-smi' lists them."))
                .orElse(Check.ok(USERS + which, "None"));
        Check gpu = Check.trying("NVIDIA GPU" + which, Check.Status.PROBLEM, () -> {
            DeviceSupport.requireModern(index, nvml);
            return hasCupti ? name + ", " + DeviceSupport.requireSupported(index, nvml) : name;
        });
        Check permission = hasCupti && gpu.passed()
                ? Check.trying(PERMISSION + which, Check.Status.PROBLEM, () -> {
                    PmSampler.start(
                                    index,
                                    Planner.plan(DeviceSupport.requireSupported(index, nvml), Set.of(Metric.TIME)))
                            .close();
                    return "A sampler starts";
                })
                : permissionByDriver(PERMISSION + which);
        return List.of(gpu, permission, users);
    }

    /** So that the user does not learn of it only after installing CUPTI. */
    private static Check permissionByDriver(String name) {
        try (Stream<String> params = Files.lines(Path.of("/proc/driver/nvidia/params"))) {
            if (params.anyMatch("RmProfilingAdminOnly: 1"::equals)
                    && !System.getProperty("user.name").equals("root")) {
                return Check.of(
                        name,
                        Check.Status.PROBLEM,
                        new Reason.NoPermission(Platform.current().permissionFix()).sentence());
            }
        } catch (IOException e) {
            // A container may hide it, and then only trying can tell.
        }
        return Check.skipped(name, "It needs CUPTI and a supported GPU.");
    }
}
