package org.gfxisa.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.gfxisa.Target;
import org.gfxisa.Targets;
import org.gfxisa.kernel.object.Bundle;
import org.gfxisa.kernel.object.CodeObject;
import org.gfxisa.kernel.object.ObjectException;
import org.jspecify.annotations.Nullable;

/** Which code objects of a bundle or a host library the command line asks for. */
final class ObjectChoice {
  /** A chosen code object, with the name that messages and listings give it. */
  record Item(String name, Bundle.Entry entry) {}

  private final TargetOptions targets;
  private final Setting<Long> number;

  ObjectChoice(Options options, TargetOptions targets) {
    this.targets = targets;
    number =
        options.number(
            "entry",
            0,
            0,
            Long.MAX_VALUE,
            "Take only the code object with this number in 'objdump --list'.");
  }

  /** At least one item. */
  List<Item> choose(String file, List<Bundle> bundles, Console console) {
    Target chosen = targets.find();
    List<Item> items = new ArrayList<>();
    Set<String> skipped = new TreeSet<>();
    int count = 0;
    for (Bundle bundle : bundles) {
      for (Bundle.Entry entry : bundle.entries()) {
        int index = count++;
        if (number.isGiven() && number.get() != index) {
          continue;
        }
        if (entry.id().isEmpty()) {
          items.add(new Item(file, entry));
        } else if (suits(entry.targetId(), chosen)) {
          items.add(new Item(file + "[" + index + "](" + entry.id() + ")", entry));
        } else {
          skipped.add(entry.targetId());
        }
      }
    }
    String others = String.join(", ", skipped);
    if (items.isEmpty()) {
      throw new ObjectException(
          skipped.isEmpty()
              ? "no code object is chosen; it has " + count
              : "no code object is chosen; there are some for " + others);
    } else if (chosen == null && !skipped.isEmpty()) {
      console.warn(file + ": left out the targets that are not installed: " + others);
    }
    return items;
  }

  /**
   * Reads an item. A lone object becomes one for the target that the command line names.
   *
   * @param keepsModes whether the object's own XNACK and SRAMECC outlast a bare -mcpu for its
   *     processor
   */
  CodeObject open(Item item, boolean keepsModes) {
    CodeObject object = item.entry().codeObject();
    Target chosen = item.entry().id().isEmpty() ? targets.find() : null;
    if (chosen == null || (keepsModes && chosen.id().toString().equals(object.target().name()))) {
      chosen = targets.withAttributes(object.target());
    }
    return object.withTarget(chosen);
  }

  private static boolean suits(String id, @Nullable Target chosen) {
    List<String> parts = List.of(id.split(":", -1));
    return chosen == null
        ? Targets.names().contains(parts.get(0))
        : parts.containsAll(List.of(chosen.id().toString().split(":", -1)));
  }
}
