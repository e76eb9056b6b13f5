package io.github.warptally.window;

import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;

/** Adds the calls of {@link Window} to the classes that JMH generates. The timed stubs stay as they are. */
public final class HookInserter implements ClassFileTransformer {
    private static final ClassDesc WINDOW = ClassDesc.of(Window.class.getName());
    private static final String CONTROL = "org/openjdk/jmh/runner/InfraControl";
    private static final String RAW_RESULTS = "org/openjdk/jmh/results/RawResults";
    private static final String DRIVER_PARAMETERS = "(L" + CONTROL + ";Lorg/openjdk/jmh/infra/ThreadParams;)";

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
        return classFile.transformClass(
                classFile.parse(bytes),
                ClassTransform.transformingMethodBodies(
                        method -> method.methodType().stringValue().startsWith(DRIVER_PARAMETERS),
                        HookInserter::insert));
    }

    private static void insert(CodeBuilder code, CodeElement element) {
        if (!(element instanceof InvokeInstruction call)) {
            code.with(element);
            return;
        }
        // Single-shot mode has no loop in which to wait for the others, so its window opens at the stub.
        if (calls(call, CONTROL, "announceWarmupReady")
                || call.name().stringValue().endsWith("_ss_jmhStub")) {
            code.aload(code.parameterSlot(0)).invokestatic(WINDOW, "enter", taking(CONTROL));
        } else if (calls(call, CONTROL, "preTearDown")) {
            code.invokestatic(WINDOW, "leave", ConstantDescs.MTD_void);
        }
        code.with(call);
        if (calls(call, RAW_RESULTS, ConstantDescs.INIT_NAME)) {
            code.dup().invokestatic(WINDOW, "track", taking(RAW_RESULTS));
        }
    }

    private static boolean calls(InvokeInstruction call, String owner, String method) {
        return call.name().equalsString(method) && call.owner().name().equalsString(owner);
    }

    private static MethodTypeDesc taking(String type) {
        return MethodTypeDesc.of(ConstantDescs.CD_void, ClassDesc.ofInternalName(type));
    }
}
