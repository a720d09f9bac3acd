/** The composition root: it wires one connection's warehouse, schema, engines and commands. */
@NullMarked
package dev.tarn.workspace;

import org.jspecify.annotations.NullMarked;
