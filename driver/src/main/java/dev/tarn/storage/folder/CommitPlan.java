package dev.tarn.storage.folder;

import dev.tarn.api.TableType;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.catalog.metastore.CatalogRows;
import dev.tarn.storage.commit.AddedFile;
import dev.tarn.storage.commit.CreateMode;
import dev.tarn.storage.commit.FileChanges;
import dev.tarn.storage.commit.LogWriter;
import dev.tarn.storage.commit.TableCommit;
import dev.tarn.storage.journal.Change;
import dev.tarn.storage.journal.LogAppend;
import dev.tarn.storage.listing.FileListing;
import dev.tarn.store.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Turns commits into steps on files, and into the changes to the catalog that follow them. */
final class CommitPlan {
  private final Change change;
  private final FileListing listing;
  private final Occupants occupants;
  private final ReadValidation validation;
  private final Map<Long, TableEdit> edits = new HashMap<>();
  private final List<Consumer<CatalogRows>> actions = new ArrayList<>();
  private final List<TableCommit> effective = new ArrayList<>();

  CommitPlan(Change change, FileListing listing) {
    this.change = change;
    this.listing = listing;
    occupants = new Occupants(change);
    validation = new ReadValidation(change);
  }

  void addAll(List<TableCommit> commits) {
    TableCommit.requireOneLog(commits);
    commits.stream()
        .flatMap(commit -> Stream.ofNullable(commit.log()))
        .findFirst()
        .ifPresentOrElse(log -> addLogged(commits, log), () -> commits.forEach(this::add));
  }

  private void addLogged(List<TableCommit> commits, LogWriter log) {
    TableCommit first = commits.get(0);
    TableDefinition table = first.table();
    CreateMode creation = first.creation();
    if (creation != null ? create(first, creation).isEmpty() : log.isNeedless(commits)) {
      return;
    }
    log.requireAllowed(commits);
    TableFolders folders = new Ownership(change).claim(table);
    folders.requireWritable(table.location());
    if (table.isStored()) {
      change.read(catalog -> catalog.tables().current(table));
    }
    List<AddedFile> files =
        commits.stream()
            .flatMap(commit -> Stream.ofNullable(commit.files()))
            .flatMap(changes -> changes.added().stream())
            .filter(added -> added.rows() > 0)
            .toList();
    change.lookAhead(files.stream().map(log::folderOf));
    for (AddedFile added : files) {
      Location folder = log.folderOf(added);
      change.claim(folder);
      change.place(added.file().location(), folder, folders.home());
    }
    change.append(
        new LogAppend(
            log, commits, folders.home(), creation == null || table.kind() == TableType.EXTERNAL));
    effective.addAll(commits);
  }

  private void add(TableCommit commit) {
    if (commit.isCheck()) {
      change.claim(commit.table().location());
      validation.requireUnwritten(commit, commit.table());
      return;
    }
    CreateMode creation = commit.creation();
    Optional<TableEdit> edit =
        creation == null ? Optional.of(edit(commit)) : create(commit, creation);
    FileChanges files = commit.files();
    if (edit.isPresent() && (files == null || WritePlanner.plan(edit.get(), files))) {
      commit
          .partitions()
          .forEach(partitions -> partitions.accept(new PartitionPlanner(edit.get())));
      effective.add(commit);
    }
  }

  List<TableCommit> effective() {
    return effective;
  }

  List<TableCommit> store(CatalogRows catalog) {
    actions.forEach(action -> action.accept(catalog));
    return effective;
  }

  /** Commits to one table share an edit, so that each sees the partitions of those before it. */
  private TableEdit edit(TableCommit commit) {
    TableEdit edit = commit.table().isStored() ? edits.get(commit.table().id()) : null;
    if (edit == null) {
      TableEdit made = new TableEdit(change, occupants, listing, commit.table(), commit.settings());
      edits.put(commit.table().id(), made);
      actions.add(catalog -> made.store(catalog, made.table()));
      edit = made;
    }
    if (commit.reads().isEmpty() && commit.files() != null && commit.files().mode().overwrites()) {
      validation.requireUnwritten(commit, commit.table());
    }
    validation.requireNoNewFiles(commit, edit);
    if (commit.altered() != null) {
      edit.alter(commit.table(), commit.altered());
    }
    return edit;
  }

  private Optional<TableEdit> create(TableCommit commit, CreateMode mode) {
    TableCreation creation = new TableCreation(change, commit.table(), mode);
    if (creation.isNeedless()) {
      return Optional.empty();
    }
    creation
        .replaced()
        .filter(replaced -> !replaced.isLake())
        .ifPresent(replaced -> validation.requireUnwritten(commit, replaced));
    TableEdit edit = creation.planFolder(occupants, listing, commit);
    actions.add(catalog -> edit.storePartitions(catalog, creation.store(catalog)));
    return Optional.of(edit);
  }
}
