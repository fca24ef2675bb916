package org.gfxisa.bench.stress;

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
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.zip.DeflaterOutputStream;
import org.gfxisa.kernel.object.CodeObject;
import org.gfxisa.kernel.source.Assembler;
import org.gfxisa.kernel.source.SourceFile;

/** {@code Seeds FOLDER SOURCE...} makes the first inputs of the fuzzers for files. */
public final class Seeds {
  private static final int MACHINE_OFFSET = 18;
  private static final byte X86_64 = 62;

  private Seeds() {}

  public static void main(String[] arguments) throws IOException, NoSuchAlgorithmException {
    Path folder = Path.of(arguments[0]);
    for (String file : List.of(arguments).subList(1, arguments.length)) {
      byte[] text = Files.readAllBytes(Path.of(file));
      Assembler assembler = new Assembler();
      byte[] linked = assembler.build(FuzzTargets.file(text));
      CodeObject object = CodeObject.of(linked);
      byte[] dump =
          HexFormat.ofDelimiter(",")
              .withPrefix("0x")
              .formatHex(object.target().encode(object.kernels().get(0).instructions()))
              .getBytes(StandardCharsets.UTF_8);
      for (int action = 0; action < 8; action++) {
        byte[] input = action < 2 ? dump : text;
        save(
            folder,
            "Source",
            bytes(buffer(input.length + 1).put((byte) (action << 3 | 7)).put(input)));
      }
      save(folder, "Object", linked);
      save(folder, "Object", assembler.assemble(FuzzTargets.file(text)));
      save(folder, "Object", object.metadata().toMessagePack());
      byte[] bundle = bundle(object);
      for (byte[] each :
          List.of(
              bundle,
              compress(bundle, 1, true),
              compress(bundle, 2, false),
              compress(bundle, 3, true))) {
        save(folder, "Bundle", each);
        save(folder, "Bundle", host(each));
      }
    }
  }

  private static void save(Path folder, String fuzzer, byte[] input) throws IOException {
    Files.write(
        Files.createDirectories(folder.resolve(fuzzer)).resolve("seed" + Arrays.hashCode(input)),
        input);
  }

  private static ByteBuffer buffer(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static byte[] bundle(CodeObject object) {
    byte[] content = object.toBytes();
    byte[] id =
        ("hipv4-amdgcn-amd-amdhsa--" + object.target().id()).getBytes(StandardCharsets.UTF_8);
    int start = 56 + id.length;
    ByteBuffer out =
        buffer(start + content.length)
            .put("__CLANG_OFFLOAD_BUNDLE__".getBytes(StandardCharsets.UTF_8));
    return bytes(
        out.putLong(1)
            .putLong(start)
            .putLong(content.length)
            .putLong(id.length)
            .put(id)
            .put(content));
  }

  private static byte[] compress(byte[] bundle, int version, boolean zstd)
      throws IOException, NoSuchAlgorithmException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out =
        zstd ? new ZstdOutputStream(packed) : new DeflaterOutputStream(packed)) {
      out.write(bundle);
    }
    ByteBuffer out =
        buffer((version == 3 ? 32 : 16 + 4 * version) + packed.size())
            .put("CCOB".getBytes(StandardCharsets.UTF_8));
    out.putShort((short) version).putShort((short) (zstd ? 1 : 0));
    switch (version) {
      case 1 -> out.putInt(bundle.length);
      case 2 -> out.putInt(out.capacity()).putInt(bundle.length);
      default -> out.putLong(out.capacity()).putLong(bundle.length);
    }
    return bytes(
        out.put(MessageDigest.getInstance("MD5").digest(bundle), 0, 8).put(packed.toByteArray()));
  }

  private static byte[] bytes(ByteBuffer full) {
    byte[] bytes = new byte[full.capacity()];
    full.get(0, bytes);
    return bytes;
  }

  private static byte[] host(byte[] bundle) {
    byte[] file =
        new Assembler(FuzzTargets.ALL.get(0))
            .includes((name, from) -> Optional.of(FuzzTargets.file(bundle)))
            .assemble(SourceFile.of("host.s", ".section .hip_fatbin\n.incbin \"bundle\""));
    file[MACHINE_OFFSET] = X86_64;
    return file;
  }
}
