package org.gfxisa.tablegen;

import com.google.common.base.CharMatcher;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import org.gfxisa.core.codec.SourceCodec;

/**
 * The field of a register or constant operand, in the layout that {@link SourceCodec} reads.
 *
 * @param places where each bit of the value is stored
 * @param takes the letters of the kinds of operand that fit
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
record RegisterLayout(int[] places, int flip, String takes) {
  private static final Map<String, Integer> QUALIFIERS =
      Map.of(
          "vector",
          SourceCodec.VECTOR,
          "scalar",
          SourceCodec.VECTOR,
          "acc",
          SourceCodec.ACC,
          "half",
          SourceCodec.HIGH,
          "neg",
          SourceCodec.NEG,
          "abs",
          SourceCodec.ABS,
          "sext",
          SourceCodec.SEXT);

  static RegisterLayout of(SlotLine line, int[] number, OperandType type) {
    String takes = line.option("takes");
    if (!type.only().isEmpty()) {
      takes = CharMatcher.anyOf(type.only()).retainFrom(takes);
    }
    int[] places = new int[Integer.numberOfTrailingZeros(SourceCodec.SEXT) + 1];
    Arrays.fill(places, -1);
    System.arraycopy(number, 0, places, 0, number.length);
    QUALIFIERS.forEach((option, bit) -> {
      if (line.has(option)) {
        places[Integer.numberOfTrailingZeros(bit)] = Places.parse(line.option(option))[0];
      }
    });
    int flip = line.constant();
    boolean isVector = takes.contains("v") || takes.contains("a");
    if (line.has("scalar")
        || (isVector && places[Integer.numberOfTrailingZeros(SourceCodec.VECTOR)] < 0)) {
      flip |= SourceCodec.VECTOR;
    }
    if (takes.contains("a") && !line.has("acc")) {
      flip |= SourceCodec.ACC;
    }
    return new RegisterLayout(places, flip, takes);
  }

  /** The input modifiers that have a place. */
  int modifiers() {
    return IntStream.of(SourceCodec.NEG, SourceCodec.ABS, SourceCodec.SEXT)
        .filter(bit -> places[Integer.numberOfTrailingZeros(bit)] >= 0)
        .sum();
  }

  String field() {
    int length = places.length;
    while (length > 0 && places[length - 1] < 0) {
      length--;
    }
    return Places.text(Arrays.copyOf(places, length)) + (flip == 0 ? "" : "^" + flip);
  }
}
