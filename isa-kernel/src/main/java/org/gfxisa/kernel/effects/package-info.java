/**
 * Reads the registers of many instructions quickly, by look-up in tables that fill as code is met.
 */
@NullMarked
package org.gfxisa.kernel.effects;

import org.jspecify.annotations.NullMarked;
