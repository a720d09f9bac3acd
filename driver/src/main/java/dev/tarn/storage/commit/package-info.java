/** What a statement changes in a table, as plain data, and who makes it visible. */
@NullMarked
package dev.tarn.storage.commit;

import org.jspecify.annotations.NullMarked;
