package org.gfxisa.kernel.source;

import org.gfxisa.kernel.elf.Elf;
import org.gfxisa.kernel.elf.Section;
import org.gfxisa.syntax.Scanner;

/** The directives that are for people and other tools, and add nothing that is loaded. */
final class Remarks {
  private final Assembly assembly;

  Remarks(Assembly assembly) {
    this.assembly = assembly;
  }

  /** The directives through which a file speaks to its user, or stops. */
  boolean message(String name, Scanner in) {
    switch (name) {
      case ".end" -> assembly.end();
      case ".err", ".error" ->
          assembly.report(assembly.here(), in.atEnd() ? name + " was reached" : Tokens.string(in));
      case ".warning" ->
          assembly.warn(assembly.here(), in.atEnd() ? name + " was reached" : Tokens.string(in));
      case ".print" ->
          assembly.tell(
              new Diagnostic(Diagnostic.Severity.NOTE, assembly.here(), Tokens.string(in)));
      case ".abort" -> throw new Fatal(".abort was reached");
      default -> {
        return false;
      }
    }
    return true;
  }

  /** The directives for debuggers and linkers. */
  boolean directive(String name, Scanner in) {
    switch (name) {
      case ".ident" -> {
        Section comment =
            assembly.sections.get(".comment", Elf.SHT_PROGBITS, Elf.SHF_MERGE | Elf.SHF_STRINGS);
        String text = Tokens.string(in);
        if (comment.hasContent()) {
          assembly.budget.grow(comment, text.length() + 1L);
          comment.entrySize = 1;
          comment.grow(comment.size() == 0 ? 1 : 0);
          comment.appendString(text);
        }
      }
      case ".file",
          ".loc",
          ".loc_label",
          ".line",
          ".addrsig",
          ".addrsig_sym",
          ".no_dead_strip",
          ".extern",
          ".cg_profile" ->
          Tokens.rest(in);
      default -> {
        if (!name.startsWith(".cfi_")) {
          return false;
        }
        Tokens.rest(in);
      }
    }
    return true;
  }
}
