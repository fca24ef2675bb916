package org.gfxisa.kernel.facts;

import java.util.List;

/** A kind of memory operation, as one counter sees it. See docs/wait-rules.md. */
public final class Access {
  public final String name;
  public final String source;
  public final int bit;
  public final int counter;

  /** The class of instructions; -1 for what a function's caller may have left in flight. */
  public final int instructions;

  /** Whether it keeps its sources from being overwritten, rather than writing results. */
  public final boolean holdsSources;

  /** Whether what a caller left in flight may write scalar registers as well as vector ones. */
  public final boolean reachesScalars;

  /** Whether it may still be in flight across a call or a return. */
  public final boolean outlivesCalls;

  /** The kinds that it is counted in order with, itself among them; none if it has no order. */
  public int queue;

  /** The kinds whose results it cannot overtake. */
  public int writesAfter;

  private final String queueName;
  private final String writeOrder;

  Access(Row row, CounterTable tables) {
    bit = 1 << tables.accesses.size();
    queueName = row.option("-queue", "");
    writeOrder = row.option("-writes", "");
    holdsSources = row.flag("-holds-sources");
    reachesScalars = row.flag("-scalars");
    outlivesCalls = row.flag("-outlives-calls");
    name = row.take();
    source = tables.sources(row.take());
    counter = tables.counters.require(row.take());
    String members = row.rest().get(0);
    instructions = members.equals("caller") ? -1 : tables.classes.parse(members);
  }

  void findPeers(List<Access> all) {
    for (Access other : all) {
      queue |= !queueName.isEmpty() && queueName.equals(other.queueName) ? other.bit : 0;
      writesAfter |= !writeOrder.isEmpty() && writeOrder.equals(other.writeOrder) ? other.bit : 0;
    }
  }
}
