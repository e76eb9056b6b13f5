package io.github.warptally.libraries;

import static io.github.warptally.libraries.JavaCppDevice.check;
import static org.bytedeco.cuda.global.cublas.*;

import org.bytedeco.cuda.cublas.cublasContext;
import org.bytedeco.javacpp.FloatPointer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** A product of two 2048 x 2048 matrices by cuBLAS, through JavaCPP. One operation needs 2 * 2048^3 = 2^34 flops. */
public class CublasSgemm extends Settings {
    private static final int N = 2048;

    private final float[] left = Numbers.scattered(N * N, 0);
    private final float[] right = Numbers.scattered(N * N, 7);
    private final FloatPointer one = new FloatPointer(new float[] {1});
    private final FloatPointer zero = new FloatPointer(new float[] {0});
    private final cublasContext handle = new cublasContext();
    private JavaCppDevice device;
    private FloatPointer a;
    private FloatPointer b;
    private FloatPointer c;

    @Setup
    public void setUp() {
        device = new JavaCppDevice();
        a = device.upload(left);
        b = device.upload(right);
        c = device.upload(new float[N * N]);
        check("cublasCreate", cublasCreate_v2(handle));
    }

    @Benchmark
    public void sgemm() {
        check("cublasSgemm", cublasSgemm_v2(handle, CUBLAS_OP_N, CUBLAS_OP_N, N, N, N, one, a, N, b, N, zero, c, N));
        device.synchronize();
    }

    /** Checks one element of each row and each column, since the whole product would take the processor long. */
    @TearDown
    public void tearDown() {
        float[] product = device.download(c, N * N);
        check("cublasDestroy", cublasDestroy_v2(handle));
        device.close();
        for (int row = 0; row < N; row++) {
            int column = (5 * row + 1) % N;
            float sum = 0;
            for (int k = 0; k < N; k++) {
                sum += left[k * N + row] * right[column * N + k];
            }
            Numbers.expect(product, column * N + row, sum);
        }
    }
}
