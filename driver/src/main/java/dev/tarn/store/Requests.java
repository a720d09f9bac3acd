package dev.tarn.store;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.tarn.api.Condition;
import dev.tarn.spi.Checkpoint;
import dev.tarn.spi.Execution;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Runs work that waits for a network: many pieces at once, and on other threads than the
 * statement's, which can therefore be stopped while a server is silent.
 */
public final class Requests {
  public static final int MOST_AT_ONCE = 48;

  private static final int POLL_MILLIS = 20;

  /** A caller that gets no helper does the work itself, so nested calls cannot deadlock. */
  private static final Semaphore HELPERS = new Semaphore(MOST_AT_ONCE);

  private static final ExecutorService THREADS = Executors.newCachedThreadPool(Worker::new);

  private Requests() {}

  /** Work that may fail as a store does. */
  public interface Call<T> {
    T run() throws IOException;
  }

  /** Does one piece of work, and waits for it for as long as the statement runs. */
  public static <T> T call(Call<T> work) throws IOException {
    try {
      return detached(() -> unchecked(work));
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /** Does a piece of work for each item. After a failure, no further piece starts. */
  public static <T, R> List<R> map(List<T> items, Function<T, R> work) {
    return items.isEmpty() ? List.of() : detached(() -> withHelpers(items, work));
  }

  /** Does the same for work on a location, unless that is local and threads would gain nothing. */
  public static <T, R> List<R> mapAt(Location place, List<T> items, Function<T, R> work) {
    return place.isLocal() ? items.stream().map(work).toList() : map(items, work);
  }

  /** Does a piece of work, and at the same time another whose result is not needed here. */
  public static <T> T beside(Runnable other, Supplier<T> work) {
    Future<Runnable> started =
        start(
            () -> {
              other.run();
              return other;
            });
    T result = work.get();
    await(started);
    return result;
  }

  public static <T> void forEach(List<T> items, Consumer<T> work) {
    map(
        items,
        item -> {
          work.accept(item);
          return item;
        });
  }

  /**
   * Joins what some work finds for each item: on a disk only as the stream is read, and in a bucket
   * at once.
   */
  public static <T, R> Stream<R> flatMapAt(
      Location place, List<T> items, Function<T, Stream<R>> work) {
    return place.isLocal()
        ? items.stream().flatMap(work)
        : map(items, item -> work.apply(item).toList()).stream().flatMap(List::stream);
  }

  public static <T> List<T> callAll(List<Call<T>> calls) throws IOException {
    return call(() -> map(calls, Requests::unchecked));
  }

  /** Does work that must not end halfway, even if its statement has been stopped. */
  public static <T> T regardless(Supplier<T> work) {
    return Checkpoint.serving(new Execution(), work);
  }

  static <T> Future<T> start(Supplier<T> work) {
    Execution execution = Checkpoint.execution();
    return THREADS.submit(() -> Checkpoint.serving(execution, work));
  }

  static <T> T await(Future<T> result) {
    try {
      while (true) {
        try {
          return result.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
        } catch (TimeoutException stillRunning) {
          Checkpoint.pass();
        }
      }
    } catch (ExecutionException e) {
      Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
      throw new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Condition.QUERY_CANCELED.error(
          "The thread was interrupted while it waited for a store.", e);
    }
  }

  public static <T> T detached(Supplier<T> work) {
    return Thread.currentThread() instanceof Worker ? work.get() : await(start(work));
  }

  private static <T, R> List<R> withHelpers(List<T> items, Function<T, R> work) {
    AtomicReferenceArray<R> results = new AtomicReferenceArray<>(items.size());
    AtomicInteger next = new AtomicInteger();
    Queue<RuntimeException> failures = new ConcurrentLinkedQueue<>();
    Runnable share =
        () -> {
          try {
            for (int i = next.getAndIncrement();
                i < items.size() && failures.isEmpty();
                i = next.getAndIncrement()) {
              Checkpoint.pass();
              results.set(i, work.apply(items.get(i)));
            }
          } catch (RuntimeException e) {
            failures.add(e);
          }
        };
    List<Future<?>> helpers = new ArrayList<>();
    while (helpers.size() < items.size() - 1 && HELPERS.tryAcquire()) {
      helpers.add(
          start(
              () -> {
                try {
                  share.run();
                  return share;
                } finally {
                  HELPERS.release();
                }
              }));
    }
    share.run();
    helpers.forEach(Requests::await);
    if (!failures.isEmpty()) {
      throw failures.remove();
    }
    return IntStream.range(0, items.size()).mapToObj(results::get).toList();
  }

  private static <T> T unchecked(Call<T> work) {
    try {
      return work.run();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static final class Worker extends Thread {
    Worker(Runnable task) {
      super(task, "tarn-requests");
      setDaemon(true);
      // Libraries look for their parts here, and the application may have other versions of them.
      setContextClassLoader(Requests.class.getClassLoader());
    }
  }
}
