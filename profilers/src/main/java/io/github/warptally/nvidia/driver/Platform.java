package io.github.warptally.nvidia.driver;

import io.github.warptally.metric.CounterException;
import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** Where the JVM runs. The same error has a different fix on each. */
public enum Platform {
    HOST("Install NVIDIA's driver; nvidia-smi must work.", """
            Pass sudo=true, run as root, or open them to all users and reboot:
              echo 'options nvidia NVreg_RestrictProfilingToAdminUsers=0' | sudo tee /etc/modprobe.d/nvidia-profiling.conf"""),
    CONTAINER(
            "Start the container with --gpus all, and with NVIDIA_DRIVER_CAPABILITIES=compute,utility.",
            "Start the container with --cap-add=SYS_ADMIN and run as root in it, or load the host's driver with"
                    + " NVreg_RestrictProfilingToAdminUsers=0."),
    WSL(
            "Install NVIDIA's driver in Windows, not in WSL.",
            "In Windows, open NVIDIA Control Panel > Developer > Manage GPU Performance Counters and allow all users."
                    + " sudo does not help in WSL.");

    private final String driverFix;
    private final String permissionFix;

    Platform(String driverFix, String permissionFix) {
        this.driverFix = driverFix;
        this.permissionFix = permissionFix;
    }

    public static Platform current() {
        return of(System.getenv(), Path.of("/"));
    }

    static Platform of(Map<String, String> environment, Path root) {
        if (environment.containsKey("WSL_DISTRO_NAME") || Files.exists(root.resolve("dev/dxg"))) {
            return WSL;
        }
        boolean contained = Stream.of("container", "KUBERNETES_SERVICE_HOST", "APPTAINER_CONTAINER")
                        .anyMatch(environment::containsKey)
                || Stream.of(".dockerenv", "run/.containerenv")
                        .map(root::resolve)
                        .anyMatch(Files::exists);
        return contained ? CONTAINER : HOST;
    }

    String driverFix() {
        return driverFix;
    }

    public String permissionFix() {
        return permissionFix;
    }

    /** Loads one of the driver's libraries, so that its absence gets a message rather than a failed class. */
    static void requireDriverLibrary(String soname) {
        try {
            var _ = SymbolLookup.libraryLookup(soname, Arena.global());
        } catch (IllegalArgumentException e) {
            throw new CounterException("No NVIDIA driver: " + soname + " was not found. "
                    + current().driverFix());
        }
    }
}
