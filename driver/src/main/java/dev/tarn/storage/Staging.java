package dev.tarn.storage;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.catalog.metastore.Transaction;
import dev.tarn.storage.commit.Change;
import dev.tarn.storage.commit.FileOperation;
import dev.tarn.storage.disk.FileTree;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * New files on their way into tables or a folder. One call publishes them; closing discards any
 * that were not.
 */
public final class Staging implements AutoCloseable {
  private final FileOperation operation;
  private final FileTree files;
  private final Ownership ownership;
  private final TableOperations tables;
  private final Map<Long, Long> versionsRead;
  private int copies;

  Staging(
      FileOperation operation,
      FileTree files,
      Ownership ownership,
      TableOperations tables,
      Map<Long, Long> versionsRead) {
    this.versionsRead = versionsRead;
    this.operation = operation;
    this.files = files;
    this.ownership = ownership;
    this.tables = tables;
  }

  /**
   * Returns an empty folder for a table's new files, which must have names that no other file has
   * had.
   */
  public Path folderFor(TableDefinition table) {
    return operation.newWorkFolder(ownership.homeOf(table));
  }

  /**
   * Copies a file into a folder of this staging. The new name ends as the old did, since that tells
   * its codec.
   */
  public Path copy(DataFile source, Path folder) {
    String name = String.valueOf(source.path().getFileName());
    String ending =
        name.substring(
            name.offsetByCodePoints(0, Math.max(0, name.codePointCount(0, name.length()) - 40)));
    Path copy =
        PathPolicy.child(folder, "part-%05d-%s-%s".formatted(copies++, operation.id(), ending));
    files.copy(source.path(), copy);
    return copy;
  }

  /**
   * Publishes the writes together.
   *
   * @param consumed files that are deleted in the same commit
   * @return the writes that had something to do
   */
  public List<TableWrite> commit(List<TableWrite> writes, List<DataFile> consumed) {
    writes.forEach(write -> sync(write.filesByKey()));
    return operation.commit(
        change -> {
          consumed.forEach(file -> requireUnchanged(change, file));
          List<TableWrite> done = new ArrayList<>();
          List<TableEdit> edits = new ArrayList<>();
          for (TableWrite write : writes) {
            TableEdit edit = new TableEdit(change, ownership, write.table());
            if (write.mode() != TableWrite.Mode.APPEND) {
              requireAsRead(change.catalog(), write.table());
            }
            if (WritePlanner.plan(edit, write)) {
              done.add(write);
              edits.add(edit);
            }
          }
          consumed.forEach(file -> change.retire(file.path(), FileTree.parentOf(file.path())));
          return catalog -> {
            edits.forEach(edit -> edit.store(catalog));
            return done;
          };
        });
  }

  /** Creates a table with its rows, as {@link Warehouse#createTable} does without. */
  public Optional<TableDefinition> createTable(
      TableDefinition table, CreateMode mode, Map<List<String>, List<Path>> filesByKey) {
    sync(filesByKey);
    return operation.commit(
        change -> {
          Function<Transaction, Optional<TableDefinition>> creation =
              tables.planCreation(change, table, mode, filesByKey);
          if (mode != CreateMode.IF_NOT_EXISTS) {
            change
                .catalog()
                .tables()
                .find(table.name())
                .ifPresent(replaced -> requireAsRead(change.catalog(), replaced));
          }
          return creation;
        });
  }

  @Override
  public void close() {
    operation.close();
  }

  private void requireAsRead(Transaction catalog, TableDefinition table) {
    Long read = versionsRead.get(table.id());
    if (read != null && read != catalog.tables().filesVersion(table)) {
      throw Condition.CONCURRENT_CHANGE.error(
          "The table "
              + table.name().quoted()
              + " was written after this statement read it, and replacing its rows would lose that write. The statement changed nothing; run it again.");
    }
  }

  private void requireUnchanged(Change change, DataFile file) {
    change.claim(FileTree.parentOf(file.path()));
    if (!files.find(file.path()).map(FileListing::dataFile).equals(Optional.of(file))) {
      throw Condition.CONCURRENT_CHANGE.error(
          "The file "
              + Quoting.name(file.path().toString())
              + " changed while it was being loaded. Nothing was loaded; run the statement again.");
    }
  }

  private void sync(Map<List<String>, List<Path>> filesByKey) {
    filesByKey.values().forEach(operation::sync);
  }
}
