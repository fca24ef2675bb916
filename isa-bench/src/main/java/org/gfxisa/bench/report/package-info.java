/** Runs the benchmarks beside LLVM, and writes the tables of the performance page. */
@NullMarked
package org.gfxisa.bench.report;

import org.jspecify.annotations.NullMarked;
