/** The catalog as Calcite schemas and tables. Nothing is cached, so they are always current. */
@NullMarked
package dev.tarn.planner.schema;

import org.jspecify.annotations.NullMarked;
