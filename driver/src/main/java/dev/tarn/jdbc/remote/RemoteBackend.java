package dev.tarn.jdbc.remote;

import dev.tarn.api.Condition;
import dev.tarn.api.StructType;
import dev.tarn.api.TarnException;
import dev.tarn.jdbc.remote.Protocol.Operation;
import dev.tarn.spi.Backend;
import dev.tarn.spi.BatchEntry;
import dev.tarn.spi.Execution;
import dev.tarn.spi.Listings;
import dev.tarn.spi.Parameters;
import dev.tarn.spi.Result;
import dev.tarn.spi.SessionState;
import dev.tarn.spi.TransactionControl;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;

/** A backend whose warehouse is behind a Tarn server. */
public final class RemoteBackend implements Backend {
  /** The wait for requests that only free something, which the server does in time anyway. */
  static final int RELEASE_MILLIS = 10_000;

  private static final int DEFAULT_LOGIN_SECONDS = 30;

  private final RemoteSession session;
  private final String serverVersion;
  private final AtomicLong statementNumbers = new AtomicLong();

  private RemoteBackend(RemoteSession session, String serverVersion) {
    this.session = session;
    this.serverVersion = serverVersion;
  }

  /** Logs in. A timeout of 0 seconds means the default. */
  public static RemoteBackend open(Transport transport, Login login, int seconds) {
    try {
      Decoder reply =
          RemoteSession.send(
              transport,
              Operation.OPEN,
              "",
              out -> Messages.write(out, login),
              millis(Duration.ofSeconds(seconds == 0 ? DEFAULT_LOGIN_SECONDS : seconds)),
              null);
      return new RemoteBackend(
          new RemoteSession(transport, reply.text(), Messages.state(reply)), reply.text());
    } catch (IOException e) {
      throw Condition.CONNECTION_FAILED.error(
          "No connection to "
              + transport.address()
              + " could be made: "
              + e.getMessage()
              + ". Check that the server runs there, and that ssl=true is set if it uses TLS.",
          e);
    }
  }

  private static int millis(Duration duration) {
    return (int) Math.min(duration.toMillis(), Integer.MAX_VALUE);
  }

  public String serverVersion() {
    return serverVersion;
  }

  public int networkTimeoutMillis() {
    return session.timeoutMillis();
  }

  public void setNetworkTimeoutMillis(int millis) {
    session.setTimeoutMillis(millis);
  }

  @Override
  public List<String> parameters(String sql, Execution execution) {
    Decoder reply = session.ask(Operation.PARAMETERS, out -> out.text(sql), execution);
    return reply.list(reply::text);
  }

  @Override
  public Optional<StructType> describe(String sql, Parameters parameters, Execution execution) {
    Decoder reply =
        session.ask(
            Operation.DESCRIBE,
            out -> {
              out.text(sql);
              Messages.write(out, parameters);
            },
            execution);
    return Optional.ofNullable((StructType) reply.optional(reply::type));
  }

  @Override
  public Result execute(String sql, Parameters parameters, long maxRows, Execution execution) {
    RemoteStatement statement =
        new RemoteStatement(session, statementNumbers.incrementAndGet(), execution);
    return statement.start(
        Operation.EXECUTE,
        out -> {
          out.text(sql);
          Messages.write(out, parameters);
          out.number(maxRows);
        },
        in -> in.flag() ? statement.rows(in) : new Result.Count(in.number()));
  }

  @Override
  public void executeBatch(List<BatchEntry> batch, Execution execution, LongConsumer counts) {
    new RemoteStatement(session, statementNumbers.incrementAndGet(), execution)
        .start(
            Operation.EXECUTE_BATCH,
            out -> Messages.writeBatch(out, batch),
            in -> {
              in.list(in::number).forEach(counts::accept);
              if (in.flag()) {
                throw Messages.error(in);
              }
              return Result.DONE;
            });
  }

  @Override
  public SessionState state() {
    return session.state();
  }

  @Override
  public void setReadOnly(boolean readOnly) {
    session.change(Operation.SET_READ_ONLY, out -> out.flag(readOnly));
  }

  /** A commit that fails ends the transaction too, so the state comes before any error. */
  @Override
  public void control(TransactionControl control) {
    boolean commits =
        state().hasUncommittedWrites()
            && (control == TransactionControl.COMMIT
                || control == TransactionControl.AUTO_COMMIT_ON);
    Decoder reply;
    try {
      reply = session.change(Operation.TRANSACTION, out -> out.choice(control));
    } catch (TarnException e) {
      throw commits && e.condition() == Condition.CONNECTION_LOST
          ? Condition.COMMIT_OUTCOME_UNKNOWN.error(
              e.detail() + " The transaction may or may not have been committed.", e)
          : e;
    }
    if (reply.flag()) {
      throw Messages.error(reply);
    }
  }

  @Override
  public boolean isValid(Duration timeout) {
    return session.attempt(Operation.PING, out -> {}, millis(timeout));
  }

  @Override
  public Listings listings() {
    return new RemoteListings(session);
  }

  @Override
  public <T> Optional<T> unwrap(Class<T> type) {
    return Optional.empty();
  }

  @Override
  public void close() {
    session.attempt(Operation.CLOSE, out -> {}, RELEASE_MILLIS);
  }
}
