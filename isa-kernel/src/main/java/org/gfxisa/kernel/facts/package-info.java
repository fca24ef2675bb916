/**
 * Facts of a generation that more than one part of this module needs, and the words they are in.
 */
@NullMarked
package org.gfxisa.kernel.facts;

import org.jspecify.annotations.NullMarked;
