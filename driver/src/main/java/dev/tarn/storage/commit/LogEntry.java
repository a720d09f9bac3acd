package dev.tarn.storage.commit;

import dev.tarn.store.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A staged entry for a table's log. Whoever first makes a file of its name has committed.
 *
 * @param previous the entry that it follows, unless it is the first
 * @param attachments staged files that it names, which go into its folder before it does
 */
public record LogEntry(
    Location staged, Location target, @Nullable Location previous, List<Location> attachments) {}
