package dev.tarn.storage.journal;

import dev.tarn.api.Condition;
import dev.tarn.api.TarnException;
import dev.tarn.catalog.metastore.CatalogRows;
import dev.tarn.spi.Execution;
import dev.tarn.storage.commit.Conflicts;
import dev.tarn.storage.commit.LogEntry;
import dev.tarn.store.FileTree;
import dev.tarn.store.Location;
import dev.tarn.store.Marks;
import dev.tarn.store.Requests;
import dev.tarn.store.StoreException;
import dev.tarn.store.WorkFolder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The end of an operation on a lake table, which races other writers for the next entry of its log.
 */
record LogCommit(
    FileOperation operation, FileTree files, Change change, LogAppend log, Execution execution) {
  /** Each lost attempt is another writer's commit, so this many mean that the statement starves. */
  private static final int MOST_LOG_ATTEMPTS = 100;

  /**
   * The data files go to their places once, and stay there while the entry that names them is tried
   * again.
   */
  <T> T commit(Function<CatalogRows, T> action) {
    operation.addStagingFolders(change.stagingFolders());
    Location folder = log.writer().folder();
    for (int attempt = 0; attempt < MOST_LOG_ATTEMPTS; attempt++) {
      execution.checkRunning();
      WorkFolder staging =
          new WorkFolder(files, operation.newWorkFolder(log.home()), operation.id());
      LogEntry entry = log.writer().prepare(log.commits(), staging);
      operation.sync(
          Stream.concat(entry.attachments().stream(), Stream.of(entry.staged())).toList());
      Map<Location, Location> placed = new LinkedHashMap<>();
      entry.attachments().forEach(file -> placed.put(folder.child(file.name()), file));
      List<Step> steps = new ArrayList<>(change.steps());
      if (!log.isKnownToOthers()) {
        placed.put(entry.target(), entry.staged());
      }
      if (folder.isLocal()) {
        placed.forEach((target, file) -> steps.add(new Step.Place(file, file, target)));
      }
      if (log.isKnownToOthers()) {
        steps.add(new Step.Append(entry.staged(), entry.target(), entry.previous()));
      }
      ObjectChanges objects = attempt == 0 ? change.objects() : new ObjectChanges(files);
      if (!folder.isLocal()) {
        placed.forEach((target, file) -> objects.upload(file, target));
      }
      operation.send(objects);
      execution.checkRunning();
      operation.applyUnderJournal(steps, attempt == 0 ? 0 : change.steps().size());
      if (!log.isKnownToOthers() || tryAppend(entry)) {
        Marks retired = change.objects().retired();
        T result =
            log.isKnownToOthers()
                ? afterAppending(entry, action, retired)
                : operation.commitCatalog(action, retired);
        writeHints(entry, staging);
        return result;
      }
      placed.keySet().forEach(files::deleteFile);
    }
    throw Conflicts.written(log.commits().get(0).table());
  }

  private boolean tryAppend(LogEntry entry) {
    try {
      return Requests.regardless(() -> files.publish(entry.staged(), entry.target()));
    } catch (TarnException e) {
      if (StoreException.hadNoEffect(e)) {
        // Recovery would otherwise send the entry again.
        operation.record(List.of());
      } else if (files.exists(entry.staged()) || !entry.target().isLocal()) {
        throw unknownOutcome(entry, e);
      }
      operation.requireLease();
      throw e;
    }
  }

  /** The entry stands, so no failure from here on may lead to a second run of the statement. */
  private <T> T afterAppending(LogEntry entry, Function<CatalogRows, T> action, Marks retired) {
    try {
      files.sync(entry.target().parent());
      return operation.commitCatalog(action, retired);
    } catch (TarnException e) {
      throw unknownOutcome(entry, e);
    }
  }

  private static TarnException unknownOutcome(LogEntry entry, TarnException cause) {
    return Condition.COMMIT_OUTCOME_UNKNOWN.error(
        "The log entry "
            + entry.target().quoted()
            + " may have been written. Look at the table before running the statement again. The cause: "
            + cause.detail(),
        cause);
  }

  private void writeHints(LogEntry entry, WorkFolder staging) {
    try {
      log.writer().writeHints(entry, staging);
    } catch (TarnException e) {
      execution.warn(
          e.condition(),
          "The statement is done, but the table's checkpoint or version hint was not written. "
              + e.detail());
    }
  }
}
