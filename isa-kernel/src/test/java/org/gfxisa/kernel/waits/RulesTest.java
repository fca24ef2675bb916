package org.gfxisa.kernel.waits;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.gfxisa.Target;
import org.gfxisa.Targets;
import org.gfxisa.kernel.flow.Code;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class RulesTest {
  private record Case(String target, String rule, String fix, String code) {}

  private static List<Case> cases() throws IOException {
    List<Case> cases = new ArrayList<>();
    try (InputStream in = RulesTest.class.getResourceAsStream("cases.txt")) {
      for (String line : new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().toList()) {
        if (!line.isEmpty() && !line.startsWith("#")) {
          String[] cells = line.split(" *\\| *", -1);
          for (String target : cells[0].split(" ", -1)) {
            cases.add(new Case(target, cells[1], cells[2], cells[3]));
          }
        }
      }
    }
    return cases;
  }

  @TestFactory
  Stream<DynamicTest> eachSequenceGetsItsFindingAndItsFix() throws IOException {
    return cases().stream()
        .map(each -> DynamicTest.dynamicTest(each.toString(), () -> verify(each)));
  }

  private static void verify(Case each) {
    String[] name = each.target().split("/", -1);
    Target target = Targets.get(name[0]);
    target = name.length > 1 ? target.withWaveSize(Integer.parseInt(name[1])) : target;
    Code code = Code.ofKernel(target, Snippets.parse(target, each.code()));
    List<Finding> findings = Waits.check(code);
    List<String> expected =
        each.rule().equals("-")
            ? List.of()
            : List.of((code.size() - 1) + " " + each.rule() + " " + each.fix());
    assertEquals(
        expected,
        findings.stream()
            .map(found ->
                found.at().index() + " " + found.rule() + " " + Snippets.print(found.fix()))
            .toList(),
        each.toString());
    assertEquals(List.of(), Waits.check(Waits.fix(code).toCode()), each.toString());
    if (Waits.rules(target).contains(each.rule())) {
      assertTrue(
          Waits.check(code, RuleSet.STANDARD.without(each.rule())).stream()
              .noneMatch(found -> found.rule().equals(each.rule())));
    }
  }

  @Test
  void everyRuleOfEveryTargetHasACase() throws IOException {
    Set<String> untested = new TreeSet<>();
    for (String name : Targets.names()) {
      Target target = Targets.get(name);
      for (int lanes : target.waveSizes()) {
        untested.addAll(Waits.rules(target.withWaveSize(lanes)));
      }
    }
    untested.remove("branch-offset"); // It is about the first instruction; see BranchPaddingTest.
    cases().forEach(each -> untested.remove(each.rule()));
    assertEquals(Set.of(), untested);
  }
}
