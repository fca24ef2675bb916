package org.gfxisa.core.bits;

import org.jspecify.annotations.Nullable;

/** A yes-or-no question about a few bits of an instruction, with every answer worked out ahead. */
public final class BitTest {
  public final Field field;
  private final String answers;

  /** Takes a field, a slash, and a 0 or 1 for each of the field's values. */
  public BitTest(String text) {
    int slash = text.indexOf('/');
    field = new Field(text.substring(0, slash));
    answers = text.substring(slash + 1);
  }

  /** The test under {@code key}; null if there is none. */
  public static @Nullable BitTest of(Spec spec, String key) {
    return spec.has(key) ? new BitTest(spec.text(key)) : null;
  }

  public boolean holds(long lo, long hi) {
    return answers.charAt(field.read(lo, hi)) == '1';
  }
}
