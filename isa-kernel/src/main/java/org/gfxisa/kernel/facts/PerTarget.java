package org.gfxisa.kernel.facts;

import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.gfxisa.Target;

/**
 * Something that is made once for each target and kept. Safe to share between threads. It takes a
 * subclass, since linking a lambda would slow the start.
 *
 * <p>It holds one value for each ID and wave size. {@link org.gfxisa.Targets} has only one target
 * for each, but a program may wrap them in any number of its own, and each then takes the place of
 * the last. Weak keys would free nothing, as the values refer to their targets.
 */
public abstract class PerTarget<V> {
  private final Map<Target, V> known = new ConcurrentHashMap<>();

  protected abstract V create(Target target);

  public final V get(Target target) {
    V value = known.get(target);
    return value != null ? value : keep(target, create(target));
  }

  private synchronized V keep(Target target, V value) {
    V earlier = known.get(target);
    if (earlier != null) {
      return earlier;
    }
    for (Iterator<Target> others = known.keySet().iterator(); others.hasNext(); ) {
      Target other = others.next();
      // A record's own equals would slow the start.
      if (other.waveSize() == target.waveSize()
          && other.id().toString().equals(target.id().toString())) {
        others.remove();
      }
    }
    known.put(target, value);
    return value;
  }
}
