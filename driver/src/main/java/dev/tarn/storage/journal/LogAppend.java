package dev.tarn.storage.journal;

import dev.tarn.storage.commit.LogWriter;
import dev.tarn.storage.commit.TableCommit;
import dev.tarn.store.Location;
import java.util.List;

/**
 * The last part of a change to a lake table.
 *
 * @param home as in {@link Change}
 * @param isKnownToOthers whether other engines may be using the log. Its new entry then decides the
 *     operation, and is never taken back.
 */
public record LogAppend(
    LogWriter writer, List<TableCommit> commits, Location home, boolean isKnownToOthers) {}
