package dev.tarn.storage.commit;

import dev.tarn.storage.partition.PartitionFilter;
import dev.tarn.store.DataFile;
import java.util.Set;

/**
 * Where a statement's condition looked, and the committed files that it found there. Its commit
 * conflicts if another file has appeared in that place.
 */
public record FilesRead(PartitionFilter filter, Set<DataFile> files) {}
