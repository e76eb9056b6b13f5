package io.github.warptally.papi;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import io.github.warptally.bindings.papi.PapiH;
import io.github.warptally.bindings.papi._papi_component_option;
import io.github.warptally.bindings.papi.event_info;
import io.github.warptally.ffi.ToolkitLibrary;
import io.github.warptally.ffi.ToolkitSearch;
import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Offer;
import io.github.warptally.metric.Unit;
import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The library itself. A JVM can load only one, once. */
public final class Papi {
    /** A part of PAPI that serves one kind of hardware. {@code complaint} is empty if it works. */
    public record Component(int index, String name, String complaint) {}

    public static final String INSTALL =
            "Install it with 'apt install libpapi-dev' or 'conda install -c conda-forge papi', or name it with papi=PATH.";

    private static final int OLDEST_VERSION = 6 << 24;
    private static final int PAPI_EINVAL = -1;
    /** PAPI fills the whole of its own version's struct, which has grown from 7 to 23 KB. The start has not changed. */
    private static final long EVENT_INFO_BYTES = 1 << 18;

    private static @Nullable String loaded;

    private Papi() {}

    /** The copy at the place, or else the first on this machine. Throws if a place was named and has none. */
    public static Optional<Path> find(@Nullable String place) {
        if (place == null) {
            return ToolkitSearch.onThisMachine().find("papi").stream().findFirst();
        }
        return Optional.of(ToolkitSearch.findAt(Path.of(place), "papi").stream()
                .findFirst()
                .orElseThrow(
                        () -> new CounterException("No PAPI: libpapi.so was not found at " + place + ". " + INSTALL)));
    }

    /** Returns its name and version, as in "PAPI 7.2.0". */
    public static synchronized String load(Path library) {
        if (loaded == null) {
            loaded = start(library);
        }
        return loaded;
    }

    private static String start(Path library) {
        int version;
        try {
            ToolkitLibrary.load(library, "libpfm.so.4");
            version = PapiH.PAPI_get_opt(PapiH.PAPI_LIB_VERSION(), MemorySegment.NULL);
        } catch (LinkageError e) {
            throw new CounterException(
                    "No PAPI: " + library + " cannot be loaded as one (" + e.getMessage() + "). " + INSTALL);
        }
        // It starts only for a caller that claims its own major and minor version, which 6.0 tells only once started.
        int status = PapiH.PAPI_library_init(version < 0 ? OLDEST_VERSION : version & 0xffff0000);
        if (version < 0 && status == PAPI_EINVAL) {
            throw new CounterException(library + " is older than PAPI 6.0, which counting needs. " + INSTALL);
        }
        check(Math.min(status, 0), "PAPI_library_init");
        check(
                PapiH.PAPI_thread_init(Linker.nativeLinker().defaultLookup().findOrThrow("pthread_self")),
                "PAPI_thread_init");
        version = PapiH.PAPI_get_opt(PapiH.PAPI_LIB_VERSION(), MemorySegment.NULL);
        return "PAPI " + (version >>> 24) + "." + (version >> 16 & 0xff) + "." + (version >> 8 & 0xff);
    }

    public static List<Component> components() {
        return IntStream.range(0, PapiH.PAPI_num_components())
                .mapToObj(index -> {
                    // The fields after the reason have moved between versions, the flag "disabled" among them.
                    MemorySegment info = PapiH.PAPI_get_component_info(index);
                    return new Component(
                            index,
                            _papi_component_option.name(info).getString(0),
                            _papi_component_option
                                    .disabled_reason(info)
                                    .getString(0)
                                    .strip());
                })
                .toList();
    }

    public static Optional<Component> component(String name) {
        return components().stream()
                .filter(component -> component.name.equals(name))
                .findFirst();
    }

    /** A component's presets and native events. Some that it lists cannot be counted. */
    public static List<Offer> events(Component component, String option) {
        List<Offer> events = new ArrayList<>();
        try (var arena = Arena.ofConfined()) {
            MemorySegment code = arena.allocate(JAVA_INT);
            MemorySegment info = arena.allocate(EVENT_INFO_BYTES, Long.BYTES);
            for (int mask : component.index == 0
                    ? new int[] {PapiH.PAPI_PRESET_MASK(), PapiH.PAPI_NATIVE_MASK()}
                    : new int[] {PapiH.PAPI_NATIVE_MASK()}) {
                code.set(JAVA_INT, 0, mask);
                for (int step = PapiH.PAPI_ENUM_FIRST();
                        PapiH.PAPI_enum_cmp_event(code, step, component.index) == PapiH.PAPI_OK();
                        step = PapiH.PAPI_ENUM_EVENTS()) {
                    if (PapiH.PAPI_get_event_info(code.get(JAVA_INT, 0), info) == PapiH.PAPI_OK()) {
                        String unit = event_info.units(info).getString(0);
                        events.add(new Offer(
                                event_info.symbol(info).getString(0),
                                unit.isEmpty() ? Unit.COUNT.symbol() : unit + "/op",
                                event_info.long_descr(info).getString(0).strip(),
                                option,
                                ""));
                    }
                }
            }
        }
        return events;
    }

    /** Has its component resolve the name. One that it does not know is refused again when it is added to a set. */
    static void lookUp(String event) {
        try (var arena = Arena.ofConfined()) {
            PapiH.PAPI_event_name_to_code(arena.allocateFrom(event), arena.allocate(JAVA_INT));
        }
    }

    /** Whether the event's value is the bits of a double. Those are levels and shares, which do not add up. */
    public static boolean isFloatingPoint(String event) {
        try (var arena = Arena.ofConfined()) {
            MemorySegment code = arena.allocate(JAVA_INT);
            MemorySegment info = arena.allocate(EVENT_INFO_BYTES, Long.BYTES);
            return PapiH.PAPI_event_name_to_code(arena.allocateFrom(event), code) == PapiH.PAPI_OK()
                    && PapiH.PAPI_get_event_info(code.get(JAVA_INT, 0), info) == PapiH.PAPI_OK()
                    && event_info.data_type(info) == PapiH.PAPI_DATATYPE_FP64();
        }
    }

    static void check(int status, String call) {
        if (status != PapiH.PAPI_OK()) {
            throw new CounterException(describe(status, call) + ".");
        }
    }

    static String describe(int status, String call) {
        MemorySegment text = PapiH.PAPI_strerror(status);
        return call + " failed with PAPI error " + status + (text.address() == 0 ? "" : ": " + text.getString(0));
    }
}
