package dev.tarn.engine;

import dev.tarn.store.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file that a write made. Its name is unique and final; the folder that it lies in means nothing.
 * A write without partition columns makes a file even if there are no rows.
 */
public record StagedFile(Location location, List<@Nullable Object> partitionValues, long rows) {}
