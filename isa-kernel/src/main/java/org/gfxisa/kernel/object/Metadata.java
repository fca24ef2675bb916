package org.gfxisa.kernel.object;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a code object tells the runtime about its kernels: an immutable tree of maps with string
 * keys, lists, strings, {@code Long}s, {@code Double}s, {@code Boolean}s and nulls. An integer from
 * 2<sup>63</sup> on is a {@code BigInteger}. Maps and lists nest up to 100 deep.
 */
public final class Metadata {
  /** The deepest nesting of maps and lists. */
  static final int MAX_DEPTH = 100;

  static final String KERNELS = "amdhsa.kernels";

  private final Map<String, Object> tree;

  private Metadata(Map<String, Object> tree) {
    this.tree = tree;
  }

  /**
   * Copies a tree. Any of Java's integer and float classes may be in it.
   *
   * @throws ObjectException if something else is
   */
  public static Metadata of(Map<String, ?> tree) {
    return ofRoot(tree);
  }

  /**
   * Reads the text of an {@code .amdgpu_metadata} block, giving scalars their types as LLVM does.
   *
   * @throws MetadataException if it is not YAML, or lacks what a runtime needs
   */
  public static Metadata fromYaml(String text) {
    return ofRoot(YamlReader.read(text));
  }

  /**
   * Reads the content of a metadata note.
   *
   * @throws ObjectException if it is corrupt
   */
  public static Metadata fromMessagePack(byte[] bytes) {
    return ofRoot(MetadataNote.read(bytes));
  }

  private static Metadata ofRoot(@Nullable Object root) {
    if (!(root instanceof Map)) {
      throw new ObjectException("the metadata is not a map");
    }
    return new Metadata(asMap(freeze(root, 0)));
  }

  /** The whole tree, with the keys of each map in order. */
  public Map<String, Object> asMap() {
    return tree;
  }

  /** The entries of {@code amdhsa.kernels}. */
  public List<Map<String, Object>> kernels() {
    List<Map<String, Object>> kernels = new ArrayList<>();
    if (tree.get(KERNELS) instanceof List<?> entries) {
      for (Object entry : entries) {
        kernels.add(asMap(entry));
      }
    }
    return Collections.unmodifiableList(kernels);
  }

  /** This metadata with other entries in {@code amdhsa.kernels}. */
  Metadata withKernels(List<? extends Map<String, ?>> kernels) {
    Map<String, Object> changed = new HashMap<>(tree);
    changed.put(KERNELS, kernels);
    return of(changed);
  }

  @SuppressWarnings("unchecked") // freeze() makes only maps of this type.
  private static Map<String, Object> asMap(@Nullable Object node) {
    return node instanceof Map ? (Map<String, Object>) node : Map.of();
  }

  /** The content of a metadata note, with the bytes that LLVM would give it. */
  public byte[] toMessagePack() {
    return MetadataNote.write(tree);
  }

  /** Text that {@link #fromYaml} and LLVM read back as the same tree. */
  public String toYaml() {
    return YamlWriter.write(tree);
  }

  private static @Nullable Object freeze(@Nullable Object node, int depth) {
    checkDepth(depth);
    if (node instanceof Map<?, ?> map) {
      Map<String, @Nullable Object> copy = new TreeMap<>();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        copy.put(String.valueOf(entry.getKey()), freeze(entry.getValue(), depth + 1));
      }
      return Collections.unmodifiableMap(copy);
    }
    if (node instanceof List<?> list) {
      List<@Nullable Object> copy = new ArrayList<>(list.size());
      for (Object item : list) {
        copy.add(freeze(item, depth + 1));
      }
      return Collections.unmodifiableList(copy);
    }
    if (node instanceof Float number) {
      return number.doubleValue();
    }
    if (node instanceof Integer || node instanceof Short || node instanceof Byte) {
      return ((Number) node).longValue();
    }
    if (node == null
        || node instanceof String
        || node instanceof Long
        || node instanceof Boolean
        || node instanceof Double
        || (node instanceof BigInteger big && big.signum() >= 0 && big.bitLength() <= 64)) {
      return node instanceof BigInteger big && big.bitLength() < 64
          ? (Object) big.longValue()
          : node;
    }
    throw new ObjectException("metadata cannot hold a " + node.getClass().getName());
  }

  static void checkDepth(int depth) {
    if (depth > MAX_DEPTH) {
      throw new ObjectException("the metadata is nested more than " + MAX_DEPTH + " deep");
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Metadata that && tree.equals(that.tree);
  }

  @Override
  public int hashCode() {
    return tree.hashCode();
  }

  @Override
  public String toString() {
    return toYaml();
  }
}
