package org.gfxisa.tablegen;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What a generation's typed emitter offers: the forms of all its processors, merged. */
final class EmitCatalog {
  final List<String> processors = new ArrayList<>();

  /** By mnemonic and sorts of operand. A dual instruction is here by its first half. */
  final Map<String, EmitSignature> signatures = new TreeMap<>();

  final Map<String, EmitSignature> secondHalves = new TreeMap<>();
  final EmitVocabulary vocabulary = new EmitVocabulary();

  private final Map<String, List<String>> processorsByTable = new LinkedHashMap<>();
  private final Map<String, List<Expansion>> formsByTable = new TreeMap<>();

  /** Notes that a processor uses a table. */
  void use(String processor, String table) {
    if (!processors.contains(processor)) {
      processors.add(processor);
    }
    processorsByTable.computeIfAbsent(table, key -> new ArrayList<>()).add(processor);
  }

  /** Takes a table's forms. Tables may come in any order, from any thread. */
  synchronized void offer(String table, List<CompiledForm> forms) {
    formsByTable.put(table, forms.stream().map(CompiledForm::source).toList());
  }

  /** Merges the tables, in an order that does not depend on the threads. */
  void merge() {
    processorsByTable.forEach(
        (table, on) -> formsByTable.getOrDefault(table, List.of()).forEach(form -> add(form, on)));
  }

  private void add(Expansion form, List<String> on) {
    vocabulary.add(form);
    List<List<SlotLine>> slots = List.copyOf(form.operands.values());
    String mnemonic = form.rows.get(0).mnemonic();
    if (form.rows.size() > 1) {
      add(signatures, mnemonic, form, slots.subList(0, form.secondHalf), on);
      add(
          secondHalves,
          form.rows.get(1).mnemonic(),
          form,
          slots.subList(form.secondHalf, slots.size()),
          on);
      return;
    }
    add(signatures, mnemonic, form, slots, on);
    // Text may also leave out VCC. Only a number that is zero anyway is left out here.
    List<List<SlotLine>> needed =
        slots.stream().filter(slot -> !slot.get(0).has("optional")).toList();
    if (needed.size() < slots.size()
        && slots.stream().allMatch(slot -> needed.contains(slot) || !slot.get(0).has("takes"))) {
      add(signatures, mnemonic, form, needed, on);
    }
  }

  private static void add(
      Map<String, EmitSignature> into,
      String mnemonic,
      Expansion form,
      List<List<SlotLine>> slots,
      List<String> on) {
    List<EmitParameter> parameters = new ArrayList<>();
    StringBuilder key = new StringBuilder(mnemonic);
    for (List<SlotLine> lines : slots) {
      EmitParameter parameter =
          new EmitParameter(lines.get(0).name().replaceAll("[XY]$|\\W", ""), lines);
      parameters.add(parameter);
      key.append(' ').append(parameter.category());
    }
    into.computeIfAbsent(
            key.toString(), _ -> new EmitSignature(mnemonic, EmitFamily.of(form), parameters))
        .add(form, parameters, on);
  }
}
