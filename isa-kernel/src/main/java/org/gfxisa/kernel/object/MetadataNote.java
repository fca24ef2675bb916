package org.gfxisa.kernel.object;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.msgpack.core.MessageBufferPacker;
import org.msgpack.core.MessageFormat;
import org.msgpack.core.MessagePack;
import org.msgpack.core.MessagePackException;
import org.msgpack.core.MessageUnpacker;
import org.msgpack.core.buffer.MessageBuffer;

/** A metadata tree as MessagePack, which is how a code object's note holds it. */
final class MetadataNote {
  /** The library's switch for doing without {@code sun.misc.Unsafe}. It reads this just once. */
  private static final String WITHOUT_UNSAFE = "msgpack.universal-buffer";

  static {
    // The JVM prints a warning at the first use of that class.
    if (System.getProperty(WITHOUT_UNSAFE) == null) {
      System.setProperty(WITHOUT_UNSAFE, "true");
      MessageBuffer.allocate(0);
      System.clearProperty(WITHOUT_UNSAFE);
    }
  }

  private MetadataNote() {}

  static @Nullable Object read(byte[] bytes) {
    try (MessageUnpacker in = MessagePack.newDefaultUnpacker(bytes)) {
      return unpack(in, bytes.length, 0);
    } catch (IOException | MessagePackException e) {
      throw new ObjectException("the metadata is cut or corrupt", e);
    }
  }

  static byte[] write(Map<String, Object> tree) {
    try (MessageBufferPacker out = MessagePack.newDefaultBufferPacker()) {
      pack(tree, out);
      return out.toByteArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void pack(@Nullable Object node, MessageBufferPacker out) throws IOException {
    if (node instanceof String text) {
      byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
      out.packRawStringHeader(bytes.length).writePayload(bytes);
    } else if (node instanceof Long number) {
      out.packLong(number);
    } else if (node instanceof Map<?, ?> map) {
      out.packMapHeader(map.size());
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        pack(entry.getKey(), out);
        pack(entry.getValue(), out);
      }
    } else if (node instanceof List<?> list) {
      out.packArrayHeader(list.size());
      for (Object item : list) {
        pack(item, out);
      }
    } else if (node instanceof Boolean truth) {
      out.packBoolean(truth);
    } else if (node instanceof BigInteger number) {
      out.packBigInteger(number);
    } else if (node instanceof Double number) {
      if (Math.abs(number) >= Float.MIN_NORMAL && Math.abs(number) <= Float.MAX_VALUE) {
        out.packFloat(number.floatValue());
      } else {
        out.packDouble(number);
      }
    } else {
      out.packNil();
    }
  }

  /** Reads one value. The library's own tree reader trusts sizes and has no limit on depth. */
  private static @Nullable Object unpack(MessageUnpacker in, int length, int depth)
      throws IOException {
    Metadata.checkDepth(depth);
    return switch (in.getNextFormat().getValueType()) {
      case MAP -> {
        Map<String, @Nullable Object> map = new HashMap<>();
        for (int left = in.unpackMapHeader(); left > 0; left--) {
          Object key = unpack(in, length, depth + 1);
          if (key instanceof Map || key instanceof List) {
            throw new ObjectException("the metadata has a map or a list as a key");
          }
          map.put(String.valueOf(key), unpack(in, length, depth + 1));
        }
        yield map;
      }
      case ARRAY -> {
        List<@Nullable Object> list = new ArrayList<>();
        for (int left = in.unpackArrayHeader(); left > 0; left--) {
          list.add(unpack(in, length, depth + 1));
        }
        yield list;
      }
      case STRING, BINARY -> {
        int size = in.unpackRawStringHeader();
        if (size > length) {
          throw new EOFException();
        }
        yield new String(in.readPayload(size), StandardCharsets.UTF_8);
      }
      case INTEGER ->
          in.getNextFormat() == MessageFormat.UINT64
              ? (Object) in.unpackBigInteger()
              : (Object) in.unpackLong();
      case FLOAT -> in.unpackDouble();
      case BOOLEAN -> in.unpackBoolean();
      default -> {
        in.unpackNil();
        yield null;
      }
    };
  }
}
