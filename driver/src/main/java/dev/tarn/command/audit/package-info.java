/** Reports on a whole warehouse: its catalog as SQL, and what is amiss in it. */
@NullMarked
package dev.tarn.command.audit;

import org.jspecify.annotations.NullMarked;
