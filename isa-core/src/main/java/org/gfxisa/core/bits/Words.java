package org.gfxisa.core.bits;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Little-endian reads and writes of byte arrays.
 *
 * <p>A {@link VarHandle} compiles to a single move, but the first one costs a cold JVM about 10 ms.
 * So the first accesses go byte by byte, and a short run never pays for it. They are over before
 * HotSpot begins to profile, at 200 calls, so compiled code has no trace of them but a test.
 */
public final class Words {
  // Threads may race on this count: either way of access gives the same result.
  private static int coldAccesses = 150;

  private static final class Handles {
    static final VarHandle LONGS =
        MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    // While a JVM has only one class of handle, HotSpot compiles on that assumption, and discards
    // all that code when a program's first thread pool loads another.
    static final VarHandle INTS =
        MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  }

  private Words() {}

  public static long get(byte[] bytes, int at) {
    return coldAccesses > 0 ? getCold(bytes, at) : getWarm(bytes, at);
  }

  /** As {@link #get}, for a loop that only a long run reaches. */
  public static long getWarm(byte[] bytes, int at) {
    return (long) Handles.LONGS.get(bytes, at);
  }

  /** As {@link #getWarm}, for four bytes. */
  public static int getIntWarm(byte[] bytes, int at) {
    return (int) Handles.INTS.get(bytes, at);
  }

  public static void put(byte[] bytes, int at, long value) {
    if (coldAccesses > 0) {
      coldAccesses--;
      put(bytes, at, value, Long.BYTES);
    } else {
      Handles.LONGS.set(bytes, at, value);
    }
  }

  /** Writes the lowest {@code count} bytes of the value. */
  public static void put(byte[] bytes, int at, long value, int count) {
    for (int i = 0; i < count; i++) {
      bytes[at + i] = (byte) (value >>> (Byte.SIZE * i));
    }
  }

  private static long getCold(byte[] bytes, int at) {
    coldAccesses--;
    long value = 0;
    for (int i = Long.BYTES - 1; i >= 0; i--) {
      value = value << Byte.SIZE | (bytes[at + i] & 0xff);
    }
    return value;
  }
}
