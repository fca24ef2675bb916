package org.gfxisa.verify;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Some methods are quick only on one side of the size up to which HotSpot inlines hot code. */
class InliningTest {
  private static final int MOST_INLINED = 325;

  @ParameterizedTest
  @CsvSource({
    "Recognizer,   recognize, true",
    "OperandSlot,  decode,    false",
    "Printer,      print,     false",
    "Printer,      printRest, false",
    "Parser,       read,      false",
    "Draft,        place,     false",
    "Placer,       place,     false",
    "Placer,       ask,       false"
  })
  void aMethodStaysOnItsSideOfTheLimit(String type, String method, boolean isInlined)
      throws IOException {
    int length = codeLength(type, method);

    assertEquals(isInlined, length <= MOST_INLINED, method + " has " + length + " bytes");
  }

  private static int codeLength(String type, String name) throws IOException {
    try (InputStream in =
        ClassLoader.getSystemResourceAsStream("org/gfxisa/core/" + type + ".class")) {
      return ClassFile.of().parse(in.readAllBytes()).methods().stream()
          .filter(method -> method.methodName().equalsString(name))
          .findFirst()
          .flatMap(method -> method.findAttribute(Attributes.code()))
          .orElseThrow()
          .codeLength();
    }
  }
}
