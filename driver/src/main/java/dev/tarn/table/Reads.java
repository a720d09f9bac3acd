package dev.tarn.table;

import static java.util.Objects.requireNonNull;

import dev.tarn.catalog.TableDefinition;
import dev.tarn.format.ScanFile;
import dev.tarn.storage.commit.Conflicts;
import dev.tarn.storage.commit.FilesRead;
import dev.tarn.storage.partition.PartitionFilter;
import dev.tarn.store.DataFile;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** What one statement has listed of each table, and how that fits its transaction. */
final class Reads {
  private final Transaction transaction;
  private final TableListings listings;
  private final ToLongFunction<TableDefinition> versionNow;
  private final List<Read> all = new CopyOnWriteArrayList<>();

  private record Read(TableDefinition table, PartitionFilter filter, List<ScanFile> committed) {}

  Reads(
      Transaction transaction, TableListings listings, ToLongFunction<TableDefinition> versionNow) {
    this.transaction = transaction;
    this.listings = listings;
    this.versionNow = versionNow;
  }

  /** Returns the files that the transaction sees. */
  List<ScanFile> list(Table table, Snapshot snapshot, PartitionFilter filter) {
    TableDefinition definition = table.definition();
    List<ScanFile> committed = snapshot.files(filter).toList();
    all.add(new Read(definition, filter, committed));
    if (transaction.isAutoCommit()) {
      return committed;
    }
    transaction.requireNoWritesAt(snapshot.location(), definition);
    if (transaction.isSerializable()) {
      requireRepeatable();
    }
    return transaction.with(
        definition,
        changes -> {
          changes.requireRemovedFilesThere(version(definition), () -> allFiles(snapshot));
          return changes.over(committed, table, filter);
        });
  }

  List<FilesRead> of(TableDefinition table) {
    return all.stream()
        .filter(read -> read.table.key().equals(table.key()))
        .map(
            read ->
                new FilesRead(
                    read.filter,
                    read.committed.stream().map(ScanFile::file).collect(Collectors.toSet())))
        .toList();
  }

  void requireSeen(Table table, List<DataFile> files) {
    if (!transaction.isAutoCommit() && !files.isEmpty()) {
      transaction.with(
          table.definition(),
          changes -> {
            changes.requireSeen(
                files, version(table.definition()), () -> allFiles(table.snapshot()));
            return changes;
          });
    }
  }

  /** Refuses to go on if a table that the transaction has read has been written since. */
  void requireRepeatable() {
    transaction
        .readVersions()
        .forEach(
            (table, version) -> {
              if (versionNow.applyAsLong(table) != version) {
                throw Conflicts.lasting(table);
              }
            });
  }

  /** Makes the reads part of the transaction. Those of a statement that failed showed nothing. */
  void keep() {
    for (Read read : transaction.isAutoCommit() ? List.<Read>of() : all) {
      transaction.with(
          read.table,
          changes -> {
            changes.read(version(read.table), read.committed);
            return changes;
          });
    }
  }

  private long version(TableDefinition table) {
    return requireNonNull(listings.versionRead(table));
  }

  private static Set<DataFile> allFiles(Snapshot snapshot) {
    return snapshot.files(PartitionFilter.ALL).map(ScanFile::file).collect(Collectors.toSet());
  }
}
