package dev.tarn.table;

import static java.util.Objects.requireNonNull;

import dev.tarn.catalog.TableDefinition;
import dev.tarn.format.ScanFile;
import dev.tarn.storage.commit.FileChanges;
import dev.tarn.storage.commit.TableCommit;
import dev.tarn.storage.partition.PartitionFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Names the files that overwrites replace, for a transaction and for a log, which must both know
 * them.
 */
final class Overwrites {
  private Overwrites() {}

  static List<TableCommit> resolve(
      List<TableCommit> commits, Tables tables, Predicate<TableDefinition> needsFiles) {
    List<TableCommit> resolved = new ArrayList<>();
    for (TableCommit commit : commits) {
      FileChanges files = commit.files();
      if (files != null && files.mode().overwrites() && needsFiles.test(commit.table())) {
        Table table = tables.of(commit.table());
        PartitionFilter replaced = table.overwrittenBy(files);
        resolved.replaceAll(
            branch ->
                branch.table().key().equals(commit.table().key())
                    ? without(branch, table, replaced)
                    : branch);
        List<ScanFile> committed = tables.snapshot(commit.table()).files(replaced).toList();
        tables.requireSeen(commit.table(), committed);
        resolved.add(
            tables.dependent(
                commit.with(
                    files.with(files.added(), committed.stream().map(ScanFile::file).toList()))));
      } else {
        resolved.add(commit);
      }
    }
    return resolved;
  }

  /** Returns an earlier branch of the statement without the files that a later one overwrites. */
  private static TableCommit without(TableCommit branch, Table table, PartitionFilter replaced) {
    FileChanges files = requireNonNull(branch.files());
    return branch.with(
        files.with(
            files.added().stream()
                .filter(added -> !table.scanFile(added).passes(replaced))
                .toList(),
            files.removed()));
  }
}
