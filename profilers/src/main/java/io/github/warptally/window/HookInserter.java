package io.github.warptally.window;

import io.github.warptally.metric.CounterException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.Instruction;
import java.lang.classfile.MethodModel;
import java.lang.classfile.MethodTransform;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Adds the calls of {@link Window} and {@link WorkerWindow} to the classes that JMH generates. What JMH's clock times
 * stays as it is.
 */
public final class HookInserter implements ClassFileTransformer {
    /** Whose calls are added. */
    public enum Hooks {
        WINDOW,
        WORKER_WINDOW
    }

    private static final ClassDesc WINDOW = ClassDesc.of(Window.class.getName());
    private static final ClassDesc WORKER_WINDOW = ClassDesc.of(WorkerWindow.class.getName());
    private static final String CONTROL = "org/openjdk/jmh/runner/InfraControl";
    private static final String RAW_RESULTS = "org/openjdk/jmh/results/RawResults";
    private static final String DRIVER_PARAMETERS = "(L" + CONTROL + ";Lorg/openjdk/jmh/infra/ThreadParams;)";
    private static final String STUB = "_jmhStub";
    /** One inserter serves all profilers, so that the order of their hooks does not depend on the command line. */
    private static final Set<Hooks> WANTED = ConcurrentHashMap.newKeySet();

    private static volatile boolean sawInvocationFixtures;

    private HookInserter() {}

    /** Loads the class of the method that JMH generated, which must be the only such class of this JVM. */
    public static boolean hasInvocationFixtures(String generatedMethod) {
        try {
            Class.forName(
                    generatedMethod.substring(0, generatedMethod.lastIndexOf('.')),
                    false,
                    ClassLoader.getSystemClassLoader());
        } catch (ClassNotFoundException e) {
            throw new CounterException("The benchmark's class is not on the class path: " + e.getMessage() + ".");
        }
        return sawInvocationFixtures;
    }

    public static synchronized void install(Instrumentation instrumentation, Hooks hooks) {
        if (WANTED.isEmpty()) {
            instrumentation.addTransformer(new HookInserter());
        }
        WANTED.add(hooks);
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] bytes) {
        if (loader == null || name == null || !name.endsWith("_jmhTest")) {
            return null;
        }
        // The default resolver would load the user's classes in the middle of this one's loading.
        var classFile = ClassFile.of(
                ClassFile.ClassHierarchyResolverOption.of(ClassHierarchyResolver.ofResourceParsing(loader)));
        return classFile.transformClass(classFile.parse(bytes), (type, element) -> {
            if (!(element instanceof MethodModel method)) {
                type.with(element);
            } else if (method.methodType().stringValue().startsWith(DRIVER_PARAMETERS)) {
                type.transformMethod(method, MethodTransform.transformingCode(HookInserter::intoDriver));
            } else {
                intoStub(method)
                        .ifPresentOrElse(
                                transform -> type.transformMethod(method, MethodTransform.transformingCode(transform)),
                                () -> type.with(method));
            }
        });
    }

    private static void intoDriver(CodeBuilder code, CodeElement element) {
        if (!(element instanceof InvokeInstruction call)) {
            code.with(element);
            return;
        }
        boolean window = WANTED.contains(Hooks.WINDOW);
        boolean workers = WANTED.contains(Hooks.WORKER_WINDOW);
        String callee = call.name().stringValue();
        // Single-shot mode has no loop in which to wait for the others, so its window opens at the stub.
        if (window && (calls(call, CONTROL, "announceWarmupReady") || callee.endsWith("_ss" + STUB))) {
            code.aload(code.parameterSlot(0)).invokestatic(WINDOW, "enter", taking(CONTROL));
        } else if (window && calls(call, CONTROL, "preTearDown")) {
            code.invokestatic(WINDOW, "leave", ConstantDescs.MTD_void);
        }
        if (workers && callee.endsWith(STUB)) {
            code.invokestatic(WORKER_WINDOW, "begin", ConstantDescs.MTD_void)
                    .with(call)
                    .invokestatic(WORKER_WINDOW, "end", ConstantDescs.MTD_void);
            return;
        }
        code.with(call);
        if (calls(call, RAW_RESULTS, ConstantDescs.INIT_NAME)) {
            for (Hooks hooks : WANTED) {
                code.dup().invokestatic(hooks == Hooks.WINDOW ? WINDOW : WORKER_WINDOW, "track", taking(RAW_RESULTS));
            }
        }
    }

    /**
     * Only with per-invocation fixtures does a stub have {@code rt = System.nanoTime()} before each operation, and
     * {@code realTime += System.nanoTime() - rt} after it. The hooks go outside those two.
     */
    private static Optional<CodeTransform> intoStub(MethodModel method) {
        if (!WANTED.contains(Hooks.WORKER_WINDOW)
                || !method.methodName().stringValue().endsWith(STUB)) {
            return Optional.empty();
        }
        List<Instruction> body = method.code().stream()
                .flatMap(CodeModel::elementStream)
                .filter(Instruction.class::isInstance)
                .map(Instruction.class::cast)
                .toList();
        int stop = IntStream.range(3, body.size())
                .filter(i -> body.get(i - 2).opcode() == Opcode.LSUB
                        && body.get(i - 1).opcode() == Opcode.LADD)
                .findFirst()
                .orElse(-1);
        if (stop < 0 || !(body.get(stop - 3) instanceof LoadInstruction clock)) {
            return Optional.empty();
        }
        int start = IntStream.range(1, stop)
                        .filter(i -> body.get(i) instanceof StoreInstruction store && store.slot() == clock.slot())
                        .findFirst()
                        .orElseThrow()
                - 1;
        sawInvocationFixtures = true;
        var position = new AtomicInteger();
        return Optional.of((code, element) -> {
            int here = element instanceof Instruction ? position.getAndIncrement() : -1;
            if (here == start) {
                code.invokestatic(WORKER_WINDOW, "resume", ConstantDescs.MTD_void);
            }
            code.with(element);
            if (here == stop) {
                code.invokestatic(WORKER_WINDOW, "pause", ConstantDescs.MTD_void);
            }
        });
    }

    private static boolean calls(InvokeInstruction call, String owner, String method) {
        return call.name().equalsString(method) && call.owner().name().equalsString(owner);
    }

    private static MethodTypeDesc taking(String type) {
        return MethodTypeDesc.of(ConstantDescs.CD_void, ClassDesc.ofInternalName(type));
    }
}
