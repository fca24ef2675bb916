package org.gfxisa.matrix;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.gfxisa.Instruction;
import org.gfxisa.InstructionException;
import org.gfxisa.Modifier;
import org.gfxisa.Opcode;
import org.gfxisa.Target;
import org.gfxisa.Targets;
import org.jspecify.annotations.Nullable;

/**
 * The matrix instructions and builtins of one target, in its wave size. Immutable, and safe to
 * share between threads.
 *
 * <p>A name is a mnemonic, a clang builtin or an LLVM intrinsic, in either letter case. A builtin
 * may lack its {@code __builtin_amdgcn_}, and an intrinsic its {@code @} and its type suffixes. A
 * mnemonic that was renamed is known by both spellings.
 */
public final class MatrixCatalog {
  private final Table table;
  private final List<MatrixOperation> operations = new ArrayList<>();
  private final Map<String, MatrixOperation> byMnemonic = new HashMap<>();

  private MatrixCatalog(Target target) {
    table = new Table(target);
    for (Definition definition : table.definitions) {
      MatrixOperation operation = new MatrixOperation(definition, List.of());
      operations.add(operation);
      byMnemonic.put(definition.mnemonic, operation);
      byMnemonic.putIfAbsent(definition.otherMnemonic, operation);
    }
  }

  /** Reads the target's catalogue, which is empty if it has no matrix unit. Keep the result. */
  public static MatrixCatalog of(Target target) {
    return new MatrixCatalog(target);
  }

  public Target target() {
    return table.target;
  }

  /** Every matrix instruction of the target, with no modifier set. */
  public List<MatrixOperation> operations() {
    return List.copyOf(operations);
  }

  /** Every builtin that clang has for the target. */
  public List<Builtin> builtins() {
    return List.copyOf(table.builtins);
  }

  /** The builtins that compile to an operation's mnemonic. There may be none, or two. */
  public List<Builtin> builtins(MatrixOperation operation) {
    List<Builtin> found = new ArrayList<>();
    for (Builtin builtin : table.builtins) {
      if (builtin.mnemonic().equals(operation.mnemonic())) {
        found.add(builtin);
      }
    }
    return List.copyOf(found);
  }

  /** A query of the operations that take any A. */
  public MatrixQuery dense() {
    return new MatrixQuery(operations).where(operation -> !operation.isSparse());
  }

  /** A query of the operations that need two of each four columns of A to be zero. */
  public MatrixQuery sparse() {
    return new MatrixQuery(operations).where(MatrixOperation::isSparse);
  }

  /**
   * The type with this name, or what a mnemonic's {@code fp8}, {@code bf8}, {@code fp6}, {@code
   * bf6} or {@code fp4} means on this target.
   *
   * @throws InstructionException if there is none
   */
  public ElementType type(String name) {
    return table.type(name);
  }

  /** The operation with this name, if the target has one. */
  public Optional<MatrixOperation> findOperation(String name) {
    String key = key(name);
    Builtin builtin = builtinNamed(key);
    MatrixOperation operation = byMnemonic.get(builtin == null ? key : builtin.mnemonic());
    if (operation == null && !operations.isEmpty()) {
      Optional<Opcode> alias = target().findOpcode(key);
      operation = alias.isPresent() ? byMnemonic.get(alias.get().mnemonic()) : null;
    }
    return Optional.ofNullable(operation);
  }

  /**
   * The operation with this name.
   *
   * @throws InstructionException if there is none; the message names the targets that have it
   */
  public MatrixOperation operation(String name) {
    Optional<MatrixOperation> operation = findOperation(name);
    if (operation.isEmpty()) {
      throw missing(name);
    }
    return operation.get();
  }

  /**
   * What an instruction does, modifiers included.
   *
   * @throws InstructionException if it is not in this catalogue, or its result is undefined
   */
  public MatrixOperation operation(Instruction instruction) {
    String mnemonic = instruction.opcode().mnemonic();
    MatrixOperation plain = byMnemonic.get(mnemonic);
    if (plain == null) {
      throw new InstructionException(mnemonic + " is no matrix instruction of " + target().name());
    }
    List<Modifier> modifiers = new ArrayList<>(instruction.modifiers());
    if (plain.isScaled()) {
      // The only modifier with an effect whose default need not be zero.
      modifiers.add(Modifier.of("op_sel_hi", instruction.modifier("op_sel_hi").orElse(0)));
    }
    return modifiers.isEmpty() ? plain : new MatrixOperation(plain.definition, modifiers);
  }

  /** The builtin with this name or intrinsic; for a mnemonic, the first that compiles to it. */
  public Optional<Builtin> findBuiltin(String name) {
    Builtin named = builtinNamed(key(name));
    if (named != null) {
      return Optional.of(named);
    }
    Optional<MatrixOperation> operation = findOperation(name);
    List<Builtin> found = operation.isPresent() ? builtins(operation.get()) : List.of();
    return found.isEmpty() ? Optional.empty() : Optional.of(found.get(0));
  }

  /**
   * As {@link #findBuiltin}.
   *
   * @throws InstructionException if there is none; the message names the targets that have it
   */
  public Builtin builtin(String name) {
    Optional<Builtin> builtin = findBuiltin(name);
    if (builtin.isEmpty()) {
      throw new InstructionException("clang has no builtin for " + operation(name).mnemonic());
    }
    return builtin.get();
  }

  /**
   * Computes an instruction's result in a wave's registers, as the hardware does with all lanes
   * active and a kernel's default float mode. {@link MatrixOperation#accuracy()} says how closely.
   *
   * @throws InstructionException if the result is undefined; the registers are then unchanged
   */
  public void run(Instruction instruction, Wave wave) {
    new Execution(operation(instruction), instruction.operands(), wave).run();
  }

  private static String key(String name) {
    String key = name.strip().toLowerCase(Locale.ROOT);
    return key.startsWith("@") ? key.substring(1) : key;
  }

  private @Nullable Builtin builtinNamed(String key) {
    for (Builtin builtin : table.builtins) {
      if (builtin.isNamed(key)) {
        return builtin;
      }
    }
    return null;
  }

  private InstructionException missing(String name) {
    String key = key(name);
    List<String> others = new ArrayList<>();
    for (String processor : Targets.names()) {
      Target other = Targets.get(processor);
      List<Integer> sizes = new ArrayList<>();
      for (int lanes : other.waveSizes()) {
        MatrixCatalog catalog = of(other.withWaveSize(lanes));
        if (catalog.builtinNamed(key) != null || catalog.byMnemonic.containsKey(key)) {
          sizes.add(lanes);
        }
      }
      if (!sizes.isEmpty()) {
        others.add(processor + (sizes.equals(other.waveSizes()) ? "" : " in wave" + sizes.get(0)));
      }
    }
    Target target = target();
    return new InstructionException(
        others.isEmpty()
            ? "no installed target has a matrix instruction, builtin or intrinsic '" + name + "'"
            : target.name()
                + (target.waveSizes().size() > 1 ? " in wave" + target.waveSize() : "")
                + " lacks "
                + name
                + "; these have it: "
                + String.join(", ", others));
  }
}
