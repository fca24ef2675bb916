package org.gfxisa.kernel.object;

import java.util.HashSet;
import java.util.Set;
import java.util.TreeMap;
import org.gfxisa.Target;
import org.gfxisa.kernel.elf.SectionHeader;

/** What is to be said, in source text, about the offsets of one section. */
final class SectionPlan {
  /** A field that holds an expression. */
  record Field(int size, String expression) {}

  final SectionHeader header;
  final TreeMap<Long, StringBuilder> labels = new TreeMap<>();
  final Set<Long> anchors = new HashSet<>();
  final TreeMap<Long, Field> fields = new TreeMap<>();
  final TreeMap<Long, Kernel> descriptors = new TreeMap<>();
  final TreeMap<Long, Target> kernels = new TreeMap<>();

  SectionPlan(SectionHeader header) {
    this.header = header;
  }

  StringBuilder labelsAt(long offset) {
    return labels.computeIfAbsent(offset, key -> new StringBuilder());
  }

  /** A local label for an offset, which may be outside the section. */
  String anchor(long offset) {
    long inside = Math.max(0, Math.min(offset, header.size()));
    String name = ".L" + header.index() + "_" + Long.toHexString(inside);
    if (anchors.add(inside)) {
      labelsAt(inside).append(name).append(":\n");
    }
    return name;
  }

  long distanceTo(long address) {
    long offset = address - header.address();
    return offset < 0 ? -offset : Math.max(0, offset - header.size() + 1);
  }

  long beyondAnchor(long offset) {
    return offset < 0 ? offset : Math.max(0, offset - header.size());
  }
}
