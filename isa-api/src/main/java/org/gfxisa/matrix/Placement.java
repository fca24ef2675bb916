package org.gfxisa.matrix;

import java.util.ArrayList;
import java.util.List;

/**
 * The formula behind a layout: each bit of an element's number is one bit of its address.
 *
 * <p>An element's number is its row-major position among the stored elements of all blocks. An
 * address has the lane in its low six bits, and above them the item: the element's rank in its
 * lane.
 */
final class Placement {
  static final int LANE_BITS = 6;
  static final int LANE_MASK = 63;

  private final int[] addressBits;
  // Neighbouring bits move together: a mask of the number, then how far to rotate what it keeps.
  private final int[] moves;

  /** Bit {@code i} of a number goes to bit {@code addressBits[i]}. */
  Placement(int[] addressBits) {
    this.addressBits = addressBits;
    List<int[]> runs = runs(0, addressBits.length);
    moves = new int[2 * runs.size()];
    for (int i = 0; i < runs.size(); i++) {
      int[] run = runs.get(i);
      moves[2 * i] = ((1 << run[1]) - 1) << run[0];
      moves[2 * i + 1] = addressBits[run[0]] - run[0];
    }
  }

  /**
   * Reads the tables' notation, which has a letter for each bit of a coordinate, lowest first: a
   * digit is that bit of the lane, and {@code i} is the next bit of the item.
   */
  static int[] parse(String letters) {
    int[] bits = new int[letters.length()];
    int item = LANE_BITS;
    for (int i = 0; i < bits.length; i++) {
      bits[i] = letters.charAt(i) == 'i' ? item++ : letters.charAt(i) - '0';
    }
    return bits;
  }

  int size() {
    return 1 << addressBits.length;
  }

  int address(int number) {
    int address = 0;
    for (int i = 0; i < moves.length; i += 2) {
      address |= Integer.rotateLeft(number & moves[i], moves[i + 1]);
    }
    return address;
  }

  /** The inverse of {@link #address}, which ignores the bits that no number sets. */
  int number(int address) {
    int number = 0;
    for (int i = 0; i < moves.length; i += 2) {
      number |= Integer.rotateRight(address, moves[i + 1]) & moves[i];
    }
    return number;
  }

  /** The address of every element, by number. */
  int[] addresses() {
    int[] addresses = new int[size()];
    for (int bit = 0; bit < addressBits.length; bit++) {
      for (int low = 0; low < 1 << bit; low++) {
        addresses[(1 << bit) + low] = addresses[low] | 1 << addressBits[bit];
      }
    }
    return addresses;
  }

  /**
   * Adds the terms that one coordinate gives to the lane's formula and to the bit's.
   *
   * @param from the first bit of the number that comes from the coordinate
   * @param dropped how many low bits of the coordinate are in no bit of the number
   */
  void describe(
      String name, int from, int to, int dropped, int stride, List<String> lane, List<String> bit) {
    for (int[] run : runs(from, to)) {
      int divisor = 1 << (run[0] - from + dropped);
      int target = addressBits[run[0]];
      int factor = target < LANE_BITS ? 1 << target : stride << (target - LANE_BITS);
      String term = name + (divisor > 1 ? " / " + divisor : "");
      term += run[0] + run[1] < to ? " % " + (1 << run[1]) : "";
      if (factor > 1) {
        term = factor + " * " + (term.equals(name) ? term : "(" + term + ")");
      }
      (target < LANE_BITS ? lane : bit).add(term);
    }
  }

  /** The start and length of each run of bits that stay side by side in the lane or the item. */
  private List<int[]> runs(int from, int to) {
    List<int[]> runs = new ArrayList<>();
    for (int i = from; i < to; i++) {
      if (i > from && addressBits[i] == addressBits[i - 1] + 1 && addressBits[i] != LANE_BITS) {
        runs.getLast()[1]++;
      } else {
        runs.add(new int[] {i, 1});
      }
    }
    return runs;
  }
}
