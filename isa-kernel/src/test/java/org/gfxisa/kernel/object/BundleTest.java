package org.gfxisa.kernel.object;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.airlift.compress.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.zip.DeflaterOutputStream;
import org.gfxisa.kernel.elf.Elf;
import org.gfxisa.kernel.elf.ElfWriter;
import org.gfxisa.kernel.elf.Section;
import org.gfxisa.kernel.elf.Unit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BundleTest {
  private static final String ID = "hipv4-amdgcn-amd-amdhsa--gfx942:xnack-";

  private static ByteBuffer buffer(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static byte[] plain() {
    byte[] object = Samples.linked().toBytes();
    byte[] bytes = new byte[256 + object.length];
    ByteBuffer out =
        Elf.wrap(bytes).put("__CLANG_OFFLOAD_BUNDLE__".getBytes(StandardCharsets.UTF_8)).putLong(2);
    for (String id : List.of("host-x86_64-unknown-linux", ID)) {
      out.putLong(256)
          .putLong(id.equals(ID) ? object.length : 0)
          .putLong(id.length())
          .put(id.getBytes(StandardCharsets.UTF_8));
    }
    out.put(256, object);
    return bytes;
  }

  private static ByteBuffer compressed(int version, boolean zstd)
      throws IOException, NoSuchAlgorithmException {
    byte[] plain = plain();
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out =
        zstd ? new ZstdOutputStream(packed) : new DeflaterOutputStream(packed)) {
      out.write(plain);
    }
    ByteBuffer out =
        buffer(8192)
            .put("CCOB".getBytes(StandardCharsets.UTF_8))
            .putShort((short) version)
            .putShort((short) (zstd ? 1 : 0));
    switch (version) {
      case 1 -> out.putInt(plain.length);
      case 2 -> out.putInt(24 + packed.size()).putInt(plain.length);
      default -> out.putLong(32L + packed.size()).putLong(plain.length);
    }
    return out.put(MessageDigest.getInstance("MD5").digest(plain), 0, 8)
        .put(packed.toByteArray())
        .clear();
  }

  @ParameterizedTest
  @CsvSource({"1, false", "1, true", "2, true", "3, false", "3, true"})
  void readsTheBundlesOfAHostLibrary(int version, boolean zstd, @TempDir Path folder)
      throws Exception {
    Section fat = new Section(".hip_fatbin", Elf.SHT_PROGBITS, Elf.SHF_ALLOC);
    fat.append(Elf.copy(compressed(version, zstd)));
    fat.append(plain());
    Unit unit = new Unit(0, 0, 0);
    unit.sections.add(fat);
    byte[] host = ElfWriter.relocatable(unit);
    host[18] = 62;
    List<Bundle> bundles = Bundle.read(Files.write(folder.resolve("host.o"), host));
    assertEquals(2, bundles.size());
    for (Bundle bundle : bundles) {
      assertEquals(
          List.of("gfx942:xnack-"), bundle.entries().stream().map(Bundle.Entry::targetId).toList());
      assertEquals("[k]", bundle.entries().get(0).codeObject().kernels().toString());
    }
  }

  @Test
  void refusesFalseSizesAndDamage() throws Exception {
    for (ByteBuffer bad :
        List.of(
            Elf.wrap(plain()).putLong(24, Long.MAX_VALUE),
            Elf.wrap(plain()).limit(300),
            compressed(3, true).putLong(16, 2_000_000_000),
            compressed(3, true).putLong(8, -1),
            compressed(2, true).putInt(60, 0x12345678))) {
      assertThrows(ObjectException.class, () -> Bundle.of(bad).get(0).entries());
    }
  }

  @Test
  void readsAZstdFrameWithALargeWindow() throws Exception {
    byte[] plain = plain();
    ByteBuffer bundle = compressed(3, true).position(36);
    // A window of 128 MiB, then one block that repeats nothing and one that is compressed and
    // empty.
    bundle
        .put((byte) 0)
        .put((byte) (17 << 3))
        .putShort((short) (plain.length << 3))
        .put((byte) (plain.length >> 13))
        .put(plain);
    bundle.put(new byte[] {3 << 3 | 5, 0, 0, 1, 0, 0});
    bundle.putLong(8, bundle.position()).flip();
    assertEquals(ID, Bundle.of(bundle).get(0).entries().get(0).id());
  }

  @Test
  void refusesEntriesThatShareBytes() {
    ByteBuffer twice = Elf.wrap(plain());
    twice.putLong(40, twice.limit() - 256);
    assertTrue(
        assertThrows(ObjectException.class, () -> Bundle.of(twice))
            .getMessage()
            .contains("overlap"));
  }
}
