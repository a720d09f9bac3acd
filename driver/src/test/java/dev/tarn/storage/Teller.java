package dev.tarn.storage;

import static dev.tarn.testing.Queries.execute;
import static dev.tarn.testing.Queries.query;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;

/** Four threads that move amounts between the accounts of two tables, until they are killed. */
public final class Teller {
  static final int ACCOUNTS = 8;

  private Teller() {}

  /** Prints a line for each transfer that has committed. */
  public static void main(String[] arguments) {
    for (int i = 0; i < 4; i++) {
      new Thread(
              () -> {
                try (Connection connection = Sandbox.connect(Path.of(arguments[0]))) {
                  connection.setAutoCommit(false);
                  while (true) {
                    transfer(connection, ThreadLocalRandom.current());
                  }
                } catch (SQLException e) {
                  e.printStackTrace();
                  Runtime.getRuntime().halt(1);
                }
              })
          .start();
    }
  }

  /** One side is computed by the client from what it read, and the other by the statement. */
  private static void transfer(Connection connection, Random random) throws SQLException {
    int amount = random.nextInt(41) - 20;
    String from = " WHERE id = " + random.nextInt(ACCOUNTS);
    try {
      long balance =
          Long.parseLong(query(connection, "SELECT balance FROM checking" + from).get(0));
      execute(
          connection,
          "UPDATE checking SET balance = " + (balance - amount) + from,
          "UPDATE savings SET balance = balance + "
              + amount
              + " WHERE id = "
              + random.nextInt(ACCOUNTS));
      connection.commit();
      System.out.println("done");
    } catch (SQLTransactionRollbackException lost) {
      connection.rollback();
    }
  }
}
