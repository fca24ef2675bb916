package org.gfxisa.testkit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.gfxisa.Form;
import org.gfxisa.Instruction;
import org.gfxisa.Target;
import org.gfxisa.testkit.GoldenFile.Line;

/** Finds the lines of a {@link GoldenFile}. */
final class GoldenMaker {
  private static final int ROUNDS = 10;

  private final LlvmMc llvm;
  private final Sampler sampler = new Sampler();
  private final Map<Line, List<String>> targetsOfLine = new LinkedHashMap<>();

  GoldenMaker(LlvmMc llvm) {
    this.llvm = llvm;
  }

  String make(List<Target> targets) {
    Map<Boolean, List<Target>> known =
        targets.stream().collect(Collectors.partitioningBy(llvm::knows));
    known.getOrDefault(true, List.of()).forEach(target -> pin(target, true));
    known.getOrDefault(false, List.of()).forEach(target -> pin(target, false));

    Map<List<String>, List<Line>> sections = new LinkedHashMap<>();
    targetsOfLine.forEach(
        (line, labels) -> sections.computeIfAbsent(labels, key -> new ArrayList<>()).add(line));
    StringBuilder file =
        new StringBuilder("# Made by GoldenFile.make. LLVM 22 confirmed each line.\n");
    sections.forEach((labels, lines) -> {
      file.append("\n@ ").append(String.join(" ", labels)).append('\n');
      lines.sort(Comparator.comparing(Line::text));
      lines.forEach(line -> file.append(line).append('\n'));
    });
    return file.toString();
  }

  private void pin(Target target, boolean isKnown) {
    Set<Form> open = new LinkedHashSet<>(target.forms());
    List<Instruction> shared =
        targetsOfLine.keySet().stream()
            .filter(line -> line.on(target).equals(line.toString()))
            .map(line -> line.decode(target))
            .toList();
    take(target, isKnown ? confirmed(target, shared) : shared, open);
    for (int round = 0; isKnown && round < ROUNDS && !open.isEmpty(); round++) {
      List<Instruction> fresh = new ArrayList<>();
      for (Form form : open) {
        // The few forms that are still open get twice as many tries in each round.
        for (int attempt = 1 << round; attempt < 2 << round; attempt++) {
          byte[] code = target.encoder().encode(sampler.sample(form, choices(form, attempt)));
          Instruction decoded = target.decoder().decodeOne(code, 0);
          // A line that holds one way only is the last resort.
          if (round >= ROUNDS / 2 || Line.of(target, decoded).assemblesBack()) {
            fresh.add(decoded);
          }
        }
      }
      take(target, confirmed(target, fresh), open);
    }
    Expect.equal(Set.of(), open, "the forms of " + target + " that LLVM does not confirm");
  }

  private List<Instruction> confirmed(Target target, List<Instruction> candidates) {
    if (candidates.isEmpty()) {
      return candidates;
    }
    Set<Instruction> differing = new HashSet<>();
    llvm.compare(target, candidates).forEach(difference -> differing.add(difference.instruction()));
    return candidates.stream().filter(each -> !differing.contains(each)).toList();
  }

  private void take(Target target, List<Instruction> instructions, Set<Form> open) {
    for (Instruction instruction : instructions) {
      if (open.remove(instruction.form())) {
        targetsOfLine
            .computeIfAbsent(Line.of(target, instruction), line -> new ArrayList<>())
            .add(GoldenFile.label(target));
      }
    }
  }

  /**
   * Random operands and about two modifiers. That keeps lines short, and since many forms share a
   * layout, every field is still set somewhere.
   */
  private static List<Long> choices(Form form, int attempt) {
    long name = (form.mnemonic() + " " + form.variant()).hashCode();
    Random random = new Random(((name << ROUNDS) + attempt) * 0x9e3779b97f4a7c15L);
    int modifiers = form.modifierSlots().size();
    List<Long> choices = new ArrayList<>();
    for (int i = 0; i < Sampler.choices(form); i++) {
      long choice = random.nextLong() & (Sampler.BOUND - 1);
      boolean varies =
          i >= modifiers
              || form.modifierSlots().get(i).isRequired()
              || random.nextInt(modifiers) < 3;
      choices.add(varies ? choice : 0);
    }
    return choices;
  }
}
