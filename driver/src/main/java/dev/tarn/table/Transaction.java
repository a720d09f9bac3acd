package dev.tarn.table;

import static java.util.Objects.requireNonNull;

import dev.tarn.api.Condition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.setting.Settings;
import dev.tarn.spi.Execution;
import dev.tarn.storage.commit.FileChanges;
import dev.tarn.storage.commit.Publication;
import dev.tarn.storage.commit.Publisher;
import dev.tarn.storage.commit.TableCommit;
import dev.tarn.store.DataFile;
import dev.tarn.store.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A connection's uncommitted {@link TableCommit}s, laid over the snapshots that it reads. It holds
 * no lock: conflicts are found when it commits. After a commit or a rollback it starts again,
 * empty.
 */
public final class Transaction {
  private final Publisher publisher;
  private final Map<Object, TableInTransaction> tables = new HashMap<>();
  private final List<TableCommit> commits = new ArrayList<>();

  /** Staged files that later statements have replaced. An open result may still need them. */
  private final List<DataFile> needless = new ArrayList<>();

  private @Nullable Publication publication;
  private volatile boolean autoCommit = true;
  private volatile boolean serializable;
  private volatile boolean hasWrites;
  private int openResults;

  public Transaction(Publisher publisher) {
    this.publisher = publisher;
  }

  public boolean isAutoCommit() {
    return autoCommit;
  }

  /** The transaction must be empty. */
  public void setAutoCommit(boolean newAutoCommit) {
    autoCommit = newAutoCommit;
  }

  /**
   * Returns whether the transaction fails once any table that it has read is written by another.
   */
  public boolean isSerializable() {
    return serializable;
  }

  public void setSerializable(boolean newSerializable) {
    serializable = newSerializable;
  }

  public boolean hasWrites() {
    return hasWrites;
  }

  /** Returns a stored table with any columns that the transaction has added to it. */
  public TableDefinition withChanges(TableDefinition stored) {
    return !hasWrites
        ? stored
        : find(stored)
            .filter(
                table ->
                    table.stored().hasLayoutOf(stored) && !table.definition().hasLayoutOf(stored))
            .map(table -> table.definition().toBuilder().log(stored.log()).build())
            .orElse(stored);
  }

  /**
   * Keeps the staged files for as long as a result is open, and returns the action that ends that.
   */
  public synchronized Runnable resultOpened() {
    openResults++;
    return this::resultClosed;
  }

  /** Returns the locations of the tables that have uncommitted writes. */
  public synchronized List<Location> writtenLocations() {
    return commits.stream().map(commit -> commit.table().location()).distinct().toList();
  }

  public synchronized void rollback() {
    Publication open = publication;
    publication = null;
    hasWrites = false;
    tables.clear();
    commits.clear();
    needless.clear();
    if (open != null) {
      open.close();
    }
  }

  /** Publishes all the writes at once. The transaction is over, whether or not that succeeds. */
  synchronized void commit(Settings settings, Execution execution) {
    try {
      if (hasWrites) {
        List<TableCommit> all = new ArrayList<>();
        if (serializable) {
          readVersions()
              .forEach(
                  (table, version) ->
                      all.add(TableCommit.of(table, settings).afterReading(version)));
        }
        commits.forEach(
            commit ->
                all.add(commit.with(of(commit.table()).remainder(requireNonNull(commit.files())))));
        publication().publish(all, execution);
      }
    } finally {
      rollback();
    }
  }

  synchronized Publication publication() {
    if (publication == null) {
      publication = publisher.begin();
    }
    return publication;
  }

  /** Takes all the commits of one statement or, if it throws, none. */
  synchronized List<TableCommit> add(List<TableCommit> statement, Execution execution) {
    TableCommit.requireOneLog(Stream.concat(commits.stream(), statement.stream()).toList());
    List<TableCommit> effective = new ArrayList<>();
    for (TableCommit commit : statement) {
      TableCommit onStored = commit.on(withoutChanges(commit.table()));
      if (rehearse(onStored, execution)) {
        effective.add(onStored);
      }
    }
    for (TableCommit commit : effective) {

      needless.addAll(of(commit.table()).change(commit, requireNonNull(commit.files())));
      commits.add(commit);
      hasWrites = true;
    }
    removeNeedless();
    return effective;
  }

  /** Returns a table as the catalog has it, if the transaction has added columns to it. */
  TableDefinition withoutChanges(TableDefinition table) {
    return !hasWrites
        ? table
        : find(table)
            .filter(known -> known.isWritten() && known.definition().hasLayoutOf(table))
            .map(TableInTransaction::stored)
            .orElse(table);
  }

  /** Runs an action on what the transaction knows of a table, while nothing changes that. */
  synchronized <T> T with(TableDefinition table, Function<TableInTransaction, T> action) {
    return action.apply(of(table));
  }

  /** Returns the stored tables that have been read, each with its counter at the first read. */
  synchronized Map<TableDefinition, Long> readVersions() {
    Map<TableDefinition, Long> versions = new HashMap<>();
    tables
        .values()
        .forEach(
            table ->
                Optional.ofNullable(table.firstVersion())
                    .ifPresent(version -> versions.put(table.stored(), version)));
    return versions;
  }

  /**
   * Staged files show only through the table that wrote them, so no other way may read its folder.
   */
  synchronized void requireNoWritesAt(Location location, @Nullable TableDefinition reader) {
    Stream<Location> written =
        tables.values().stream()
            .filter(
                table ->
                    table.isWritten()
                        && !(reader != null && reader.key().equals(table.stored().key())))
            .map(table -> table.stored().location());
    Stream<Location> taken =
        commits.stream()
            .flatMap(commit -> requireNonNull(commit.files()).taken().stream())
            .map(DataFile::location);
    if (Stream.concat(written, taken).anyMatch(location::overlaps)) {
      throw Condition.UNCOMMITTED_WRITES.error(
          "This transaction has changed the files at "
              + location.quoted()
              + " under another name, and would not see that here. Commit first.");
    }
  }

  /** Finds the faults of a statement while it can still fail alone. */
  private boolean rehearse(TableCommit commit, Execution execution) {
    FileChanges files = requireNonNull(commit.files());
    TableInTransaction table = of(commit.table());
    List<DataFile> committed =
        files.removed().stream().filter(file -> !table.isStaged(file)).toList();
    return publication().rehearse(commit.with(files.with(files.added(), committed)), execution)
        || committed.size() < files.removed().size();
  }

  private synchronized void resultClosed() {
    openResults--;
  }

  private void removeNeedless() {
    if (openResults == 0) {
      needless.forEach(publication()::discard);
      needless.clear();
    }
  }

  private synchronized Optional<TableInTransaction> find(TableDefinition table) {
    return table.isView() ? Optional.empty() : Optional.ofNullable(tables.get(table.key()));
  }

  private TableInTransaction of(TableDefinition table) {
    return tables.computeIfAbsent(table.key(), key -> new TableInTransaction(table));
  }
}
