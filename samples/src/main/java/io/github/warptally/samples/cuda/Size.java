package io.github.warptally.samples.cuda;

/** The shape of a grid or a block. */
public record Size(int x, int y) {
    public static Size of(int x) {
        return new Size(x, 1);
    }
}
