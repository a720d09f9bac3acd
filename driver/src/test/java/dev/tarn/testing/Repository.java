package dev.tarn.testing;

import java.nio.file.Path;

/** Where the checkout's shared files are. */
public final class Repository {
  public static final Path ROOT =
      Path.of(System.getProperty("tarn.root", "..")).toAbsolutePath().normalize();
  public static final Path TEST_RESOURCES = ROOT.resolve("src-test-resources");
  public static final Path FIXTURES = TEST_RESOURCES.resolve("fixtures");

  private Repository() {}
}
