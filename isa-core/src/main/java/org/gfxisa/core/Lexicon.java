package org.gfxisa.core;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import org.gfxisa.core.bits.Words;
import org.jspecify.annotations.Nullable;

/**
 * What the parser has made of spellings of which any program has only a few, each many times. They
 * are compared eight bytes at a time, so that few branches depend on their length.
 *
 * <p>Its size is bounded. Threads may race to add to it: an entry is immutable, and one that is
 * lost is parsed and added again.
 */
final class Lexicon<T> {
  /** How far a look-up may read past the end of a spelling. */
  static final int PADDING = 2 * Long.BYTES;

  private static final int LONGEST_SPELLING = 96;
  private static final int LONGEST_CHAIN = 4;
  private static final long MIXER = 0x9e3779b97f4a7c15L;
  private static final long[] NO_WORDS = {};

  /** The first and last eight bytes of a spelling may overlap; any others are its middle. */
  @SuppressWarnings("ArrayRecordComponent") // Entries are private, and never compared.
  private record Entry<T>(
      long head, long tail, int length, long[] middle, T value, @Nullable Entry<T> next) {
    boolean hasEnds(long otherHead, long otherTail, int otherLength) {
      return ((head ^ otherHead) | (tail ^ otherTail) | (length ^ otherLength)) == 0;
    }

    boolean hasMiddle(byte[] text, int from) {
      for (int i = 0; i < middle.length; i++) {
        if (middle[i] != Words.getWarm(text, from + (i + 1) * Long.BYTES)) {
          return false;
        }
      }
      return true;
    }
  }

  private final @Nullable Entry<T>[] buckets;
  private final int shift;

  @SuppressWarnings({"unchecked", "rawtypes"}) // An array cannot be made with a type argument.
  Lexicon(int bucketBits) {
    buckets = new Entry[1 << bucketBits];
    shift = Long.SIZE - bucketBits;
  }

  /** The meaning of the bytes between two indices; null if it has not been added. */
  @Nullable T find(byte[] text, int from, int to) {
    long head = head(text, from, to);
    long tail = tail(text, from, to);
    Entry<T> entry = buckets[bucket(head, tail + middleHash(text, from, to))];
    for (; entry != null; entry = entry.next) {
      if (entry.hasEnds(head, tail, to - from) && entry.hasMiddle(text, from)) {
        return entry.value;
      }
    }
    return null;
  }

  /** Likewise, for up to 16 bytes. */
  @Nullable T findShort(byte[] text, int from, int to) {
    long head = head(text, from, to);
    long tail = tail(text, from, to);
    Entry<T> entry = buckets[bucket(head, tail)];
    while (entry != null && !entry.hasEnds(head, tail, to - from)) {
      entry = entry.next;
    }
    return entry == null ? null : entry.value;
  }

  void add(String spelling, T value) {
    int length = spelling.length();
    if (length == 0 || length > LONGEST_SPELLING) {
      return;
    }
    byte[] text = Arrays.copyOf(spelling.getBytes(ISO_8859_1), length + PADDING);
    if (find(text, 0, length) != null) {
      return;
    }
    long[] middle = length > 2 * Long.BYTES ? new long[(length - 1) / Long.BYTES - 1] : NO_WORDS;
    for (int i = 0; i < middle.length; i++) {
      middle[i] = Words.getWarm(text, (i + 1) * Long.BYTES);
    }
    long head = head(text, 0, length);
    long tail = tail(text, 0, length);
    int bucket = bucket(head, tail + middleHash(text, 0, length));
    Entry<T> first = buckets[bucket];
    int chain = 0;
    for (Entry<T> entry = first; entry != null; entry = entry.next) {
      chain++;
    }
    // A full chain starts again, so that one program's spellings cannot keep out the next one's.
    buckets[bucket] =
        new Entry<>(head, tail, length, middle, value, chain < LONGEST_CHAIN ? first : null);
  }

  private static long head(byte[] text, int from, int to) {
    return Words.getWarm(text, from) << (Byte.SIZE * Math.max(Long.BYTES - (to - from), 0));
  }

  private static long tail(byte[] text, int from, int to) {
    return head(text, Math.max(from, to - Long.BYTES), to);
  }

  private static long middleHash(byte[] text, int from, int to) {
    long hash = 0;
    for (int at = from + Long.BYTES; at < to - Long.BYTES; at += Long.BYTES) {
      hash = Long.rotateLeft((hash + Words.getWarm(text, at)) * MIXER, Integer.SIZE);
    }
    return hash;
  }

  private int bucket(long head, long rest) {
    return (int) (((Long.rotateLeft(head, Integer.SIZE + 3) + rest) * MIXER) >>> shift);
  }
}
