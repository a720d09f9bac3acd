/** ANALYZE, CACHE and REFRESH, none of which changes what an up-to-date table answers. */
@NullMarked
package dev.tarn.command.maintain;

import org.jspecify.annotations.NullMarked;
