package dev.tarn.command.change;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.tarn.command.Queries;
import dev.tarn.command.write.TableFiles;
import dev.tarn.format.FileEncoding;
import dev.tarn.format.Format;
import dev.tarn.format.FormatContext;
import dev.tarn.format.FormatErrors;
import dev.tarn.format.RewriteCheck;
import dev.tarn.format.ScanFile;
import dev.tarn.planner.Plan;
import dev.tarn.spi.Checkpoint;
import dev.tarn.spi.Execution;
import dev.tarn.storage.commit.AddedFile;
import dev.tarn.storage.commit.FileChanges;
import dev.tarn.storage.commit.TableCommit;
import dev.tarn.storage.partition.PartitionFilter;
import dev.tarn.store.WorkFolder;
import dev.tarn.table.ListedSnapshot;
import dev.tarn.table.Snapshot;
import dev.tarn.table.StatementWrite;
import dev.tarn.table.Table;
import dev.tarn.table.Tables;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes the replacements of a table's files, several at a time, and commits the exchange. */
record Rewriter(
    Table table, Snapshot snapshot, Tables tables, Queries queries, Execution execution) {
  private static final long SMALL_FILE_BYTES = 8 << 20;
  private static final int WRITERS_PER_CORE = 4;
  private static final Executor THREADS =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("tarn-rewrite").build());

  /** Returns files that are going to be replaced, for readers that lose nothing of them. */
  Snapshot losslessly(List<ScanFile> files) {
    RewriteCheck check = table.rewriting();
    for (ScanFile file : files) {
      execution.checkRunning();
      Format format = file.encoding().format();
      try {
        format.checkRewritable(file.file(), file.encoding().columns(), check);
      } catch (IOException e) {
        throw FormatErrors.damaged(file.file(), format.name(), e);
      }
    }
    return read(files, context -> context.with(check));
  }

  /** Returns some of the table's files, to be read under other options. */
  Snapshot read(List<ScanFile> files, UnaryOperator<FormatContext> change) {
    Map<FileEncoding, FileEncoding> changed = new HashMap<>();
    return ListedSnapshot.of(
        snapshot,
        files.stream()
            .map(
                file ->
                    file.with(
                        changed.computeIfAbsent(
                            file.encoding(), own -> own.with(change.apply(own.context()))),
                        file.partitionValues()))
            .toList());
  }

  /**
   * Commits the rows of some plans in place of some files.
   *
   * @param commit gives the commit, with what it depends on, once the files have been read
   */
  void replace(List<ScanFile> removed, List<Supplier<Plan>> plans, Supplier<TableCommit> commit) {
    try (StatementWrite write = tables.begin()) {
      List<AddedFile> added =
          plans.isEmpty()
              ? List.of()
              : writeAll(plans, writersFor(removed), write.stage(table.definition()));
      List<AddedFile> filled = added.stream().filter(file -> file.rows() > 0).toList();
      // Other programs learn a folder's columns from its files, so the last one leaves an empty
      // one.
      List<AddedFile> kept =
          filled.isEmpty()
                  && !added.isEmpty()
                  && snapshot.files(PartitionFilter.ALL).count() == removed.size()
              ? added.subList(0, 1)
              : filled;
      write.finish(
          List.of(
              commit
                  .get()
                  .with(
                      FileChanges.rewriting(kept, removed.stream().map(ScanFile::file).toList()))));
    }
  }

  /**
   * The engine gives a small file one thread, and a caller whose work another thread has taken
   * waits for it busily. More callers than cores make that a small share, and small files need
   * little memory.
   */
  private static int writersFor(List<ScanFile> files) {
    boolean areSmall = files.stream().allMatch(file -> file.file().size() <= SMALL_FILE_BYTES);
    return Runtime.getRuntime().availableProcessors() * (areSmall ? WRITERS_PER_CORE : 1);
  }

  private List<AddedFile> writeAll(List<Supplier<Plan>> plans, int writers, WorkFolder folder) {
    Queue<Supplier<Plan>> waiting = new ConcurrentLinkedQueue<>(plans);
    Queue<AddedFile> added = new ConcurrentLinkedQueue<>();
    AtomicReference<@Nullable RuntimeException> failure = new AtomicReference<>();
    Runnable worker =
        () -> {
          for (Supplier<Plan> next = waiting.poll();
              next != null && failure.get() == null;
              next = waiting.poll()) {
            Supplier<Plan> plan = next;
            try {
              added.addAll(
                  Checkpoint.serving(
                      execution,
                      () -> new TableFiles(table, queries).write(plan.get(), folder, Map.of())));
            } catch (RuntimeException e) {
              failure.compareAndSet(null, e);
            }
          }
        };
    List<CompletableFuture<Void>> others =
        IntStream.range(1, Math.min(plans.size(), writers))
            .mapToObj(i -> CompletableFuture.runAsync(worker, THREADS))
            .toList();
    try {
      worker.run();
    } finally {
      others.forEach(CompletableFuture::join);
    }
    RuntimeException first = failure.get();
    if (first != null) {
      throw first;
    }
    return List.copyOf(added);
  }
}
