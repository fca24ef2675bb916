package org.gfxisa.kernel.waits;

import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Which of a target's {@linkplain Waits#rules rules} apply. Immutable.
 *
 * <pre>{@code
 * Waits.check(code, RuleSet.STANDARD.with("barrier").without("packed-write"));
 * }</pre>
 */
public final class RuleSet {
  /** The rules that the code of LLVM's compiler always keeps. */
  public static final RuleSet STANDARD = new RuleSet(Map.of());

  /** By name, whether a rule applies. */
  final Map<String, Boolean> choices;

  private RuleSet(Map<String, Boolean> choices) {
    this.choices = choices;
  }

  /** These rules and the named ones. */
  public RuleSet with(String... rules) {
    return choose(rules, true);
  }

  /** These rules but for the named ones. */
  public RuleSet without(String... rules) {
    return choose(rules, false);
  }

  private RuleSet choose(String[] rules, boolean applies) {
    Map<String, Boolean> changed = new TreeMap<>(choices);
    for (String rule : rules) {
      changed.put(rule, applies);
    }
    return new RuleSet(changed);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RuleSet that && choices.equals(that.choices);
  }

  @Override
  public int hashCode() {
    return choices.hashCode();
  }

  @Override
  public String toString() {
    return "the standard rules" + (choices.isEmpty() ? "" : ", but " + choices);
  }
}
