package org.gfxisa.core.bits;

import java.util.Arrays;

/**
 * A value of up to 31 bits that is scattered over an instruction's first 128.
 *
 * <p>Its text lists the places from the value's lowest bit up, joined by {@code +}: a range {@code
 * 40:32}, one bit {@code 61}, or {@code _} for a bit that is stored nowhere. A last {@code ^N}
 * flips the value's bits that are set in N, which makes an unstored bit 1.
 */
public final class Field {
  /** The bits of the value that are stored. */
  public final int stored;

  public final int flip;

  /** The places in bits 0 to 63, and in bits 64 to 127. */
  public final long maskLo;

  public final long maskHi;

  private final byte[] places;

  /** The reverse of {@link #places}, for those past the first run. */
  private final byte[] bitsByPlace;

  // The first run of adjacent places is read with one shift; the others are mostly all zero.
  private final boolean runIsHigh;
  private final int runShift;
  private final int runMask;
  private final int runStart;
  private final int restOfValue;
  private final long restLo;
  private final long restHi;

  public Field(String text) {
    int caret = text.indexOf('^');
    flip = caret < 0 ? 0 : (int) Spec.number(text.substring(caret + 1));
    int[] listed = places(caret < 0 ? text : text.substring(0, caret));
    places = new byte[listed.length];
    int covered = 0;
    for (int bit = 0; bit < places.length; bit++) {
      places[bit] = (byte) listed[bit];
      covered |= places[bit] < 0 ? 0 : 1 << bit;
    }
    stored = covered;
    runStart = covered == 0 ? 0 : Integer.numberOfTrailingZeros(covered);
    int first = covered == 0 ? 0 : places[runStart];
    int length = covered == 0 ? 0 : 1;
    while (length > 0
        && runStart + length < places.length
        && places[runStart + length] == first + length
        && first + length != 64) {
      length++;
    }
    runIsHigh = first >= 64;
    runShift = first & 63;
    runMask = (1 << length) - 1;
    restOfValue = stored & ~(runMask << runStart);
    restLo = scatter(restOfValue, 0);
    restHi = scatter(restOfValue, 1);
    bitsByPlace = new byte[restHi != 0 ? 2 * Long.SIZE : restLo != 0 ? Long.SIZE : 0];
    for (int left = restOfValue; left != 0; left &= left - 1) {
      int bit = Integer.numberOfTrailingZeros(left);
      bitsByPlace[places[bit]] = (byte) bit;
    }
    maskLo = lo(stored);
    maskHi = hi(stored);
    if (Long.bitCount(maskLo) + Long.bitCount(maskHi) != Integer.bitCount(stored)) {
      throw new IllegalArgumentException("the field " + text + " has a place twice, or past 127");
    }
  }

  /** The place of each bit that {@code text} lists, lowest first; -1 for one that is not stored. */
  public static int[] places(String text) {
    int[] places = new int[160];
    int count = 0;
    for (String part : text.isEmpty() ? new String[0] : text.split("\\+", -1)) {
      int colon = part.indexOf(':');
      int low = part.equals("_") ? -1 : Integer.parseInt(part.substring(colon + 1));
      int high = colon < 0 ? low : Integer.parseInt(part.substring(0, colon));
      for (int place = low; place <= high; place++) {
        places[count++] = place;
      }
    }
    return Arrays.copyOf(places, count);
  }

  /** The number of bits in the value, stored or not. */
  public int width() {
    return places.length;
  }

  /** Where the value's bit is stored; -1 if nowhere. */
  public int place(int bit) {
    return bit < places.length ? places[bit] : -1;
  }

  public int read(long lo, long hi) {
    int value = ((int) ((runIsHigh ? hi : lo) >>> runShift) & runMask) << runStart;
    if (((lo & restLo) | (hi & restHi)) != 0) {
      value |= gather(lo, hi);
    }
    return value ^ flip;
  }

  /** Whether some bits read as this value. */
  public boolean holds(int value) {
    return ((value ^ flip) & ~stored) == 0;
  }

  /** The stored ones of {@code bits}, which are already flipped, at their places below 64. */
  public long lo(int bits) {
    long run = runIsHigh ? 0 : (long) (bits >>> runStart & runMask) << runShift;
    return (bits & restOfValue) == 0 ? run : run | scatter(bits & restOfValue, 0);
  }

  /** As {@link #lo}, for the places from 64 up. */
  public long hi(int bits) {
    long run = runIsHigh ? (long) (bits >>> runStart & runMask) << runShift : 0;
    return restHi == 0 ? run : run | scatter(bits & restOfValue, 1);
  }

  private int gather(long lo, long hi) {
    int value = 0;
    for (long left = lo & restLo; left != 0; left &= left - 1) {
      value |= 1 << bitsByPlace[Long.numberOfTrailingZeros(left)];
    }
    for (long left = hi & restHi; left != 0; left &= left - 1) {
      value |= 1 << bitsByPlace[Long.SIZE + Long.numberOfTrailingZeros(left)];
    }
    return value;
  }

  private long scatter(int bits, int half) {
    long word = 0;
    for (int left = bits; left != 0; left &= left - 1) {
      int place = places[Integer.numberOfTrailingZeros(left)];
      word |= place >> 6 == half ? 1L << place : 0;
    }
    return word;
  }
}
