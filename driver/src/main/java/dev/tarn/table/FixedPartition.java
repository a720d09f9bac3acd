package dev.tarn.table;

import dev.tarn.spi.TypedValue;
import java.util.List;
import java.util.Map;

/**
 * What the PARTITION clause of an INSERT says.
 *
 * @param values by the index of their column in the table
 * @param key the leading partition values of a folder table
 * @param isWhole whether it gives every partition field a value
 */
public record FixedPartition(Map<Integer, TypedValue> values, List<String> key, boolean isWhole) {}
