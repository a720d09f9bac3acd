package dev.tarn.table;

import dev.tarn.catalog.PartitionDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.format.FileEncoding;
import dev.tarn.storage.commit.TableCommit;
import org.jspecify.annotations.Nullable;

/** A table as one statement works with it. A view is none. */
public interface Table {
  TableDefinition definition();

  boolean can(Capability capability);

  /** Refuses a statement that needs what the table cannot do. */
  default void require(Capability capability) {
    if (!can(capability)) {
      throw capability.refusal(definition());
    }
  }

  /** Returns how the table's new files hold its rows. */
  FileEncoding encoding();

  /** Refuses options and data columns that the table's files cannot take. */
  void checkEncoding();

  Snapshot snapshot();

  /** Returns the size of the data files of the table, or of one of its partitions. */
  long sizeInBytes(@Nullable PartitionDefinition partition);

  /** Refuses a table that cannot be written, and returns a commit that changes nothing yet. */
  TableCommit beginWrite();
}
