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

    /** Takes the output folder, the short name and the profiler's class. */
    public static void main(String[] args) throws IOException {
        ClassDesc profiler = ClassDesc.of(args[2]);
        MethodTypeDesc takingOptions = MethodTypeDesc.of(ConstantDescs.CD_void, ConstantDescs.CD_String);
        ClassFile.of()
                .buildTo(
                        Path.of(args[0], args[1] + ".class"),
                        ClassDesc.of(args[1]),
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
