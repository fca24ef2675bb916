package org.gfxisa.kernel.object;

import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.zip.InflaterInputStream;
import org.gfxisa.kernel.elf.Elf;
import org.gfxisa.kernel.elf.ElfFile;

/**
 * The zlib or zstd data of a bundle.
 *
 * @param size the length that it should unpack to
 * @param hash the first half of the MD5 sum that it should then have
 */
record CompressedBundle(ByteBuffer bytes, boolean isZstd, long size, long hash) {
  byte[] unpack() {
    if (size < 0 || size > Integer.MAX_VALUE - 8) {
      throw new ObjectException(
          "a bundle unpacks to " + Long.toUnsignedString(size) + " bytes; the limit is 2 GiB");
    }
    byte[] content;
    try {
      content = isZstd ? Zstd.unpack(Elf.copy(bytes), (int) size) : inflate();
    } catch (IOException | RuntimeException e) {
      throw new ObjectException("a compressed bundle cannot be unpacked: " + e.getMessage(), e);
    }
    try {
      if (content.length != size
          || Elf.wrap(MessageDigest.getInstance("MD5").digest(content)).getLong() != hash) {
        throw ElfFile.corrupt("a compressed bundle does not match its size and checksum");
      }
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
    return content;
  }

  /** Reading from a stream takes memory as data arrives, so a false size costs nothing. */
  private byte[] inflate() throws IOException {
    try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(Elf.copy(bytes)))) {
      return in.readNBytes((int) size);
    }
  }

  /** A class of its own, so that the library loads only when a bundle needs it. */
  private static final class Zstd {
    private static final int ONE_SEGMENT = 0x20;
    private static final int LONG_SIZE = 0xc0;
    private static final int LARGEST_BLOCK = 1 << 17;
    private static final int BLOCK_HEADER = 3;

    /**
     * The library refuses a window of more than 8 MiB, which clang uses, and the padding after the
     * first version's frame. So the blocks go into a new frame, whose window is the whole output.
     */
    static byte[] unpack(byte[] bytes, int size) throws IOException {
      int flags = bytes.length > 4 ? bytes[4] & 0xff : 0;
      boolean oneSegment = (flags & ONE_SEGMENT) != 0;
      int sizeField = flags >> 6 == 0 && !oneSegment ? 0 : 1 << (flags >> 6);
      int start = 5 + (oneSegment ? 0 : 1) + ((1 << (flags & 3)) >> 1) + sizeField;
      int end = start;
      long most = 0;
      for (int block = 0; (block & 1) == 0; ) {
        if (end < 0 || end > bytes.length - BLOCK_HEADER) {
          throw new EOFException("it is cut off");
        }
        block = (bytes[end] & 0xff) | (bytes[end + 1] & 0xff) << 8 | (bytes[end + 2] & 0xff) << 16;
        boolean repeatsOneByte = (block & 6) == 2;
        end += BLOCK_HEADER + (repeatsOneByte ? 1 : block >> 3);
        most += (block & 4) == 0 ? Math.min(block >> 3, LARGEST_BLOCK) : LARGEST_BLOCK;
      }
      if (end < 0 || end > bytes.length || size > most) {
        throw new EOFException("it is too short for " + size + " bytes");
      }
      byte[] frame = new byte[5 + Long.BYTES + end - start];
      Elf.wrap(frame)
          .put(bytes, 0, 4)
          .put((byte) (LONG_SIZE | ONE_SEGMENT))
          .putLong(size)
          .put(bytes, start, end - start);
      byte[] content = new byte[size];
      new ZstdDecompressor().decompress(frame, 0, frame.length, content, 0, size);
      return content;
    }
  }
}
