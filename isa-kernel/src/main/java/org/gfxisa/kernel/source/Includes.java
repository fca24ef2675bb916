package org.gfxisa.kernel.source;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Decides what {@code .include} and {@code .incbin} may read. */
@FunctionalInterface
public interface Includes {
  /** Nothing. */
  Includes NONE = new Folders(List.of(), true);

  /**
   * The file for a name; empty if there is none, or it may not be read.
   *
   * @param from the name of the file that asks
   */
  Optional<SourceFile> find(String name, String from) throws IOException;

  /** The files in and below these folders, tried in order. No {@code ..} or link leads out. */
  static Includes within(List<Path> folders) {
    return new Folders(List.copyOf(folders), true);
  }

  /**
   * Any file, as a command-line assembler finds it: in the working folder, then in these, then
   * beside the file that asks.
   */
  static Includes anywhere(List<Path> folders) {
    List<Path> roots = new ArrayList<>(folders);
    roots.add(0, Path.of(""));
    return new Folders(roots, false);
  }
}
