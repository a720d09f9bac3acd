package dev.tarn.format;

import dev.tarn.store.DataFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A data file with all that an engine needs to read it.
 *
 * @param partitionValues those of the partition columns, for all of the file's rows
 */
public record ScanFile(
    DataFile file, FileEncoding encoding, List<@Nullable Object> partitionValues) {}
