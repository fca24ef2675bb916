package org.gfxisa.cli;

/**
 * The parts of an {@code mca} report that were asked for.
 *
 * @param timelineIterations 0 for no timeline
 * @param timelineCycles the timeline shows what happens before this cycle
 * @param stalls how many to list; 0 for no list
 */
record McaViews(
    boolean summary,
    boolean instructionInfo,
    boolean fullInfo,
    boolean encodings,
    boolean pressure,
    int timelineIterations,
    long timelineCycles,
    int stalls) {}
