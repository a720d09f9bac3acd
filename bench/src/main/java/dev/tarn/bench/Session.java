package dev.tarn.bench;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A running contender: its worker, and its server if it has one. */
final class Session implements AutoCloseable {
  private static final Pattern PEAK_MEMORY = Pattern.compile("VmHWM:\\s+(\\d+) kB");

  private final Path folder;
  private final @Nullable Process server;
  private final Process worker;
  private final ObjectOutputStream tasks;
  private final ObjectInputStream outcomes;

  Session(Path folder, @Nullable Process server, Process worker) throws IOException {
    this.folder = folder;
    this.server = server;
    this.worker = worker;
    this.tasks = new ObjectOutputStream(worker.getOutputStream());
    this.outcomes = new ObjectInputStream(worker.getInputStream());
  }

  Outcome perform(Task task) throws IOException {
    try {
      tasks.writeObject(task);
      tasks.flush();
      return (Outcome) outcomes.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new IOException(
          "The task " + task.name() + " failed. See " + folder.resolve("worker.log"), e);
    }
  }

  /** Returns the processor time that the worker has used since it started. */
  Duration processorTime() {
    return worker.info().totalCpuDuration().orElse(Duration.ZERO);
  }

  /** Returns the peak resident memory of the process that runs the queries, or 0 outside Linux. */
  long peakMegabytes() throws IOException {
    Path status =
        Path.of("/proc", String.valueOf((server == null ? worker : server).pid()), "status");
    Matcher peak = PEAK_MEMORY.matcher(Files.exists(status) ? Files.readString(status) : "");
    return peak.find() ? Long.parseLong(peak.group(1)) / 1024 : 0;
  }

  @Override
  public void close() {
    Stream.of(worker, server)
        .filter(Objects::nonNull)
        .forEach(
            process -> {
              process.destroy();
              process.onExit().join();
            });
  }
}
