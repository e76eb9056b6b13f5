package io.github.warptally.report.json;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import tools.jackson.core.io.IOContext;
import tools.jackson.core.io.OutputDecorator;

/** Escapes the second of two "#" in JSON. That changes no value, and a CI server that shows it finds no "##[error]". */
final class LogCommandEscapes extends OutputDecorator {
    private static final long serialVersionUID = 1;

    @Override
    public OutputStream decorate(IOContext context, OutputStream out) {
        throw new UnsupportedOperationException("Reports are written as text.");
    }

    @Override
    public Writer decorate(IOContext context, Writer out) {
        return new Writer() {
            private boolean afterHash;

            @Override
            public void write(char[] chars, int offset, int length) throws IOException {
                int from = offset;
                for (int i = offset; i < offset + length; i++) {
                    if (chars[i] == '#' && afterHash) {
                        out.write(chars, from, i - from);
                        out.write("\\u0023");
                        from = i + 1;
                    }
                    afterHash = chars[i] == '#';
                }
                out.write(chars, from, offset + length - from);
            }

            @Override
            public void flush() throws IOException {
                out.flush();
            }

            @Override
            public void close() throws IOException {
                out.close();
            }
        };
    }
}
