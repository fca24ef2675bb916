package org.gfxisa.usage;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.gfxisa.Cursor;
import org.gfxisa.Instruction;
import org.gfxisa.Target;
import org.gfxisa.Targets;
import org.gfxisa.testkit.FreshLibrary;
import org.junit.jupiter.api.RepeatedTest;

/** Tables, names and shared operands all fill in on first use, so threads race there. */
class ThreadsTest {
  private static final int THREADS = 8;
  private static final List<String> NAMES = List.of("gfx942", "gfx1100");

  /** Has all threads start on each target together, in a library that has loaded nothing. */
  public static final class Race implements Callable<List<List<String>>> {
    @Override
    public List<List<String>> call() throws InterruptedException, ExecutionException {
      ExecutorService pool = Executors.newFixedThreadPool(THREADS);
      try {
        CyclicBarrier start = new CyclicBarrier(THREADS);
        Set<Object> targets = ConcurrentHashMap.newKeySet();
        Set<Object> forms = ConcurrentHashMap.newKeySet();
        Callable<List<String>> work =
            () -> {
              start.await();
              return work(targets, forms);
            };
        List<List<String>> results = new ArrayList<>();
        for (Future<List<String>> result : pool.invokeAll(Collections.nCopies(THREADS, work))) {
          results.add(result.get());
        }
        assertEquals(NAMES.size(), targets.size());
        for (String name : NAMES) {
          Targets.get(name).forms().forEach(forms::remove);
        }
        assertEquals(Set.of(), forms, "forms that were made twice");
        return results;
      } finally {
        pool.shutdownNow();
      }
    }
  }

  @RepeatedTest(3)
  void threadsThatFirstTouchATargetTogetherGetWhatOneDoes() throws Exception {
    List<String> alone = work(new HashSet<>(), new HashSet<>());

    assertTrue(alone.size() > 2000, "only " + alone.size());
    assertEquals(Collections.nCopies(THREADS, alone), FreshLibrary.run(Race.class, entry -> true));
  }

  private static List<String> work(Set<Object> targets, Set<Object> forms) {
    // Enough that the tables build their screens while the threads are at work.
    byte[] code = new byte[1 << 15];
    new Random(1).nextBytes(code);
    List<String> results = new ArrayList<>();
    for (String name : NAMES) {
      Target target = Targets.get(name);
      targets.add(target);
      for (Cursor at = target.decoder().cursor(code); at.next(); ) {
        if (at.isKnown() && at.instruction().violation().isEmpty()) {
          Instruction parsed = target.parse(at.instruction().toString());
          Collections.addAll(forms, at.form(), parsed.form());
          results.add(parsed + " " + parsed.operands() + parsed.effects() + parsed.word(0));
        }
      }
    }
    return results;
  }
}
