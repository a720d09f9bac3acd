package dev.tarn.jdbc.base;

import java.util.concurrent.ThreadFactory;

/** Makes the driver's threads, none of which may keep an application from exiting. */
public final class DaemonThreads {
  private DaemonThreads() {}

  public static ThreadFactory named(String name) {
    return task -> {
      Thread thread = new Thread(task, name);
      thread.setDaemon(true);
      return thread;
    };
  }
}
