package org.gfxisa.core;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import org.gfxisa.Operand;
import org.gfxisa.RegisterFile;
import org.gfxisa.RegisterList;
import org.gfxisa.Usage;
import org.gfxisa.VectorRegister;
import org.gfxisa.core.bits.BitTest;
import org.gfxisa.core.bits.Field;
import org.gfxisa.core.bits.Spec;
import org.gfxisa.core.codec.OperandCodec;
import org.gfxisa.core.codec.SourceCodec;
import org.gfxisa.core.codec.Spelled;
import org.gfxisa.core.text.Text;
import org.jspecify.annotations.Nullable;

/**
 * Where one operand's bits are, and what they mean. Most slots are one field and its codec. Some
 * are a list of such slots, and some stand for one of several, picked by other bits.
 */
final class OperandSlot implements Check {
  private static final OperandSlot[] NONE = {};
  private static final @Nullable Spelled[] NOTHING_KNOWN = {null};

  /** Its record in the table. */
  final int number;

  final String name;
  final Field field;
  final OperandCodec codec;

  /** The text between it and the operand before; null for a comma and a space. */
  final @Nullable Text separator;

  final Usage usage;

  /** Whether it is one field below bit 128. */
  final boolean isPlain;

  /** Whether text and callers may leave it out, which gives it all zero bits. */
  final boolean isOptional;

  /** Whether its text is left out when its bits are zero. */
  final boolean hidesDefault;

  /** What it has to agree on with the slots that share its bits. */
  final String conflict;

  /** Whether another slot has some of the same bits. */
  final boolean isShared;

  /** Whether a scalar register or literal here goes over the constant bus. */
  final boolean usesBus;

  /** Whether M0 here has a path of its own, beside the constant bus. */
  final boolean m0IsFree;

  /** Whether its field counts from bit 64, so that it can reach the fifth word. */
  final boolean isFar;

  final OperandSlot[] elements;

  // The short way to a register or inline constant: while the bits of "qualifiers" are zero, a
  // shift, a mask and a flip index the codec's operands.
  private final @Nullable Spelled[] known;
  final long qualifiers;
  final int shift;
  private final int mask;
  private final int flip;
  private final int literalCode;

  // Kept for SlotView once it has worked them out. Threads may race: the values are equal.
  volatile @Nullable Set<RegisterFile> files;
  volatile @Nullable List<Operand> examples;

  // A race only makes a second table, which gets the same content.
  private long @Nullable [] placements;

  final Usage partialUsage;
  final @Nullable BitTest partialWhen;
  final @Nullable Field selector;
  final @Nullable OperandSlot[] alternatives;

  OperandSlot(Table table, int number, Spec spec) {
    this.number = number;
    name = spec.text("name");
    field = new Field(spec.text("field"));
    codec = table.codec(spec.integer("codec", 0));
    separator = spec.has("separator") ? new Text(spec.text("separator")) : null;
    boolean writes = spec.has("writes");
    usage =
        new Usage(
            spec.has("reads"),
            writes,
            spec.has("partial"),
            spec.has("early-clobber"),
            spec.has("indexed"));
    partialUsage = new Usage(usage.reads(), writes, writes, usage.earlyClobber(), usage.indexed());
    partialWhen = BitTest.of(spec, "partial-when");
    isOptional = spec.has("optional");
    hidesDefault = spec.has("hides-default");
    conflict = spec.text("shared");
    isShared = spec.has("shared");
    usesBus = spec.has("bus");
    m0IsFree = spec.has("m0-is-free");
    isFar = spec.has("far");
    String[] records = spec.list("elements");
    elements = records.length == 0 ? NONE : new OperandSlot[records.length];
    for (int i = 0; i < records.length; i++) {
      elements[i] = table.operandSlot(records[i]);
    }
    selector = spec.has("selector") ? new Field(spec.text("selector")) : null;
    records = spec.list("alternatives");
    alternatives = new OperandSlot[records.length];
    for (int i = 0; i < records.length; i++) {
      alternatives[i] = records[i].isEmpty() ? null : table.operandSlot(records[i]);
    }
    isPlain = selector == null && elements.length == 0 && !isFar;

    int run = 0;
    while (run < SourceCodec.CODE_BITS
        && field.place(run) >= 0
        && field.place(run) == field.place(0) + run) {
      run++;
    }
    shift = Math.max(field.place(0), 0);
    qualifiers = field.maskLo & ~field.lo((1 << run) - 1);
    if (isPlain && field.maskHi == 0 && codec instanceof SourceCodec source) {
      known = source.spellings().known;
      mask = (1 << run) - 1;
      flip = source.spellings().index(field.flip);
      literalCode = source.literalCode();
    } else {
      known = NOTHING_KNOWN;
      mask = 0;
      flip = 0;
      literalCode = -1;
    }
  }

  /** The operand with its text, if it has no qualifier and has been met before; otherwise null. */
  @Nullable Spelled known(long lo) {
    return (lo & qualifiers) != 0 ? null : known[code(lo)];
  }

  @SuppressWarnings("ReferenceEquality") // It marks the slots that have none.
  boolean hasShortWay() {
    return known != NOTHING_KNOWN;
  }

  @SuppressWarnings("ReferenceEquality") // Codecs that read alike share one array.
  boolean readsLike(OperandSlot other) {
    return known == other.known && mask == other.mask && flip == other.flip;
  }

  private int code(long lo) {
    return ((int) (lo >>> shift) & mask) ^ flip;
  }

  /** Whether it is the literal, with no modifier. */
  boolean isBareLiteral(long lo) {
    return code(lo) == literalCode && (lo & qualifiers) == 0;
  }

  /** Whether it belongs among the {@link Phrases}. */
  boolean recurs(long lo) {
    return isPlain && field.maskHi == 0 && known(lo) == null && codec.recurs(field.read(lo, 0));
  }

  @Override
  public String name() {
    return name;
  }

  /** By {@link OperandKeys key}, what placers have learnt of operands here; see {@link Recipe}. */
  long[] placements() {
    long[] table = placements;
    if (table == null) {
      // Pairs too where it may be an address, since one form's is tried in the slots of another.
      int least = usesBus || usage.writes() ? 1 : 2;
      int keys =
          codec instanceof SourceCodec source
              ? OperandKeys.count(Math.max(source.width(), least), source.spellings().hasHalves)
              : OperandKeys.count(1, false);
      table = new long[keys];
      placements = table;
    }
    return table;
  }

  /** Whether it, or a slot that it may stand for, has a bit past 63. */
  boolean reachesHigh() {
    boolean high = field.maskHi != 0;
    for (OperandSlot alternative : alternatives) {
      high |= alternative != null && alternative.field.maskHi != 0;
    }
    return high;
  }

  /** The slot that this one stands for under these bits; null if they allow none. */
  @Nullable OperandSlot pick(long lo, long hi) {
    return selector == null ? this : alternatives[selector.read(lo, hi)];
  }

  /** As {@link #pick}, for bits that are known to be legal. */
  OperandSlot picked(long lo, long hi) {
    return Objects.requireNonNull(pick(lo, hi));
  }

  /** Whether the operand that it takes depends on other bits. */
  boolean varies() {
    return selector != null;
  }

  int read(long lo, long hi, int tail) {
    return isFar ? field.read(hi, tail) : field.read(lo, hi);
  }

  @Override
  public int status(long lo, long hi, int tail) {
    OperandSlot slot = pick(lo, hi);
    if (slot == null) {
      return OperandCodec.ILLEGAL;
    }
    int status = slot.elements.length == 0 ? slot.codec.status(slot.read(lo, hi, tail)) : 0;
    for (OperandSlot element : slot.elements) {
      status |= element.status(lo, hi, tail);
    }
    return status;
  }

  @Override
  public long statusMask() {
    if (selector != null) {
      long mask = selector.maskHi == 0 ? selector.maskLo : -1;
      for (OperandSlot alternative : alternatives) {
        mask |= alternative == null ? 0 : alternative.statusMask();
      }
      return mask;
    }

    // A field that can only name a single vector register has no illegal value.
    boolean anyVector =
        (field.flip & ~field.stored & SourceCodec.VECTOR) != 0
            && codec instanceof SourceCodec source
            && source.alignment(RegisterFile.VGPR) * source.width() == 1
            && (codec.statusBits() & field.stored & SourceCodec.ACC) == 0;
    int bits = anyVector ? 0 : codec.statusBits() & field.stored;
    return isPlain && (bits == 0 || field.hi(bits) == 0) ? field.lo(bits) : -1;
  }

  /**
   * Reads its operand, and enters a plain one where the step of a {@link Glossary} route leads.
   *
   * <p>In one piece, with its assertions, this is too long for HotSpot to inline. Inlined, it would
   * make the iterator over operands too big to inline in its turn, and a third slower.
   */
  Operand decode(TableInstruction instruction, long route) {
    long lo = instruction.lo;
    Spelled spelled = known(lo);
    if (spelled != null) {
      assert spelled.operand.equals(codec.decode(field.read(lo, instruction.hi()), 0))
          : "the short way reads " + name + " of " + instruction + " as " + spelled.operand;
      Glossary.learn(instruction.form.glossary, route, lo, spelled);
      return spelled.operand;
    }
    if (isBareLiteral(lo)) {
      assert instruction.size > instruction.form.shape.size
          : name + " of " + instruction.form + " has no literal in " + instruction.size + " bytes";
      return ((SourceCodec) codec).literal(instruction.literal());
    }
    OperandSlot slot = isPlain ? this : picked(lo, instruction.hi());
    if (slot.elements.length == 0) {
      int value = slot.read(lo, instruction.hi(), instruction.tail());
      return slot.codec.decode(value, instruction.literal());
    }
    VectorRegister[] registers = new VectorRegister[slot.elements.length];
    for (int i = 0; i < registers.length; i++) {
      registers[i] = (VectorRegister) slot.elements[i].decode(instruction, 0);
    }
    return RegisterList.of(registers);
  }

  /** What the codec makes of the operand, if the field can hold that; else {@code REFUSED}. */
  long encode(Operand operand) {
    long encoded = codec.encode(operand);
    int value = (int) encoded & Integer.MAX_VALUE;
    if (encoded == OperandCodec.REFUSED || field.holds(value)) {
      return encoded;
    }
    boolean holds = ((value ^ field.flip) & ~field.stored & codec.significantBits(operand)) == 0;
    return holds ? encoded : OperandCodec.REFUSED;
  }

  /** What a picked slot takes, to follow "must be". */
  String describe() {
    if (elements.length > 0) {
      StringJoiner widths = new StringJoiner(", ");
      for (OperandSlot element : elements) {
        widths.add(Integer.toString(((SourceCodec) element.codec).width()));
      }
      return "a list of " + elements.length + " VGPR tuples, of " + widths + " registers";
    }
    if (field.stored == 0 && codec.status(field.flip) == 0) {
      return codec.decode(field.flip, 0).toString();
    }
    return codec.describe();
  }
}
