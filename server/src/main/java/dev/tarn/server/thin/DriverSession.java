package dev.tarn.server.thin;

import dev.tarn.api.Condition;
import dev.tarn.api.TarnException;
import dev.tarn.jdbc.remote.Encoder;
import dev.tarn.jdbc.remote.Messages;
import dev.tarn.server.session.ServedSession;
import dev.tarn.server.session.ServedStatement;
import dev.tarn.spi.BatchEntry;
import dev.tarn.spi.Parameters;
import dev.tarn.spi.Result;
import dev.tarn.spi.TransactionControl;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/** The statements of one connection of Tarn's driver, by the numbers that the driver gave them. */
final class DriverSession {
  /** Threads that share a connection may send their numbers out of order, but not by this much. */
  private static final int NUMBERS_REMEMBERED = 1024;

  private final ServedSession served;
  private final Map<Long, Frames> statements = new ConcurrentHashMap<>();
  private final NavigableSet<Long> usedNumbers = new TreeSet<>();
  private long allUsedUpTo;

  DriverSession(ServedSession served) {
    this.served = served;
  }

  ServedSession served() {
    return served;
  }

  void writeState(Encoder out) {
    Messages.write(out, served.backend().state());
  }

  void execute(long number, String sql, Parameters parameters, long maxRows, Encoder out) {
    Frames frames = admit(number, sql);
    Result result = frames.statement().execute(parameters, Math.max(maxRows, 0));
    writeOutcome(frames.statement(), out);
    out.flag(result instanceof Result.Rows);
    if (result instanceof Result.Rows rows) {
      out.type(rows.columns());
      out.text(rows.zone().getId());
      frames.writeFirst(rows.columns(), out);
    } else {
      out.number(((Result.Count) result).rows());
    }
  }

  /** A batch that fails may have written, so its counts and the state come before its error. */
  void executeBatch(long number, List<BatchEntry> batch, Encoder out) {
    ServedStatement statement = admit(number, ServedSession.summary(batch)).statement();
    List<Long> counts = new ArrayList<>();
    TarnException failure = null;
    try {
      statement.executeBatch(batch, counts::add);
    } catch (TarnException e) {
      failure = e;
    }
    writeOutcome(statement, out);
    out.list(counts, out::number);
    out.optional(failure, error -> Messages.write(out, error));
  }

  void control(TransactionControl control, Encoder out) {
    TarnException failure = null;
    try {
      served.backend().control(control);
    } catch (TarnException e) {
      failure = e;
    }
    writeState(out);
    out.optional(failure, error -> Messages.write(out, error));
  }

  void fetch(long number, long frame, Encoder out) {
    Frames frames = statements.get(number);
    if (frames == null) {
      throw ServedStatement.cursorGone();
    }
    frames.write(frame, out);
  }

  /** A cancel that overtakes its statement uses up the number, so the statement never starts. */
  void cancel(long number) {
    use(number);
    Frames frames = statements.get(number);
    if (frames != null) {
      frames.statement().cancel();
    }
  }

  private void writeOutcome(ServedStatement statement, Encoder out) {
    writeState(out);
    out.list(statement.generatedKeys(), keys -> Messages.write(out, keys));
    Messages.write(out, statement.warnings());
  }

  private synchronized Frames admit(long number, String sql) {
    if (!use(number)) {
      throw Condition.QUERY_CANCELED.error(
          "The statement was canceled or has been sent before, so it was not run.");
    }
    statements.values().removeIf(frames -> frames.statement().hasEnded());
    Frames frames = new Frames(served.admit(sql));
    statements.put(number, frames);
    return frames;
  }

  private synchronized boolean use(long number) {
    boolean fresh = number > allUsedUpTo && usedNumbers.add(number);
    if (usedNumbers.size() > NUMBERS_REMEMBERED) {
      allUsedUpTo = usedNumbers.first();
      usedNumbers.remove(allUsedUpTo);
    }
    return fresh;
  }
}
