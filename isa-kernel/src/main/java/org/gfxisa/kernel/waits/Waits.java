package org.gfxisa.kernel.waits;

import java.util.Collections;
import java.util.List;
import java.util.SortedSet;
import org.gfxisa.Target;
import org.gfxisa.TargetException;
import org.gfxisa.kernel.flow.Code;
import org.gfxisa.kernel.flow.CodeException;

/**
 * Finds the waits that code lacks, and puts them in. Safe to call from many threads.
 *
 * <pre>{@code
 * Code code = Code.ofKernel(target, instructions);
 * for (Finding finding : Waits.check(code)) System.out.println(finding);
 * byte[] safe = Waits.fix(code).toBytes();
 * }</pre>
 */
public final class Waits {

  private Waits() {}

  /**
   * The missing waits, in the order of the code.
   *
   * @throws CodeException if control can reach a word that is not an instruction
   */
  public static List<Finding> check(Code code) {
    return check(code, RuleSet.STANDARD);
  }

  /**
   * As {@link #check(Code)}, under other rules.
   *
   * @throws TargetException if they name a rule that the target does not have
   */
  public static List<Finding> check(Code code, RuleSet rules) {
    return Findings.of(Checker.of(code.target()).plan(code, rules));
  }

  /**
   * Adds the least that makes the code safe, and corrects its branches and its offsets from {@code
   * s_getpc_b64}. Whatever they reach outside the code is taken to stay where it is.
   *
   * @throws CodeException if one of those cannot be corrected, or as {@link #check(Code)} does
   */
  public static FixedCode fix(Code code) {
    return fix(code, RuleSet.STANDARD);
  }

  /** As {@link #fix(Code)}, under other rules. */
  public static FixedCode fix(Code code, RuleSet rules) {
    return new FixedCode(Checker.of(code.target()).plan(code, rules));
  }

  /**
   * The names of a target's rules that a {@link RuleSet} can choose: all but the waits for a
   * register that a memory operation holds, and the calling convention.
   */
  public static SortedSet<String> rules(Target target) {
    return Collections.unmodifiableSortedSet(Checker.of(target).tables.names);
  }
}
