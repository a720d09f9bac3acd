package dev.tarn.jdbc.remote;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.StructType;
import dev.tarn.api.TarnException;
import dev.tarn.jdbc.base.DaemonThreads;
import dev.tarn.jdbc.base.SqlErrors;
import dev.tarn.jdbc.remote.Protocol.Mark;
import dev.tarn.jdbc.remote.Protocol.Operation;
import dev.tarn.spi.Execution;
import dev.tarn.spi.Result;
import dev.tarn.value.RowCursor;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One run of a statement on a server, and the cursor over its rows. */
final class RemoteStatement implements RowCursor {
  private static final Mark[] MARKS = Mark.values();
  private static final Executor BACKGROUND =
      Executors.newCachedThreadPool(DaemonThreads.named("tarn-remote"));

  private final RemoteSession session;
  private final long number;
  private final Execution execution;

  /** Whether the server still holds something for this statement. */
  private final AtomicBoolean active = new AtomicBoolean(true);

  private volatile List<Execution.Warning> warnings = List.of();
  private int warningsRegistered;
  private List<DataType> types = List.of();
  private @Nullable Object[] row = new Object[0];
  private @Nullable Decoder frame;
  private @Nullable CompletableFuture<Decoder> frameAhead;
  private final AtomicLong framesFetched = new AtomicLong();

  RemoteStatement(RemoteSession session, long number, Execution execution) {
    this.session = session;
    this.number = number;
    this.execution = execution;
  }

  /** Sends the statement, and reads the part of the reply that follows its warnings. */
  Result start(Operation operation, Consumer<Encoder> arguments, Function<Decoder, Result> result) {
    execution.onStop(this::cancelInBackground);
    try {
      execution.checkRunning();
      Decoder reply =
          session.change(
              operation,
              out -> {
                out.number(number);
                arguments.accept(out);
              });
      execution.generated(reply.list(() -> Messages.keys(reply)));
      readWarnings(reply);
      Result value = result.apply(reply);
      if (frame == null) {
        active.set(false);
      }
      return value;
    } catch (TarnException e) {
      throw failure(e);
    }
  }

  Result rows(Decoder reply) {
    StructType columns = (StructType) reply.type();
    types = columns.children();
    row = new Object[types.size()];
    ZoneId zone = ZoneId.of(reply.text());
    startFrame(reply);
    return new Result.Rows(columns, this, zone);
  }

  @Override
  public boolean next() {
    try {
      while (frame != null) {
        switch (frame.choice(MARKS)) {
          case ROW -> {
            for (int i = 0; i < row.length; i++) {
              row[i] = frame.value(types.get(i));
            }
            return true;
          }
          case MORE -> nextFrame();
          case END -> frame = null;
          case FAILED -> throw Messages.error(frame);
        }
      }
      return false;
    } catch (TarnException e) {
      throw failure(e);
    }
  }

  private void startFrame(Decoder reply) {
    boolean last = reply.flag();
    if (last) {
      active.set(false);
    }
    readWarnings(reply);
    frame = reply;
  }

  /** A client that reads beyond the first frame will want more, so the server works one ahead. */
  private void nextFrame() {
    try {
      startFrame(frameAhead == null ? fetch() : frameAhead.join());
    } catch (CompletionException e) {
      throw SqlErrors.explain(e);
    }
    frameAhead = active.get() ? CompletableFuture.supplyAsync(this::fetch, BACKGROUND) : null;
  }

  private Decoder fetch() {
    return session.call(
        Operation.FETCH,
        out -> {
          out.number(number);
          out.number(framesFetched.incrementAndGet());
        },
        Function.identity());
  }

  /** The server knows only that it was told to cancel; the reason, such as a timeout, is here. */
  private TarnException failure(TarnException error) {
    if (error.condition() == Condition.CONNECTION_LOST) {
      cancelInBackground();
    } else {
      active.set(false);
      if (error.condition() == Condition.QUERY_CANCELED) {
        execution.checkRunning();
      }
    }
    return error;
  }

  /** Each list replaces the last, since a warning's count can grow as rows are read. */
  private void readWarnings(Decoder reply) {
    warnings = Messages.warnings(reply);
    for (; warningsRegistered < warnings.size(); warningsRegistered++) {
      int index = warningsRegistered;
      execution.warnLater(() -> warnings.stream().skip(index).findFirst());
    }
  }

  private void cancelInBackground() {
    if (active.get()) {
      BACKGROUND.execute(this::close);
    }
  }

  @Override
  public @Nullable Object get(int column) {
    return row[column];
  }

  @Override
  public void close() {
    if (active.getAndSet(false)) {
      session.attempt(Operation.CANCEL, out -> out.number(number), RemoteBackend.RELEASE_MILLIS);
    }
  }
}
