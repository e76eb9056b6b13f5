package io.github.warptally.build;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.nio.file.Path;

/**
 * Writes a subclass of a profiler under a name that Java source cannot spell, such as {@code gpu-counters}. JMH has no
 * short names for profilers other than its own, but hands what it does not know to {@code Class.forName}.
 */
public final class ShortName {
    private ShortName() {}

    /** Takes the output folder, and then each short name and its profiler's class. */
    public static void main(String[] args) throws IOException {
        for (int i = 1; i < args.length; i += 2) {
            write(args[0], args[i], ClassDesc.of(args[i + 1]));
        }
    }

    private static void write(String folder, String name, ClassDesc profiler) throws IOException {
        MethodTypeDesc takingOptions = MethodTypeDesc.of(ConstantDescs.CD_void, ConstantDescs.CD_String);
        ClassFile.of()
                .buildTo(
                        Path.of(folder, name + ".class"),
                        ClassDesc.of(name),
                        type -> type.withVersion(ClassFile.JAVA_8_VERSION, 0)
                                .withFlags(ClassFile.ACC_PUBLIC | ClassFile.ACC_FINAL | ClassFile.ACC_SUPER)
                                .withSuperclass(profiler)
                                .withMethodBody(
                                        ConstantDescs.INIT_NAME,
                                        takingOptions,
                                        ClassFile.ACC_PUBLIC,
                                        code -> code.aload(0)
                                                .aload(1)
                                                .invokespecial(profiler, ConstantDescs.INIT_NAME, takingOptions)
                                                .return_()));
    }
}
