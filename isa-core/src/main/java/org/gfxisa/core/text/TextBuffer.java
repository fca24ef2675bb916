package org.gfxisa.core.text;

import java.nio.charset.StandardCharsets;
import org.gfxisa.core.bits.Words;

/** Appends ASCII to a byte array without allocating. A write may spill 24 bytes past the end. */
public final class TextBuffer {
  private final byte[] bytes;
  private int end;

  public TextBuffer(byte[] bytes) {
    this.bytes = bytes;
  }

  public byte[] array() {
    return bytes;
  }

  public int end() {
    return end;
  }

  public void seek(int index) {
    end = index;
  }

  public void add(char c) {
    bytes[end++] = (byte) c;
  }

  /** Writes text at an index of an array, and returns the index after it. */
  public static int put(byte[] bytes, int at, Text text) {
    Words.put(bytes, at, text.first);
    Words.put(bytes, at + Long.BYTES, text.second);
    Words.put(bytes, at + 2 * Long.BYTES, text.third);
    return text.length > Text.PACKED ? put(bytes, at + Text.PACKED, text.rest) : at + text.length;
  }

  public static boolean isShort(Text text) {
    return text.length <= 2 * Long.BYTES;
  }

  /** As {@link #put}, for text that {@link #isShort}. */
  public static int putShort(byte[] bytes, int at, Text text) {
    Words.put(bytes, at, text.first);
    Words.put(bytes, at + Long.BYTES, text.second);
    return at + text.length;
  }

  @SuppressWarnings("deprecation") // Exact for ASCII, and the only copy that allocates nothing.
  private static int put(byte[] bytes, int at, String text) {
    text.getBytes(0, text.length(), bytes, at);
    return at + text.length();
  }

  public void add(Text text) {
    end = put(bytes, end, text);
  }

  public void add(String text) {
    end = put(bytes, end, text);
  }

  public void addDecimal(int value) {
    if (value < 0) {
      add('-');
    }
    long magnitude = Math.abs((long) value);
    int digits = 1;
    for (long limit = 10; limit <= magnitude; limit *= 10) {
      digits++;
    }
    end += digits;
    for (int at = end - 1; digits > 0; digits--, magnitude /= 10) {
      bytes[at--] = (byte) ('0' + magnitude % 10);
    }
  }

  /** Writes {@code 0x} and the unsigned value, without leading zeros. */
  public void addHex(int value) {
    end = putHex(bytes, end, value);
  }

  /** Writes {@code 0x} and the lowest one to eight digits of the value. */
  public void addHex(int value, int digits) {
    end = putHex(bytes, end, value, digits);
  }

  /** As {@link #addHex(int)}, at an index of an array. Returns the index after it. */
  public static int putHex(byte[] bytes, int at, int value) {
    return putHex(bytes, at, value, 8 - (Integer.numberOfLeadingZeros(value | 1) >> 2));
  }

  private static int putHex(byte[] bytes, int at, int value, int digits) {
    // Spreads the nibbles to one a byte, then makes digits of all eight at once.
    long spread = Integer.toUnsignedLong(value << (32 - 4 * digits));
    spread = (spread | spread << 16) & 0x0000ffff0000ffffL;
    spread = (spread | spread << 8) & 0x00ff00ff00ff00ffL;
    spread = (spread | spread << 4) & 0x0f0f0f0f0f0f0f0fL;
    long letters = (spread + 0x0606060606060606L) >>> 4 & 0x0101010101010101L;
    long ascii = spread + 0x3030303030303030L + letters * ('a' - '0' - 10);
    Words.put(bytes, at, '0' | ('x' << Byte.SIZE));
    Words.put(bytes, at + 2, Long.reverseBytes(ascii));
    return at + 2 + digits;
  }

  /** What has been added from an index on. */
  public String since(int start) {
    return new String(bytes, start, end - start, StandardCharsets.ISO_8859_1);
  }

  @Override
  @SuppressWarnings("deprecation") // Exact for ASCII, and it skips the look-up of a charset.
  public String toString() {
    return new String(bytes, 0, 0, end);
  }
}
