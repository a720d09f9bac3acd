package dev.tarn.spi;

import dev.tarn.api.DataType;

/**
 * Consecutive values that a statement has drawn for an identity column.
 *
 * @param position the column's place in its table, from 1
 */
public record GeneratedKeys(
    String column, int position, DataType type, long first, long step, long count) {}
