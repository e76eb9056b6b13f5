package io.github.warptally.recorder.rewriting;

import io.github.warptally.relay.fork.Window;
import io.github.warptally.untimed.WorkerWindow;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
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
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Adds the calls of the relay's {@code Window} to a class that JMH generated. What JMH's clock times stays as it is.
 *
 * @param operationsType of the fields in which JMH counts, which is long up to 1.26 and double since
 * @param bracketsCalls whether to add those of the untimed JVM's {@code WorkerWindow} too
 */
record HookInserter(ClassDesc operationsType, boolean bracketsCalls) {
    static final String RAW_RESULTS = "org/openjdk/jmh/results/RawResults";

    private static final ClassDesc WINDOW = ClassDesc.of(Window.class.getName());
    private static final ClassDesc WORKER_WINDOW = ClassDesc.of(WorkerWindow.class.getName());

    private static final String CONTROL = "org/openjdk/jmh/runner/InfraControl";
    private static final String DRIVER_PARAMETERS = "(L" + CONTROL + ";Lorg/openjdk/jmh/infra/ThreadParams;)";
    private static final String STUB = "_jmhStub";

    /** The positions of a stub's two readings of the clock around each operation. */
    private record Brackets(int start, int stop) {}

    static boolean hasInvocationFixtures(ClassModel generated) {
        return generated.methods().stream().anyMatch(method -> brackets(method).isPresent());
    }

    byte[] rewrite(ClassFile classFile, ClassModel generated) {
        return classFile.transformClass(generated, (type, element) -> {
            if (!(element instanceof MethodModel method)) {
                type.with(element);
            } else if (method.methodType().stringValue().startsWith(DRIVER_PARAMETERS)) {
                type.transformMethod(
                        method, MethodTransform.transformingCode(CodeTransform.ofStateful(DriverHooks::new)));
            } else {
                brackets(method)
                        .filter(_ -> bracketsCalls)
                        .ifPresentOrElse(
                                brackets -> type.transformMethod(
                                        method,
                                        MethodTransform.transformingCode(
                                                CodeTransform.ofStateful(() -> new StubHooks(brackets)))),
                                () -> type.with(method));
            }
        });
    }

    /** For the method that runs one worker's iteration: its fixtures, its waiting loops and its stub. */
    private final class DriverHooks implements CodeTransform {
        private boolean storesResultsNext;
        private int resultsSlot;

        @Override
        public void accept(CodeBuilder code, CodeElement element) {
            if (element instanceof InvokeInstruction call) {
                around(code, call);
                return;
            }
            if (storesResultsNext && element instanceof StoreInstruction store) {
                resultsSlot = store.slot();
                storesResultsNext = false;
            }
            code.with(element);
        }

        private void around(CodeBuilder code, InvokeInstruction call) {
            String callee = call.name().stringValue();
            // Single-shot mode has no loop in which to wait for the others, so its window opens at the stub.
            if (calls(call, CONTROL, "announceWarmupReady") || callee.endsWith("_ss" + STUB)) {
                code.aload(code.parameterSlot(0))
                        .invokestatic(WINDOW, "enter", taking(ClassDesc.ofInternalName(CONTROL)));
            } else if (calls(call, CONTROL, "preTearDown")) {
                load(code, "allOps");
                load(code, "measuredOps");
                code.invokestatic(WINDOW, "leave", taking(ConstantDescs.CD_double, ConstantDescs.CD_double));
            }
            if (bracketsCalls && callee.endsWith(STUB)) {
                code.invokestatic(WORKER_WINDOW, "begin", taking()).with(call);
                load(code, "measuredOps");
                code.invokestatic(WORKER_WINDOW, "end", taking(ConstantDescs.CD_double));
            } else {
                code.with(call);
            }
            storesResultsNext |= calls(call, RAW_RESULTS, ConstantDescs.INIT_NAME);
        }

        private void load(CodeBuilder code, String field) {
            code.aload(resultsSlot).getfield(ClassDesc.ofInternalName(RAW_RESULTS), field, operationsType);
            if (operationsType.equals(ConstantDescs.CD_long)) {
                code.l2d();
            }
        }
    }

    private static final class StubHooks implements CodeTransform {
        private final Brackets brackets;
        private int position;

        StubHooks(Brackets brackets) {
            this.brackets = brackets;
        }

        @Override
        public void accept(CodeBuilder code, CodeElement element) {
            int here = element instanceof Instruction ? position++ : -1;
            if (here == brackets.start) {
                code.invokestatic(WORKER_WINDOW, "resume", taking());
            }
            code.with(element);
            if (here == brackets.stop) {
                code.invokestatic(WORKER_WINDOW, "pause", taking());
            }
        }
    }

    /**
     * Only with per-invocation fixtures does a stub have {@code rt = System.nanoTime()} before each operation, and
     * {@code realTime += System.nanoTime() - rt} after it.
     */
    private static Optional<Brackets> brackets(MethodModel method) {
        if (!method.methodName().stringValue().endsWith(STUB)) {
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
        int stored = IntStream.range(1, stop)
                .filter(i -> body.get(i) instanceof StoreInstruction store && store.slot() == clock.slot())
                .findFirst()
                .orElseThrow();
        return Optional.of(new Brackets(stored - 1, stop));
    }

    private static boolean calls(InvokeInstruction call, String owner, String method) {
        return call.name().equalsString(method) && call.owner().name().equalsString(owner);
    }

    private static MethodTypeDesc taking(ClassDesc... parameters) {
        return MethodTypeDesc.of(ConstantDescs.CD_void, parameters);
    }
}
