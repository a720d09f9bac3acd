package dev.tarn.storage;

import dev.tarn.catalog.TableDefinition;
import dev.tarn.catalog.TableName;
import dev.tarn.setting.Settings;
import dev.tarn.spi.Execution;
import dev.tarn.storage.commit.AddedFile;
import dev.tarn.storage.commit.FileChanges;
import dev.tarn.storage.commit.Publication;
import dev.tarn.storage.commit.TableCommit;
import dev.tarn.store.Location;
import dev.tarn.store.WorkFolder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Scanner;
import java.util.UUID;

/**
 * Appends numbered rows to the table {@code t} without the engine, so that it starts quickly in a
 * new class loader or process.
 */
public final class Appender {
  static final int ROWS = 15;

  private Appender() {}

  /** Appends until standard input ends, and then prints the number of rows. */
  public static void main(String[] arguments) throws IOException {
    Thread watcher = new Thread(() -> new Scanner(System.in, StandardCharsets.UTF_8).hasNext());
    watcher.start();
    int rows = 0;
    do {
      appendRow(Path.of(arguments[0]));
      if (rows++ == 0) {
        System.out.println("ready");
      }
    } while (watcher.isAlive());
    System.out.println(rows);
  }

  public static void append(Path root) throws IOException {
    for (int i = 0; i < ROWS; i++) {
      appendRow(root);
    }
  }

  /** Opening and closing the warehouse is part of the race. */
  private static void appendRow(Path root) throws IOException {
    try (Warehouse warehouse = Sandbox.open(root);
        Publication publication = warehouse.publisher().begin()) {
      TableDefinition table = warehouse.table(new TableName("default", "t")).orElseThrow();
      long id = warehouse.reserveIdentityValues(table, table.columns().get(0), 1);
      publication.publish(
          List.of(write(publication, table, FileChanges.Mode.APPEND, id + "\n")), new Execution());
    }
  }

  /** Stages one file of a CSV table that has no partitions. */
  static TableCommit write(
      Publication publication, TableDefinition table, FileChanges.Mode mode, String text)
      throws IOException {
    WorkFolder folder = publication.stage(table);
    Location file = folder.location().child(UUID.randomUUID() + ".csv");
    try (OutputStream out = folder.create(file)) {
      out.write(text.getBytes(StandardCharsets.UTF_8));
    }
    return TableCommit.of(table, Settings.DEFAULTS)
        .with(
            FileChanges.of(
                List.of(new AddedFile(folder.dataFile(file), List.of(), 1)), mode, List.of()));
  }
}
