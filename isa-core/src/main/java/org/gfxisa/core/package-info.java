/**
 * Implements the API from compiled tables. A generation extends {@link
 * org.gfxisa.core.TableProvider}. The other public types serve only generated emitters, and change
 * with {@code isa-tablegen}: a generation is built with the version that it runs on.
 */
@NullMarked
package org.gfxisa.core;

import org.jspecify.annotations.NullMarked;
