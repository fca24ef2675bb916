package org.gfxisa.kernel.source;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Looks for a file in some folders, then beside the file that asks.
 *
 * @param confine whether only files in and below those folders count
 */
record Folders(List<Path> roots, boolean confine) implements Includes {
  @Override
  public Optional<SourceFile> find(String name, String from) throws IOException {
    for (int i = 0; i <= roots.size(); i++) {
      Path file;
      try {
        file = i < roots.size() ? roots.get(i).resolve(name) : Path.of(from).resolveSibling(name);
      } catch (InvalidPathException _) {
        continue;
      }
      if (allows(file)) {
        return Optional.of(SourceFile.of(file));
      }
    }
    return Optional.empty();
  }

  private boolean allows(Path file) throws IOException {
    for (Path root : roots) {
      if (Files.isRegularFile(file)
          && (!confine
              || (Files.isDirectory(root) && file.toRealPath().startsWith(root.toRealPath())))) {
        return true;
      }
    }
    return false;
  }
}
