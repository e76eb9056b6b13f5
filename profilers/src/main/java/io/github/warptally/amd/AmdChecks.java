package io.github.warptally.amd;

import io.github.warptally.ffi.ToolkitSearch;
import io.github.warptally.metric.Check;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What the doctor looks at for AMD's GPUs. It reads files, and loads nothing. */
public final class AmdChecks {
    private static final Path DEVICE = Path.of("/dev/kfd");

    private AmdChecks() {}

    public static List<Check> run() {
        Topology topology = Topology.ofThisMachine();
        List<Topology.Node> gpus = topology.gpus(System.getenv());
        if (gpus.isEmpty()) {
            return List.of(
                    new Check(
                            "ROCm",
                            Check.Status.ABSENT,
                            "There is no AMD GPU.",
                            "If one is installed, load the amdgpu driver, and give a container --device=/dev/kfd --device=/dev/dri."));
        }
        List<Check> checks = new ArrayList<>();
        for (Topology.Node node : gpus) {
            String name = "AMD GPU " + node.gpu().index();
            checks.add(
                    topology.users(node) == 0
                            ? Check.ok(
                                    name,
                                    node.gpu().chip() + ", driver " + node.gpu().driver())
                            : new Check(
                                    name,
                                    Check.Status.PROBLEM,
                                    node.gpu().chip() + " is in use by another process.",
                                    "Find it with 'rocm-smi --showpids', and stop it."));
        }
        checks.add(
                Files.isWritable(DEVICE)
                        ? Check.ok("AMD permission", DEVICE + " is open to this user")
                        : new Check(
                                "AMD permission",
                                Check.Status.PROBLEM,
                                "This user cannot open " + DEVICE + ".",
                                "Run 'sudo usermod -aG render,video $USER', and log in again."));
        checks.add(Hip.library()
                .map(library -> Check.ok("ROCm", library.toString()))
                .orElseGet(() -> new Check(
                        "ROCm",
                        Check.Status.PROBLEM,
                        "libamdhip64.so was not found.",
                        "Install ROCm, or point ROCM_PATH at it.")));
        if (gpus.stream().anyMatch(node -> !node.gpu().chip().startsWith("gfx9"))) {
            checks.add(performanceLevel());
        }
        return List.copyOf(checks);
    }

    /** Whether a card is held at a level that is meant for profiling. */
    static boolean hasProfileLevel() {
        return ToolkitSearch.glob(Path.of("/sys/class/drm"), "card*/device/power_dpm_force_performance_level")
                .anyMatch(file -> {
                    try {
                        return Files.readString(file).startsWith("profile_");
                    } catch (IOException e) {
                        return false;
                    }
                });
    }

    private static Check performanceLevel() {
        return hasProfileLevel()
                ? Check.ok("AMD power level", "A profile level is set")
                : new Check(
                        "AMD power level",
                        Check.Status.PROBLEM,
                        "RDNA counters can read zero at the automatic performance level.",
                        "Run 'echo profile_standard | sudo tee /sys/class/drm/card*/device/power_dpm_force_performance_level'.");
    }
}
