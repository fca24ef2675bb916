package org.gfxisa.tablegen;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.gfxisa.RegisterFile;
import org.gfxisa.Trait;

/** Accounts for every bit of an expanded form, and writes its shape. */
final class FormCompiler {
  private final Pool pool;
  private final Scope profile;
  private final SlotCompiler slots;
  private final Map<List<Object>, String> tests = new HashMap<>();

  FormCompiler(Pool pool, Scope profile) {
    this.pool = pool;
    this.profile = profile;
    slots = new SlotCompiler(pool, profile);
  }

  CompiledForm compile(Expansion form) {
    try {
      return account(form);
    } catch (NumberFormatException e) {
      throw form.error(TableException.badNumber(e));
    }
  }

  private CompiledForm account(Expansion form) {
    Map<String, String> shape = new TreeMap<>(form.settings);
    int size = Integer.parseInt(shape.getOrDefault("size", "0"));
    if (size == 0 || !shape.containsKey("encoding")) {
      throw form.error("its block must give an encoding and a size");
    }
    Map<String, String> fields =
        ImmutableMap.copyOf(Maps.transformValues(form.modifiers, SlotLine::field));
    List<BitSet> claims = new ArrayList<>();
    form.operands.values().forEach(lines -> claims.add(slots.claims(lines)));
    form.modifiers.values().forEach(line -> claims.add(Places.set(line.places())));
    BitSet claimed = new BitSet();
    BitSet shared = new BitSet();
    for (BitSet claim : claims) {
      claim.stream().filter(claimed::get).forEach(shared::set);
      claimed.or(claim);
    }
    if (claimed.intersects(form.mask)) {
      claimed.and(form.mask);
      throw form.error(
          "the bits " + claimed + " are fixed, and also belong to an operand or modifier");
    }
    BitSet mask = (BitSet) form.mask.clone();
    BitSet match = (BitSet) form.match.clone();
    BitSet preset = presets(form, size, claimed, mask, match);

    boolean usesBus = form.traits.contains(Trait.VALU);
    List<SlotCompiler.Compiled> operands = new ArrayList<>();
    for (List<SlotLine> lines : form.operands.values()) {
      if (lines.get(0).has("branch")) {
        shape.put("branch", Integer.toString(operands.size()));
      }
      operands.add(
          slots.operand(lines, claims.get(operands.size()).intersects(shared), usesBus, fields));
    }
    List<SlotCompiler.Compiled> modifiers =
        form.modifiers.values().stream().map(line -> slots.modifier(line, fields)).toList();

    boolean yields = shape.containsKey("yields");
    if (usesBus) {
      shape.putIfAbsent("bus", profile.require("constant-bus"));
    }
    shape.putIfAbsent("spellings", "_e32");
    shape.put("variant", form.variant);
    shape.put("operands", records(operands));
    shape.put("modifiers", records(modifiers));
    shape.put("second-half", Integer.toString(form.secondHalf));
    shape.put("implicit", implicit(form, usesBus));
    shape.put("rules", rules(form, fields));
    shape.put("traits", Long.toHexString(traits(form)));
    shape.put(
        "bits",
        LongStream.of(
                Places.word(mask, 0),
                Places.word(mask, 1),
                Places.word(match, 0) >>> Integer.SIZE << Integer.SIZE,
                Places.word(match, 1),
                Places.word(preset, 0),
                Places.word(preset, 1))
            .mapToObj(Long::toHexString)
            .collect(Collectors.joining(",")));
    return new CompiledForm(
        form,
        mask,
        match,
        size,
        pool.spec(shape),
        yields,
        ImmutableList.copyOf(Iterables.concat(operands, modifiers)));
  }

  /** Settles the bits that no slot claims, and returns what the unfixed ones start as. */
  private static BitSet presets(
      Expansion form, int size, BitSet claimed, BitSet mask, BitSet match) {
    BitSet preset = new BitSet();
    for (SlotLine modifier : form.modifiers.values()) {
      int[] places = modifier.places();
      long value = modifier.has("default") ? Formula.constant(modifier.option("default")) : 0;
      IntStream.range(0, places.length)
          .filter(bit -> (value >> bit & 1) != 0)
          .forEach(bit -> preset.set(places[bit]));
    }
    BitSet open = new BitSet();
    open.set(0, Byte.SIZE * size);
    open.andNot(claimed);
    open.andNot(mask);
    for (Expansion.Leftover leftover : form.leftovers) {
      for (int bit = 0; bit < leftover.places().length; bit++) {
        int place = leftover.places()[bit];
        if (open.get(place)) {
          open.clear(place);
          mask.set(place, !leftover.ignored());
          (leftover.ignored() ? preset : match)
              .set(place, bit < Long.SIZE && (leftover.preset() >> bit & 1) != 0);
        }
      }
    }
    if (!open.isEmpty()) {
      throw form.error("nothing explains the bits " + open);
    }
    if (Math.max(claimed.length(), mask.length()) > Byte.SIZE * size) {
      throw form.error("it has bits past its " + size + " bytes");
    }
    return preset;
  }

  private static String records(List<SlotCompiler.Compiled> compiled) {
    return compiled.stream()
        .map(slot -> Integer.toString(slot.record()))
        .collect(Collectors.joining(","));
  }

  @SuppressWarnings("EnumOrdinal") // Tables are compiled against the same API that reads them.
  private static long traits(Expansion form) {
    return form.traits.stream().mapToLong(trait -> 1L << trait.ordinal()).sum();
  }

  /** A lane mask is as wide as the wave, unless its name ends in 32 or 64. */
  private String implicit(Expansion form, boolean usesBus) {
    StringJoiner entries = new StringJoiner(",");
    form.implicit.forEach((name, letters) -> {
      RegisterFile file =
          RegisterFile.valueOf(name.replaceAll("(32|64)$", "").toUpperCase(Locale.ROOT));
      boolean isMask = file == RegisterFile.EXEC || file == RegisterFile.VCC;
      int width =
          name.endsWith("32")
              ? 1
              : isMask && !name.endsWith("64") ? Signature.maskWidth(profile) : file.size();
      boolean onBus =
          usesBus && letters.contains("r") && (file == RegisterFile.VCC || file == RegisterFile.M0);
      // An instruction sets only some of MODE's fields.
      boolean partial = file == RegisterFile.MODE && letters.contains("w");
      entries.add(file + "/" + width + "/" + letters + (partial ? "p" : "") + (onBus ? "b" : ""));
    });
    return entries.toString();
  }

  private String rules(Expansion form, Map<String, String> fields) {
    List<String> operands = List.copyOf(form.operands.keySet());
    StringJoiner records = new StringJoiner(",");
    for (Line line : form.rules) {
      Map<String, String> rule = new TreeMap<>();
      int message = 2;
      if (line.word(0).equals("require")) {
        rule.put(
            "test",
            tests.computeIfAbsent(
                List.of(line.word(1), fields),
                key -> new Formula(line.word(1)).test(SlotCompiler.parse(fields))));
      } else if (operands.contains(line.word(1)) && operands.contains(line.word(2))) {
        rule.put("first", Integer.toString(operands.indexOf(line.word(1))));
        rule.put("second", Integer.toString(operands.indexOf(line.word(2))));
        message = 3;
        if (line.word(0).equals("banks")) {
          rule.put("banks", line.word(message++));
        }
      } else {
        continue;
      }
      rule.put("message", String.join(" ", line.from(message)));
      records.add(Integer.toString(pool.spec(rule)));
    }
    return records.toString();
  }
}
