package org.gfxisa.timing;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gfxisa.Form;
import org.gfxisa.Instruction;
import org.gfxisa.InstructionException;
import org.gfxisa.Target;
import org.gfxisa.TargetException;
import org.gfxisa.spi.TimingRules;
import org.jspecify.annotations.Nullable;

/**
 * The cost of every instruction of a target. Making one reads the target's table, so keep it; it is
 * safe to share between threads.
 *
 * <pre>{@code
 * TimingTable table = TimingTable.of(target);
 * long clocks = table.toClocks(table.timing(instruction).latency());
 * }</pre>
 */
public final class TimingTable {
  private final Target target;
  private final TimingModel model;
  private final TimingRules rules;
  private final List<Form> forms;
  private final List<String> resources;
  private final int clocksPerCycle;
  private final Map<String, List<String>> classes = new HashMap<>();

  // Threads may race to fill it: the values are equal, and their fields final.
  private final @Nullable FormTiming[] byForm;

  private TimingTable(Target target, TimingModel model) {
    this.target = target;
    this.model = model;
    rules = TimingRules.costs(target, model);
    List<String> names = List.of();
    int clocks = 1;
    for (List<String> row : rules.rows()) {
      switch (row.get(0)) {
        case "clocks" -> clocks = Integer.parseInt(row.get(1));
        case "resources" -> names = List.copyOf(row.subList(1, row.size()));
        case "class" -> classes.put(row.get(1), row.subList(2, row.size()));
        default -> {}
      }
    }
    if (names.isEmpty()) {
      throw new TargetException(target.name() + " has no timing table");
    }
    resources = names;
    clocksPerCycle = clocks;
    forms = target.forms();
    byForm = new FormTiming[forms.size()];
  }

  /** The table of the {@linkplain TimingModel#DEFAULT default model}. */
  public static TimingTable of(Target target) {
    return of(target, TimingModel.DEFAULT);
  }

  /**
   * The table of one model.
   *
   * @throws TargetException if the target's module has no timing table
   */
  public static TimingTable of(Target target, TimingModel model) {
    return new TimingTable(target, model);
  }

  public Target target() {
    return target;
  }

  public TimingModel model() {
    return model;
  }

  /** LLVM's names for the units that instructions occupy, such as {@code HWVALU}. */
  public List<String> resources() {
    return resources;
  }

  /** The clocks in one model cycle: 4 on gfx9, where a wave issues every fourth clock; later, 1. */
  public int clocksPerCycle() {
    return clocksPerCycle;
  }

  public long toClocks(long cycles) {
    return cycles * clocksPerCycle;
  }

  /**
   * What an instruction costs.
   *
   * @throws InstructionException if it belongs to another instruction set
   */
  public Timing timing(Instruction instruction) {
    return entry(instruction.form()).of(instruction);
  }

  /**
   * What a form's instructions cost. Where that depends on a count or on modifiers, as it does for
   * {@code s_nop}, this is the cost when they are zero.
   *
   * @throws InstructionException if it belongs to another instruction set
   */
  public Timing timing(Form form) {
    return entry(form).usual();
  }

  /**
   * Whether all of a form's instructions cost the same.
   *
   * @throws InstructionException if it belongs to another instruction set
   */
  public boolean isUniform(Form form) {
    return entry(form).isUniform();
  }

  private FormTiming entry(Form form) {
    int index = form.index();
    FormTiming known = index < byForm.length ? byForm[index] : null;
    return known != null && known.form.equals(form) ? known : load(form);
  }

  private FormTiming load(Form form) {
    int index = form.index();
    if (index >= byForm.length || !forms.get(index).equals(form)) {
      throw new InstructionException(
          "this "
              + form.mnemonic()
              + " was made for another processor or wave size than "
              + target
              + "; parse or decode it with that target");
    }
    FormTiming entry = new FormTiming(form, rules, classes, resources);
    byForm[index] = entry;
    return entry;
  }
}
