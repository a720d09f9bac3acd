/** Leads from a statement, as Calcite hands it over, to the command that runs it. */
@NullMarked
package dev.tarn.command.dispatch;

import org.jspecify.annotations.NullMarked;
