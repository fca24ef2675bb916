package org.gfxisa.kernel.object;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.gfxisa.kernel.elf.Elf;
import org.gfxisa.kernel.elf.ElfFile;
import org.gfxisa.kernel.elf.Region;
import org.gfxisa.kernel.elf.SectionHeader;
import org.jspecify.annotations.Nullable;

/**
 * A clang offload bundle: the code objects of one source file, for several targets.
 *
 * <pre>{@code
 * for (Bundle bundle : Bundle.read(Path.of("librocsparse.so"))) {
 *   for (Bundle.Entry entry : bundle.entries()) {
 *     if (entry.targetId().startsWith("gfx90a")) use(entry.codeObject());
 *   }
 * }
 * }</pre>
 */
public final class Bundle {
  private static final byte[] PLAIN = "__CLANG_OFFLOAD_BUNDLE__".getBytes(StandardCharsets.UTF_8);
  private static final byte[] COMPRESSED = "CCOB".getBytes(StandardCharsets.UTF_8);
  private static final String HEADER = "a bundle's header";

  /** One code object of a bundle. */
  public static final class Entry {
    private final String id;
    private final ByteBuffer bytes;

    private Entry(String id, ByteBuffer bytes) {
      this.id = id;
      this.bytes = bytes;
    }

    /**
     * Such as {@code hipv4-amdgcn-amd-amdhsa--gfx90a:xnack-}; empty for a file that is no bundle.
     */
    public String id() {
      return id;
    }

    /** The end of the ID, such as {@code gfx90a:xnack-}. That target need not be installed. */
    public String targetId() {
      return id.substring(id.indexOf("-gfx") + 1);
    }

    /** The content, read-only. It may be LLVM bitcode, which {@link #codeObject()} refuses. */
    public ByteBuffer bytes() {
      return bytes.asReadOnlyBuffer();
    }

    /** Opens the content in place. */
    public CodeObject codeObject() {
      return CodeObject.of(bytes);
    }
  }

  private final List<Entry> entries;
  private final @Nullable CompressedBundle packed;

  private Bundle(List<Entry> entries, @Nullable CompressedBundle packed) {
    this.entries = entries;
    this.packed = packed;
  }

  /**
   * Maps a file of any size and finds its bundles: it may be a bundle, or a host program, library
   * or object with a {@code .hip_fatbin} section. A lone code object counts as a bundle of one.
   *
   * @throws ObjectException if it is none of these, or is corrupt
   */
  public static List<Bundle> read(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      return find(Region.of(channel));
    }
  }

  /** As {@link #read}, for the bytes from a buffer's position to its limit. */
  public static List<Bundle> of(ByteBuffer bytes) {
    return find(Region.of(bytes));
  }

  /** Whether a file that starts with these bytes is for {@link #read}, and not source text. */
  public static boolean isBinary(ByteBuffer start) {
    Region region = Region.of(start);
    return ElfFile.isElf(region) || region.has(0, PLAIN) || region.has(0, COMPRESSED);
  }

  private static List<Bundle> find(Region file) {
    if (file.has(0, PLAIN) || file.has(0, COMPRESSED)) {
      return sequence(file, 0, file.size());
    }
    if (!ElfFile.isElf(file)) {
      throw new ObjectException("this is not a code object, an offload bundle or a host library");
    }
    ElfFile elf = new ElfFile(file);
    if (elf.machine() == Elf.EM_AMDGPU) {
      return List.of(
          new Bundle(List.of(new Entry("", file.part(0, file.size(), "a code object"))), null));
    }
    for (SectionHeader section : elf.sections()) {
      if (section.name().equals(".hip_fatbin") && section.hasContent()) {
        return sequence(file, section.offset(), section.offset() + section.size());
      }
    }
    throw new ObjectException(
        "this ELF file is not for an AMD GPU, and has no .hip_fatbin section with content");
  }

  /** Reads bundles that follow each other, with zeros between them. */
  private static List<Bundle> sequence(Region file, long start, long end) {
    List<Bundle> bundles = new ArrayList<>();
    for (long at = start; at < end; at = skipZeros(file, at, end)) {
      if (file.has(at, PLAIN)) {
        List<Entry> entries = new ArrayList<>();
        at = plain(file, at, entries);
        bundles.add(new Bundle(Collections.unmodifiableList(entries), null));
      } else if (file.has(at, COMPRESSED)) {
        at = compressed(file, at, end, bundles);
      } else {
        throw ElfFile.corrupt("no bundle starts at offset " + at);
      }
    }
    return Collections.unmodifiableList(bundles);
  }

  private static long skipZeros(Region file, long from, long end) {
    long at = from;
    while (at < end) {
      for (ByteBuffer page = file.part(at, Math.min(end - at, Elf.PAGE), HEADER);
          page.hasRemaining();
          at++) {
        if (page.get() != 0) {
          return at;
        }
      }
    }
    return at;
  }

  /** Reads the entries for GPUs and returns the offset after the bundle. */
  private static long plain(Region file, long start, List<Entry> entries) {
    long at = start + PLAIN.length + 8;
    long end = at;
    long content = 0;
    for (long left = file.part(at - 8, 8, HEADER).getLong(); left != 0; left--) {
      ByteBuffer head = file.part(at, 24, HEADER);
      String id =
          StandardCharsets.UTF_8.decode(file.part(at + 24, head.getLong(16), HEADER)).toString();
      at += 24 + head.getLong(16);
      long offset = head.getLong(0) < 0 ? head.getLong(0) : start + head.getLong(0);
      ByteBuffer bytes = file.part(offset, head.getLong(8), "an entry of a bundle");
      end = Math.max(Math.max(end, at), offset + bytes.limit());
      // Entries that share bytes would make the work grow with the square of the file's size.
      content += bytes.limit();
      if (content > end - start) {
        throw ElfFile.corrupt("the entries of a bundle overlap");
      }
      if (id.contains("-amdgcn-") && bytes.hasRemaining()) {
        entries.add(new Entry(id, bytes));
      }
    }
    return end;
  }

  /** Adds a compressed bundle and returns the offset after it. */
  private static long compressed(Region file, long start, long end, List<Bundle> bundles) {
    ByteBuffer kind = file.part(start + COMPRESSED.length, 4, HEADER);
    int version = kind.getChar();
    int method = kind.getChar();
    if (version < 1 || version > 3 || method > 1) {
      throw new ObjectException(
          "a bundle has the unknown version " + version + " or compression " + method);
    }
    int length = version == 1 ? 20 : version == 2 ? 24 : 32;
    ByteBuffer head = file.part(start, length, HEADER).position(8);
    long total = version == 1 ? nextCompressed(file, start, end) - start : size(head, version);
    ByteBuffer bytes = file.part(start + length, total - length, "a compressed bundle");
    bundles.add(
        new Bundle(
            List.of(),
            new CompressedBundle(bytes, method == 1, size(head, version), head.getLong())));
    return start + total;
  }

  private static long size(ByteBuffer head, int version) {
    return version == 3 ? head.getLong() : head.getInt() & 0xffffffffL;
  }

  /**
   * The first version does not say where it ends, but a linker starts each bundle on a new page.
   */
  private static long nextCompressed(Region file, long start, long end) {
    long at = start + Elf.PAGE;
    while (at < end && !file.has(at, COMPRESSED) && !file.has(at, PLAIN)) {
      at += Elf.PAGE;
    }
    return Math.min(at, end);
  }

  /**
   * The entries for AMD GPUs. A compressed bundle is unpacked anew, onto the heap, by each call.
   */
  public List<Entry> entries() {
    if (packed == null) {
      return entries;
    }
    Region unpacked = Region.of(ByteBuffer.wrap(packed.unpack()));
    if (!unpacked.has(0, PLAIN)) {
      throw ElfFile.corrupt("a compressed bundle holds no bundle");
    }
    List<Entry> found = new ArrayList<>();
    plain(unpacked, 0, found);
    return Collections.unmodifiableList(found);
  }
}
