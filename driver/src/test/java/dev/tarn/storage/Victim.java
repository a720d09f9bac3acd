package dev.tarn.storage;

import dev.tarn.setting.Settings;
import dev.tarn.store.local.LocalPaths;
import dev.tarn.testing.Queries;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.locks.LockSupport;

/** Runs each line of its input as a statement and acknowledges it, until it is killed. */
public final class Victim {
  private Victim() {}

  public static void main(String[] arguments) throws Exception {
    Path root = Path.of(arguments[0]);
    // A slow disk makes the commit, where a kill is most dangerous, most of each statement's time.
    WatchedDisk disk = new WatchedDisk();
    disk.watch(
        (call, path) -> LockSupport.parkNanos(call == WatchedDisk.Call.LIST ? 0 : 15_000_000));
    try (Warehouse slowed =
            Warehouse.open(LocalPaths.location(root), Settings.DEFAULTS, null, disk);
        Connection connection = Sandbox.connect(LocalPaths.path(slowed.root()))) {
      obey(connection);
    }
  }

  static void obey(Connection connection) throws IOException, SQLException {
    try (BufferedReader input =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))) {
      for (String sql = input.readLine(); sql != null; sql = input.readLine()) {
        Queries.execute(connection, sql);
        System.out.println("done");
      }
    }
  }

  /** Sends a statement to such a process, and returns whether it lived to finish it. */
  static boolean acknowledges(Process victim, String sql) {
    try {
      Writer input = victim.outputWriter();
      input.write(sql + "\n");
      input.flush();
      return victim.inputReader().readLine() != null;
    } catch (IOException e) {
      return false;
    }
  }
}
