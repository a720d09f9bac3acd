package dev.tarn.table;

import dev.tarn.catalog.PartitionDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.format.FileEncoding;
import dev.tarn.format.RewriteCheck;
import dev.tarn.format.ScanFile;
import dev.tarn.storage.commit.AddedFile;
import dev.tarn.storage.commit.FileChanges;
import dev.tarn.storage.commit.TableCommit;
import dev.tarn.storage.partition.PartitionFilter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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

  /** Returns how a file that a commit adds is read. */
  ScanFile scanFile(AddedFile added);

  /** Returns how rows go into new files, unless that is as the definition's columns say. */
  Optional<Placement> placement();

  /** Resolves the PARTITION clause of an INSERT. */
  FixedPartition fixedPartition(Map<String, @Nullable String> values, List<String> openColumns);

  /** Returns the filter for the files that an overwrite replaces. */
  PartitionFilter overwrittenBy(FileChanges overwrite);

  /** Returns the indexes of the columns whose values decide a row's partition. */
  Set<Integer> partitionSources();

  /** Returns what a file of the table may hold that its replacement need not. */
  RewriteCheck rewriting();

  /** Refuses a table that cannot be written, and returns a commit that changes nothing yet. */
  TableCommit beginWrite(Verb verb);
}
