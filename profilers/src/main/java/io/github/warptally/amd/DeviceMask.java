package io.github.warptally.amd;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** A list of numbers and UUIDs, as in {@code ROCR_VISIBLE_DEVICES}, read as ROCm's runtime reads it. */
final class DeviceMask {
    private static final String UUID_START = "GPU-";

    private DeviceMask() {}

    /** The list ends at the first entry that names no one device, or one that it has named before. */
    static <T> List<T> apply(String mask, List<T> devices, Function<T, String> uuid) {
        List<T> visible = new ArrayList<>();
        for (String entry : mask.toUpperCase(Locale.ROOT).split(",", -1)) {
            List<T> named = named(entry.strip(), devices, uuid);
            if (named.size() != 1 || visible.containsAll(named)) {
                break;
            }
            visible.addAll(named);
        }
        return visible;
    }

    private static <T> List<T> named(String entry, List<T> devices, Function<T, String> uuid) {
        if (entry.matches("\\d{1,4}")) {
            return devices.stream().skip(Integer.parseInt(entry)).limit(1).toList();
        }
        return entry.length() <= UUID_START.length()
                ? List.of()
                : devices.stream()
                        .filter(device -> (UUID_START + uuid.apply(device))
                                .toUpperCase(Locale.ROOT)
                                .startsWith(entry))
                        .toList();
    }
}
