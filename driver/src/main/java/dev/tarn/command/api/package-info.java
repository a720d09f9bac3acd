/** The Java API, which builds the same statements as SQL does and runs the same commands. */
@NullMarked
package dev.tarn.command.api;

import org.jspecify.annotations.NullMarked;
