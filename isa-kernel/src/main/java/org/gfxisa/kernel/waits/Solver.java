package org.gfxisa.kernel.waits;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.gfxisa.kernel.flow.Block;
import org.jspecify.annotations.Nullable;

/**
 * Carries one kind of state along every path, and decides what goes before each instruction.
 *
 * <p>Blocks are taken in the order of the code. A {@linkplain Graph region} is settled before
 * anything after it is looked at, so the work for a loop does not grow with the code around it.
 */
final class Solver<S extends State<S>> {
  /**
   * Proving that a wait in a loop is spare takes a pass over its region. A region gets as many
   * passes as fit in this many steps; a wait left untried stays, safely.
   */
  private static final int SPARE_STEPS = 1 << 16;

  private final Graph graph;
  private final S idle;
  private final Remedies remedies;

  /** By block, what reaches it from before its region. */
  private final @Nullable S[] entering;

  /**
   * In the region in hand: whether a block left less unfinished when it was walked again. What it
   * left at first then lingers in other states, and may have asked for more than is needed now.
   */
  private boolean lingers;

  private boolean unsafe;

  /** States that nothing holds. Using them again spares the collector most of its work. */
  private final List<S> spares = new ArrayList<>();

  /** By step, a remedy that is more than its own instruction needs, and what that does need. */
  private final Map<Integer, @Nullable Remedy> suspects = new LinkedHashMap<>();

  private Solver(Graph graph, S idle) {
    this.graph = graph;
    this.idle = idle;
    remedies = new Remedies(graph.starts[graph.size]);
    entering = states(graph.size);
  }

  /** For each step of the code, what must go before it, given a state with nothing unfinished. */
  static <S extends State<S>> Remedies solve(Graph graph, S idle) {
    return new Solver<>(graph, idle).solve();
  }

  @SuppressWarnings("unchecked") // The array is only ever seen as one of S, whose erasure this is.
  private @Nullable S[] states(int count) {
    return (S[]) new State<?>[count];
  }

  private S copy(S state) {
    return spares.isEmpty() ? state.copy() : spares.removeLast().become(state);
  }

  private void release(@Nullable S state) {
    if (state != null) {
      spares.add(state);
    }
  }

  private Remedies solve() {
    for (int i = graph.functions.nextSetBit(0); i >= 0; i = graph.functions.nextSetBit(i + 1)) {
      S state = idle.copy();
      state.enterFunction();
      entering[i] = state;
    }
    for (int block = 0; block < graph.size; block = Math.max(block + 1, graph.regionEnds[block])) {
      if (graph.regionEnds[block] > 0) {
        settle(block, graph.regionEnds[block]);
      } else if (!graph.data.get(block)) {
        S state = entering[block];
        state = state == null ? copy(idle) : state;
        entering[block] = null;
        decide(block, state, false);
        leave(block, state, block + 1);
      }
    }
    return remedies;
  }

  private void settle(int first, int end) {
    lingers = false;
    @Nullable S[] leaving = iterate(first, end, true);
    if (lingers && graph.starts[end] - graph.starts[first] <= SPARE_STEPS) {
      leaving = prune(first, end);
    }
    for (int i = first; i < end; i++) {
      S state = leaving[i - first];
      if (state != null) {
        leave(i, state, end);
      }
      release(entering[i]);
      entering[i] = null;
    }
  }

  private @Nullable S[] prune(int first, int end) {
    @Nullable S[] leaving = iterate(first, end, false);
    if (suspects.isEmpty()) {
      return leaving;
    }
    int trials = SPARE_STEPS / (graph.starts[end] - graph.starts[first]);
    Map<Integer, @Nullable Remedy> open = new LinkedHashMap<>(suspects);
    Set<Integer> tried = new HashSet<>();
    while (!open.isEmpty() && trials > 0) {
      int step = open.keySet().iterator().next();
      Remedy kept = remedies.get(step);
      List<@Nullable Remedy> lesser = new ArrayList<>();
      Remedy needed = open.remove(step);
      if (tried.add(step)) {
        lesser.add(needed);
      }
      for (int i = 0; kept != null && i < kept.stepCount(); i++) {
        lesser.add(kept.without(i));
      }
      for (Remedy candidate : lesser) {
        trials--;
        remedies.set(step, candidate);
        @Nullable S[] states = iterate(first, end, false);
        if (!unsafe) {
          leaving = states;
          open.keySet().retainAll(suspects.keySet());
          if (suspects.containsKey(step)) {
            open.put(step, suspects.get(step));
          }
          break;
        }
        remedies.set(step, kept);
      }
    }
    return leaving;
  }

  /**
   * Runs a region until no state grows, and returns the state after each block.
   *
   * @param decides whether to choose the remedies, or only to judge those that there are
   */
  private @Nullable S[] iterate(int first, int end, boolean decides) {
    int count = end - first;
    @Nullable S[] states = states(count);
    @Nullable S[] leaving = states(count);
    for (int i = 0; i < count; i++) {
      S start = entering[first + i];
      states[i] = start == null ? null : copy(start);
    }
    unsafe = false;
    suspects.clear();
    Worklist stale = new Worklist(count);
    for (int at = stale.take(); at >= 0 && !unsafe; at = stale.take()) {
      if (!graph.data.get(first + at)) {
        S state = copy(Objects.requireNonNullElse(states[at], idle));
        S before = leaving[at];
        leaving[at] = state;
        if (!decides) {
          judge(first + at, state);
        } else if (decide(first + at, state, before != null) && before != null && !lingers) {
          S both = copy(state);
          lingers = both.merge(before);
          release(both);
        }
        release(before);
        spread(first + at, state, states, first, stale);
      }
    }
    for (S state : states) {
      release(state);
    }
    return leaving;
  }

  /** Hands a state to the successors in a region, and notes those whose states it makes grow. */
  private void spread(int block, S state, @Nullable S[] states, int first, Worklist stale) {
    for (int edge = graph.firstEdge[block]; edge < graph.firstEdge[block + 1]; edge++) {
      int next = graph.edges[edge] - first;
      if (next < states.length) {
        S known = states[next];
        if (known == null) {
          known = copy(idle);
          states[next] = known;
        }
        if (known.merge(along(block, edge, state))) {
          stale.add(next);
        }
      }
    }
  }

  /**
   * Moves a state through a block with the remedies that it calls for, and tells whether one is
   * new.
   */
  private boolean decide(int block, S state, boolean isAgain) {
    int end = graph.starts[block + 1];
    Block.Exit exit = graph.exit(block);
    int returning = exit == Block.Exit.RETURN ? end - 1 : State.NO_RETURN;
    boolean changed = false;
    for (int from = graph.starts[block]; from < end; ) {
      int step = state.run(from, end, returning);
      for (int spare = isAgain ? remedies.next(from, step) : step;
          spare < step;
          spare = remedies.next(spare, step)) {
        remedies.set(spare, null);
        changed = true;
      }
      if (step < end) {
        Remedy remedy = state.cure(Objects.requireNonNull(state.obstacle), step);
        changed |= isAgain && !Remedy.same(remedy, remedies.get(step));
        remedies.set(step, remedy);
        state.pass(step);
      }
      from = step + 1;
    }
    if (exit == Block.Exit.CALL) {
      state.afterCall();
    }
    return changed;
  }

  /** Moves a state through a block with the remedies that it has. */
  private void judge(int block, S state) {
    int end = graph.starts[block + 1];
    Block.Exit exit = graph.exit(block);
    int returning = exit == Block.Exit.RETURN ? end - 1 : State.NO_RETURN;
    for (int from = graph.starts[block]; from < end && !unsafe; ) {
      int step = remedies.next(from, end);
      unsafe = state.run(from, step, returning) < step;
      if (step < end && !unsafe) {
        judge(state, step, step == returning);
      }
      from = step + 1;
    }
    if (exit == Block.Exit.CALL) {
      state.afterCall();
    }
  }

  private void judge(S state, int step, boolean returns) {
    state.arrive(step);
    Cause cause = state.cause(step, returns);
    S trial = copy(state);
    Remedy needed = cause == null ? null : trial.cure(cause, step);
    release(trial);
    state.pass(remedies.get(step));
    if (!Remedy.same(needed, remedies.get(step))) {
      suspects.put(step, needed);
      unsafe = state.cause(step, returns) != null;
    } else if (!suspects.isEmpty()) {
      suspects.remove(step);
    }
    state.pass(step);
  }

  /**
   * The state along one edge. LLVM counts a conditional branch and an {@code s_branch} right after
   * it as two wait states even when the first is taken, and its code relies on that.
   */
  private S along(int block, int edge, S state) {
    int next = graph.starts[block + 1];
    if (block + 1 == graph.size
        || !state.steps.roles[next].jumps
        || edge != graph.firstEdge[block]
        || edge + 2 != graph.firstEdge[block + 1]
        || graph.edges[edge + 1] != block + 1) {
      return state;
    }
    S taken = state.copy();
    taken.pass(next);
    return taken;
  }

  /** Gives up a state, which nothing else holds, to the successors from {@code end} on. */
  private void leave(int block, S state, int end) {
    int last = graph.firstEdge[block + 1] - 1;
    for (int edge = graph.firstEdge[block]; edge <= last; edge++) {
      int next = graph.edges[edge];
      S known = next >= end ? entering[next] : null;
      if (known != null) {
        known.merge(along(block, edge, state));
      } else if (next >= end) {
        if (edge == last) {
          entering[next] = state;
          return;
        }
        entering[next] = copy(along(block, edge, state));
      }
    }
    release(state);
  }
}
