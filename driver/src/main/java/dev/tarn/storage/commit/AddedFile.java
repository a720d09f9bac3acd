package dev.tarn.storage.commit;

import dev.tarn.store.DataFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A staged file that a commit adds.
 *
 * @param partitionValues those of all its rows
 * @param rows how many it has, or -1 if nobody has read it
 */
public record AddedFile(DataFile file, List<@Nullable Object> partitionValues, long rows) {}
