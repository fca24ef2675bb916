package org.gfxisa.kernel.waits;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.gfxisa.Target;
import org.gfxisa.kernel.flow.Code;
import org.gfxisa.kernel.flow.CodeException;
import org.gfxisa.kernel.object.CodeObject;
import org.gfxisa.kernel.object.Kernel;
import org.gfxisa.kernel.object.ObjectException;
import org.gfxisa.kernel.object.ObjectFunction;

/** Finds the missing waits in a code object. */
public final class ObjectWaits {
  private static final String TEXT = ".text";

  /** A finding in a kernel or function, from whose start its indices and offsets count. */
  public record Located(String function, Finding finding) {}

  private ObjectWaits() {}

  /**
   * Checks each kernel and function; in an object that names none, all of {@code .text}.
   *
   * @throws ObjectException if the object is corrupt, or control can reach a word that is not an
   *     instruction
   */
  public static List<Located> check(CodeObject object, RuleSet rules) {
    List<ObjectFunction> functions = object.functions();
    if (functions.isEmpty()) {
      ByteBuffer text = object.section(TEXT).orElse(ByteBuffer.allocate(0));
      functions = List.of(new ObjectFunction(TEXT, TEXT, 0, text, null));
    }
    // A function is called in its kernels' wave size, which only their descriptors give.
    Target shared = object.target();
    for (ObjectFunction function : functions) {
      Kernel kernel = function.kernel();
      if (kernel != null) {
        shared = kernel.target();
        break;
      }
    }
    List<Located> found = new ArrayList<>();
    for (ObjectFunction function : functions) {
      Kernel kernel = function.kernel();
      Target target = kernel == null ? shared : kernel.target();
      boolean isNamed = kernel == null && !function.name().equals(TEXT);
      Code code = Code.of(target, function.code(), Map.of(0, Code.Entry.KERNEL));
      if (isNamed && code.guessEntry(0, code.size()) == Code.Entry.FUNCTION) {
        code = code.withEntries(Map.of(0, Code.Entry.FUNCTION));
      }
      try {
        for (Finding finding : Waits.check(code, rules)) {
          found.add(new Located(function.name(), finding));
        }
      } catch (CodeException e) {
        throw new ObjectException("in " + function.name() + ", " + e.getMessage());
      }
    }
    return Collections.unmodifiableList(found);
  }
}
