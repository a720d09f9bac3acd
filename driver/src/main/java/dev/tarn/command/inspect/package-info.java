/** SHOW, DESCRIBE and EXPLAIN. */
@NullMarked
package dev.tarn.command.inspect;

import org.jspecify.annotations.NullMarked;
