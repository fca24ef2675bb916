package org.gfxisa.kernel.object;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gfxisa.kernel.source.Assembler;
import org.gfxisa.kernel.source.SourceFile;
import org.gfxisa.kernel.text.SymbolicText;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A name is text, whatever it has in it. */
class NamesTest {
  private static CodeObject build(String source) {
    return CodeObject.of(new Assembler(Samples.GFX942).build(SourceFile.of("k.s", source)));
  }

  private static void assertNames(String name, CodeObject object) {
    Map<String, Object> metadata = object.kernel(name).metadata();
    assertEquals(name, metadata.get(".name"));
    assertEquals(name, ((Map<?, ?>) ((List<?>) metadata.get(".args")).get(0)).get(".name"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a\"b",
        "it's",
        "ns::k<int, 3>",
        "a: b",
        "a\\n",
        "a;b // c /* d # e",
        "true",
        "0x10",
        "null",
        " a ",
        "- a",
        "a\tb\r\nc",
        "\u044f\u0434\u0440\u043e \ud83d\ude80",
        "[a]",
        "v0",
        "&a *b !c %d"
      })
  void comesThroughMetadataAndSourceText(String name) {
    Map<String, ?> argument =
        Map.of(".name", name, ".size", 4, ".offset", 0, ".value_kind", "by_value");
    Kernel sample = Samples.linked().kernel("k");
    byte[] code = Samples.GFX942.encode(List.of(Samples.GFX942.parse("s_endpgm")));
    CodeObject written =
        CodeObject.of(
            new CodeObjectWriter(Samples.GFX942)
                .add(name, code, sample.descriptor(), Map.of(".args", List.of(argument)))
                .toBytes());
    String quoted = SymbolicText.name(name);

    assertNames(name, written);
    assertNames(
        name, build(Samples.source(written) + ".text\n.size " + quoted + ", . - " + quoted));
  }

  @Test
  void isReadAsClangWritesIt() {
    String source =
        Samples.SOURCE
            .replace("\nk:", "\n\"k<'a', 3>\":\nk:")
            .replace(".amdhsa_kernel k", ".amdhsa_kernel k<'a', 3>")
            .replace(".name: k, .symbol: k.kd", ".name: '/* ''; */', .symbol: 'k<''a'', 3>.kd'");
    assertEquals("/* '; */", build(source).kernel("k<'a', 3>").metadata().get(".name"));
  }

  @Test
  void aKeyMayBeOfAnyLength() {
    Map<String, Object> tree = new HashMap<>(Samples.linked().metadata().asMap());
    tree.put("k".repeat(1023), 1);
    tree.put("k".repeat(1024), List.of(Map.of("l".repeat(2000), List.of(1), "m", 2)));
    assertEquals(Metadata.of(tree), Metadata.fromYaml(Metadata.of(tree).toYaml()));
  }
}
