package org.gfxisa.spi;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.gfxisa.Form;
import org.gfxisa.Slot;
import org.gfxisa.Target;
import org.gfxisa.Trait;
import org.gfxisa.timing.TimingModel;

/**
 * The rows of a generation's {@code timing.facts}, after those that all generations share. The
 * shared file, {@code timing.facts} in this package, explains each kind of row.
 *
 * <p>A row that starts with {@code llvm:} or {@code default:} belongs to that model alone. One that
 * ends in {@code for} and a {@link Condition} is about the forms that meet it. A form has these
 * names: {@code any}; its opcode's mnemonic; that mnemonic's start up to any underscore, then
 * {@code *}; its traits in lower case; its encoding; {@code variant=V}; {@code class=C}; {@code
 * result} if it writes an operand; and {@code partial} if it always keeps some of one.
 */
public final class TimingRules {
  private static final List<String> COSTS =
      List.of("clocks", "resources", "class", "costs", "flags", "repeats", "lasts", "ordered");
  private static final List<String> DEPENDENCES =
      List.of(
          "counts", "waits", "reads", "writes", "not-read", "not-written", "implicit", "no-halves");

  private static final Trait[] TRAITS = Trait.values();
  private static final String[] TRAIT_NAMES = new String[TRAITS.length];

  static {
    for (int i = 0; i < TRAITS.length; i++) {
      TRAIT_NAMES[i] = TRAITS[i].name().toLowerCase(Locale.ROOT);
    }
  }

  private final List<List<String>> general = new ArrayList<>();
  private final List<List<String>> particular = new ArrayList<>();
  private final List<List<String>> conditions = new ArrayList<>();

  private TimingRules(Target target, TimingModel model, List<String> kinds) {
    List<List<String>> rows = shared("timing");
    for (List<String> row : Facts.of(target, "timing")) {
      rows.addAll(row.get(0).equals("include") ? shared(row.get(1)) : List.of(row));
    }
    String own = model == TimingModel.LLVM ? "llvm:" : "default:";
    String other = model == TimingModel.LLVM ? "default:" : "llvm:";
    for (List<String> row : rows) {
      if (row.get(0).equals(other)) {
        continue;
      }
      int start = row.get(0).equals(own) ? 1 : 0;
      String kind = row.get(start);
      int condition = row.indexOf("for");
      if (!COSTS.contains(kind) && !DEPENDENCES.contains(kind)) {
        throw new IllegalStateException("timing.facts has a row of no known kind: " + row);
      } else if (kinds.contains(kind) && condition < 0) {
        general.add(row.subList(start, row.size()));
      } else if (kinds.contains(kind)) {
        particular.add(row.subList(start, condition));
        conditions.add(row.subList(condition + 1, row.size()));
      }
    }
  }

  /** The rows that say what instructions cost. */
  public static TimingRules costs(Target target, TimingModel model) {
    return new TimingRules(target, model, COSTS);
  }

  /** The rows that say what instructions wait for in llvm-mca. The default model needs none. */
  public static TimingRules llvmDependences(Target target) {
    return new TimingRules(target, TimingModel.LLVM, DEPENDENCES);
  }

  /** The rows that have no {@code for}. */
  public List<List<String>> rows() {
    return Collections.unmodifiableList(general);
  }

  /** The rows whose {@code for} the form meets, in order and without it. */
  public List<List<String>> rows(Form form) {
    Set<String> names = names(form);
    List<List<String>> rows = new ArrayList<>();
    for (int i = 0; i < particular.size(); i++) {
      if (Condition.holds(conditions.get(i), names)) {
        rows.add(particular.get(i));
      }
    }
    return rows;
  }

  private static Set<String> names(Form form) {
    Set<String> names = new HashSet<>(32);
    String mnemonic = form.opcode().mnemonic();
    names.add("any");
    names.add(mnemonic);
    for (int end = mnemonic.indexOf('_'); end >= 0; end = mnemonic.indexOf('_', end + 1)) {
      names.add(mnemonic.substring(0, end + 1) + "*");
    }
    for (int i = 0; i < TRAITS.length; i++) {
      if (form.is(TRAITS[i])) {
        names.add(TRAIT_NAMES[i]);
      }
    }
    names.add(form.encoding());
    names.add("variant=" + form.variant());
    names.add("class=" + form.timingClass());
    for (Slot slot : form.slots()) {
      if (slot.usage().writes()) {
        names.add("result");
      }
      if (slot.usage().partial()) {
        names.add("partial");
      }
    }
    return names;
  }

  private static List<List<String>> shared(String name) {
    return Facts.read(
        Objects.requireNonNull(TimingRules.class.getResourceAsStream(name + ".facts"), name));
  }
}
