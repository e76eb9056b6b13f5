package io.github.warptally.relay.protocol;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;

/** A pair of pipes. Once the other side has ended, reading and writing fail rather than wait. */
public final class Channel implements Closeable {
    /** Each side checks it, since a shared recorder may come from another jar than the relay. */
    public static final int VERSION = 1;

    public static final String REQUESTS = ".requests";
    public static final String REPLIES = ".replies";

    public final DataInputStream in;
    public final DataOutputStream out;

    private final InputStream unbuffered;

    public Channel(InputStream in, OutputStream out) {
        unbuffered = in;
        this.in = new DataInputStream(new BufferedInputStream(in));
        this.out = new DataOutputStream(new BufferedOutputStream(out));
    }

    /** Opens the two named pipes that the recorder has made for one client. */
    @SuppressWarnings("try") // A pipe that is held for both directions opens at once, even if the recorder is gone.
    public static Channel connect(String address) throws IOException {
        try (RandomAccessFile requests = new RandomAccessFile(address + REQUESTS, "rw");
                RandomAccessFile replies = new RandomAccessFile(address + REPLIES, "rw")) {
            return new Channel(new FileInputStream(address + REPLIES), new FileOutputStream(address + REQUESTS));
        }
    }

    /** Whether the reply to a request has begun to arrive. */
    public boolean hasReply() throws IOException {
        return unbuffered.available() > 0;
    }

    /** Never from a timed fork, where serialisation would run much of the JDK. */
    public void send(Object message) throws IOException {
        byte[] bytes = toBytes(message);
        out.writeInt(VERSION);
        out.writeInt(bytes.length);
        out.write(bytes);
        out.flush();
    }

    public Object receive() throws IOException {
        requireVersion();
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return fromBytes(bytes);
    }

    public void requireVersion() throws IOException {
        if (in.readInt() != VERSION) {
            throw new IOException("The other side is another version of warptally.");
        }
    }

    public static byte[] toBytes(Object message) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream objects = new ObjectOutputStream(bytes)) {
            objects.writeObject(message);
        }
        return bytes.toByteArray();
    }

    public static Object fromBytes(byte[] bytes) throws IOException {
        try (ObjectInputStream objects = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
            return objects.readObject();
        } catch (ClassNotFoundException e) {
            throw new IOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        try {
            out.close();
        } finally {
            in.close();
        }
    }
}
