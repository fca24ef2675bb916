package org.gfxisa.cli;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.gfxisa.kernel.pipeline.SimulationException;
import org.gfxisa.kernel.pipeline.Simulator;
import org.gfxisa.kernel.source.Listing;
import org.gfxisa.timing.TimingModel;

/** {@code gfxisa mca}, which stands in for llvm-mca. */
final class McaCommand extends Command {
  private static final int ITERATIONS = 100;
  private static final int TIMELINE_ITERATIONS = 10;
  private static final int STALLS = 10;

  private final TargetOptions targets = new TargetOptions(options);
  private final Setting<String> model =
      options.text(
          "model",
          "MODEL",
          "default",
          "default, or llvm for llvm-mca's numbers exactly.",
          "default",
          "llvm");
  private final Setting<Long> iterations =
      options.number(
          "iterations", 0, 0, Simulator.MAX_ITERATIONS, "How often to run the code. Default: 100.");
  private final Setting<Boolean> stalls =
      options.flag("stalls", "List the costliest stalls and their causes.");
  private final Setting<Long> maxStalls =
      options.number(
          "stalls-max", 0, 0, Integer.MAX_VALUE, "The most stalls to list. Default: 10.");
  private final Setting<Boolean> timeline =
      options.flag("timeline", "Draw each instruction's cycles.");
  private final Setting<Long> timelineCycles =
      options.number(
          "timeline-max-cycles",
          80,
          0,
          Long.MAX_VALUE,
          "The most cycles to draw, or 0 for all. Default: 80.");
  private final Setting<Long> timelineIterations =
      options.number(
          "timeline-max-iterations",
          0,
          0,
          Simulator.MAX_ITERATIONS,
          "The most iterations to draw. Default: 10.");
  private final Setting<Boolean> totals =
      options.flag("summary-view", true, "Show the totals. On unless =false.");
  private final Setting<Boolean> info =
      options.flag("instruction-info", true, "Show each instruction's cost. On unless =false.");
  private final Setting<Boolean> pressure =
      options.flag(
          "resource-pressure", true, "Show the cycles on each resource. On unless =false.");
  private final Setting<Boolean> encodings =
      options.flag("show-encoding", "Show each instruction's bytes beside its cost.");
  private final Setting<Boolean> allViews =
      options.flag("all-views", "Add the timeline and the stalls.");
  private final Setting<String> tables =
      options.text(
          "instruction-tables",
          "",
          "none",
          "Show only what the tables say: costs and resources. With =full, show more of them.",
          "normal",
          "full",
          "none");
  private final Setting<Boolean> json = options.flag("json", "Write the report as JSON.");
  private final Setting<String> output = options.output();
  private final SourceOptions sources = new SourceOptions(options);
  private final Setting<List<String>> files =
      options.arguments("FILE", 1, "The input. Default: standard input.");

  McaCommand() {
    super(
        "Estimate how long code takes on one wave, as llvm-mca does.",
        "gfxisa mca -mcpu=gfx942 --stalls loop.s",
        "gfxisa mca -mcpu=gfx1100 --model=llvm --iterations=3 --timeline loop.s");
  }

  @Override
  int run(Console console) throws IOException {
    Primer.start(false, null);
    TimingModel chosen = TimingModel.valueOf(model.get().toUpperCase(Locale.ROOT));
    int times = count(iterations, ITERATIONS);
    McaViews views = views(times);
    Listing listing =
        sources
            .assembler(targets, console)
            .listWithoutLines(console.source(Console.inputOf(files)), McaRegion.MARKER);
    List<McaRegion> regions = McaRegion.of(listing);
    if (regions.isEmpty()) {
      String name = Console.nameOf(Console.inputOf(files));
      String where = listing.instructions().isEmpty() ? "" : "the LLVM-MCA regions of ";
      throw new SimulationException("no assembly instructions found in " + where + name);
    }

    Simulator simulator = Simulator.of(listing.target(), chosen);
    try (Output out = console.create(output.get())) {
      if (json.get()) {
        McaJson report = new McaJson(out.text());
        for (McaRegion region : regions) {
          report.add(new McaAnalysis(region, simulator, times, views));
        }
        report.finish(simulator.table(), targets.triple("amdgcn"));
      } else {
        Columns text = new Columns(out);
        for (int i = 0; i < regions.size(); i++) {
          McaText.write(new McaAnalysis(regions.get(i), simulator, times, views), i, text);
        }
        text.flush();
      }
      out.commit();
    }
    return DONE;
  }

  private McaViews views(int times) {
    boolean simulates = tables.get().equals("none");
    boolean draws = simulates && (timeline.isGiven() ? timeline.get() : allViews.get());
    boolean explains = stalls.isGiven() ? stalls.get() : maxStalls.isGiven() || allViews.get();
    return new McaViews(
        totals.get() && simulates,
        info.get(),
        tables.get().equals("full"),
        encodings.get(),
        pressure.get(),
        draws ? Math.min(times, count(timelineIterations, TIMELINE_ITERATIONS)) : 0,
        timelineCycles.get() == 0 ? Long.MAX_VALUE : timelineCycles.get(),
        explains ? count(maxStalls, STALLS) : 0);
  }

  /** As in llvm-mca, zero asks for the default. */
  private static int count(Setting<Long> option, int usual) {
    return option.get() == 0 ? usual : option.get().intValue();
  }
}
