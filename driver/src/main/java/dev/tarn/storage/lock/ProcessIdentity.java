package dev.tarn.storage.lock;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The process behind an operation. It only shortens the wait for a lease: where it tells nothing,
 * the lease decides.
 *
 * @param machine the same for processes that can see each other's ids; empty if that is not known
 */
public record ProcessIdentity(String machine, long pid) {
  static final ProcessIdentity CURRENT =
      new ProcessIdentity(findMachine(), ProcessHandle.current().pid());

  boolean isKnownDead() {
    return isLocal() && ProcessHandle.of(pid).isEmpty();
  }

  /**
   * Returns whether a local process has had this id since the given time. Ids are reused, above all
   * in containers.
   */
  boolean hasRunSince(long millis) {
    return isLocal()
        && ProcessHandle.of(pid)
            .flatMap(process -> process.info().startInstant())
            .filter(start -> start.toEpochMilli() <= millis)
            .isPresent();
  }

  private boolean isLocal() {
    return !machine.isEmpty() && machine.equals(CURRENT.machine);
  }

  private static String findMachine() {
    Path bootId = Path.of("/proc/sys/kernel/random/boot_id");
    try {
      if (Files.exists(bootId)) {
        // Containers on one kernel number their processes separately.
        return Files.readAllLines(bootId)
            + " "
            + Files.readSymbolicLink(Path.of("/proc/self/ns/pid"));
      }
      return InetAddress.getLocalHost().getHostName();
    } catch (IOException e) {
      return "";
    }
  }
}
