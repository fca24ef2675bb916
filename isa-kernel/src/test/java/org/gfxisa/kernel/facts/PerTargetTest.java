package org.gfxisa.kernel.facts;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;

import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.gfxisa.Target;
import org.gfxisa.Targets;
import org.junit.jupiter.api.Test;

class PerTargetTest {
  private final List<Target> made = new ArrayList<>();
  private final PerTarget<Object> values =
      new PerTarget<>() {
        @Override
        protected Object create(Target target) {
          made.add(target);
          return new Object();
        }
      };

  @Test
  void askingForATargetAgainMakesNothingNew() {
    for (int round = 0; round < 3; round++) {
      values.get(Targets.get("gfx942"));
      values.get(Targets.get("GFX942:xnack-"));
      values.get(Targets.get("gfx1100"));
      values.get(Targets.get("gfx1100").withWaveSize(64));
      values.get(Targets.get("gfx1100").withWaveSize(64).withWaveSize(32));
    }
    assertEquals(4, made.size());
  }

  @Test
  void aProgramsOwnTargetsDoNotPileUp() {
    Object unrelated = values.get(Targets.get("gfx1100"));
    Target first = wrap(Targets.get("gfx942"));
    Object value = values.get(first);
    assertSame(value, values.get(first));

    assertNotSame(value, values.get(wrap(Targets.get("gfx942"))));
    assertNotSame(value, values.get(first));
    assertSame(unrelated, values.get(Targets.get("gfx1100")));
  }

  @SuppressWarnings("ReferenceEquality") // A wrapper is equal only to itself.
  private static Target wrap(Target target) {
    return (Target)
        Proxy.newProxyInstance(
            Target.class.getClassLoader(),
            new Class<?>[] {Target.class},
            (proxy, method, arguments) ->
                method.getName().equals("equals")
                    ? proxy == arguments[0]
                    : method.invoke(target, arguments));
  }
}
