package org.gfxisa.kernel.source;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.gfxisa.kernel.elf.Elf;
import org.gfxisa.kernel.elf.Section;
import org.gfxisa.syntax.Numbers;
import org.gfxisa.syntax.Scanner;

/** The sections of a source file, and the directives that choose among them. */
final class Sections {
  private static final String FLAG_LETTERS = "awxMSGRe";
  private static final long[] FLAGS = {
    Elf.SHF_ALLOC,
    Elf.SHF_WRITE,
    Elf.SHF_EXECINSTR,
    Elf.SHF_MERGE,
    Elf.SHF_STRINGS,
    Elf.SHF_GROUP,
    Elf.SHF_RETAIN,
    Elf.SHF_EXCLUDE,
  };

  private final Assembly assembly;
  private final Map<String, Section> sections = new LinkedHashMap<>();
  private final ArrayDeque<Section> stack = new ArrayDeque<>();
  private Section previous;

  Section current;

  Sections(Assembly assembly) {
    this.assembly = assembly;
    current = new Section(".text", Elf.SHT_PROGBITS, Elf.SHF_ALLOC | Elf.SHF_EXECINSTR);
    current.alignment = 4;
    previous = current;
    add(current.name, current);
  }

  private void add(String key, Section section) {
    sections.put(key, section);
    section.keepsBytes = assembly.mode != Assembly.Mode.TEXT;
    // Debug information refers to the start of a section by the section's name.
    if (section.name.startsWith(".") && !assembly.scope.isDefined(section.name)) {
      SourceSymbol start = assembly.scope.undefined(section.name);
      start.section = section;
      start.isInternal = true;
    }
  }

  Collection<Section> all() {
    return sections.values();
  }

  SourceSymbol place(SourceSymbol symbol) {
    symbol.section = current;
    symbol.value = current.size();
    return symbol;
  }

  /** Adds bytes that are about to be written, and returns their offset. */
  int reserve(long count) {
    if (!current.hasContent()) {
      throw assembly.error("the section " + current.name + " can hold only zeros");
    }
    return (int) skip(count);
  }

  /** Adds zeros, and returns their offset. */
  long skip(long count) {
    assembly.budget.grow(current, count);
    return current.grow(count);
  }

  /** Makes a section at least so aligned. A link may pad as much before it. */
  void raiseAlignment(Section section, long boundary) {
    if (boundary > section.alignment) {
      assembly.budget.grow(section, boundary - section.alignment);
      section.alignment = boundary;
    }
  }

  void append(byte[] bytes) {
    current.put(reserve(bytes.length), bytes);
  }

  /** The section with this name, which is made with these properties if it is new. */
  Section get(String name, int type, long flags) {
    return get(name, name, type, flags);
  }

  private Section get(String key, String name, int type, long flags) {
    Section section = sections.get(key);
    if (section == null) {
      assembly.keep();
      section = new Section(name, type, flags);
      add(key, section);
    }
    return section;
  }

  boolean directive(String name, Scanner in) {
    switch (name) {
      case ".text", ".data", ".bss", ".rodata" -> {
        enter(get(name, usualType(name), usualFlags(name)));
        refuseSubsection(in);
      }
      case ".section" -> enter(section(in));
      case ".pushsection" -> {
        Section section = section(in);
        assembly.keep();
        stack.push(previous);
        stack.push(current);
        enter(section);
      }
      case ".popsection" -> {
        if (stack.isEmpty()) {
          throw assembly.error(".popsection has no .pushsection before it");
        }
        current = stack.pop();
        previous = stack.pop();
      }
      case ".previous" -> enter(previous);
      case ".subsection" -> refuseSubsection(in);
      default -> {
        return false;
      }
    }
    return true;
  }

  private void refuseSubsection(Scanner in) {
    if (!in.atEnd() && assembly.scope.constant(in) != 0) {
      throw assembly.error("subsections are not supported; use a section such as .text.cold");
    }
  }

  private void enter(Section section) {
    previous = current;
    current = section;
  }

  private Section section(Scanner in) {
    String name = word(in, "the name of a section");
    if (!in.accept(',')) {
      return get(name, usualType(name), usualFlags(name));
    }
    long flags = usualFlags(name) | (in.peek() == '#' ? namedFlags(in) : flags(in));
    int type = in.accept(',') ? type(in) : usualType(name);
    long entrySize = 0;
    if ((flags & Elf.SHF_MERGE) != 0) {
      in.expect(',');
      entrySize = assembly.scope.constant(in, 1, Integer.MAX_VALUE, "the size of an entry");
    }
    String key = name;
    SourceSymbol group = null;
    if ((flags & Elf.SHF_GROUP) != 0) {
      in.expect(',');
      group = assembly.scope.get(word(in, "the name of a group"));
      key += "\n" + group.name;
    }
    while (in.accept(',')) {
      if (in.acceptName("unique")) {
        in.expect(',');
        key += "\n\n" + assembly.scope.constant(in);
      } else if (group == null || !in.acceptName("comdat")) {
        throw in.expected("comdat or unique");
      }
    }
    Section section = get(key, name, type, flags);
    if (section.flags != flags || section.type != type) {
      throw assembly.error("the section " + name + " had other flags or another type before");
    }
    section.entrySize = entrySize;
    section.group = group;
    return section;
  }

  private static String word(Scanner in, String what) {
    if (in.peek() == '"') {
      return Tokens.string(in);
    }
    int start = in.position();
    int end = start;
    while (in.charAt(end) > ' ' && ",;/\uffff".indexOf(in.charAt(end)) < 0) {
      end++;
    }
    if (end == start) {
      throw in.expected(what);
    }
    in.seek(end);
    return in.text().substring(start, end);
  }

  private static long flags(Scanner in) {
    int start = in.position();
    String letters = Tokens.string(in);
    long flags = 0;
    for (int i = 0; i < letters.length(); i++) {
      int index = FLAG_LETTERS.indexOf(letters.charAt(i));
      if (index < 0) {
        throw in.error(start + 1 + i, "a section's flags are letters of " + FLAG_LETTERS);
      }
      flags |= FLAGS[index];
    }
    return flags;
  }

  /** The older spelling: {@code #alloc, #write}. */
  private static long namedFlags(Scanner in) {
    long flags = 0;
    do {
      in.expect('#');
      int index =
          in.acceptName("alloc")
              ? 0
              : in.acceptName("write") ? 1 : in.acceptName("execinstr") ? 2 : -1;
      if (index < 0) {
        throw in.expected("alloc, write or execinstr");
      }
      flags |= FLAGS[index];
    } while (in.accept(','));
    return flags;
  }

  private static int type(Scanner in) {
    boolean marked = in.accept('@') || in.accept('%');
    if (marked && Scanner.isDigit(in.peek())) {
      return (int) Numbers.readInteger(in);
    }
    int start = in.position();
    return switch (Tokens.name(in)) {
      case "progbits" -> Elf.SHT_PROGBITS;
      case "nobits" -> Elf.SHT_NOBITS;
      case "note" -> Elf.SHT_NOTE;
      case "init_array" -> Elf.SHT_INIT_ARRAY;
      case "fini_array" -> Elf.SHT_FINI_ARRAY;
      default ->
          throw in.error(
              start,
              "a section's type is progbits, nobits, note, init_array, fini_array or a number");
    };
  }

  private static boolean is(String name, String family) {
    return name.startsWith(family)
        && (name.length() == family.length() || name.charAt(family.length()) == '.');
  }

  private static int usualType(String name) {
    if (is(name, ".init_array") || is(name, ".fini_array")) {
      return is(name, ".init_array") ? Elf.SHT_INIT_ARRAY : Elf.SHT_FINI_ARRAY;
    }
    return name.startsWith(".note") && !name.equals(".note.GNU-stack")
        ? Elf.SHT_NOTE
        : is(name, ".bss") ? Elf.SHT_NOBITS : Elf.SHT_PROGBITS;
  }

  private static long usualFlags(String name) {
    if (is(name, ".data")
        || is(name, ".bss")
        || is(name, ".init_array")
        || is(name, ".fini_array")) {
      return Elf.SHF_ALLOC | Elf.SHF_WRITE;
    }
    return is(name, ".text")
        ? Elf.SHF_ALLOC | Elf.SHF_EXECINSTR
        : is(name, ".rodata") ? Elf.SHF_ALLOC : 0;
  }
}
