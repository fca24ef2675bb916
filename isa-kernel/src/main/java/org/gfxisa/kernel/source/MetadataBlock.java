package org.gfxisa.kernel.source;

import java.util.Set;
import org.gfxisa.kernel.elf.Elf;
import org.gfxisa.kernel.elf.Section;
import org.gfxisa.kernel.object.Metadata;
import org.gfxisa.kernel.object.MetadataException;

/** The YAML between {@code .amdgpu_metadata} and its end, which becomes a note. */
final class MetadataBlock {
  private static final Set<String> END_METADATA = Set.of(".end_amdgpu_metadata");

  private MetadataBlock() {}

  /** Takes the lines after the directive. */
  static void read(Assembly assembly) {
    Location place = assembly.here();
    Frame frame = assembly.input.frame;
    frame.isYaml = true;
    Input.Body body = assembly.input.body(Set.of(), END_METADATA);
    frame.isYaml = false;
    if (body == null) {
      throw assembly.abort(place, "this has no .end_amdgpu_metadata after it");
    }
    assembly.blame(place);
    if (assembly.mode == Assembly.Mode.LISTING) {
      return;
    }
    if (assembly.input.isNested()) {
      assembly.budget.expand(Budget.FILE, 0);
    }
    try {
      Metadata metadata = Metadata.fromYaml(withoutComments(body.text()));
      Section note = assembly.sections.get(".note", Elf.SHT_NOTE, Elf.SHF_ALLOC);
      if (note.type != Elf.SHT_NOTE) {
        throw assembly.error("the section .note must have the type @note");
      }
      byte[] packed = metadata.toMessagePack();
      assembly.budget.grow(note, packed.length);
      note.appendNote("AMDGPU", Elf.NT_AMDGPU_METADATA, packed);
      assembly.listener.metadata(metadata);
    } catch (MetadataException e) {
      String line = body.text().lines().skip(e.line() - 1L).findFirst().orElse("");
      assembly.report(
          new Location(body.file(), body.line() + e.line() - 1, e.column(), line, place.from()),
          e.reason());
    }
  }

  /**
   * Takes out the assembler's comments, which may be anywhere but in quotes, and tabs, which YAML
   * forbids.
   */
  private static String withoutComments(String text) {
    char[] result = text.toCharArray();
    boolean comment = false;
    char quote = 0;
    char last = '\n';
    for (int at = 0; at < result.length; at++) {
      char c = result[at];
      if (c == '\n') {
        comment = false;
        quote = 0;
      } else if (quote != 0) {
        at += quote == '"' && c == '\\' && result[at + 1] != '\n' ? 1 : 0;
        quote = c == quote ? 0 : quote;
      } else if (comment || c == ';' || (c == '/' && result[at + 1] == '/')) {
        comment = true;
        result[at] = ' ';
      } else if (c == '\t') {
        result[at] = ' ';
      } else if (c == '"' || (c == '\'' && !Character.isLetterOrDigit(last))) {
        quote = c;
      }
      last = c;
    }
    return new String(result);
  }
}
