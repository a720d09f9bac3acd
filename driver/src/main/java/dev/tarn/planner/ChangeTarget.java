package dev.tarn.planner;

import dev.tarn.table.Snapshot;
import java.util.List;

/**
 * The table whose rows a statement changes.
 *
 * @param qualifier the names that may stand before a column, unless the table has an alias
 * @param columns all its columns, in the order in which a query sees them
 */
public record ChangeTarget(
    List<String> qualifier, Snapshot rows, List<InsertTarget.Slot> columns) {}
