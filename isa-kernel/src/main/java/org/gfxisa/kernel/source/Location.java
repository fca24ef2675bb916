package org.gfxisa.kernel.source;

import org.jspecify.annotations.Nullable;

/**
 * A place in a source file.
 *
 * @param line counted from 1
 * @param column counted from 1, in {@code text}
 * @param text the line as the assembler read it: in a macro, after the arguments went in. See
 *     {@link Assembler#skim} for when it is empty
 * @param from the statement that brought this line in, by calling its macro, repeating it or
 *     including its file; null in the main file
 */
public record Location(String file, int line, int column, String text, @Nullable Location from) {
  /** The statement of the main file that led here: this place, if it is in the main file. */
  public Location outermost() {
    Location place = this;
    while (place.from != null) {
      place = place.from;
    }
    return place;
  }

  /** {@code file:line:column}. */
  @Override
  public String toString() {
    return file + ":" + line + ":" + column;
  }
}
